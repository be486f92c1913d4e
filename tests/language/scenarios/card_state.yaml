format: 1
name: Cards with state
about: Counters and zones on cards, and the values that cards show.
players: 2
deck:
  - {name: Wolf, copies: 4, attack: 2, uses: 3}
  - {name: Bear, attack: 5, aura: 1}
  - {name: Axe, copies: 2, attack: 3}
  - {name: Rune}
zones:
  hand: {per: player, seen_by: owner}
  board: {per: player, shows: {attack: power, wounds: damage}, turned: tired}
  gear: {per: card, goes_to: grave}
  loot: {per: card}
  sleeve: {per: card, lasts: game, seen_by: nobody}
  grave: {per: player}
counters:
  damage: {per: card, min: 0, max: 9}
  level: {per: card, lasts: game}
  boost: {per: card, lasts: turn}
  tired: {per: card, start: false}
  charges: {per: card, start: card.uses + 1}
  plan: {per: card, bookkeeping: true}
  blocks: {per: card}
  champion:
terms: |
  power(c) = c.attack + c.boost + sum(c.gear.attack) + sum((owner(c).board - c).aura)
phases:
  game: |
    shuffle deck
    for p in players: deal 3 from deck to p.board
    for p in players:
      turn of p: pick(p)
    if Rune in deck: move Rune to first(board).sleeve; board.plan = 1
    end drawn
  pick(p): |
    ask p:
      hit c in p.board: c.damage += 1
      pair cards in subsets(p.board, 2): cards.level += 1
      crown c in p.board if count(p.board) > 9: champion = c; c.blocks = c

scenarios:
  a counter is the card's own, and keeps to its bounds:
    given: {board: [[Wolf, Wolf, Bear], []]}
    start: first(board).damage += 20; Bear.damage -= 1
    expect: {board: [[{card: Wolf, damage: 9}, {card: Wolf, damage: 0}, {card: Bear, damage: 0}], []]}
  a group is read as a list, and changed card by card:
    given: {board: [[{card: Wolf, damage: 2}, Bear], [Wolf]]}
    start: (player 1).board.damage += 1; sum(board.damage)
    expect: {value: 4}
  it starts from what is printed:
    start: "[card(Wolf).charges, Bear.charges]"
    expect: {value: [4, 1]}
  it starts afresh in another zone, unless it lasts for the game:
    given: {board: [[{card: Wolf, damage: 2, level: 1, charges: 0}], []]}
    start: move board to (player 1).hand
    expect: {hand: [[{card: Wolf, damage: 0, level: 1, charges: 4}], []]}
  another pile of the zone is not another zone:
    given: {board: [[{card: Wolf, damage: 2, gear: [Axe]}], []]}
    start: move (player 1).board to (player 2).board; owner(first(gear))
    expect: {board: [[], [{card: Wolf, damage: 2, gear: [Axe]}]], value: player 2}
  gathering clears all but what lasts:
    given: {board: [[{card: Bear, damage: 2, level: 3, gear: [Axe]}], []]}
    start: gather to deck; Bear.damage + Bear.level + count(gear)
    expect: {value: 3, deck: 8}
  one that lasts for a turn is gone after it:
    given: {board: [[{card: Bear, damage: 1}], []]}
    start: |
      turn of player 1: Bear.boost = 2; seen = power(Bear)
      [seen, power(Bear), Bear.damage]
    expect: {value: [7, 5, 1]}
  a card shows its gear and the auras beside it:
    given: {board: [[{card: Wolf, gear: [Axe], damage: 1}, Bear], [Wolf]]}
    start: run triggers
    expect: {board: [[{card: Wolf, attack: 6, wounds: 1}, {card: Bear, attack: 5}], [{card: Wolf, attack: 2}]]}
  attachments fall where their zone says:
    given: {board: [[], [{card: Bear, gear: [Axe], loot: [Wolf], sleeve: [Rune]}]]}
    start: move Bear to (player 1).hand
    expect: {hand: [[{card: Bear, gear: [], loot: [], sleeve: [Rune]}, Wolf], []], grave: [[], [Axe]]}
  and so do theirs:
    given: {board: [[{card: Bear, loot: [{card: Wolf, gear: [Axe]}]}], []]}
    start: move Bear to deck
    expect: {grave: [[Axe], []], deck: 7}
  moved in one statement with their card, they go with it:
    given: {board: [[{card: Bear, gear: [Axe]}], []]}
    start: move Bear + Bear.gear to (player 2).hand
    expect: {hand: [[], [Bear, Axe]]}
  a pile on a card can be dealt to, and has a top:
    given: {board: [[Bear], []], deck: [Rune, Axe]}
    start: deal 2 to (player 1).hand; move Rune to Bear.loot; move first(hand) to Bear.loot; top(Bear.loot).name
    expect: {value: Axe}
  the gear of a group is all that lies on it:
    given: {board: [[{card: Wolf, gear: [Axe]}, {card: Bear, gear: [Rune]}], [{card: Wolf, gear: [Axe]}]]}
    start: "[count((player 1).board.gear), count(gear)]"
    expect: {value: [2, 3]}
  no card lies on itself:
    given: {board: [[{card: Bear, gear: [Rune]}], []]}
    start: move Bear to Rune.loot
    expect: {error: on itself}
  copies that differ are named by what differs:
    given: {board: [[{card: Wolf, damage: 1}, Wolf, Wolf, {card: Wolf, tired: true}], []]}
    start: "ask player 1:\n  hit c in board"
    expect:
      offered: ["hit Wolf (damage 1, not tired)", "hit Wolf (damage 0, not tired)", "hit Wolf (damage 0, tired)"]
  copies with the same gear are one:
    given: {board: [[{card: Wolf, gear: [Axe]}, {card: Wolf, gear: [Axe]}, Wolf], []]}
    start: "ask player 1:\n  hit c in board"
    expect: {offered: [hit Wolf (with Axe), hit Wolf (no gear)]}
  where only bookkeeping differs they are numbered:
    given: {board: [[Wolf, {card: Wolf, plan: 1}], []]}
    start: "ask player 1:\n  hit c in board: c.damage = 5"
    moves: ["hit Wolf (#2)"]
    expect: {board: [[{card: Wolf, plan: 1, damage: 5}, {card: Wolf, damage: 0}], []]}
  a copy that a counter names differs from the others:
    given: {board: [[Wolf, Wolf, Wolf], []]}
    start: "champion = first(board)\nask player 1:\n  hit c in board"
    expect: {offered: ["hit Wolf (#1)", "hit Wolf (#2)"]}
  subsets tell copies apart as well:
    given: {board: [[{card: Wolf, damage: 1}, Wolf, Wolf], []]}
    start: pick(player 1)
    expect:
      offered:
        - hit Wolf (damage 1)
        - hit Wolf (damage 0)
        - pair Wolf (damage 0), Wolf (damage 1)
        - pair Wolf (damage 0), Wolf (damage 0)
  a loop takes copies as they came:
    start: |
      wolves = sorted(c for c in deck if c.name == Wolf by 0)
      for i in [2, 0, 1]: move wolves[i] to (player 1).board; wolves[i].damage = i
      [c.damage for c in board]
    expect: {value: [2, 0, 1]}
