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
      if p.points = 3: end drawn
      if p.points > 1 && p.points < 3: end drawn
      if p.points > 1 || empty(deck): end drawn
      if !empty(deck): end drawn
      if p.points => 3: end drawn
      if p.points > 1: end drawn
      else if p.points > 2: end won
      if p.points > 3 then end drawn
      if p.points > 3: end drawn else: end won
      if p.points > 3 { end drawn }
      end if
      p.points++
      p.points =+ 1
      p.points = p.points / 2
      p.points = 1.5
      let x = 3
      say "Hello " + p
      say("Hello")
      shuffle deck;
      // a comment
    end with highest points
