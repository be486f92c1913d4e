format: 1
name: Slips
players: 2
deck: standard
counters:
  points: {per: player}
phases:
  game: |
    for p in players: p.points = random(1..2) == 1
    end with highest points
