format: 1
name: Piles
about: Dealing and moving, and the order in which cards then lie.
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  pile:
  spare:
  stock: {seen_by: nobody}
terms: |
  order(zone) = [c.name for c in in_order(zone)]
phases:
  game: |
    shuffle deck
    deal 2 to hand
    ask each p in players:
      play c in p.hand: move c to pile
      tuck c in p.hand: move c under pile
    end with winner (player 1 if top(pile) > bottom(pile) else player 2)
  draw_one(zone): |
    before = count(zone)
    deal 1 to zone
    return count(zone) - before

scenarios:
  all cards start in the deck, in deck order:
    start: |
      [count(deck), top(deck).number, bottom(deck).number]
    expect: {value: [52, 2, 1]}
  given cards are listed from the top:
    given: {pile: [KS, 2C, 9H]}
    start: order(pile)
    expect: {value: [KS, 2C, 9H]}
  top and bottom:
    given: {pile: [KS, 2C, 9H]}
    start: |
      [top(pile), bottom(pile)]
    expect: {value: [KS, 9H]}
  top takes several:
    given: {pile: [KS, 2C, 9H]}
    start: |
      [c.name for c in top(pile, 2)]
    expect: {value: [KS, 2C]}
  top takes what there is:
    given: {pile: [KS]}
    start: count(top(pile, 3))
    expect: {value: 1}
  a pile is dealt onto itself:
    given: {pile: [KS, 2C]}
    start: deal 2 from pile to pile
    expect: {pile: [KS, 2C]}
  a test picks the zone:
    given: {pile: [KS]}
    start: deal 1 to (spare if pile else pile)
    expect: {spare: 1}
  top takes none:
    given: {pile: [KS]}
    start: count(top(pile, 0))
    expect: {value: 0}
  an empty pile has an empty order:
    start: count(in_order(pile))
    expect: {value: 0}
  a card moves to the top:
    given: {pile: [KS, 2C]}
    start: move 5D to pile; order(pile)
    expect: {value: [5D, KS, 2C]}
  or under the pile:
    given: {pile: [KS, 2C]}
    start: move 5D under pile; order(pile)
    expect: {value: [KS, 2C, 5D]}
  a card goes under an empty pile:
    start: move 5D under pile; [top(pile), bottom(pile)]
    expect: {value: [5D, 5D]}
  a card leaves the middle of a pile:
    given: {pile: [KS, 2C, 9H]}
    start: move 2C to spare; order(pile)
    expect: {value: [KS, 9H]}
  a card moves within its pile:
    given: {pile: [KS, 2C, 9H]}
    start: move 2C to pile; move KS under pile; order(pile)
    expect: {value: [2C, 9H, KS]}
  a whole pile keeps its order:
    given: {pile: [KS, 2C, 9H], spare: [3D]}
    start: move pile to spare; order(spare)
    expect: {value: [KS, 2C, 9H, 3D]}
  and keeps it underneath:
    given: {pile: [KS, 2C, 9H], spare: [3D]}
    start: move pile under spare; order(spare)
    expect: {value: [3D, KS, 2C, 9H]}
  a pile moved onto itself stays as it is:
    given: {pile: [KS, 2C, 9H]}
    start: move pile to pile; move pile under pile; order(pile)
    expect: {value: [KS, 2C, 9H]}
  a hand keeps its order on the way through:
    given: {pile: [KS, 2C, 9H]}
    start: move pile to hand[player 1]; move hand[player 1] to spare; order(spare)
    expect: {value: [KS, 2C, 9H]}
  the top of a pile keeps its order:
    given: {pile: [KS, 2C, 9H]}
    start: move top(pile, 3) to spare; order(spare)
    expect: {value: [KS, 2C, 9H]}
  the top of a pile keeps it underneath too:
    given: {pile: [KS, 2C, 9H]}
    start: move top(pile, 2) under pile; order(pile)
    expect: {value: [9H, KS, 2C]}
  a written list runs from the top:
    start: move [KS, 2C, 9H] to pile; order(pile)
    expect: {value: [KS, 2C, 9H]}
  a run is laid on another pile as it lay:
    given: {pile: [7H, 8S, KD], spare: [9H]}
    start: run = top(pile, 2); move run to spare; order(spare)
    expect: {value: [7H, 8S, 9H]}
  a pile is turned over in place:
    given: {pile: [KS, 2C, 9H]}
    start: move reversed(in_order(pile)) to pile; order(pile)
    expect: {value: [9H, 2C, KS]}
  a pile is sorted in place:
    given: {pile: [KS, 2C, 9H]}
    start: move sorted(pile) under pile; order(pile)
    expect: {value: [2C, 9H, KS]}
  a group comes from several zones:
    given: {pile: [KS, 2C], hand: {player 2: [KH]}}
    start: move of_rank(all_cards, K) to spare
    expect: {spare: [KC, KD, KH, KS], pile: [2C], hand: 0}
  a group is picked before any of it moves:
    given: {pile: [KS, 2C, 9H]}
    start: move [c for c in pile if count(pile) == 3] to spare
    expect: {spare: 3}
  an empty group moves nothing:
    given: {pile: [KS]}
    start: move of_suit(pile, clubs) to spare; move spare to pile
    expect: {pile: [KS], spare: 0}
  hand alone is all the hands:
    given: {hand: [[2C], [], [3C, 4C]]}
    start: move hand to pile
    expect: {pile: [2C, 3C, 4C], hand: 0}
  all hands go into one of them:
    given: {hand: [[2C], [3C], [4C]]}
    start: move hand to hand[player 2]
    expect: {hand: [[], [2C, 3C, 4C], []]}
  a deal goes round one card at a time:
    start: deal 2 to hand
    expect: {hand: [[2C, 5C], [3C, 6C], [4C, 7C]], deck: 46}
  a deal starts at a player:
    start: deal 2 to hand starting at player 3
    expect: {hand: [[3C, 6C], [4C, 7C], [2C, 5C]]}
  a deal to one hand:
    start: deal 2 to hand[player 2]
    expect: {hand: [[], [2C, 3C], []]}
  a deal turns a pile over:
    given: {pile: [KS, 2C, 9H]}
    start: deal 3 from pile to spare; order(spare)
    expect: {value: [9H, 2C, KS]}
  deal all may come out uneven:
    start: deal all to hand starting at player 2
    expect: {hand: [17, 18, 17], deck: 0}
  deal all from an empty pile deals nothing:
    start: deal all from pile to hand
    expect: {hand: 0}
  a deal of no cards does nothing:
    start: deal 0 from pile to hand
    expect: {hand: 0}
  the size of a deal is worked out once:
    start: deal 3 - count(pile) to pile
    expect: {pile: 3}
  gather restores deck order:
    start: shuffle deck; deal 5 to hand; gather to deck; [c.name for c in top(deck, 3)]
    expect: {value: [2C, 3C, 4C]}
  gather goes to any pile:
    start: deal 5 to hand; gather to stock
    expect: {stock: 52, deck: 0, hand: 0}
  the stack sets what a shuffle puts on top:
    stack: [AS, 2H, 9D]
    start: shuffle deck; deal 1 to hand
    expect: {hand: [[AS], [2H], [9D]]}
  the stack sets what random draws:
    stack: [9D]
    start: random(deck)
    expect: {value: 9D}
  a shuffle keeps the cards:
    given: {pile: [KS, 2C, 9H]}
    start: shuffle pile
    expect: {pile: [KS, 2C, 9H]}
  a shuffle changes the order:
    start: shuffle deck; count(i for i in 0..51 if strength(in_order(deck)[i]) == i % 13 + 1) < 20
    expect: {value: true}
  an empty pile may be shuffled:
    start: shuffle pile
    expect: {pile: 0}
  the top of a shuffled pile is the card dealt next:
    start: shuffle deck; c = top(deck); deal 1 to pile; top(pile) is c
    expect: {value: true}
  the bottom of a shuffled pile is dealt last:
    start: shuffle deck; c = bottom(deck); deal all to pile; top(pile) is c
    expect: {value: true}
  a shuffled order stays once it is read:
    start: shuffle deck; a = in_order(deck); b = in_order(deck); all(a[i] is b[i] for i in 0..51)
    expect: {value: true}
  a card laid on a shuffled pile is its top:
    start: shuffle deck; move KS to deck; deal 1 to pile
    expect: {pile: [KS]}
  a card put under a shuffled pile comes last:
    start: shuffle deck; move KS under deck; deal 51 to pile
    expect: {deck: [KS]}
  a shuffled pile stays above the pile that it lands on:
    given: {pile: [KS, 2C, 9H], spare: [3D, 4D]}
    start: shuffle pile; move pile to spare; deal 3 from spare to stock
    expect: {stock: [KS, 2C, 9H]}
  two shuffled piles do not mix:
    given: {pile: [2S, 3S, 4S, 5S], spare: [2D, 3D, 4D, 5D]}
    start: shuffle pile; shuffle spare; move pile under spare; deal 4 from spare to stock
    expect: {stock: [2D, 3D, 4D, 5D]}
  a card is picked out of a shuffled pile:
    start: shuffle deck; move KS to pile; deal all to spare
    expect: {pile: [KS], spare: 51}
  a variable holds the cards that lay there then:
    given: {pile: [KS]}
    start: before = pile; deal 1 to pile; [count(before), count(pile)]
    expect: {value: [1, 2]}
  so two hands can be swapped:
    given: {hand: [[2C, 3C], [4C], []]}
    start: |
      mine = hand[player 1]
      move hand[player 2] to hand[player 1]
      move mine to hand[player 2]
    expect: {hand: [[4C], [2C, 3C], []]}
  a value in brackets stays the zone:
    start: draw_one(hand[player 2])
    expect: {value: 1, hand: [0, 1, 0]}
  a card is face up where everyone sees it:
    given: {pile: [KS], hand: {player 1: [2C]}}
    start: |
      [face_up(KS), face_up(2C), face_up(3C)]
    expect: {value: [yes, no, no]}
  a revealed card is face up:
    given: {hand: {player 1: [2C]}}
    start: reveal 2C; face_up(2C)
    expect: {value: true}
  a peek does not turn it up:
    given: {hand: {player 1: [2C]}}
    start: reveal 2C to player 2; face_up(2C)
    expect: {value: false}
  it is face down again once it moves:
    given: {hand: {player 1: [2C]}}
    start: reveal 2C; move 2C to stock; face_up(2C)
    expect: {value: false}
  random reaches every card of a pile:
    given: {pile: [KS, 2C, 9H]}
    start: |
      seen = []
      repeat 60: seen += [random(pile).name]
      count(distinct(seen))
    expect: {value: 3}
