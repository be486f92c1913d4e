format: 1
name: Slips
players: 2
deck: {rank: [Q, K], suit: [hearts, spades]}
ranking: QS > K > Q
phases:
  game: |
    end drawn
