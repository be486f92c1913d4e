format: 1
name: Example
players: 4
teams: 2
params:
  rounds: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  points: {per: player, start: 0}
phases:
  game: |
    for p in players:
      c = top(p.hand)
      move c to hand
      move 2 to discard
      deal 5 to p
      if p.hand > 3: end drawn
      if p.hand is empty: end drawn
      if c == K: end drawn
      if c.suit == hearts or spades: end drawn
      if points > 3: end drawn
      if p == 1: end drawn
      if subsets(deck, 1) == [1, 2]: end drawn
      oldest = last(discard)
      p.hand.append(c)
      p.points + 1
      p.points == 1
      rounds -= 1
      ask team 1:
        pass
      if empty(deck): end with winners []
      if empty(deck): end with highest p.points
    end with highest points
