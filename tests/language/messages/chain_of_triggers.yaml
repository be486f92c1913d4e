format: 1
name: Slips
players: 1
deck: {name: [Ball, Bat]}
zones:
  left:
  right:
triggers: |
  when c enters left: move c to right
  when c enters right: move c to left
phases:
  game: |
    move Ball to left
    end won
