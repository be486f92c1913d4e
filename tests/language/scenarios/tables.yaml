format: 1
name: Tables
about: Rows that run, and rows that give a value.
players: 2
deck: standard
zones:
  pile:
counters:
  log: 0
  points: {per: player}
tables:
  judge(n): |
    | row   | when      | then                 |
    | large | n > 5     | log = 3              |
    | some  | n > 0     | log = 2; points = 1  |
    | none  | otherwise | log = 1              |
  bonus(n): |
    | row    | whenever   | then       |
    | even   | n % 2 == 0 | log += 1   |
    | triple | n % 3 == 0 | log += 10  |
    | fifth  | n % 5 == 0 | log += 100 |
  only_large(n): |
    | row  | when  | then    |
    | huge | n > 9 | log = 1 |
  worth(c): |
    | row   | when          | value    |
    | ace   | c.rank == A   | 11       |
    | court | c.number > 10 | 10       |
    | pip   | otherwise     | c.number |
  merit(c): |
    | row   | whenever         | value    |
    | heart | c.suit == hearts | 1        |
    | high  | c > 10C          | worth(c) |
  label(n): |
    | row    | when      | value      |
    | debt   | n < 0     | "in debt"  |
    | credit | otherwise | "a or b"   |
  settle(p): |
    | row     | whenever     | then     | seen by |
    | behind  | p.points < 5 | plead(p) | p       |
    | settled | true         | log += 1 | players |
  outer(n): |
    | row    | when      | then     |
    | passed | otherwise | judge(n) |
phases:
  game: |
    shuffle deck
    for p in players:
      p.points = merit(random(deck))
      settle(p)
    n = random(0..10)
    outer(n); bonus(n); only_large(n)
    say "{label(n - 3)}"
    end with highest points
  plead(p): |
    ask p:
      plead n in 1..3: p.points += n

scenarios:
  only the first row that matches runs:
    start: judge(7)
    expect: {log: 3, points: 0, rows: [large]}
  a cell holds several statements:
    start: judge(2)
    expect: {log: 2, points: [1, 1], rows: [some]}
  otherwise catches the rest:
    start: judge(0)
    expect: {log: 1, rows: [none]}
  no row need match:
    start: only_large(3)
    expect: {log: 0, rows: []}
  whenever runs every row that matches:
    start: bonus(10)
    expect: {log: 101, rows: [even, fifth]}
  whenever may run none:
    start: bonus(7)
    expect: {log: 0, rows: []}
  rows are listed in the order that they ran:
    start: judge(0); judge(9); judge(0)
    expect: {rows: [none, large, none]}
  a row runs another table:
    start: outer(7)
    expect: {rows: [passed, large]}
  a row may ask, and the later rows still run:
    start: settle(player 2)
    moves: [plead 3]
    expect: {points: [0, 3], log: 1, rows: [behind, settled]}
  a table of values is a term:
    start: |
      [worth(AS), worth(QS), worth(7S)]
    expect: {value: [11, 10, 7]}
  its rows are counted for each card:
    given: {pile: [JC, KD, AS]}
    start: sum(worth(c) for c in pile)
    expect: {value: 31, rows: [court, court, ace]}
  with whenever it gives the sum:
    start: |
      [merit(AH), merit(2H), merit(KS), merit(2S)]
    expect: {value: [12, 1, 10, 0]}
  a value may be a word:
    start: label(-1)
    expect: {value: in debt}
  a table of values serves in a guard:
    given: {pile: [10C, KD, AS]}
    start: |
      ask player 1:
        play c in pile if worth(c) == 10
    expect: {offered: [play 10C, play KD]}
