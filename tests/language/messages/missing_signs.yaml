format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  points: {per: player}
phases:
  game: |
    for p in players:
      c = top(p.hand)
      if p.points > 3
        end drawn
      if p.points > 3 end drawn
      n = max(1 2)
      n = count(p.hand
      n = count p.hand)
      n = [1, 2)
      say "Hello
      say "{p wins"
      if p.points > 3:
    end with highest points
