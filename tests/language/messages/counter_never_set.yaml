format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
counters:
  dealer:
phases:
  game: |
    deal 1 to dealer.hand
    end with winner dealer
