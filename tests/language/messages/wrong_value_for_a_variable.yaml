format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    leader = hand
    deal 1 to leader.hand
    end with winner leader
