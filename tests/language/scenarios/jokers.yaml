format: 1
name: Jokers
players: 2
deck: [standard, {name: Joker, copies: 2}, {name: Blank}]
ranking: Joker > A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2
values:
  points: {2..9: 5, 7: 0, Joker: 50, otherwise: 10}
  pips: {1..9: number, 10..13: 10}
phases:
  game: end drawn

scenarios:
  a card without a rank may be ranked by its name:
    start: |
      [card(Joker) > AS, card(Joker).rank > A, max(all_cards).name == Joker]
    expect: {value: [yes, yes, yes]}
  one that the ranking leaves out is lowest:
    start: min(all_cards)
    expect: {value: Blank}
  a range gives a value to each of its ranks:
    start: |
      [2C.points, 7C.points, 9H.points, 10H.points, card(Joker).points]
    expect: {value: [5, 0, 5, 10, 50]}
  a range counts the ace as 1 and the courts from 11:
    start: |
      [AS.pips, 9S.pips, JS.pips, KS.pips]
    expect: {value: [1, 9, 10, 10]}
