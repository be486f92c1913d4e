format: 1
name: Example
players: [2, 3]
Teams: 2
params:
  rounds: {default: 3, about: deals, at most}
cards: standard
zones:
  hand: {per: players, hidden: true}
  pile: {per:player}
  stock: 5
phases:
  game: |
    shuffle deck
    deal 3 to hand
    end drawn
