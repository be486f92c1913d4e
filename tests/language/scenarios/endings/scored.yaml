format: 1
name: Scored
about: A game that ends with a score, or goes in circles.
players: 2
deck: {rank: 1..3}
endless_loops: unfinished
params:
  together: true
counters:
  points: {start: 17, bookkeeping: not together}
  own: {per: player, start: 3}
phases:
  game: |
    if not together: end with highest own
    end with score points

scenarios:
  everyone has the score, and nobody has won:
    expect: {outcome: scored, scores: [17, 17], winners: []}
  an endless loop is an unfinished game:
    start: "repeat: n = points"
    expect: {outcome: unfinished}
  the score is the counter of the ending that the params leave:
    params: {together: false}
    expect: {outcome: drawn, scores: [3, 3]}
