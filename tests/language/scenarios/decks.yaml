format: 1
name: Decks
about: Groups of cards, their names, and attributes that only some cards have.
players: 1
params:
  jokers: {default: 2, min: 0, max: 4}
  strongest: {default: 3, min: 1, max: 5}
deck:
  - {rank: [1..3, Knight], suit: [cups, coins]}
  - {name: Joker, wild: true, copies: jokers}
  - {name: "Sword {power}", power: 1..strongest, copies: 4}
  - {name: Fire Bolt, power: 9, element: fire}
  - {name: Frost, element: ice}
zones:
  hand:
phases:
  game: |
    shuffle deck
    ask player 1:
      draw n in 1..3: deal n to hand
    if any(c.wild for c in hand): end won
    end lost

scenarios:
  every group adds its cards:
    start: count(deck)
    expect: {value: 24}
  params set copies and ranges:
    params: {jokers: 0, strongest: 5}
    start: count(deck)
    expect: {value: 30}
  other suits are spelled out:
    start: |
      [c.name for c in top(deck, 5)]
    expect: {value: [1 of cups, 2 of cups, 3 of cups, Knight of cups, 1 of coins]}
  a name takes in an attribute:
    start: count(c for c in deck if c.name == "Sword 2")
    expect: {value: 4}
  a name with a space stands in quotes:
    start: move "Fire Bolt" to hand
    expect: {hand: [Fire Bolt]}
  a missing number is 0:
    start: Frost.power
    expect: {value: 0}
  a missing flag is false:
    start: Frost.wild
    expect: {value: false}
  a missing word is nothing:
    start: count(c for c in deck if c.suit is nothing)
    expect: {value: 16}
  a missing word differs from every word:
    start: count(c for c in deck if c.element != fire)
    expect: {value: 23}
  any attribute lists its values:
    start: elements
    expect: {value: [fire, ice]}
  a flag picks cards:
    start: |
      [c for c in deck if c.wild]
    expect: {value: [Joker, Joker]}
  numbers add up over copies:
    start: sum(c.power for c in deck)
    expect: {value: 33}
  ranks run upwards as listed:
    start: max(of_suit(deck, coins))
    expect: {value: Knight of coins}
  a rank that is a number has that number:
    start: sum(c.number for c in deck)
    expect: {value: 12}
  no trump does not mean the cards without a suit:
    given: {hand: [2 of cups, Frost]}
    start: winning(hand, cups, nothing)
    expect: {value: 2 of cups}
