format: 1
name: First drafts
players: 2
deck: [standard, {name: Storm Witch}]
phases:
  game: |
    if Storm Witch in deck: end won
    if empty(deck): end in a draw
    ask player 1:
      play in deck
