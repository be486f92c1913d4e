format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  down: {per: player, seen_by: nobody}
  slot: {slots: 1..3, seen_by: nobody}
  pit: {seen_by: nobody}
  table:
counters:
  points: {per: player}
phases:
  game: |
    shuffle deck
    deal 9 to hand
    deal 1 to slot
    for c in slot: move c to pit
    deal 1 to slot
    move first(slot) to pit
    move sorted(slot) to pit
    for c in hand: owner(c).points += 1
    for c in hand: say "One is with {owner(c)}."
    ask each p in [owner(c) for c in hand]:
      pass
    ask each p in players together secretly:
      play c in p.hand: move c to p.down
    for c in down: reveal c to player 1
    for c in down: bury(c)
    both = (player 1).hand + (player 2).hand
    for c in both:
      if c.suit == hearts: move c to table
      else: move c to pit
    for c in [x for p in players for x in p.hand if x.suit == clubs]: move c to pit
    for c in top(deck) + pit: move c to (player 1).hand
    for c in down:
      if c is QS: say "The queen is out."
      move c to pit
    clear(hand)
    end drawn
  bury(card): |
    move card to pit
  clear(piles): |
    for c in piles: move c to pit
