format: 1
name: Example
players: {default: 3, min: 2, max: 4}
variants:
  crowd: {players: 4}
deck: standard
phases:
  game: |
    end with winner player 3
