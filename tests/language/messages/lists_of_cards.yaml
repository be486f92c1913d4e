format: 1
name: Slips
players: 2
deck:
  - {name: Wolf, side: wild, cost: 2}
  - {name: Imp, side: token, cost: 0}
decks:
  wild: side == wyld
  tame: {Wolff: 2}
  lone: Wolf
  dear: cost > 9
  cheap: c.cost < 2
  odd: side
tokens: [Imps]
phases:
  game: end drawn
