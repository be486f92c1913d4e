format: 1
name: Teams
about: Seats round the table, teams, and what teams own.
players: {default: 4, choices: [4, 6]}
teams: 2
deck: standard
zones:
  hand: {per: player, seen_by: team}
  tricks: {per: team}
counters:
  points: {per: team}
  alive: {per: player, start: true}
  makers:
phases:
  game: |
    shuffle deck
    deal 1 to hand
    makers = random(teams)
    ask each p in players:
      play c in p.hand: move c to p.tricks; p.points += c.number
    end with highest points

scenarios:
  seats take the teams in turn:
    start: |
      [p.team for p in players]
    expect: {value: [team 1, team 2, team 1, team 2]}
  players are numbered from 1:
    start: |
      [p.number for p in players]
    expect: {value: [1, 2, 3, 4]}
  teams lists the teams:
    start: teams
    expect: {value: [team 1, team 2]}
  partners sit apart:
    start: |
      [partner(p) for p in players]
    expect: {value: [player 3, player 4, player 1, player 2]}
  members lists a team:
    params: {players: 6}
    start: members(team 2)
    expect: {value: [player 2, player 4, player 6]}
  next goes round the table:
    start: |
      [next(player 1), next(player 4)]
    expect: {value: [player 2, player 1]}
  next takes any number of steps:
    start: |
      [next(player 3, n).number for n in [0, 2, 9, -7]]
    expect: {value: [3, 1, 4, 4]}
  previous goes the other way:
    start: |
      [previous(player 1), previous(player 3)]
    expect: {value: [player 4, player 2]}
  next skips those outside a group:
    given: {alive: [false, true, true, false]}
    start: next(player 3, [p for p in players if p.alive])
    expect: {value: player 2}
  next comes back to the only one in the group:
    start: next(player 3, [player 3])
    expect: {value: player 3}
  next goes by the table, not by the group's order:
    start: next(player 1, [player 4, player 2])
    expect: {value: player 2}
  around starts with the player:
    start: around(player 3)
    expect: {value: [player 3, player 4, player 1, player 2]}
  others leaves the player out:
    start: others(player 3)
    expect: {value: [player 4, player 1, player 2]}
  a player's counter is the team's:
    start: p = player 3; p.points += 2; points[team 2] += 5; p.team.points += 1
    expect: {points: [3, 5]}
  a player's zone is the team's:
    start: p = player 4; move KS to p.tricks; count(tricks[team 2])
    expect: {value: 1, tricks: [[], [KS]]}
  a team's zone alone is all of them:
    given: {tricks: [[2C], [3C, 4C]]}
    start: count(tricks)
    expect: {value: 3}
  a card in a team's zone has no owner:
    given: {tricks: [[2C], []]}
    start: owner(2C)
    expect: {value: nothing}
  a counter holds a team:
    given: {makers: team 2}
    start: |
      [p for p in players if p.team != makers]
    expect: {value: [player 1, player 3]}
  a team picks an item:
    given: {makers: team 2}
    start: |
      [7, 8][makers]
    expect: {value: 8}
  a team is an argument:
    start: |
      ask player 1:
        back t in teams: makers = t
    moves: [back team 2]
    expect: {makers: team 2}
  the leading team wins together:
    given: {points: [1, 7]}
    start: end with highest points
    expect: {winners: [player 2, player 4], scores: [1, 7, 1, 7]}
  level teams draw:
    given: {points: [7, 7]}
    start: end with lowest points
    expect: {outcome: drawn, winners: []}
  a team is named the winner:
    start: end with winner team 1
    expect: {winners: [player 1, player 3]}
  a list of teams is named:
    given: {points: [1, 7]}
    start: end with winners [t for t in teams if t.points > 3]
    expect: {winners: [player 2, player 4]}
