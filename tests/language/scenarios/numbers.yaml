format: 1
name: Numbers
about: Arithmetic, flags and tests. Counters hold the operands where a sum must be worked out in play.
players: 2
deck: standard
zones:
  hand: {per: player}
counters:
  a: 0
  b: 0
  chosen:
terms: |
  sign(n) = 1 if n > 0 else -1 if n < 0 else 0
phases:
  game: |
    a = random(-9..9)
    ask player 1:
      pick n in 1..3: b = n
    chosen = random(players)
    if sign(a // b) > 0: end with winner chosen
    end drawn

scenarios:
  times comes before plus:
    start: 2 + 3 * 4
    expect: {value: 14}
  brackets come first:
    start: (2 + 3) * 4
    expect: {value: 20}
  minus runs from the left:
    start: 10 - 3 - 2
    expect: {value: 5}
  division runs from the left:
    start: 100 // 5 // 2 * 3
    expect: {value: 30}
  a sign may follow an operator:
    given: {a: 4}
    start: 3 - -a * -2
    expect: {value: -5}
  division rounds down:
    start: |
      [7 // 2, -7 // 2, 7 // -2, -7 // -2]
    expect: {value: [3, -4, -4, 3]}
  division rounds down in play too:
    given: {a: 7, b: 2}
    start: |
      [a // b, -a // b, a // -b, -a // -b]
    expect: {value: [3, -4, -4, 3]}
  a remainder has the sign of the divisor:
    start: |
      [7 % 3, -7 % 3, 7 % -3, -7 % -3]
    expect: {value: [1, 2, -2, -1]}
  and has it in play too:
    given: {a: 7, b: 3}
    start: |
      [a % b, -a % b, a % -b, -a % -b]
    expect: {value: [1, 2, -2, -1]}
  a negative number is divided by a constant:
    given: {a: -5}
    start: |
      [a // 4, a % 4]
    expect: {value: [-2, 3]}
  a billion is a number:
    given: {a: 1000, b: 1000000}
    start: a * b
    expect: {value: 1000000000}
  so is minus a billion:
    given: {a: -999999999}
    start: a - 1
    expect: {value: -1000000000}
  a variable outgrows its first value:
    start: |
      n = 1
      repeat 29: n *= 2
      n
    expect: {value: 536870912}
  a variable goes below zero:
    start: |
      n = 0
      for c in deck: n -= 1000
      n
    expect: {value: -52000}
  each way of setting:
    start: n = 3; n += 4; n *= 5; n -= 6; n
    expect: {value: 29}
  a copy does not follow its source:
    given: {a: 4}
    start: n = a; a += 1; [n, a]
    expect: {value: [4, 5]}
  the six comparisons of a smaller number:
    given: {a: -1, b: 2}
    start: |
      [a < b, a <= b, a == b, a != b, a >= b, a > b]
    expect: {value: [yes, yes, no, yes, no, no]}
  the six comparisons of equals:
    given: {a: 2, b: 2}
    start: |
      [a < b, a <= b, a == b, a != b, a >= b, a > b]
    expect: {value: [no, yes, yes, no, yes, no]}
  comparisons chain:
    given: {a: 3, b: 5}
    start: |
      [1 < a < 5, 1 < b < 5]
    expect: {value: [yes, no]}
  flags count as 1 and 0:
    given: {a: 2}
    start: (a > 0) + (a > 1) + (a > 5) + true
    expect: {value: 3}
  a flag switches a number off:
    given: {a: 2}
    start: |
      [10 * (a > 0), 10 * (a < 0)]
    expect: {value: [10, 0]}
  not comes before and, and that before or:
    start: |
      [true or true and false, not false and false]
    expect: {value: [yes, no]}
  not comes after a comparison:
    given: {a: 2}
    start: not a == 3
    expect: {value: true}
  and stops at a false test:
    start: b != 0 and a // b > 1
    expect: {value: false}
  or stops at a true test:
    start: b == 0 or a // b > 1
    expect: {value: true}
  only the value picked is worked out:
    start: a // b if b else -1
    expect: {value: -1}
  choices chain:
    given: {a: 9}
    start: |
      [sign(a), sign(0), sign(-a)]
    expect: {value: [1, 0, -1]}
  zero, an empty group and nothing are false:
    start: |
      [not a, not hand, not chosen, not [n for n in 1..a]]
    expect: {value: [yes, yes, yes, yes]}
  a negative number is true:
    given: {a: -3}
    start: 1 if a else 2
    expect: {value: 1}
  the first player is true:
    given: {chosen: player 1}
    start: 1 if chosen else 2
    expect: {value: 1}
  the first card is true:
    start: 1 if top(deck) else 2
    expect: {value: 1}
  two true numbers are true together:
    given: {a: 1, b: 2}
    start: 1 if a and b else 2
    expect: {value: 1}
  or gives the first number that is not 0:
    given: {b: -2}
    start: |
      [a or 3, b or 3]
    expect: {value: [3, -2]}
  or gives a player in place of nothing:
    start: chosen or player 2
    expect: {value: player 2}
  abs drops the sign:
    given: {a: 6}
    start: |
      [abs(a), abs(-a), abs(0)]
    expect: {value: [6, 6, 0]}
  max and min take several numbers:
    given: {a: -3, b: 7}
    start: |
      [max(a, 2, b), min(a, 2, b)]
    expect: {value: [7, -3]}
  the max of negative numbers is negative:
    given: {a: 6}
    start: max(-n for n in 3..a)
    expect: {value: -3}
  a term is used inside itself:
    given: {a: -3, b: -7}
    start: abs(abs(a) - abs(b))
    expect: {value: 4}
  a line goes on while a bracket is open:
    start: |
      n = (1 +  # a comment may stand here
           2)
      n
    expect: {value: 3}
  random stays in its range, and reaches both ends:
    start: |
      seen = []
      repeat 100: seen += [random(-1..2)]
      sorted(distinct(seen))
    expect: {value: [-1, 0, 1, 2]}
  a random value is drawn once for each use of a term:
    start: all(abs(random([-2, 2])) == 2 for n in 1..40)
    expect: {value: true}
  a random list is drawn once:
    start: xs = [random(1..1000) for n in 1..5]; sum(xs) == sum(xs)
    expect: {value: true}
  a random value in a chain is drawn once:
    start: any(1 < random([0, 3]) < 2 for n in 1..40)
    expect: {value: false}
