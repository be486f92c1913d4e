format: 1
name: Tie-breaks
about: Later keys decide only among those who are tied.
players: 3
deck: {rank: 1..3}
zones:
  hand: {per: player}
counters:
  points: {per: player}
  desserts: {per: player}
terms: |
  cards_left(p) = count(p.hand)
phases:
  game: end with highest points, then most desserts, then fewest cards_left

scenarios:
  no tie:
    given: {points: [1, 2, 1], desserts: [9, 0, 9]}
    expect: {winners: [player 2], scores: [1, 2, 1]}
  the second key:
    given: {points: [2, 2, 1], desserts: [1, 2, 9]}
    expect: {winners: [player 2]}
  the third:
    given: {points: [2, 2, 2], desserts: [2, 2, 1], hand: [[1], [], []]}
    expect: {winners: [player 2]}
  still tied, they share the win:
    given: {points: [2, 0, 2]}
    expect: {winners: [player 1, player 3]}
  or all draw:
    expect: {outcome: drawn}
