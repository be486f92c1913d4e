format: 1
name: Example
players: 2
deck: standard
phases:
  game: |
    repeat:
      ask player 1:
        pass
