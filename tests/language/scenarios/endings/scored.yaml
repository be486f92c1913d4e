format: 1
name: Scored
about: A game that ends with a score, or goes in circles.
players: 2
deck: {rank: 1..3}
endless_loops: unfinished
counters:
  points: 17
phases:
  game: end with score points

scenarios:
  everyone has the score, and nobody has won:
    expect: {outcome: scored, scores: [17, 17], winners: []}
  an endless loop is an unfinished game:
    start: "repeat: n = points"
    expect: {outcome: unfinished}
