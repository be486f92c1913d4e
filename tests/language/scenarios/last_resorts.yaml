format: 1
name: Last resorts
about: An option after `otherwise` is offered only if none above it is.
players: 2
deck: {rank: 1..3, suit: [clubs, hearts]}
zones:
  hand: {per: player, seen_by: owner}
  pile:
phases:
  game: |
    shuffle deck
    repeat 8:
      for p in players: turn(p)
    end drawn
  turn(p): |
    ask p:
      play c in p.hand if c.suit == hearts: move c to pile
      dump cards in subsets(p.hand, 3): move cards to pile
      otherwise draw if deck: deal 1 to p.hand
      otherwise give up: end with loser p

scenarios:
  it is not offered beside a card:
    given: {hand: [[1H, 1C], []]}
    start: turn(player 1)
    expect: {offered: [play 1H]}
  nor beside a subset:
    given: {hand: [[1C, 2C, 3C], []]}
    start: turn(player 1)
    expect: {offered: [dump 1C 2C 3C]}
  the first that is possible is offered alone:
    given: {hand: [[1C], []]}
    start: turn(player 1)
    expect: {offered: [draw]}
  the next stands in for it:
    given: {hand: [[1C], []], pile: rest}
    start: turn(player 1)
    moves: [give up]
    expect: {winners: [player 2]}
  each who chooses together has their own:
    given: {hand: [[1H], [1C]]}
    start: |
      ask each p in players together:
        play c in of_suit(p.hand, hearts): move c to pile
        otherwise discard c in p.hand: move c to deck
    moves: [play 1H]
    expect: {offered: [discard 1C]}
