format: 1
name: Comma
players: 2..3
deck:
  - {name: Gossip, text: Name a card. If a rival holds it, they are out., copies: 5}
phases:
  game: |
    end drawn
scenarios:
  three seats:
    players: 3
    expect: {deck: 5}
