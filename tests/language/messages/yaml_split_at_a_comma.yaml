format: 1
name: Example
players: 2
effects: [move(deck, hand)]
deck: {rank: 1..9, value:3}
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    shuffle deck
    deal 3 to hand
    end drawn
