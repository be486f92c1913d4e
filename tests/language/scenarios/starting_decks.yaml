format: 1
name: Starting decks
players: 2
deck:
  - {name: Copper, copies: 6, shiny: Y, dull: "-"}
  - {name: Estate, copies: 4, shiny: N, dull: x}
  - {name: Crown, shiny: Y}
zones:
  pile: {per: player}
phases:
  game: |
    for p in players: move [Copper, Copper, Estate] from deck to p.pile
    end drawn

scenarios:
  a list of names moves one copy for each entry:
    expect: {pile: [[Copper, Copper, Estate], [Copper, Copper, Estate]], deck: 5}
  also beside a card without copies:
    start: move [Crown, Copper] from deck to pile[player 1]
    expect: {pile: [[Crown, Copper], []]}
  the first name ends up on top:
    start: move [Estate, Copper] from deck to pile[player 1]; top(pile[player 1]).name
    expect: {value: Estate}
  too few copies are an error:
    given: {pile: [[Copper], []]}
    start: move [Crown, Copper] from pile to deck
    expect: {error: Crown}
  a column of Y and N, or of x and a dash, holds flags:
    start: |
      [count(c for c in deck if c.shiny), count(c for c in deck if c.dull)]
    expect: {value: [7, 4]}
