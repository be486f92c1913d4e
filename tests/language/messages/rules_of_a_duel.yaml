format: 1
name: Slips
players: 2
deck:
  - {name: Wolf, copies: 2, attack: 2, on_play: "p.life += 1"}
  - {name: Imp, copies: 2, attack: 1}
tokens: [Imp]
effects: [on_play(p)]
zones:
  board: {per: player, shows: {attack: powr, kind: label, luck: luck}, turned: damage}
  gear: {per: card}
counters:
  life: {per: player}
  damage: {per: card}
  charges: {per: card, start: count(deck)}
terms: |
  label(c) = c.name
  luck(c) = top(deck).attack
triggers: |
  at dusk(p): p.life += 1
  at turn_start(p): p.life += 1
  at dawn(p): p.life += 1
phases:
  game: |
    shuffle deck
    for p in players:
      c = top(deck)
      c.damage += c.charges
      damage += 1
      c.attack += 1
      c.life += 1
      p.damage += 1
      c.damag += 1
      create Wolf in p.board
      deal 1 to gear
      announce dwan(p)
      dawn(p)
      if can(c.on_play): move c to whose(c).board
      move c to whose(c).board
      say "{board + p}"
      ask p:
        play d in board
        play d in deck
    end with highest life, then best life
