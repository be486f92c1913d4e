format: 1
name: Slips
players: 2
deck: {rank: 2..A, suit: [hearts]}
phases:
  game: |
    end drawn
