format: 1
name: Slips
players: 2
deck: [{rank: [Q, K], suit: [hearts, spades]}, {name: Joker}]
ranking: joker > K > Q
phases:
  game: |
    end drawn
