format: 1
name: Slips
players: 2
deck: standard
counters:
  points: {per: player}
phases:
  game: |
    points = count(of_rank(deck, 10))
    points += count(of_rank(deck, 11))
    end with highest points
