format: 1
name: Hearts
about: Follow suit and dodge the hearts and the queen of spades, or take them all.
players: 4

rules: |
  Everyone gets 13 cards, and passes three of them: to the left, then to the right, then across. Every fourth deal has no passing.
  The 2 of clubs opens the first trick. Follow suit if you can. The highest card of the suit led takes the trick, and leads the next.
  Each heart that you take costs 1 point, and the queen of spades costs 13.
  Neither may be thrown on the first trick, and hearts may not be led until one of them has been played, unless you hold nothing else.
  Take all 26 points to shoot the moon: you get none, and everyone else gets 26.
  {if one_deal} The lowest score after one deal wins.
  {if not one_deal} When someone reaches {target} points, the lowest score wins.

params:
  target: {default: 100, min: 1, max: 1000, about: the game ends when someone has this many points}
  one_deal: {default: false, about: "play a single deal, with the way of passing drawn by lot"}

variants:
  openspiel: {one_deal: true}

deck: standard
ranking: A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2
values:
  penalty: {hearts: 1, QS: 13}

zones:
  hand: {per: player, seen_by: owner}
  passed: {per: player, seen_by: owner}
  played: {per: player, seen_by: everyone}
  taken: {per: player, seen_by: everyone}

counters:
  points: {per: player}

terms: |
  cost(cards) = sum(c.penalty for c in cards)
  harmless(cards) = [c for c in cards if c.penalty == 0]
  broken = any(c.penalty > 0 for c in taken)
  leads(p) = p.hand if broken else [c for c in p.hand if c.suit != hearts] or p.hand
  discards(p) = (harmless(p.hand) or p.hand) if empty(taken) else p.hand

phases:
  game: |
    deals = random(0..3) if one_deal else 0
    repeat:
      gather to deck
      shuffle deck
      deal 13 to hand
      if deals % 4 < 3: pass_cards([1, 3, 2][deals % 4])
      leader = owner(2C)
      repeat 13: leader = trick(leader)
      score_deal
      deals += 1
      if one_deal or max(points) >= target: end with lowest points
  pass_cards(seats): |
    for p in players: say "Pass three cards to {next(p, seats)}." to p
    ask each p in players together:
      pass cards in subsets(p.hand, 3): move cards to p.passed
    for p in players: move p.passed to next(p, seats).hand
  trick(leader): |
    ask leader:
      play c in ([2C] if 2C in leader.hand else leads(leader)): move c to leader.played
    led = first(leader.played).suit
    ask each p in others(leader):
      play c in of_suit(p.hand, led) or discards(p): move c to p.played
    winner = owner(max(of_suit(played, led)))
    say "{winner} takes the trick."
    move played to winner.taken
    return winner
  score_deal: |
    moon = any(cost(p.taken) == 26 for p in players)
    if moon: say "{owner(QS)} shot the moon!"
    for p in players:
      if not moon and cost(p.taken) > 0: explain "{p} took {[c for c in p.taken if c.penalty > 0]}."
      p.points += 26 - cost(p.taken) if moon else cost(p.taken)

scenarios:
  passed cards go to the left:
    given: {hand: [[2C, 3C, 4C, 5C], [2D, 3D, 4D], [2H, 3H, 4H], [2S, 3S, 4S]]}
    start: pass_cards(1)
    moves: [pass 2C 3C 5C, pass 2D 3D 4D, pass 2H 3H 4H, pass 2S 3S 4S]
    expect: {hand: [[4C, 2S, 3S, 4S], [2C, 3C, 5C], [2D, 3D, 4D], [2H, 3H, 4H]]}
  the 2 of clubs opens:
    given: {hand: {player 1: [2C, 9C, AD]}}
    start: trick(player 1)
    expect: {offered: [play 2C]}
  no penalty card is thrown on the first trick:
    given: {hand: {player 1: [2C], player 2: [QS, AH, 3D]}}
    start: trick(player 1)
    moves: [play 2C]
    expect: {offered: [play 3D]}
  unless the hand holds nothing else:
    given: {hand: {player 1: [2C], player 2: [QS, AH]}}
    start: trick(player 1)
    moves: [play 2C]
    expect: {offered: [play AH, play QS]}
  hearts are not led until they are broken:
    given: {hand: {player 1: [5H, 9D]}, taken: {player 2: [2C]}}
    start: trick(player 1)
    expect: {offered: [play 9D]}
  the queen of spades breaks them too:
    given: {hand: {player 1: [5H, 9D]}, taken: {player 2: [2C, QS]}}
    start: trick(player 1)
    expect: {offered: [play 9D, play 5H]}
  the highest card of the suit led takes the trick:
    given: {hand: [[5D], [AS], [JD, 3C], [2D]], taken: {player 1: [2C]}}
    start: trick(player 1)
    moves: [play 5D, play AS, play JD, play 2D]
    expect: {value: player 3, taken: {player 3: [5D, AS, JD, 2D]}}
  hearts cost 1 and the queen 13:
    given: {taken: [[2H, 3H], [QS, AH], [AS], []]}
    start: score_deal
    expect: {points: [2, 14, 0, 0]}
  shooting the moon gives the others 26:
    given: {taken: {player 2: [QS, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AH]}}
    start: score_deal
    expect: {points: [26, 0, 26, 26]}
