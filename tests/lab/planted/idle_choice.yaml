format: 1
name: Idle Choice
about: Pick either hand. The coin does not care.
players: 2
deck: standard
phases:
  game: |
    ask each p in players together:
      left
      right
    end with winner random(players)
