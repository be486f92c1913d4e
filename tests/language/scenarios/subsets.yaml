format: 1
name: Subsets
about: Groups of cards as values and as moves.
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  pile:
counters:
  wanted: 2
terms: |
  pips(cards) = sum(c.number for c in cards)
phases:
  game: |
    shuffle deck
    deal 26 to hand
    ask each p in players together:
      discard cards in subsets(p.hand, 0, 13): move cards to pile
    end with winner max(p for p in players by pips(p.hand))
  discard(least, most): |
    ask player 1:
      pass
      discard cards in subsets(hand[player 1], least, most): move cards to pile

scenarios:
  two of five:
    start: count(subsets(top(deck, 5), wanted))
    expect: {value: 10}
  one to four of five:
    start: count(subsets(top(deck, 5), 1, 4))
    expect: {value: 30}
  there is one way to take no cards:
    start: count(subsets(pile, 0))
    expect: {value: 1}
  and no way to take too many:
    given: {pile: [2C]}
    start: count(subsets(pile, wanted))
    expect: {value: 0}
  each subset comes once:
    given: {pile: [2C, 3C, 8C]}
    start: sorted(pips(g) for g in subsets(pile, wanted))
    expect: {value: [5, 10, 11]}
  the best cribbage hand has eight fifteens:
    given: {pile: [5C, 5D, 5H, 5S, JS]}
    start: count(g for g in subsets(pile, 2, 5) if sum(min(c.number, 10) for c in g) == 15)
    expect: {value: 8}
  a deck has 78 pairs:
    start: count(g for g in subsets(deck, 2) if count(distinct(c.rank for c in g)) == 1)
    expect: {value: 78}
  max picks a subset by a key:
    given: {pile: [2C, 3C, 8C]}
    start: max(g for g in subsets(pile, 1, 3) if pips(g) <= 12 by pips(g))
    expect: {value: [3C, 8C]}
  subsets nest:
    given: {pile: [2C, 3C, 4C, 5C]}
    start: count(b for a in subsets(pile, 3) for b in subsets(a, 2))
    expect: {value: 12}
  a loop keeps the subsets that there were:
    given: {pile: [2C, 3C, 8C]}
    start: |
      n = 0
      for g in subsets(pile, 2): move g to deck; n += 1
      n
    expect: {value: 3}
  a loop over subsets outlasts asks:
    given: {pile: [2C, 3C, 8C]}
    start: |
      n = 0
      for g in subsets(pile, 2):
        discard(1, 1)
        n += pips(g)
      n
    moves: [pass, pass, pass]
    expect: {value: 26}
  every size is offered:
    given: {hand: {player 1: [2C, KS]}}
    start: discard(1, 2)
    expect: {offered: [pass, discard 2C, discard KS, discard 2C KS]}
  a hand that is too small offers none:
    given: {hand: {player 1: [2C, KS]}}
    start: discard(3, 4)
    expect: {offered: [pass]}
  sizes the wrong way round offer none:
    given: {hand: {player 1: [2C, KS]}}
    start: discard(2, 1)
    expect: {offered: [pass]}
  the empty subset is a move:
    given: {hand: {player 1: [2C]}}
    start: discard(0, 1)
    expect: {offered: [pass, discard none, discard 2C]}
  the cards may be named in any order:
    given: {hand: {player 1: [2C, 9H, KS]}}
    start: discard(2, 2)
    moves: [discard KS 2C]
    expect: {pile: [2C, KS]}
  a card cannot be named twice:
    given: {hand: {player 1: [2C, 9H, KS]}}
    start: discard(2, 2)
    expect: {refused: [discard 2C 2C, discard 2C, discard 2C 3C]}
  one of billions is played:
    start: deal all to hand[player 1]; discard(1, 13)
    moves: [discard 2C 7C 3D JD 4H QH 5S KS AS]
    expect: {pile: [2C, 7C, 3D, JD, 4H, QH, 5S, KS, AS]}
  a guard picks among subsets:
    given: {pile: [2C, 3C, 5H]}
    start: |
      ask player 1:
        take cards in subsets(pile, 1, 3) if pips(cards) == 5
    expect: {offered: [take 5H, take 2C 3C]}
  a subset uses the argument before it:
    given: {hand: {player 1: [KC, KH]}, pile: [2C, 3C, 5H]}
    start: |
      ask player 1:
        play c in hand, cards in subsets(of_suit(pile, c.suit), 2)
    expect: {offered: [play KC 2C 3C]}
  a subset comes before another argument:
    given: {pile: [2C, 3C, 5H]}
    start: |
      ask player 1:
        give cards in subsets(pile, 2), q in players: move cards to q.hand
    moves: [give 2C 5H player 2]
    expect: {hand: [[], [2C, 5H]]}
  subsets are chosen together:
    given: {hand: [[2C, 3C, 4C], [2S, 3S]]}
    start: |
      ask each p in players together:
        pass cards in subsets(p.hand, 2): move cards to next(p).hand
    moves: [pass 2C 3C, pass 2S 3S]
    expect: {hand: [[4C, 2S, 3S], [2C, 3C]]}
