format: 1
name: Endings by a counter
about: Who wins, and what the scores are, when a counter decides.
players: 3
deck: standard
counters:
  points: {per: player}
phases:
  game: |
    ask each p in players:
      take n in -1..1: p.points = n
    end with highest points
  finish_deep_down: |
    for p in players:
      ask p:
        stop: end with highest points
        go: p.points += 1

scenarios:
  the highest wins:
    given: {points: [1, 5, 3]}
    start: end with highest points
    expect: {outcome: won, winners: [player 2], scores: [1, 5, 3]}
  the lowest wins:
    given: {points: [1, 5, -3]}
    start: end with lowest points
    expect: {winners: [player 3]}
  the highest may be below zero:
    given: {points: [-1, -5, -3]}
    start: end with highest points
    expect: {winners: [player 1]}
  tied leaders share the win:
    given: {points: [5, 1, 5]}
    start: end with highest points
    expect: {outcome: won, winners: [player 1, player 3]}
  all level is a draw:
    given: {points: [2, 2, 2]}
    start: end with highest points
    expect: {outcome: drawn, winners: []}
  an end stops every phase and loop:
    start: finish_deep_down; points = 9
    moves: [go, stop]
    expect: {winners: [player 1], points: [1, 0, 0], asked: nothing}
  a game that has not ended is playing:
    moves: [take 1]
    expect: {outcome: playing, winners: []}
  all but the loser win:
    start: end with loser player 2
    expect: {winners: [player 1, player 3]}
