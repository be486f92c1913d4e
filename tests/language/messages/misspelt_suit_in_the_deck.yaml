format: 1
name: Example
players: 2
deck: {rank: [J, Q, K], suit: [haerts, spades]}
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    move QH to hand[player 1]
    if any(c.suit == hearts for c in hand): end won
    end lost
