format: 1
name: Flow
about: Tests, loops, jumps, and phases that run other phases.
players: 3
deck: standard
zones:
  pile:
counters:
  runs: 0
  points: {per: player}
terms: |
  size(n):
    if n < 3: return "small"
    elif n < 6: return "medium"
    else: return "large"
  root(n):
    for i in 0..n:
      if i * i >= n: return i
    return -1
  pile_size = count(pile)
  # A game's own term comes before the library's.
  partner(p) = next(p, 2)
phases:
  game: |
    until agrees(player 1) and agrees(player 2): runs += 1
    end drawn
  agrees(p): |
    ask p:
      agree: return true
      refuse: return false
  counted(answer): |
    runs += 1
    return answer
  stop_early: |
    runs = 1
    if empty(pile): return
    runs = 2
  spend(n): |
    n -= 1
    runs = 0
    return n
  own_variable: |
    n = 99
    runs = n
  find_pair(total): |
    for a in 1..9:
      for b in 1..9:
        if a * b == total: return 10 * a + b
    return 0

scenarios:
  only the first branch that holds runs:
    start: |
      [size(2), size(3), size(6)]
    expect: {value: [small, medium, large]}
  all statements after a colon belong to it:
    start: |
      if runs > 0: runs = 5; points = 5
    expect: {runs: 0, points: 0}
  an else belongs to the if above it:
    start: |
      if runs == 0:
        if runs == 1: points = 1
      else: points = 2
    expect: {points: 0}
  repeat counts its turns:
    start: |
      repeat 4: runs += 1
    expect: {runs: 4}
  repeat runs no turns for 0 or less:
    start: |
      repeat runs: points = 1
      repeat runs - 2: points = 1
    expect: {points: 0}
  repeat counts once, at the start:
    given: {runs: 3}
    start: |
      repeat runs: runs += 1
    expect: {runs: 6}
  while tests first:
    start: |
      while runs > 0: points = 1
    expect: {points: 0}
  until tests first:
    start: |
      until runs == 0: points = 1
    expect: {points: 0}
  while goes on as long as its test holds:
    start: |
      while count(pile) < 7: deal 2 to pile
    expect: {pile: 8}
  until stops when its test holds:
    start: |
      until top(deck).suit == diamonds: deal 1 to pile
    expect: {pile: 13}
  break leaves an endless repeat:
    start: |
      repeat:
        runs += 1
        if runs == 5: break
    expect: {runs: 5}
  continue uses up a turn of repeat:
    start: |
      repeat 4:
        runs += 1
        if runs % 2 == 1: continue
        deal 1 to pile
    expect: {runs: 4, pile: 2}
  continue tests a while again:
    start: |
      while runs < 3:
        runs += 1
        if runs > 1: continue
        deal 1 to pile
    expect: {runs: 3, pile: 1}
  break leaves only the inner loop:
    start: |
      for a in 1..3:
        for b in 1..3:
          if b > a: break
          runs += 1
    expect: {runs: 6}
  break leaves the whole of a comprehension:
    start: |
      for n in [10 * a + b for a in 1..3 for b in 1..3]:
        if n == 13: break
        runs += 1
    expect: {runs: 2}
  break leaves both halves of a joined list:
    start: |
      for n in [1, 2] + (3..5):
        if n == 2: break
        runs += 1
    expect: {runs: 1}
  continue goes on to the next card:
    start: |
      for c in deck:
        if c.suit != hearts: continue
        runs += 1
    expect: {runs: 13}
  return leaves every loop:
    start: find_pair(12)
    expect: {value: 26}
  a term returns from a loop:
    start: root(root(70))
    expect: {value: 3}
  a bare return leaves the phase:
    start: stop_early
    expect: {runs: 1}
  a loop goes through cards in deck order:
    given: {pile: [KS, 2C, 9H]}
    start: |
      names = []
      for c in pile: names += [c.name]
      names
    expect: {value: [2C, 9H, KS]}
  a loop misses cards that arrive:
    given: {pile: [KS, QS]}
    start: |
      for c in pile: deal 1 to pile
    expect: {pile: 4}
  a loop keeps cards that leave:
    given: {pile: [KS, QS]}
    start: |
      for c in pile: move pile to deck; runs += 1
    expect: {runs: 2}
  a loop keeps the order that a pile had:
    given: {pile: [KS, 2C, 9H]}
    start: |
      names = []
      for c in in_order(pile): move c under pile; names += [c.name]
      names
    expect: {value: [KS, 2C, 9H]}
  a loop's filter is tested at the start:
    start: |
      for p in [q for q in players if q.points == 0]: points = 1; runs += 1
    expect: {runs: 3}
  a loop's items are worked out at the start:
    given: {runs: 1}
    start: |
      for n in [runs, runs, runs]: runs += n
    expect: {runs: 4}
  a loop's range is fixed at the start:
    given: {runs: 3}
    start: |
      for n in 1..runs: runs += 1
    expect: {runs: 6}
  a loop keeps the values that a counter had:
    given: {points: [1, 2, 3]}
    start: |
      for n in points: points = 0; runs += n
    expect: {runs: 6}
  a loop keeps a list that its body changes:
    start: |
      xs = [1, 2, 3]
      for x in xs: xs = [x] + xs
      xs
    expect: {value: [3, 2, 1, 1, 2, 3]}
  a loop keeps a player that its body changes:
    start: |
      p = player 1
      for q in around(p): p = next(p); q.points += q.number
    expect: {points: [1, 2, 3]}
  a loop's own name lasts only for the loop:
    start: |
      n = 1
      for n in 5..6: runs = n
      n
    expect: {value: 1, runs: 6}
  a term without brackets is worked out afresh:
    start: a = pile_size; deal 2 to pile; [a, pile_size]
    expect: {value: [0, 2]}
  a game's term takes a built-in name:
    start: partner(player 1)
    expect: {value: player 3}
  so does a variable:
    start: last = 3; top = 4; last + top
    expect: {value: 7}
  a variable belongs to its phase:
    start: n = 1; own_variable; n
    expect: {value: 1}
  a phase changes only its own copy of a number:
    start: n = 5; m = spend(n); [n, m]
    expect: {value: [5, 4]}
  a phase gives its value to a counter:
    start: points[player 2] = counted(7)
    expect: {points: [0, 7, 0], runs: 1}
  and runs no phase after a false test:
    start: |
      if counted(false) and counted(true): points = 1
    expect: {runs: 1, points: 0}
  or runs no phase after a true test:
    start: |
      if counted(true) or counted(true): points = 1
    expect: {runs: 1, points: 1}
  not turns a phase's answer round:
    start: |
      if not counted(false) and not counted(false): points = 1
    expect: {runs: 2, points: 1}
  an elif runs its phase only when reached:
    start: |
      if counted(false): points = 1
      elif counted(true): points = 2
      elif counted(true): points = 3
    expect: {runs: 2, points: 2}
  a while runs its phase before every turn:
    start: |
      while counted(runs < 3): deal 1 to pile
    expect: {runs: 4, pile: 3}
  a test may ask:
    moves: [refuse, agree, refuse, agree, agree]
    expect: {runs: 2, outcome: drawn}
  continue asks a while's test again:
    start: |
      while agrees(player 1):
        runs += 1
        continue
    moves: [agree, agree, refuse]
    expect: {runs: 2, asked: nothing}
