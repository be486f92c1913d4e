format: 1
name: Rummy
about: Draw and discard to make sets and runs, and be the first to get rid of your cards.
players: {default: 2, min: 2, max: 6}

rules: |
  This is basic rummy. Two players get ten cards each, three or four get seven, and five or six get six. One card starts the discard pile.
  On your turn, draw from the deck or take the top discard. Then you may meld and lay off. End your turn with a discard.
  A meld is a set of three or four cards of a rank, or a run of three or more in a suit. Aces are low.
  {if one_meld_a_turn} You may put down only one meld in a turn.
  You may lay off any number of cards on the melds on the table, whoever put them down.
  You may not discard the card that you just took from the discard pile, unless it is your last.
  Whoever gets rid of all their cards, with or without a discard, scores the cards in the other hands.
  Aces count 1, jacks, queens and kings 10, and the rest their number.
  {if rummy_doubles} Going out in one turn, with nothing melded or laid off before, is going rummy. It scores double.
  Drawing from an empty deck shuffles the discards into a new one. The limit on that in one deal is {reshuffles}.
  After that, you may take the discard or block the deal. Then the lowest hand scores what each other hand counts above it. Tied hands share.
  The first dealer is drawn by lot, and the deal passes to the left. The first to reach {target} points wins.

params:
  target: {default: 100, min: 1, max: 250, about: the game ends when someone has this many points}
  one_meld_a_turn: {default: true, about: "if false, a turn may have any number of melds"}
  rummy_doubles: {default: true, about: going out in one turn scores double}
  reshuffles: {default: 1, min: 0, max: 3, about: how often in a deal the discards become a new deck}

# Random players can need this many for a long game.
max_moves: 50000

variants:
  block: {reshuffles: 0}

deck: {rank: [A, 2..10, J, Q, K], suit: [clubs, diamonds, hearts, spades]}
values:
  pips: {J: 10, Q: 10, K: 10, otherwise: number}

zones:
  hand: {per: player, seen_by: owner}
  discard:
  table: {slots: 1..12}  # six players can make two melds each

counters:
  points: {per: player}
  dealer:
  reshuffles_left: {start: reshuffles}

terms: |
  hand_size = 10 if count(players) == 2 else 7 if count(players) <= 4 else 6
  free_place = first(n for n in 1..12 if empty(table[n]))
  places_for(c) = [n for n in 1..12 if table[n] and is_meld(table[n] + [c])]

phases:
  game: |
    dealer = random(players)
    repeat:
      gather to deck
      shuffle deck
      deal hand_size to hand starting at next(dealer)
      deal 1 to discard
      reshuffles_left = reshuffles
      take_turns
      if max(points) >= target: end with highest points
      dealer = next(dealer)
  take_turns: |
    p = dealer
    repeat:
      p = next(p)
      nothing_down = count(p.hand) == hand_size  # only melding and laying off shorten a hand
      taken = nothing
      ask p:
        draw if deck or reshuffles_left > 0: draw_card(p)
        take c in top(discard, 1): move c to p.hand; taken = c
        block if empty(deck) and reshuffles_left == 0: explain "{p} ends the deal."; score_block; return
      meld_and_discard(p, taken)
      if empty(p.hand): go_out(p, nothing_down); return
  draw_card(p): |
    if empty(deck): move discard to deck; shuffle deck; reshuffles_left -= 1
    deal 1 to p.hand
  meld_and_discard(p, taken): |
    may_meld = true
    until empty(p.hand):
      ask p:
        meld cards in melds(p.hand) if may_meld: move cards to table[free_place]; may_meld = not one_meld_a_turn
        lay_off c in p.hand on place in places_for(c): explain "{p} lays off {c} on {table[place]}."; move c to table[place]
        discard c in p.hand if c is not taken or count(p.hand) == 1: move c to discard; return
  go_out(p, in_one_turn): |
    reveal hand
    say "{p} goes out. The other hands count {sum(hand.pips)}."
    p.points += sum(hand.pips)
    if in_one_turn and rummy_doubles: say "Rummy! That scores double."; p.points += sum(hand.pips)
  score_block: |
    reveal hand
    least = min(sum(p.hand.pips) for p in players)
    lowest = [p for p in players if sum(p.hand.pips) == least]
    share = sum(sum(p.hand.pips) - least for p in players) // count(lowest)
    for p in lowest: say "{p} has the lowest hand, {least}, and scores {share}."; p.points += share

scenarios:
  aces are low, and a run keeps to one suit:
    given: {hand: {player 1: [AS, 2S, 3S, QS, KS, 4H, 3H, 3D]}}
    start: meld_and_discard(player 1, nothing)
    expect:
      allowed: [meld AS 2S 3S, meld 3S 3H 3D]
      refused: [meld QS KS AS, meld KS AS 2S, meld 2S 3S 4H, meld 3H 4H]
  a turn has one meld:
    given: {hand: {player 1: [AS, 2S, 3S, 9C, 9D, 9H]}}
    start: meld_and_discard(player 1, nothing)
    moves: [meld AS 2S 3S]
    expect: {offered: [discard 9C, discard 9D, discard 9H]}
  unless the table allows more:
    params: {one_meld_a_turn: false}
    given: {hand: {player 1: [AS, 2S, 3S, 9C, 9D, 9H]}}
    start: meld_and_discard(player 1, nothing)
    moves: [meld AS 2S 3S, meld 9C 9D 9H]
    expect: {hand: 0, asked: nothing}
  a card may fit two melds, and make room for the next:
    given: {hand: {player 1: [7H, 8H, KC]}, table: {1: [4H, 5H, 6H], 2: [7C, 7D, 7S]}}
    start: meld_and_discard(player 1, nothing)
    moves: [lay_off 7H on 1]
    expect: {offered: [lay_off 8H on 1, discard 8H, discard KC]}
  the card taken may not go straight back:
    given: {dealer: player 2, hand: [[2C, 9D], [5S]], discard: [KH]}
    start: take_turns
    moves: [take KH]
    expect: {offered: [discard 2C, discard 9D]}
  unless it is the last, and going out scores the other hands:
    given: {dealer: player 2, hand: [[7H], [AS, 5S, QD]], discard: [KH], table: {1: [4H, 5H, 6H]}}
    start: take_turns
    moves: [take KH, lay_off 7H on 1, discard KH]
    expect: {points: [16, 0]}
  going rummy scores double, and needs no discard:
    given: {dealer: player 2, hand: [[AH, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H], [AS, 5S, QD]], discard: [JH]}
    start: take_turns
    moves: [take JH, meld AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH]
    expect: {points: [32, 0]}
  the discards make a new deck:
    given: {dealer: player 2, hand: [[2C], [5S]]}
    start: move deck to discard; take_turns
    moves: [draw]
    expect: {deck: 49, discard: 0, reshuffles_left: 0}
  a blocked deal goes to the lowest hand:
    variant: block
    params: {players: 3}
    given: {dealer: player 3, hand: [[KC, 2C], [5S], [9D]]}
    start: move deck to discard; take_turns
    moves: [block]
    expect: {points: [0, 11, 0]}
