format: 1
name: Roles
players: 3
deck: standard
counters:
  role: {per: player, seen_by: owner}
  bid: {per: player, seen_by: owner}
  points: {per: player}
phases:
  game: |
    role = "villager"
    random(players).role = "wolf"
    ask each p in players together secretly:
      bid n in 0..3: p.bid = n
    ask each p in players:
      pay n in 0..p.bid: p.bid -= n
    ask each p in players secretly:
      bite q in others(p) if p.role == "wolf": q.points -= 1
      otherwise wait
    for p in players: p.points += p.bid
    end with highest points
