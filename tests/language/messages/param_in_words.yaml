format: 1
name: Example
players: 2
params:
  cards_each: three
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    deal cards_each to hand
    end drawn
