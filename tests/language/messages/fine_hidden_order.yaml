format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  down: {per: player, seen_by: nobody}
  slot: {slots: 1..3, seen_by: nobody}
  pit: {seen_by: nobody}
  won: {per: player, seen_by: nobody}
  table:
counters:
  points: {per: player}
phases:
  game: |
    shuffle deck
    deal 9 to hand
    deal 1 to slot
    for i in 1..3:
      for c in slot[i]: move c to pit
    for p in players:
      for c in p.hand if c.rank == 2: move c to pit
      for c in hand if owner(c) == p and c.rank == 3: move c to pit
      for c in p.hand - pit if c.rank == 4: move c to pit
      for c in (p.hand or p.down) if c.rank == 5: move c to pit
    deal 1 to slot
    move slot to pit
    move [c for c in hand if c.rank == 6] to pit
    deal 1 to slot
    for c in slot: move c to table
    deal 1 to slot
    for c in slot: turn_up(c)
    deal 1 to slot
    kept = slot
    move kept to pit
    for c in kept: move c to deck
    for c in slot:
      if not face_up(c): continue
      move c to pit
    total = 0
    leader = player 1
    for c in hand:
      total += c.number
      if c.number > 12: leader = owner(c)
      if c is QS: owner(c).points += 13
    say "{leader}, {owner(min(hand))} and {owner(first(c for c in hand if c is AS) or KS)} may lead."
    points = total + count([owner(c) for c in hand])
    ask each p in players:
      play c in p.hand + table: move c to table; move c to p.won
      pass
    for c in won: owner(c).points += 1
    deal 1 to down
    for c in down:
      owner(c).points += 1
      move c to table
    reveal hand
    for c in hand: move c to pit
    end drawn
  turn_up(card): |
    reveal card
    move card to pit
