format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  dicsard:
phases:
  game: |
    deal 3 to hand
    move hand to discard
    shuffle discard
    end with winner 1
