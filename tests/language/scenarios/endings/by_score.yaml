format: 1
name: Endings with a score
about: The score is another counter than the one that decides.
players: 2
deck: standard
score: money
payoff: {min: -2, max: 2, zero_sum: true}
counters:
  tricks: {per: player}
  money: {per: player}
phases:
  game: |
    ask player 1:
      bet n in 1..2: money[player 1] += n; money[player 2] -= n
    tricks[random(players)] += 1
    end with highest tricks

scenarios:
  score names the counter:
    given: {tricks: [0, 1], money: [2, -2]}
    start: end with highest tricks
    expect: {winners: [player 2], scores: [2, -2]}
  a draw has scores too:
    given: {money: [-1, 1]}
    start: end drawn
    expect: {scores: [-1, 1]}
