format: 1
name: Names
about: Options that share words, long ranges, and the later verbs as names of a file's own.
players: 2
deck: {rank: 1..3, suit: [clubs, hearts]}
zones:
  hand: {per: player}
  reserve:
counters:
  round: 0
  swap: 0
  turn_number: 0
terms: |
  can(n) = n + 1
  whose = 4
phases:
  game: |
    turn(player 1); create; take(1); announce(2); run
    move 1C to reserve
    end drawn
  turn(p): round += 1; turn_number += 1
  create: swap = round
  take(turns): swap += turns
  announce(has): enters = has; swap += enters
  run: |
    for then in [1] if round: triggers = then; swap += triggers + can(whose)

scenarios:
  the later verbs are still names:
    expect: {swap: 10, round: 1, turn_number: 1}
  and words between arguments:
    start: "ask player 1:\n  swap a in [1] with b in [2] has c in [3] then d in [4] for e in [5]"
    expect: {offered: [swap 1 with 2 has 3 then 4 for 5]}
  for and to stand inside a name:
    start: "ask player 1:\n  ask for r in [1, 2]\n  go to market\n  wait for it\n  raise to n in 5..5"
    expect: {offered: [ask for 1, ask for 2, go to market, wait for it, raise to 5]}
  options may begin alike:
    given: {hand: [[1C], []]}
    start: "ask player 1:\n  play\n  play c in hand\n  play c in hand on q in players: swap = q.number\n  play safe"
    moves: [play 1C on player 2]
    expect: {swap: 2}
  a move that two offer is the first one's:
    given: {hand: [[1C, 1H, 2H], []]}
    start: |
      repeat 2:
        ask player 1:
          play c in hand if c.suit == hearts: swap += 1
          play c in hand if c.rank == 1: swap += 10
      ask player 1:
        bid n in 1..2
        bid n in 2..3
    moves: [play 1H, play 1C]
    expect: {swap: 11, offered: [bid 1, bid 2, bid 3]}
  a long range is counted:
    start: "ask player 1:\n  fold\n  raise to n in 200..1000000000: swap = n"
    moves: [raise to 123456789]
    expect: {swap: 123456789}
  it has both its ends and no more:
    given: {hand: [[1C, 2C], []]}
    start: "ask player 1:\n  bet c in hand at n in -500..1000 * c.rank if c.suit == clubs"
    expect:
      allowed: [bet 1C at -500, bet 1C at 1000, bet 2C at 2000]
      refused: [bet 1C at -501, bet 1C at 1001, bet 3C at 1]
