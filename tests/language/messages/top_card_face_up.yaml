format: 1
name: Slips
players: 1
deck: standard
zones:
  pile: {seen_by: top card}
phases:
  game: |
    end won
