format: 1
name: Climb
about: The players build one rising pile together, and score a point for each card on it.
players: 2
params: {contest: false}
deck: {rank: 1..10}
zones:
  hand: {per: player, seen_by: owner}
  pile:
  box:
counters:
  points: {min: 0, max: 6}
  height:
phases:
  game: |
    shuffle deck
    deal 3 to hand
    take turns p in players:
      ask p:
        play c in p.hand if c.number > height: move c to pile; height = c.number; points += 1
        drop c in p.hand: move c to box
      if turn_number == 6: break
    if not contest: end with score points
    end with winner random(players)
