format: 1
name: Example
players: 2
params:
  bonus: 1
deck: [standard, {name: Joker}]
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  points: {per: player}
phases:
  game: |
    for p in players:
      c = top(p.hand)
      p.points += bonuss
      move c to discrad
      p.pionts += 1
      if c.siut == hearts: end drawn
      if c.suit == heart: end drawn
      if c.suit == "spade": end drawn
      if c.rank == King: end drawn
      if c.colour == red: end drawn
      if "Jokre" in p.hand: end drawn
      if len(p.hand) > 3: end drawn
      if player1.points > 3: end drawn
      deal five to hand
      score_rund
      print("Hello")
      p.coins += 1
      end with most points
    end with highest points
  score_round: |
    move hand to discard
    points += bonus
