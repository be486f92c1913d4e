format: 1
name: Scenarios in Words
players: 2..3
deck: standard
zones:
  hand: {per: player}
counters:
  dealer:
phases:
  game: |
    dealer = player 1
    deal 1 to dealer.hand
    end drawn
scenarios:
  an empty deck:
    given: {deck: []}
    expect: {deck: 0}
  a number for a player:
    given: {dealer: 2}
    expect: {deck: 51}
  the owner in the key:
    expect: {player 1 hand: 1}
