format: 1
name: Endless
about: The first to ten points wins, but the points stop at five.
players: 2
deck: standard
max_moves: 1000
counters:
  points: {per: player, max: 5}
phases:
  game: |
    until max(points) == 10:
      ask each p in players:
        climb: p.points += 1
        wait
    end with highest points
