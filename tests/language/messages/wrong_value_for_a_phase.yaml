format: 1
name: Example
players: 2
deck: standard
counters:
  points: {per: player}
phases:
  game: |
    award(player 1, 2)
    award(player 2, hearts)
    end with highest points
  award(p, n): |
    p.points += n
    if n > 1: say "Well done!"
