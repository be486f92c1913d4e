format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
  box: {seen_by: nobody}
terms: |
  total(p) = sum(p.hand.number)
phases:
  game: |
    shuffle deck
    deal 3 to hand
    deal 1 to box
    for p in players:
      say "You hold {p.hand}." to p
      say "{p} has {count(p.hand)} cards, worth {total(p)}. {count(deck)} are left."
      me = p
      ask p:
        pass
        play c in me.hand if c.suit == hearts: move c to discard
        rob q in others(p) if q.hand: move random(q.hand) to p.hand
        draw if not empty(deck): deal 1 to p.hand
        lead c in p.hand: say "{p} leads {c}."; move c to discard
        show c in p.hand: reveal c; say "{p} shows {c}."
        give c in p.hand: move c to next(p).hand; say "You are given {c}." to next(p)
        bid n in 1..count(p.hand): say "{p} bids {n}."
        request r in p.hand.rank: say "{p} wants a {r}."
      turned = top(deck)
      deal 1 to discard
      say "{turned} is turned up."
      move turned to p.hand
      say "{p} takes {turned}."
    reveal box to player 1
    ask player 1:
      take c in box: move c to discard
    reveal hand
    for p in players: say "{p} had {p.hand}."
    end drawn
