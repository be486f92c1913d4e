format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
terms: |
  total(p) = sum(p.hand.number)
phases:
  game: |
    shuffle deck
    deal 3 to hand
    for p in players:
      say "You hold {p.hand}."
      say "Your total is {total(p)}."
      say "Next comes {top(deck)}." to p
      ask p:
        pass
        steal c in next(p).hand: move c to p.hand
        draw if top(deck).rank == A: deal 1 to p.hand
        duel q in others(p) if total(q) < total(p)
        challenge if any(total(q) > 20 for q in others(p))
        keep c in p.hand: say "{p} keeps {c}."
      for c in p.hand: say "{p} has {c}."
      drawn = top(deck)
      move drawn to p.hand
      say "{p} draws {drawn}."
    reveal hand
    end drawn
