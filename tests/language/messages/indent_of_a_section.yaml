format: 1
name: Example
players: 2
rules: |
  Everyone gets {cards_each} cards.
  params:
  cards_each: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    deal cards_each to hand
    end drawn
