format: 1
name: Example
players: 2
params:
  rounds: {default: 3, max: 9}
  direction: {default: left, choices: [left, right]}
variants:
  short: {round: 1}
  long: {rounds: 20}
  mirrored: {direction: rihgt}
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    deal rounds to hand
    if direction == left: end won
    end lost
