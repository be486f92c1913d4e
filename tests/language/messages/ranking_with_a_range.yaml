format: 1
name: Slips
players: 2
deck: standard
ranking: A > K > Q > J > 2..10
phases:
  game: |
    end drawn
