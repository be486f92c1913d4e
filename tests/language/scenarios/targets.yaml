format: 1
name: Targets
about: Arguments that are cards or players, effects without a target, and effects inside effects.
players: 2
deck:
  - {name: Wolf, copies: 2}
  - {name: Wall, guard: true}
  - {name: Zap, effect: "zap(p)"}
  - {name: Heal, effect: "p.life += 1"}
  - {name: Echo, copies: 2, effect: "ask p:\n  echo c in grave if c.effect and can(c.effect(p)): c.effect(p)"}
  - {name: Twice, copies: 3, effect: twice(p)}
  - {name: Loop, effect: "card.effect(p)"}
  - {name: Vote, copies: 2, effect: vote(p)}
effects: [effect(p)]
zones:
  hand: {per: player}
  board: {per: player}
  grave:
counters:
  life: {per: player, start: 10}
  damage: {per: card}
  mark: {per: card}
terms: |
  targets(p) = [c for c in p.board if c.guard] or p.board + p
phases:
  game: |
    move Wolf to (player 2).board
    move [Zap, Heal] to (player 1).hand
    cast(player 1)
    shoot(player 1); aim(Zap)
    end drawn
  aim(c): |
    ask player 1 "What does {c} hit?": aim at t in targets(player 2): c.mark = t
  cast(p): |
    ask p:
      cast c in p.hand if can(c.effect(p)): move c to grave; c.effect(p)
      otherwise pass
  shoot(p): |
    ask p:
      shoot t in targets(next(p)): hurt(t); say "{p} hits {t}"
  hurt(t): |
    if t in players: t.life -= 1
    else: t.damage += 1
  zap(p): |
    ask p:
      zap c in next(p).board: hurt(c)
  twice(p): |
    marks = [count(p.hand), 7]
    ask p:
      double c in p.hand:
        move c to grave
        for n in [marks[0], 0]: c.effect(p)
    say "back with {marks}"
  vote(p): |
    ask each q in players together:
      vote n in 1..9:
        if q == p and p.hand: cast(p)
        q.life = 10 * q.life + n

scenarios:
  cards and players are offered together:
    given: {board: [[], [Wolf]]}
    start: shoot(player 1)
    expect: {offered: [shoot Wolf, shoot player 2]}
  a player is told as one:
    start: shoot(player 1)
    moves: [shoot player 2]
    expect: {life: [10, 9], said: [player 1 hits player 2]}
  and a card as one:
    given: {board: [[], [Wolf, Wall]]}
    start: shoot(player 1)
    moves: [shoot Wall]
    expect: {board: [[], [Wolf, {card: Wall, damage: 1}]], said: [hits Wall]}
  two targets give every mix:
    given: {board: [[Wall], []]}
    start: "ask player 1:\n  link a in board + player 1 to b in board + players - a"
    expect:
      offered: [link Wall to player 1, link Wall to player 2, link player 1 to Wall, link player 1 to player 2]
  a last resort may be a target:
    given: {board: [[Wall], []]}
    start: "ask player 1:\n  go if false\n  otherwise hit t in board + player 2"
    expect: {offered: [hit Wall, hit player 2]}
  the owner of a player is that player:
    given: {board: [[Wall], []]}
    start: "[owner(t).number for t in board + player 2]"
    expect: {value: [1, 2]}
  a player has no counters of a card:
    start: "for t in board + player 2: t.damage += 1"
    expect: {error: "is a player here, where a card is needed"}
  a card without a target is left off the menu:
    given: {hand: [[Zap, Heal], []]}
    start: cast(player 1)
    expect: {offered: [cast Heal]}
  with one it is on it:
    given: {hand: [[Zap], []], board: [[], [Wolf]]}
    start: cast(player 1)
    expect: {offered: [cast Zap]}
  an echo needs something other than echoes:
    given: {hand: [[Echo], []], grave: [Echo, Zap]}
    start: cast(player 1)
    expect: {offered: [pass]}
  an effect runs its own kind:
    given: {hand: [[Echo], []], grave: [Heal]}
    start: cast(player 1)
    moves: [cast Echo, echo Echo, echo Echo, echo Heal]
    expect: {life: [11, 10]}
  each run keeps its own variables and lists over a move:
    given: {hand: [[Twice, Twice, Heal, Zap], []], board: [[], [Wolf]]}
    start: cast(player 1)
    moves: [cast Twice, double Twice, double Heal, double Zap, zap Wolf, zap Wolf]
    expect:
      life: [12, 10]
      board: [[], [{card: Wolf, damage: 2}]]
      said: ["back with 3, 7", "back with 2, 7", "back with 1, 7"]
      asked: nothing
  and its own sealed choices:
    given: {hand: [[Vote, Vote], []], life: 0}
    start: cast(player 1)
    moves: [cast Vote, vote 1, vote 2, cast Vote, vote 3, vote 4]
    expect: {life: [31, 42]}
  an endless one is an error:
    start: Loop.effect(player 1)
    expect: {error: This chain never ends}
  a phase that takes either may be given a plain player:
    start: hurt(player 2)
    expect: {life: [10, 9]}
  a card remembers its target, whichever kind that is:
    given: {hand: [[Zap, Heal], []], board: [[], [Wolf]]}
    start: "for c in hand: aim(c)\nfor c in hand: hurt(c.mark)"
    moves: [aim at Wolf, aim at player 2]
    expect:
      hand: [[{card: Zap, mark: Wolf}, {card: Heal, mark: player 2}], []]
      board: [[], [{card: Wolf, damage: 1}]]
      life: [10, 9]
      said: ["What does Zap hit?"]
  a name that is given means the copy that is placed:
    given: {hand: [[{card: Zap, mark: Wolf}], []], board: [[], [{card: Wolf, copies: 2}]]}
    start: hurt(Zap.mark)
    expect: {board: [[], [{card: Wolf, damage: 1}, {card: Wolf, damage: 0}]]}
  a card or else a player is a target, and so are cards or else players:
    given: {board: [[], [Wall]]}
    start: |
      for p in players: hurt(first(p.board) or p)
      for p in players:
        for t in p.board or [p]: hurt(t)
    expect: {life: [8, 10], board: [[], [{card: Wall, damage: 2}]]}
