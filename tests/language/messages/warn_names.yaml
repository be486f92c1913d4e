format: 1
name: Names
players: 2
deck:
  - {name: Hot Pot, copies: 4}
  - {name: Fig, copies: 4}
zones:
  hand: {per: player}
  discard:
counters:
  round: 0
  points: {per: player}
terms: |
  how_many(p, what) = count(c for c in p.hand if c.name == what)
phases:
  game: |
    deal 3 to hand
    for round in 1..3:
      for p in players: turn(p); refill(p)
    end with highest points
  turn(p): |
    p.points += round * how_many(p, "Hotpot")
    if Fig in p.hand: move Fig to discard
    if "Hot Pot" in p.hand: move card("Hot Pot") to discard
  refill(p): |
    move card(Fig) to p.hand
