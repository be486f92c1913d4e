format: 1
name: Market
about: The Jewel is far too good for its cost, and the Folly is dear and does nothing.
players: 2
deck:
  - {name: Twig, cost: 1, worth: 1, copies: 6}
  - {name: Reed, cost: 1, worth: 1, copies: 6}
  - {name: Pot, cost: 2, worth: 2, copies: 6}
  - {name: Jewel, cost: 2, worth: 9, copies: 6}
  - {name: Cart, cost: 3, worth: 3, copies: 6}
  - {name: Barn, cost: 3, worth: 3, copies: 6}
  - {name: Folly, cost: 4, worth: 0, copies: 6}
zones:
  stall:
  unsold:
  bought: {per: player}
counters:
  points: {per: player}
phases:
  game: |
    shuffle deck
    repeat 3:
      for p in players:
        deal 2 to stall
        purse = random(2..5)
        ask p:
          buy c in stall if c.cost <= purse: p.points += c.worth; move c to p.bought
          save
        move stall to unsold
    for p in players: p.points += random(1..12)
    end with highest points
