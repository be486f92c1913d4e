format: 1
name: Example
players: 2
deck: {rank: [9, 10, J, Q, K, A], suit: [hearts, spades]}
ranking: A > K > Q > 10 > 9
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    shuffle deck
    deal 3 to hand
    end drawn
