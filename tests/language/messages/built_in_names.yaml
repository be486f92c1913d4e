format: 1
name: Slips
players: 2
deck: {name: [Wolf, Imp], health: 2}
tokens: [Imp]
zones:
  reserve:
  gear: {per: card, goes_to: graves}
  grave:
  bag: {per: card, goes_to: grave}
counters:
  health: {per: card}
  turn_number: 0
  mana: {lasts: round}
phases:
  game: |
    turn of player 1: mana += 1
    end drawn
