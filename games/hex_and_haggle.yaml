format: 1
name: Hex and Haggle
about: Rival witches shop for spells at the night market, and spoil each other's best ones.
players: {default: 3, min: 2, max: 4}

rules: |
  You are witches at the night market, out for fame. Each starts with {starting_coins} coins and two secret cards.
  The market is a row of {market_size} cards, face up. It is filled from the deck, and the discards are shuffled in when that runs out.
  Your turn starts with your dawn: take {income} coins, and whatever your charms give.
  Then shop once. Buy a card from the market at its cost, or rummage: pay {rummage_cost} coins for the top card of the deck, unseen.
  Or work instead: take {wage} more coins, and the oldest card in the market is discarded.
  Then cast one spell or charm from your hand, for free, or rest. A card that is cast waits on the stack.
  Each other player in turn may answer the top card of the stack with a trick, which goes on top and may be answered too.
  The stack holds {stack_limit} cards at most. When it is full, or nobody answers, its cards work from the top down.
  Spells and tricks are then discarded. A charm stays in your stall, and works whenever its text says.
  When a round ends with someone on {goal} fame or more, or after {max_rounds} rounds, the most famous witch wins.

params:
  goal: {default: 15, min: 1, max: 40, about: the fame that ends the game}
  starting_coins: {default: 2, min: 0, max: 20}
  income: {default: 2, min: 1, max: 5, about: coins taken at every dawn}
  wage: {default: 2, min: 0, max: 5, about: coins for working instead of shopping}
  rummage_cost: {default: 3, min: 0, max: 9, about: the price of the top card of the deck}
  market_size: {default: 5, min: 1, max: 8}
  stack_limit: {default: 3, min: 1, max: 6, about: the most cards that may wait on the stack}
  max_rounds: {default: 50, min: 1, max: 100, about: then the market closes}

variants:
  quick: {goal: 8, starting_coins: 4}

deck: hex_and_haggle.csv
effects: [effect(p), at_dawn(p), after_spell(p), "on_purchase(p, buyer)"]

zones:
  market: {seen_by: everyone}
  hand: {per: player, seen_by: owner}
  peek: {per: player, seen_by: owner}
  stall: {per: player, seen_by: everyone}
  stack: {slots: 1..stack_limit, seen_by: everyone}
  discard: {seen_by: everyone}

counters:
  fame: {per: player, min: 0}
  coins: {per: player, start: starting_coins}
  caster: {slots: 1..stack_limit, bookkeeping: true}

# A trick leaves the stack before it works, so `pending` is then the card that it answered.
terms: |
  height = count(stack)
  pending = top(stack[height])

phases:
  game: |
    shuffle deck
    deal 2 to hand
    deal market_size to market
    repeat max_rounds:
      for p in players: turn(p)
      if max(fame) >= goal: break
    end with highest fame
  turn(p): |
    p.coins += income
    for c in p.stall: c.at_dawn(p)
    shop(p)
    repeat market_size - count(market): draw(market)
    ask p:
      cast c in p.hand if c.kind != trick: put_on_stack(p, c)
      rest: return
    until height == stack_limit:
      if not answered: break
    while stack: resolve
  shop(p): |
    ask p:
      buy c in market if c.cost <= p.coins:
        p.coins -= c.cost
        move c to p.hand
        for charm in stall: charm.on_purchase(owner(charm), p)
      rummage if p.coins >= rummage_cost and (deck or discard): p.coins -= rummage_cost; draw(p.hand)
      work:
        p.coins += wage
        if market: move bottom(market) to discard
  # Everyone with a card in hand is asked, so that being asked gives no trick away.
  answered: |
    ask each p in [q for q in others(caster[height]) if q.hand]:
      allow: explain "{p} lets it happen."
      answer c in p.hand if c.kind == trick: put_on_stack(p, c); return true
    return false
  put_on_stack(p, c): |
    move c to stack[height + 1]
    caster[height] = p
  resolve: |
    c = pending; p = caster[height]
    caster[height] = nothing
    say "{c} works for {p}: {c.text}"
    move c to (p.stall if c.kind == charm else discard)
    c.effect(p)
    if c.kind == spell:
      for charm in p.stall: charm.after_spell(p)
  draw(place): |
    if empty(deck): move discard to deck; shuffle deck
    if deck: deal 1 to place
  take_coins(p, victim, most): |
    taken = min(most, victim.coins)
    victim.coins -= taken
    p.coins += taken

