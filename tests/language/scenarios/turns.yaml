format: 1
name: Turns
about: Turns and rounds, and the counters that last for one.
players: 3
deck: {rank: 1..3}
zones:
  hand: {per: player}
counters:
  out: {per: player, start: false}
  actions: {start: 2, lasts: turn}
  passes: {per: player, lasts: round}
  log:
  shield: {per: player, lasts: until next turn}
  ward: {per: card, lasts: until next turn}
triggers: |
  at round_start: say "round {round_number}"
  at turn_start(p): log = (10 * log + p.number) % 1000000
  at turn_end(p): p.passes += actions
  at round_end: say "passes {sum(passes)}"
phases:
  game: |
    take turns p in players if not p.out:
      ask p:
        act: actions -= 1; p.shield = 1; p.hand.ward = 1
        skip: continue
        leave if count(out) < 2: p.out = true
        stop: break
      say "{p} is done"
      if round_number == 3: break
    end drawn
  early(p): |
    turn of p:
      actions = 0
      return 7

scenarios:
  turns go round, and leave out those who fail the test:
    moves: [act, leave, act, act]
    expect: {log: 12313, turn_number: 5, round_number: 2, turn_player: player 3, said: [round 2]}
  a turn's end comes before its counters start afresh:
    moves: [act, skip]
    expect: {passes: [1, 2, 0], actions: 2}
  and so does a round's:
    moves: [act, act, skip]
    expect: {said: [passes 4], passes: [0, 0, 0]}
  break ends the turn, the round and the loop:
    moves: [act, stop]
    expect: {outcome: drawn, said: [passes 3], log: 12}
  return ends the turn as well:
    start: n = early(player 2); [n, actions, turn_number]
    expect: {value: [7, 2, 1]}
  a round can be marked by itself:
    start: "repeat 2:\n  round: (player 1).passes += 5"
    expect: {round_number: 2, said: [passes 5]}
  some counters last until their player's next turn:
    given: {hand: [[1], [2], []]}
    moves: [act, act, skip]
    expect: {shield: [0, 1, 0], hand: [[{card: 1, ward: 0}], [{card: 2, ward: 1}], []]}
