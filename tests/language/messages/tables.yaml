format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
tables:
  ragged: |
    | row | when      | then      |
    | one | true      |
    | two | else      | end drawn |
  headed: |
    | row | if        | then      |
    | one | true      | end drawn |
  late: |
    | row | when      | then      |
    | one | otherwise | end drawn |
    | two | true      | end won   |
phases:
  game: |
    shuffle deck
    deal 3 to hand
    end drawn
