format: 1
name: Lessons
about: Each of four points needs another skill.
players: 2
params: {target: 150}
deck: {rank: [2..7], suit: [clubs, hearts, spades]}
zones:
  hand: {per: player, seen_by: owner}
  box: {seen_by: nobody}
  table:
counters:
  points: 0
phases:
  game: |
    shuffle deck
    deal 1 to table
    hidden = first(table)
    move table to box
    deal 4 to hand
    ask player 1:
      keep cards in subsets(player 1.hand, 2): points += 1 if sum(cards.number) >= 11 else 0
    ask player 2:
      bid n in 1..200: points += 1 if n >= target else 0
    ask each p in players together:
      recall s in suits: points += 1 if s == hidden.suit else 0
    end with score points
