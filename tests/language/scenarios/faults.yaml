format: 1
name: Faults
about: Rules that can only be seen to fail in play.
players: 2
deck: standard
zones:
  hand: {per: player}
  pile:
  row: {slots: 1..3}
  piles: {slots: [clubs, hearts]}
counters:
  n: 0
  marks: {slots: 1..3}
  chosen:
  kept:
phases:
  game: |
    chosen = random(players)
    kept = random(deck)
    ask chosen:
      pick k in 1..3: n = k; marks[k] = 1
    deal n to hand; deal 1 to pile; deal 1 to row; deal 1 to piles
    end with winner chosen

scenarios:
  the top of an empty pile:
    start: kept = top(pile)
    expect: {error: "`pile` is empty"}
  the bottom of an empty hand:
    start: kept = bottom(hand[player 2])
    expect: {error: "player 2's `hand` is empty"}
  the top of an empty slot:
    start: kept = top(row[2])
    expect: {error: "`row[2]` is empty"}
  a deal from a pile that is too small:
    start: deal 27 to hand
    expect: {error: "`deck` has too few cards"}
  the max of no cards:
    start: kept = max(pile)
    expect: {error: is empty}
  the min of no numbers:
    start: n = min(1..n)
    expect: {error: is empty}
  the first of no cards:
    start: kept = first(pile)
    expect: {error: is empty}
  a random card of none:
    start: kept = random(pile)
    expect: {error: is empty}
  a random number of none:
    start: n = random(1..n)
    expect: {error: is empty}
  the last of an empty list:
    start: n = last(1..n)
    expect: {error: finds nothing}
  the position of what is not there:
    start: n = position(n, [1, 2])
    expect: {error: finds nothing}
  the next player in an empty group:
    start: chosen = next(player 1, [p for p in players if p.hand])
    expect: {error: finds nothing}
  the winner of an empty trick:
    start: kept = winning(pile, clubs, nothing)
    expect: {error: finds nothing}
  an item past the end:
    given: {n: 2}
    start: n = [1, 2][n]
    expect: {error: no item 2}
  an item before the start:
    given: {n: -1}
    start: n = [1, 2][n]
    expect: {error: no item -1}
  an item that the list once had:
    given: {n: 2}
    start: xs = [1, 2, 3]; xs = [1]; n = xs[n]
    expect: {error: no item 2}
  a slot past the end:
    given: {n: 4}
    start: deal 1 to row[n]
    expect: {error: slot that does not exist}
  a slot before the start:
    start: marks[n] = 1
    expect: {error: slot that does not exist}
  a word that is no slot:
    given: {kept: 2D}
    start: move kept to piles[kept.suit]
    expect: {error: slot that does not exist}
  division by zero:
    start: n = 1 // n
    expect: {error: divides by zero}
  a remainder by zero:
    start: n = 1 % n
    expect: {error: divides by zero}
  a fault in a value that is never used:
    start: unused = 1 // n
    expect: {error: divides by zero}
  a fault in a value that is multiplied by zero:
    start: n = 0 * (1 // n)
    expect: {error: divides by zero}
  a fault in a filter:
    start: n = count(c for c in deck if 10 // (c.number - 1) > 2)
    expect: {error: divides by zero}
  no fault for a card that the filter never meets:
    given: {pile: [2C, KC]}
    start: count(c for c in pile if 10 // (c.number - 1) > 2)
    expect: {value: 1}
  no fault in a filter over no cards:
    start: count(c for c in pile if c > top(pile))
    expect: {value: 0}
  a sum past a billion:
    given: {n: 1000000000}
    start: n += 1
    expect: {error: numbers are limited}
  a difference past minus a billion:
    given: {n: -1000000000}
    start: n -= 1
    expect: {error: numbers are limited}
  a product past a billion:
    given: {n: 1000000000}
    start: n = n * n * n
    expect: {error: numbers are limited}
  too large on the way to a small result:
    given: {n: 100000}
    start: n = n * n // n
    expect: {error: numbers are limited}
  a total past a billion:
    given: {n: 100000000}
    start: n = sum(n for c in deck)
    expect: {error: numbers are limited}
  nothing is asked:
    start: |
      ask chosen:
        pass
    expect: {error: "is `nothing` here"}
  nothing has no hand:
    start: deal 1 to chosen.hand
    expect: {error: "is `nothing` here"}
  nothing has no suit:
    start: n = count(of_suit(deck, kept.suit))
    expect: {error: "is `nothing` here"}
  nothing is moved:
    start: move kept to pile
    expect: {error: "is `nothing` here"}
  nothing has no next player:
    start: chosen = next(owner(2C))
    expect: {error: "is `nothing` here"}
  no move to make:
    start: |
      ask player 2:
        play c in pile
        pass if n > 0
    expect: {error: "player 2 is asked, but has no move"}
  no move for one of those asked together:
    given: {hand: [[2C], []]}
    start: |
      ask each p in players together:
        play c in p.hand
    moves: [play 2C]
    expect: {error: "player 2 is asked, but has no move"}
  a fault after a move:
    start: |
      ask player 1:
        pick k in 0..1: n = 1 // k
    moves: [pick 0]
    expect: {error: divides by zero}
  too many moves to list:
    start: |
      ask player 1:
        pick k in n..5000 if k != 9999
    expect: {error: "more than the limit of 5,000 moves"}
  too many subsets to test:
    start: |
      ask player 1:
        take cards in subsets(deck, 3) if any(c.number > n for c in cards)
    expect: {error: limit}
  a while that never ends:
    start: |
      while n == 0: shuffle pile
    expect: {error: never ends}
  a repeat that never ends:
    start: |
      repeat:
        if n > 0: break
    expect: {error: never ends}
  a loop that is too long:
    given: {n: 1000000000}
    start: |
      repeat n: marks[1] = 1
    expect: {error: limit}
  loops that are too long together:
    given: {n: 4000}
    start: n = count(a for a in 1..n for b in 1..n if a == b + 1)
    expect: {error: limit}
  a list that grows too long:
    start: |
      xs = [1]
      repeat 20: xs += xs
      n = count(xs)
    expect: {error: longer than the limit}
