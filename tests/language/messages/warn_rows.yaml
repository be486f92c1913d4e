format: 1
name: Example
players: 2
deck: standard
counters:
  points: {per: player}
tables:
  size(n): |
    | row    | when            | then         |
    | large  | n > 5           | say "Large." |
    | huge   | n > 10          | say "Huge."  |
    | absurd | n < 0 and n > 3 | say "What?"  |
  duel(a, b): |
    | row  | when  | then        |
    | win  | a > b | say "Won."  |
    | loss | a < b | say "Lost." |
  worth(n): |
    | row  | when    | value |
    | low  | n < 10  | 1     |
    | high | n <= 20 | 2     |
  colour(c): |
    | row   | when                                   | value |
    | red   | c.suit == hearts or c.suit == diamonds | 1     |
    | black | c.suit == clubs                        | 2     |
phases:
  game: |
    n = random(0..20)
    size(n)
    duel(n, 10)
    points = worth(n) + colour(AH)
    end with highest points
