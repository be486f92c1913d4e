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
    ask each p in players together:
      bid n in 0..3: p.bid = n
    ask each p in players if p.role == "wolf" secretly:
      bite q in others(p) if q.points >= 0: q.points -= 1
    ask each p in players if p.role == "villager" together secretly:
      hide
    for p in players:
      if p.role != "wolfe": p.points += 1
    for p in players: p.points += p.bid
    end with highest points
