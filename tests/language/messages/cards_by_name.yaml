format: 1
name: Slips
players: 2
deck:
  - {name: Copper, copies: 7}
  - {name: Estate, copies: 3}
zones:
  hand: {per: player}
counters:
  points: {per: player}
phases:
  game: |
    for p in players:
      move Copper + Estate to p.hand
      if same_rank(p.hand): p.points += 1
    end with highest points
