format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
phases:
  game: |
    shuffle deck
    deal 5 to hand
    for p in players:
      give(next(p), random(p.hand))
      give(p, top(deck))
      turn_up(top(deck))
      choose(p, p.hand)
      choose_for(p, next(p), next(p).hand)
      size_up(next(p).hand)
      c = top(deck)
      move c to p.hand
      tell(p, c)
    for p in players: peek(p, top(deck, 2))
    end drawn
  give(p, card): |
    move card to p.hand
    say "You are given {card}." to p
  turn_up(card): |
    say "{card} is turned up."
    move card to discard
  choose(p, cards): |
    me = p
    ask me:
      play c in cards: move c to discard
  choose_for(p, q, cards): |
    say "{q} chooses for {p}."
    ask q:
      play c in cards: move c to discard
  size_up(cards): |
    say "That hand has {count(cards)} cards."
  tell(p, card): |
    say "You draw {card}." to p
  peek(p, cards): |
    reveal cards to p
    ask p:
      keep c in cards: move c to p.hand
