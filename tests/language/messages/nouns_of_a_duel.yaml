format: 1
name: Slips
players: 2
deck: standard
zones:
  board: {per: player, goes_to: grave}
  gear: {per: card, slots: 1..2}
  bag: {per: card, seen_by: team}
  pack: {per: card, lasts: game, goes_to: deck}
  shop: {per: player, piles: all}
counters:
  damage: {per: card, seen_by: owner}
phases:
  game: end drawn
