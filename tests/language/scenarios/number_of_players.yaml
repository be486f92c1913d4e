format: 1
name: Number of players
players: {default: 3, min: 2, max: 4}
teams: 3 if count(players) == 3 else 2
deck: {rank: 1..players, copies: players}
counters:
  coins: {per: player, start: 9 if players == 3 else 7}
  alone: players
  product: 2 * players - 1
  ceiling: {start: "max(players, 3)", max: players * 2}
  by_seats: "[50, 40, 30][players - 2]"
  listed: "players in [2, 4]"
  negative: -players
  counted: count(players)
  rivals: count(players - [player 1])
  both: count(players) + players
  leader: first(players)
  seated: player 2 in players
  own_name: sum(players * 2 for players in 1..3)
phases:
  game: |
    end drawn
scenarios:
  a start takes the number of seats where it needs a number:
    expect: {coins: 9, alone: 3, product: 5, ceiling: 3, by_seats: 40, listed: false, negative: -3, deck: 9}
  and follows the setting:
    params: {players: 4}
    expect: {coins: 7, alone: 4, product: 7, ceiling: 4, by_seats: 30, listed: true, negative: -4, deck: 16}
  elsewhere it takes the list of players:
    expect: {counted: 3, rivals: 2, both: 6, leader: player 1, seated: true, own_name: 12}
  a scenario gives a counter the number of seats too:
    given: {alone: players + 10}
    expect: {alone: 13}
