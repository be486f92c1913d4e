format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
    shuffle deck
    for p in players:
      deal 1 to p.hand
