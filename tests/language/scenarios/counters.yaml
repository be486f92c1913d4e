format: 1
name: Counters
about: What counters hold, where they start and where they stop, and params.
players: 2..4
params:
  stake: {default: 5, min: 1, max: 9}
  doubled: false
  way: {default: left, choices: [left, right]}
variants:
  bold: {stake: 9, doubled: true}
deck: standard
counters:
  lives: 3
  pot: {start: stake * count(players)}
  chips: {per: player, start: stake, min: 0, max: 10}
  debt: {min: -2}
  points: {per: player}
  folded: {per: player}
  dealer: {start: player 2}
  target: {per: player}
  trump:
  turned:
  contract:
phases:
  game: |
    ask each p in players:
      fold: p.folded = true; debt -= 1; lives -= 1
      aim q in others(p): p.target = q; p.points += pot; p.chips -= 1
    turned = random(deck)
    trump = turned.suit
    contract = "solo" if doubled else "pairs"
    dealer = next(dealer) if way == left else previous(dealer)
    end with highest points

scenarios:
  a counter starts at its value:
    start: lives
    expect: {value: 3, chips: [5, 5], dealer: player 2}
  a counter starts at a formula:
    params: {players: 4, stake: 3}
    start: pot
    expect: {value: 12}
  the rest start at 0, false or nothing:
    start: debt
    expect: {value: 0, folded: [false, false], target: [nothing, nothing], trump: nothing, turned: nothing}
  a counter stops at its max:
    start: chips[player 1] += 9; chips[player 2] *= 3
    expect: {chips: [10, 10]}
  a counter stops at its min:
    start: chips[player 1] -= 9; debt = -7
    expect: {chips: [0, 5], debt: -2}
  what went past the limit is lost:
    start: chips[player 1] -= 9; chips[player 1] += 1
    expect: {chips: [1, 5]}
  a counter without limits goes below zero:
    start: lives -= 5
    expect: {lives: -2}
  both ways name the same cell:
    start: p = player 2; p.points = 4; points[p] *= 2
    expect: {points: [0, 8]}
  a counter of several cells reads as a list:
    params: {players: 3}
    given: {points: [2, 4, -1]}
    start: |
      [max(points), min(points), sum(points), count(points)]
    expect: {value: [4, -1, 5, 3]}
  one line sets every cell:
    start: points = 7; folded = true
    expect: {points: [7, 7], folded: [true, true]}
  every cell is set within its limits:
    start: chips = 30
    expect: {chips: [10, 10]}
  the value for every cell is worked out once:
    given: {points: [1, 2]}
    start: points = sum(points)
    expect: {points: [3, 3]}
  one line adds to every cell, each within its limits:
    given: {chips: [1, 9]}
    start: chips += 3
    expect: {chips: [4, 10]}
  what is added is worked out once:
    given: {points: [1, 2]}
    start: points += sum(points)
    expect: {points: [4, 5]}
  the cell to change is worked out once:
    start: |
      repeat 40: points[random(players)] += 1
      sum(points)
    expect: {value: 40}
  flags of several cells are tested:
    given: {folded: [false, true]}
    start: |
      [any(folded), all(folded), sum(folded) == 1]
    expect: {value: [yes, no, yes]}
  a counter holds a player:
    start: dealer.target = next(dealer); dealer.target.points = 3
    expect: {target: [nothing, player 1], points: [3, 0]}
  a counter holds a card:
    start: turned = top(deck); trump = turned.suit
    expect: {turned: 2C, trump: clubs}
  a counter holds a word:
    start: contract = "solo"; [contract == "solo", contract == "pairs"]
    expect: {value: [yes, no], contract: solo}
  a counter goes back to nothing:
    given: {trump: clubs}
    start: trump = nothing; [trump is nothing, trump is not nothing, trump == clubs]
    expect: {value: [yes, no, no]}
  a variant sets params:
    variant: bold
    start: stake * (1 + doubled)
    expect: {value: 18}
  a param overrides the variant:
    variant: bold
    params: {stake: 2}
    start: stake * (1 + doubled)
    expect: {value: 4}
  a param holds a word:
    params: {way: right}
    start: |
      [way == left, way == right]
    expect: {value: [no, yes]}
  say fills in formulas:
    given: {trump: hearts}
    start: say "{dealer} has {dealer.chips + 1} chips, and {trump} is trump."
    expect: {said: "player 2 has 6 chips, and hearts is trump."}
  say fills in lists and cards:
    given: {points: [1, 2]}
    start: say "{points}; {top(deck)}; {of_rank(deck, A)}"
    expect: {said: "1, 2; 2C; AC AD AH AS"}
  a text may hold the signs of the language:
    start: |
      say "No. #1: this; that"
    expect: {said: "No. #1: this; that"}
