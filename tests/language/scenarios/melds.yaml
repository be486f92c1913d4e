format: 1
name: Melds
about: Sets and runs, with aces low.
players: 1
deck: standard
ranking: A < 2 < 3 < 4 < 5 < 6 < 7 < 8 < 9 < 10 < J < Q < K
zones:
  hand:
terms: |
  deadwood = min(sum(rest.number) for rest in leftovers(hand))
phases:
  game: |
    shuffle deck
    ask player 1:
      draw n in 7..10: deal n to hand
    if deadwood < 30: end won
    end lost

scenarios:
  a set is of one rank:
    given: {hand: [5C, 5D, 5S]}
    start: |
      [same_rank(hand), same_suit(hand), is_set(hand), is_run(hand), is_meld(hand)]
    expect: {value: [yes, no, yes, no, yes]}
  a run is of one suit:
    given: {hand: [AC, 2C, 3C]}
    start: |
      [same_rank(hand), same_suit(hand), is_set(hand), is_run(hand), is_meld(hand)]
    expect: {value: [no, yes, no, yes, yes]}
  a sequence may mix suits, but a run may not:
    given: {hand: [9S, 10C, JD]}
    start: |
      [in_sequence(hand), is_run(hand)]
    expect: {value: [yes, no]}
  a sequence has no pair in it:
    given: {hand: [9S, 9C, JD]}
    start: in_sequence(hand)
    expect: {value: false}
  a run does not go round the corner:
    given: {hand: [KC, AC, 2C]}
    start: is_run(hand)
    expect: {value: false}
  two cards are no meld:
    start: |
      [is_meld([5C, 5D]), is_meld([5C, 6C])]
    expect: {value: [no, no]}
  four of a kind hold five sets, or eleven with pairs:
    given: {hand: [5C, 5D, 5H, 5S, 6S]}
    start: |
      [count(sets(hand, 3)), count(sets(hand, 2))]
    expect: {value: [5, 11]}
  five in a row hold six runs:
    given: {hand: [AC, 2C, 3C, 4C, 5C, 7C, 6D]}
    start: sorted(count(run) for run in runs(hand, 3))
    expect: {value: [3, 3, 3, 4, 4, 5]}
  melds may overlap:
    given: {hand: [5C, 5D, 5H, 6H, 7H]}
    start: count(melds(hand))
    expect: {value: 2}
  but a card is laid down in only one:
    given: {hand: [5C, 5D, 5H, 6H, 7H]}
    start: sorted(sum(rest.number) for rest in leftovers(hand))
    expect: {value: [10, 13, 28]}
  a set gives up its fourth card to a run:
    given: {hand: [5C, 5D, 5S, 5H, 6H, 7H]}
    start: deadwood
    expect: {value: 0}
  the longest run of a gin hand leaves no deadwood:
    given: {hand: [AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC]}
    start: deadwood
    expect: {value: 0}
  nor do three fours of a kind in a row:
    given: {hand: [AC, AD, AH, AS, 2C, 2D, 2H, 2S, 3C, 3D, 3H, 3S]}
    start: deadwood
    expect: {value: 0}
  an empty hand has no deadwood:
    start: deadwood
    expect: {value: 0}
