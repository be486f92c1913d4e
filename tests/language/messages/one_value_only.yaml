format: 1
name: Slips
players: 2
deck: standard
counters:
  poison: {per: [card, player]}
phases:
  game: end drawn
