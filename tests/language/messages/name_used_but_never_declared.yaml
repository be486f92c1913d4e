format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    deal 3 to hand
    move hand to discard
    shuffle discard
    deal 1 from discard to hand
    end drawn
