format: 1
name: Example
players: 2
rules: Play {rounds} rounds.
params:
  rounds: 3
variants:
  short: {rounds: 1}
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  points: {per: player}
  dealer:
terms: |
  total(cards) = sum(cards.number)
tables:
  bonus: |
    | row | when      | then    |
    | any | otherwise | end won |
phases:
  game: |
    deal 3 to hand
    dealer = player 1
    dealre = player 2
    if top(dealer.hand).rank == 2 or 3: end won
    end drawn
  tidy_up: gather to deck
