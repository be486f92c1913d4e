format: 1
name: Habits of the Table
players: 2
deck:
  - {name: Salt & Pepper, copies: 4}
  - {name: Fig, copies: 4}
zones:
  hand: {per: player}
counters:
  points: {per: player}
tables:
  worth(n): |
    | row  | when | value |
    | one  | 1    | 1     |
    | few  | 2..4 | 3     |
    | many | 5+   | 6     |
phases:
  game: |
    for p in players except player 1: p.points = 1
    move all cards to deck
    swap p.hand and q.hand
    p = random player
    until any player has points >= 3: pass hands
    pass hands
    say "{meal bonus}"
    if Salt & Pepper in deck: end drawn
  options: |
    ask player 1:
      keep a in deck and b in deck
  meanings: |
    q = left(player 1)
    if count(deck) is odd: return
    most = max(count(hand))
    move 2 from deck to hand[player 1]
    move top(deck) from deck to hand[player 1]
