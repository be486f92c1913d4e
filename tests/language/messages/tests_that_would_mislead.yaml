format: 1
name: Slips
players: 2
deck: [standard, {name: Joker, copies: 2, effect: wild}]
counters:
  out: {per: player, start: false}
phases:
  game: |
    if out: end lost
    if [Joker, KS] in deck: end lost
    if top(deck).rank in 10..13: end lost
    top(deck).effect(player 1)
    end drawn
