format: 1
name: Swaps and lists
about: Swapping things, setting the items of a list, and comparing lists.
players: 2
deck: {rank: 1..6}
zones:
  stack: {per: player}
  loose:
counters:
  points: {per: player}
  pick: {per: player}
terms: |
  tally(numbers):
    counts = [0, 0, 0]
    for n in numbers: counts[n] += 1
    return counts
phases:
  game: |
    deal 2 to stack
    swap (player 1).stack with (player 2).stack
    (player 1).pick = top((player 1).stack); move (player 1).pick to loose
    points = tally([1])[1]
    end drawn

scenarios:
  two piles keep their orders:
    given: {stack: [[1, 2, 3], [4, 5]]}
    start: swap (player 1).stack with (player 2).stack; in_order((player 1).stack) + in_order((player 2).stack)
    expect: {value: [4, 5, 1, 2, 3]}
  two cards change piles:
    given: {stack: [[1, 2], []], loose: [6]}
    start: swap bottom((player 1).stack) with first(loose)
    expect: {stack: [[6, 1], []], loose: [2]}
  counters exchange their values, even cards:
    given: {points: [3, 8], stack: [[1], [2]]}
    start: |
      for p in players: p.pick = top(p.stack)
      swap (player 1).points with (player 2).points; swap (player 1).pick with (player 2).pick
    expect: {points: [8, 3], pick: [2, 1], stack: [[1], [2]]}
  so do variables and items:
    start: a = 1; xs = [5, 6, 7]; swap xs[0] with xs[2]; swap a with xs[1]; xs + [a]
    expect: {value: [7, 1, 5, 6]}
  an item is set in one list only:
    start: xs = [1, 2]; ys = xs; ys[0] = 9; xs + ys + tally([2, 0, 2])
    expect: {value: [1, 2, 9, 2, 1, 0, 2]}
  there must be such an item:
    start: xs = [1, 2]; xs[2] = 0
    expect: {error: has no item 2}
  the first items that differ decide:
    start: "[[2, 9] < [3, 1], [3, 1] <= [3, 0, 5], [1, 2] < [1, 2, 0], [1, 2] >= [1, 2], [] < [0]]"
    expect: {value: [yes, no, yes, yes, yes]}
  lists are equal item by item:
    start: "[tally([0]) == [1, 0, 0], [1, 2] == [2, 1], players != [player 1], points == [0, 0]]"
    expect: {value: [yes, no, yes, yes]}
  lists of cards go by the ranking:
    given: {stack: [[5, 1], [4, 6]]}
    start: in_order((player 1).stack) > in_order((player 2).stack)
    expect: {value: yes}
  a list may be the key of max and min:
    start: "[max(n for n in 1..9 by [n % 3, -n]), min(n for n in 1..9 by [n % 2, n // 4, -n]), max(n for n in 1..0 by [n]) or 7]"
    expect: {value: [2, 2, 7]}
