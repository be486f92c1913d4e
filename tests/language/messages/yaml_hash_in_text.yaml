format: 1
name: Card #1
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    shuffle deck
    deal 3 to hand
    end drawn
