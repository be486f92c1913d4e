format: 1
name: Example
players: 2
about: Goal: most cards
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    shuffle deck
    deal 3 to hand
    end drawn
