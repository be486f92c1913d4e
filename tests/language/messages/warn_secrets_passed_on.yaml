format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    shuffle deck
    deal 3 to hand
    for p in players:
      announce(top(deck))
      for c in p.hand: pass_on(c)
      whisper(p, top(deck, 2))
      steal(p, next(p).hand)
    end drawn
  announce(card): |
    say "Next comes {card}."
  pass_on(card): |
    shout(card)
  shout(card): |
    say "Somebody holds {card}."
  whisper(p, cards): |
    say "On top lie {cards}." to p
  steal(thief, pile): |
    ask thief:
      take c in pile: move c to thief.hand
      pass if any(c.rank == A for c in pile)
