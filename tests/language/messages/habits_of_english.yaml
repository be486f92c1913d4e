format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  points: {per: player}
phases:
  game: |
    for p in players:
      c = top(p.hand)
      deal 5 cards to hand
      deal 5 to each player
      draw 1 from deck
      p draws 1
      move top of deck to discard
      move c into discard
      shuffle the deck
      Shuffle deck
      say Hello there
      add 1 to p.points
      for each q in players: say "Hello"
      for n in 1 to 3: say "Hello"
      repeat 3 times: say "Hello"
      if p has QS: end drawn
      if p's points > 3: end drawn
      if p.points is greater than 3: end drawn
      move c to next player.hand
      p wins
      end
    end with highest points