scenarios:
  the market offers only what you can pay for:
    given: {market: [Love Potion, Fireworks, Fairy Gold], coins: [2, 0, 0]}
    start: shop(player 1)
    expect: {offered: [buy Fairy Gold, work]}
  a card that is bought is replaced:
    given: {market: [Fireworks, Moths, Moths, Magpie, Magpie], coins: [3, 0, 0]}
    start: turn(player 1)
    moves: [buy Fireworks]
    expect: {market: 5, coins: [0, 0, 0], offered: [cast Fireworks, rest]}
  working clears the oldest card from the market:
    given: {market: [Fireworks, Moths, Magpie], coins: 0}
    start: shop(player 1)
    moves: [work]
    expect: {discard: [Magpie], coins: [2, 0, 0]}
  charms work at their owner's dawn only:
    given: {stall: [[Black Cat, Black Cat, Singing Kettle], [Singing Kettle], []], coins: 0}
    start: turn(player 1)
    expect: {coins: [4, 0, 0], fame: [1, 0, 0]}
  the troll takes its toll from the player before:
    given: {stall: [[], [Toll Troll], [Toll Troll]], market: [Fairy Gold], coins: [1, 0, 0]}
    start: shop(player 1)
    moves: [buy Fairy Gold]
    expect: {coins: [0, 1, 0]}
  the crow follows a spell:
    given: {hand: {player 1: [Love Potion]}, stall: {player 1: [Gossiping Crow]}}
    start: turn(player 1)
    moves: [work, cast Love Potion]
    expect: {fame: [3, 0, 0]}
  a trick cannot open the stack:
    given: {hand: {player 1: [Fizzle]}}
    start: turn(player 1)
    moves: [work]
    expect: {offered: [rest]}
  a player without a trick is asked all the same:
    given: {hand: [[Love Potion], [Moths], []]}
    start: turn(player 1)
    moves: [work, cast Love Potion]
    expect: {asked: player 2, offered: [allow], fame: 0}
  a fizzled spell does nothing, and pays back half its cost:
    given: {hand: [[Grand Illusion], [], [Fizzle]], stall: {player 1: [Gossiping Crow]}, coins: 0}
    start: turn(player 1)
    moves: [work, cast Grand Illusion, answer Fizzle]
    expect: {fame: 0, coins: [7, 0, 0], stack: 0, discard: [Grand Illusion, Fizzle]}
  a trick that is answered lets the spell through, and a full stack takes no more:
    given: {hand: [[Grand Illusion, Hiccup], [Fizzle, Heckle], [Heckle]]}
    start: turn(player 1)
    moves: [work, cast Grand Illusion, answer Fizzle, allow, answer Hiccup]
    expect: {fame: [5, 0, 0], hand: [[], [Fizzle, Heckle], [Heckle]], asked: nothing}
  a mirror steals a charm:
    given: {hand: [[Black Cat], [Mirror], []]}
    start: turn(player 1)
    moves: [work, cast Black Cat, answer Mirror]
    expect: {stall: [[], [Black Cat], []]}
  a mirror on a mirror takes the spell back, and its choice with it:
    given: {hand: [[Toad Curse, Mirror], [Mirror], []], fame: [0, 1, 5]}
    start: turn(player 1)
    moves: [work, cast Toad Curse, answer Mirror, answer Mirror, curse player 2]
    expect: {fame: [2, 0, 5]}
  a mirror cannot steal a costly spell:
    given: {hand: [[Fireworks], [Mirror], []]}
    start: turn(player 1)
    moves: [work, cast Fireworks, answer Mirror]
    expect: {fame: [4, 2, 0]}
  nobody is robbed of more than they have:
    given: {coins: [0, 1, 0]}
    start: take_coins(player 1, player 2, 2)
    expect: {coins: [1, 0, 0]}
  the round is played out after the goal is reached:
    params: {players: 2, goal: 2}
    stack: [Love Potion, Grand Illusion, Moths, Moths]
    moves: [work, cast Love Potion, allow, work, cast Grand Illusion, allow]
    expect: {winners: [player 2], scores: [2, 5]}
