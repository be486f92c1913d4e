format: 1
name: Slips
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  board: {per: player, shows: {strength: hearts_held, size: cards_held}}
counters:
  life: {per: player}
  damage: {per: card}
terms: |
  hearts_held(c) = count(of_suit(owner(c).hand, hearts))
  cards_held(c) = count(owner(c).hand)
triggers: |
  when c leaves p.board: p.life -= c.damage; run triggers
phases:
  game: |
    deal 1 to board
    board.damage += 1
    move board to deck
    end with highest life
