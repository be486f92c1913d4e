format: 1
name: Spin
about: Three games in four go round in a circle before anybody moves.
players: 2
endless_loops: unfinished
deck: {rank: 1..4}
phases:
  game: |
    shuffle deck
    if bottom(deck).number == 1: end with winner random(players)
    repeat: move top(deck) under deck
