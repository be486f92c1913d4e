format: 1
name: Endings alone
about: A table of one.
players: 1
deck: standard
counters:
  points: {per: player}
phases:
  game: |
    ask player 1:
      take n in 1..3: points = n
    end with highest points

scenarios:
  the next player is the same one:
    start: |
      [next(player 1), previous(player 1)]
    expect: {value: [player 1, player 1]}
  there are no others:
    start: count(others(player 1))
    expect: {value: 0}
  the counter is the score:
    moves: [take 2]
    expect: {scores: [2], asked: nothing}
