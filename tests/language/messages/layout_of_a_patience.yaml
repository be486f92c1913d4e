format: 1
name: Slips
players: 1
deck: standard
zones:
  home: {slots: suits}
phases:
  game: |
    end won
