format: 1
name: Lists
about: Ranges, lists, comprehensions and the functions on them.
players: 3
deck: standard
zones:
  hand: {per: player}
counters:
  size: 4
  points: {per: player}
terms: |
  doubled(xs) = [2 * x for x in xs]
  upto(n):
    xs = []
    for i in 1..n: xs += [i]
    return xs
  total(xs):
    n = 0
    for x in xs: n += x
    return n
  dot(xs, ys):
    n = 0
    for i in 0..count(xs) - 1: n += xs[i] * ys[i]
    return n
  with_nine(xs):
    xs += [9]
    return xs
phases:
  game: |
    picks = collect(3)
    for p in players: p.points = picks[p.number - 1]
    end with highest points
  collect(n): |
    picks = []
    repeat n:
      ask player 1:
        pick k in 1..5 if k not in picks: picks += [k]
    return picks
  pause(xs): |
    ask player 1:
      wait
    return reversed(xs)

scenarios:
  both ends of a range count:
    start: 2..size
    expect: {value: [2, 3, 4]}
  a range may hold one number:
    start: 4..size
    expect: {value: [4]}
  a range that runs backwards is empty:
    start: count(6..size)
    expect: {value: 0}
  a range binds more loosely than a sum:
    start: size - 5..size - 3
    expect: {value: [-1, 0, 1]}
  a list keeps its order and its doubles:
    start: |
      [3, 1, 3, size]
    expect: {value: [3, 1, 3, 4]}
  items count from 0:
    start: xs = [5, 6, 7, 8, 9]; [xs[0], xs[size]]
    expect: {value: [5, 9]}
  a player picks an item:
    start: |
      [[7, 8, 9][p] for p in others(player 2)]
    expect: {value: [9, 7]}
  a range has items too:
    start: (10..20)[size]
    expect: {value: 14}
  plus joins lists:
    start: |
      [1, 2] + [2] + (3..size)
    expect: {value: [1, 2, 2, 3, 4]}
  minus takes an item out:
    start: |
      [1, 4, 3] - [size]
    expect: {value: [1, 3]}
  minus passes over what is not there:
    start: |
      [1, 2] - [size]
    expect: {value: [1, 2]}
  a list is joined to itself:
    start: xs = [1, 2]; xs = xs + xs; xs += xs; xs
    expect: {value: [1, 2, 1, 2, 1, 2, 1, 2]}
  an item goes in front:
    start: xs = [1, 2]; xs = [size] + xs; xs
    expect: {value: [4, 1, 2]}
  a list is reversed in place:
    start: xs = [1, 2, 3, size]; xs = reversed(xs); xs
    expect: {value: [4, 3, 2, 1]}
  a list is rebuilt from its own items:
    start: xs = [1, 2]; xs = [xs[1], xs[0]]; xs
    expect: {value: [2, 1]}
  a list is filtered by its own sum:
    start: xs = [5, 1, 6, 2]; xs = [x for x in xs if 4 * x > sum(xs)]; xs
    expect: {value: [5, 6]}
  a copy does not follow its source:
    start: xs = [1]; ys = xs; xs += [2]; ys
    expect: {value: [1]}
  a list keeps the values it was made from:
    start: xs = [size, size + 1]; size = 0; xs
    expect: {value: [4, 5]}
  so does a range:
    start: xs = 1..size; size = 0; xs
    expect: {value: [1, 2, 3, 4]}
  so does a counter read as a list:
    given: {points: [1, 2, 3]}
    start: xs = points; points = 0; xs
    expect: {value: [1, 2, 3]}
  a comprehension maps and filters:
    start: |
      [n * n for n in 1..6 if n % 2 == 0]
    expect: {value: [4, 16, 36]}
  a later clause uses an earlier one:
    start: |
      [10 * a + b for a in 1..3 for b in a + 1..size if b != 3]
    expect: {value: [12, 14, 24, 34]}
  a comprehension leaves a variable of its name alone:
    start: n = 7; m = sum(n for n in 1..3); [n, m]
    expect: {value: [7, 6]}
  count and empty:
    start: |
      [count([7, 7]), empty([7]) + 0, empty(5..size) + 0]
    expect: {value: [2, 0, 1]}
  count takes a test:
    start: count(n for n in 0..size if n != 2)
    expect: {value: 4}
  the sum of no items is 0:
    start: sum(5..size)
    expect: {value: 0}
  sum counts flags:
    start: sum(n > 2 for n in 1..size)
    expect: {value: 2}
  any and all:
    start: |
      [any(n > 3 for n in 1..size), any(n > 4 for n in 1..size), all(n > 1 for n in 1..size)]
    expect: {value: [yes, no, no]}
  any of none is false, and all of none is true:
    start: |
      [any(n > 0 for n in 5..size), all(n < 0 for n in 5..size)]
    expect: {value: [no, yes]}
  in tests a list and a range:
    start: |
      [size in [1, 4], size in 1..3, size not in 5..9, size in 4..4]
    expect: {value: [yes, no, yes, yes]}
  first and last:
    start: xs = [8, size, 6]; [first(xs), last(xs)]
    expect: {value: [8, 6]}
  first takes a test:
    start: first(n for n in 1..99 if n * n > 10 * size)
    expect: {value: 7}
  distinct keeps the first of each:
    start: distinct([3, 1, 3, size, 1])
    expect: {value: [3, 1, 4]}
  distinct works on words:
    given: {hand: [[2S, 3C], [4S], []]}
    start: distinct(c.suit for c in hand)
    expect: {value: [clubs, spades]}
  position counts from 0, and finds the first:
    start: position(size, [9, 4, 4])
    expect: {value: 1}
  position finds a word:
    start: position(hearts, suits)
    expect: {value: 2}
  position finds a card:
    start: position(4C, in_order(deck))
    expect: {value: 2}
  sorted keeps doubles:
    start: sorted([3, -1, size, 3])
    expect: {value: [-1, 3, 3, 4]}
  sorted keeps equals in their order:
    start: sorted(n for n in [5, 2, 3, size, 1] by n % 2)
    expect: {value: [2, 4, 5, 3, 1]}
  of equal keys, the first wins:
    start: |
      [max(n for n in [2, 5, 3] by n % 2), min(n for n in [5, 4, 2] by n % 2)]
    expect: {value: [5, 4]}
  the empty list goes through every function:
    start: count(reversed(sorted(distinct(5..size))))
    expect: {value: 0}
  an item is taken out wherever it stands:
    start: |
      [size, 2, size] - [size]
    expect: {value: [2]}
  or gives the first list that is not empty:
    start: |
      [n for n in 1..size if n > 9] or [7, 8]
    expect: {value: [7, 8]}
  a test picks a list:
    start: |
      [1, 2] if size > 9 else [3]
    expect: {value: [3]}
  a list of players is filtered:
    given: {points: [1, 0, 2]}
    start: |
      [p for p in players if p.points > 0]
    expect: {value: [player 1, player 3]}
  players are sorted by a key:
    given: {points: [1, 5, 2]}
    start: sorted(p for p in players by -p.points)
    expect: {value: [player 2, player 3, player 1]}
  a player is taken out of a list:
    start: players - [player 2]
    expect: {value: [player 1, player 3]}
  a list holds groups of cards:
    start: |
      [count(g) for g in [of_rank(deck, A), of_suit(deck, clubs)]]
    expect: {value: [4, 13]}
  a formula is used inside itself:
    start: doubled(doubled(1..3))
    expect: {value: [4, 8, 12]}
  two lists from one term are joined:
    start: upto(2) + upto(3)
    expect: {value: [1, 2, 1, 2, 3]}
  two lists from one term go into another:
    start: dot(upto(3), reversed(upto(3)))
    expect: {value: 10}
  a term is used while its own list is read:
    start: |
      [total(upto(n)) for n in upto(size)]
    expect: {value: [1, 3, 6, 10]}
  a term is used while its own arguments are worked out:
    start: dot([1, 2], [dot([3], [4]), dot([5], [6])])
    expect: {value: 72}
  a term is used in a loop over its own list:
    start: |
      n = 0
      for a in upto(3):
        for b in upto(2): n += a * b
      n
    expect: {value: 18}
  distinct is used inside itself:
    start: distinct(count(distinct([n, 2, 3])) for n in distinct([1, 2, 1, 3]))
    expect: {value: [3, 2]}
  a term leaves its caller's list alone:
    start: xs = [1]; ys = with_nine(with_nine(xs)); xs + ys
    expect: {value: [1, 1, 9, 9]}
  a long list is only passed through:
    start: sum(n % 2 for n in 1..1000 * size)
    expect: {value: 2000}
  a list grows across asks:
    start: collect(3)
    moves: [pick 4, pick 1, pick 5]
    expect: {value: [4, 1, 5]}
  a kept list narrows what is offered:
    start: collect(3)
    moves: [pick 4, pick 1]
    expect: {offered: [pick 2, pick 3, pick 5]}
  a list outlasts another run of the phase that made it:
    start: xs = collect(2); ys = collect(1); xs + ys
    moves: [pick 2, pick 3, pick 5]
    expect: {value: [2, 3, 5]}
  a list in brackets outlasts an ask:
    start: pause(upto(3))
    moves: [wait]
    expect: {value: [3, 2, 1]}
  a loop over a term's list outlasts an ask:
    start: |
      seen = []
      for n in upto(3):
        xs = pause(upto(n))
        seen += xs
      seen
    moves: [wait, wait, wait]
    expect: {value: [1, 2, 1, 3, 2, 1]}
  the order of a whole deck outlasts an ask:
    start: cards = pause(in_order(deck)); [first(cards), last(cards)]
    moves: [wait]
    expect: {value: [AS, 2C]}
