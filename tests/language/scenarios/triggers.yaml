format: 1
name: Triggers
about: What sets a trigger off, and in which order they run. Each adds a digit to `log`.
players: 2
deck:
  - {name: Wolf, copies: 3, health: 2}
  - {name: Bomb, health: 1}
  - {name: Ball, health: 9}
  - {name: Imp, copies: 2, health: 1}
  - {name: Cape}
tokens: [Imp]
zones:
  hand: {per: player}
  board: {per: player}
  gear: {per: card}
  grave: {tokens: vanish}
  left:
  right:
counters:
  life: {per: player, start: 5}
  damage: {per: card}
  log:
  heat:
  last: {start: nothing}
triggers: |
  when heat > 2: note(1)
  when p in players has p.life < 3: note(2); last = p
  when c in board has c.damage >= c.health: move c to grave
  when c enters p.board from hand: note(3); last = p
  when c leaves board to grave:
    note(4)
    if c is Bomb: board.damage += 1
  when c enters grave if c.name == Imp: note(5)
  when c enters bearer.gear: bearer.damage -= 1
  when c leaves p.hand to p.board if c is Ball:
    ask next(p):
      catch: move c to next(p).hand
      duck
  when c enters left: move c to right
  when c enters right: move c to left
  at dawn(p, n) if n > 0: note(6); announce dawn(p, n - 1)
  at dawn: note(7)
  at noon: heat = 3; run triggers; note(8)
phases:
  game: |
    announce dawn(player 1, 1)
    create Imp in (player 1).board
    announce noon
    heat = 1; (player 1).life -= 1
    end drawn
  note(digit): log = 10 * log + digit

scenarios:
  a condition runs once for each time that it becomes true:
    start: heat = 3; run triggers; heat = 4; run triggers; heat = 0; run triggers; heat = 3
    expect: {log: 11}
  one that was true only between two pauses is missed:
    start: heat = 3; heat = 0
    expect: {log: 0}
  it runs for each player in seat order:
    start: life = 1
    expect: {log: 22, last: player 2}
  conditions come before moves, in the order of the file:
    given: {hand: [[], [Wolf]]}
    start: move hand to (player 2).board; (player 1).life = 0; heat = 3
    expect: {log: 123, last: player 2}
  a move from elsewhere, or within the zone, is not watched:
    given: {board: [[Wolf], []]}
    start: move Bomb to (player 1).board; move (player 1).board to (player 2).board
    expect: {log: 0}
  one trigger sets off the next:
    given: {board: [[{card: Wolf, damage: 1}, Wolf], [Bomb]]}
    start: Bomb.damage = 1
    expect: {log: 44, grave: [Bomb, Wolf], board: [[{card: Wolf, damage: 1}], []]}
  a card that comes back can die again:
    given: {board: [[Bomb], []]}
    start: Bomb.damage = 1; run triggers; move Bomb to (player 1).board; Bomb.damage = 1
    expect: {log: 44}
  a move is carried out whole:
    given: {board: [[Bomb], []]}
    start: |
      ask player 1:
        strike:
          Bomb.damage = 1
          ask player 2:
            heal: Bomb.damage = 0
    moves: [strike, heal]
    expect: {log: 0, board: [[Bomb], []]}
  unless it says otherwise:
    given: {board: [[Bomb], []]}
    start: "ask player 1:\n  strike: Bomb.damage = 1; run triggers; note(9)"
    moves: [strike]
    expect: {log: 49}
  they run before an ask, and after a move that leaves its loop:
    start: |
      heat = 3
      repeat:
        ask player 1:
          stop: note(8); (player 1).life = 0; break
      note(9)
    moves: [stop]
    expect: {log: 1829}
  and when a loop comes round:
    start: "while log == 0: heat += 1"
    expect: {heat: 3}
  and before the end:
    start: heat = 3; end drawn
    expect: {log: 1, outcome: drawn}
  a trigger may ask:
    given: {hand: [[Ball, Wolf], []]}
    start: move hand to (player 1).board
    moves: [catch]
    expect: {hand: [[], [Ball]], log: 33}
  a name for both owners wants them to be one:
    given: {hand: [[Ball], []]}
    start: move hand to (player 2).board
    expect: {asked: nothing, log: 3}
  a zone on a card names that card:
    given: {board: [[{card: Ball, damage: 4}], []]}
    start: move Cape to Ball.gear
    expect: {board: [[{card: Ball, damage: 3}], []]}
  tokens are made as far as they go:
    start: create 3 Imp in (player 1).board
    expect: {board: [[Imp, Imp], []], reserve: 0}
  a token vanishes after its triggers:
    given: {board: [[Imp], []]}
    start: board.damage += 1
    expect: {log: 45, grave: [], reserve: 2}
  gathering takes tokens back, and sets off nothing:
    given: {board: [[Imp, Wolf], []]}
    start: gather to grave
    expect: {log: 0, grave: 6, reserve: 2}
  a moment runs its triggers at once, and may come inside itself:
    start: announce dawn(player 1, 2); note(9)
    expect: {log: 667779}
  a moment may pause:
    start: announce noon
    expect: {log: 18}
  an endless chain is an error:
    start: move Cape to left
    expect: {error: This chain never ends}
  too many moves cannot wait:
    start: "repeat 50: move Cape to left; move Cape to deck; move Cape to right"
    expect: {error: wait for their triggers}
