format: 1
name: Slots
about: Layouts of zones and counters, by number and by word.
players: 2
params:
  width: {default: 3, min: 1, max: 6}
deck: standard
zones:
  grid: {per: player, slots: 1..width, seen_by: nobody}
  piles: {slots: [clubs, diamonds, hearts, spades]}
  row: {slots: 5..7}
  wings: {slots: [left, right]}
counters:
  marks: {per: player, slots: 1..width}
  height: {slots: [clubs, diamonds, hearts, spades], max: 2}
phases:
  game: |
    shuffle deck
    deal 1 to grid; deal 1 to row; deal 1 to wings
    ask each p in players:
      turn n in 1..width:
        c = top(p.grid[n])
        move c to piles[c.suit]
        p.marks[n] += 1
        height[c.suit] += 1
    end drawn

scenarios:
  a deal fills each slot in turn:
    start: deal 2 to row
    expect: {row: [[2C, 5C], [3C, 6C], [4C, 7C]]}
  a deal fills one player's layout:
    start: deal 1 to grid[player 2]
    expect: {grid: [[[], [], []], [[2C], [3C], [4C]]]}
  a deal fills every player's layout:
    start: deal 2 to grid
    expect: {grid: 2, deck: 40}
  a param sets the number of slots:
    params: {width: 5}
    start: deal 1 to grid
    expect: {deck: 42}
  a deal goes to one slot:
    start: deal 2 to row[6]
    expect: {row: [[], [2C, 3C], []]}
  a deal comes from one slot:
    given: {row: {7: [KS, 2H, 3H]}}
    start: deal 1 from row[7] to wings
    expect: {wings: {left: [KS], right: [2H]}}
  slots go by their own numbers:
    given: {row: [[2C], [9H], [KS]]}
    start: |
      [top(row[n]) for n in [7, 5]]
    expect: {value: [KS, 2C]}
  a card's suit names a slot:
    start: |
      for c in of_rank(deck, A): move c to piles[c.suit]
    expect: {piles: [[AC], [AD], [AH], [AS]]}
  a slot's word is a value:
    start: |
      ask player 1:
        build side in [left, right]: deal 1 to wings[side]
    moves: [build right]
    expect: {wings: {left: 0, right: 1}}
  a slot keeps its order:
    given: {row: {6: [KS]}}
    start: deal 3 to row[5]; move row[5] under row[6]; [c.name for c in in_order(row[6])]
    expect: {value: [KS, 4C, 3C, 2C]}
  a layout alone is all its slots:
    given: {grid: {player 1: {1: [2C], 3: [3C]}, player 2: {2: [4C]}}}
    start: p = player 1; [count(p.grid), count(grid)]
    expect: {value: [2, 3]}
  a whole layout moves:
    given: {row: [[2C], [], [KS]]}
    start: move row to wings[left]
    expect: {row: 0, wings: {left: [2C, KS]}}
  a card in a layout has an owner:
    given: {grid: {player 2: {3: [4C]}}}
    start: owner(4C)
    expect: {value: player 2}
  a slot is turned up where it lies:
    given: {grid: {player 2: {2: [3C], 3: [4C]}}}
    start: p = player 2; reveal p.grid[3]; [c for c in grid if face_up(c)]
    expect: {value: [4C]}
  a counter has slots:
    start: p = player 2; p.marks[3] = 7; p.marks[1] -= 1
    expect: {marks: [[0, 0, 0], [-1, 0, 7]]}
  one player's slots read as a list:
    given: {marks: [[1, 2, 3], [4, 5, 6]]}
    start: p = player 2; p.marks
    expect: {value: [4, 5, 6]}
  all the slots read as a list:
    given: {marks: [[1, 2, 3], [4, 5, 6]]}
    start: sum(marks)
    expect: {value: 21}
  one player's slots are set at once:
    given: {marks: [[1, 2, 3], [4, 5, 6]]}
    start: p = player 1; p.marks = 9
    expect: {marks: [[9, 9, 9], [4, 5, 6]]}
  each slot stops at the limit:
    start: height[hearts] += 5; height[clubs] += 1
    expect: {height: [1, 0, 2, 0]}
