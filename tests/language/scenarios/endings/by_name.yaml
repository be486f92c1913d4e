format: 1
name: Endings by name
about: Without a counter that decides, a win scores 1.
players: 3
max_moves: 4
deck: standard
phases:
  game: |
    repeat:
      ask each p in players:
        wait
        claim: end with winner p

scenarios:
  one winner is named:
    start: end with winner player 2
    expect: {outcome: won, winners: [player 2], scores: [0, 1, 0]}
  several are named:
    start: end with winners others(player 2)
    expect: {winners: [player 1, player 3], scores: [1, 0, 1]}
  everyone wins:
    start: end won
    expect: {outcome: won, winners: [player 1, player 2, player 3], scores: [1, 1, 1]}
  everyone loses:
    start: end lost
    expect: {outcome: lost, winners: [], scores: [0, 0, 0]}
  everyone draws:
    start: end drawn
    expect: {outcome: drawn, winners: []}
  the game is left unfinished:
    start: end unfinished
    expect: {outcome: unfinished, winners: []}
  play goes on below max_moves:
    moves: [wait, wait, wait]
    expect: {outcome: playing}
  play stops at max_moves:
    moves: [wait, wait, wait, wait]
    expect: {outcome: unfinished, asked: nothing}
  the last move may still win:
    moves: [wait, wait, wait, claim]
    expect: {outcome: won, winners: [player 1]}
