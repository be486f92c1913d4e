format: 1
name: Example
players: 2
params:
  jackpot: false
  cap: 5
deck: [standard, {name: Joker}]
counters:
  points: {per: player}
tables:
  bonus(n): |
    | row     | when               | then           |
    | jackpot | jackpot and n > 15 | say "Jackpot!" |
    | capped  | n > cap            | say "Capped."  |
    | large   | n > 10             | say "Large."   |
  worth(n): |
    | row  | when    | value |
    | low  | n <= 9  | 1     |
    | high | n >= 10 | 2     |
  side(a, b): |
    | row   | when   | value |
    | above | a > b  | 1     |
    | below | b >= a | 2     |
  colour(c): |
    | row   | when                         | value |
    | red   | c.suit in [hearts, diamonds] | 1     |
    | clubs | c.suit == clubs              | 2     |
    | spade | c.suit == spades             | 3     |
    | joker | c.name == Joker              | 0     |
phases:
  game: |
    n = random(0..20)
    bonus(n)
    points = worth(n) + side(n, 10) + colour(AH)
    end with highest points
