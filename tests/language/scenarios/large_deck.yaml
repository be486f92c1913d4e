format: 1
name: Large deck
about: Two hundred cards, so that a group does not fit one machine word.
players: 2
deck:
  - {name: "N{n}", n: 1..96}
  - {from: standard, copies: 2}
zones:
  hand: {per: player, seen_by: owner}
  pile:
counters:
  kept:
phases:
  game: |
    shuffle deck
    deal 70 to hand
    kept = top(deck)
    ask each p in players together:
      play c in p.hand: move c to pile
      discard cards in subsets(p.hand, 2, 4): move cards to pile
    end with winner max(p for p in players by sum(c.n for c in p.hand))

scenarios:
  every card is counted:
    start: |
      [count(deck), count(all_cards), count(of_suit(deck, spades))]
    expect: {value: [200, 200, 26]}
  every card is added up:
    start: sum(c.n + c.number for c in deck)
    expect: {value: 5384}
  a loop reaches every card:
    start: |
      total = 0
      for c in deck: total += 1
      total
    expect: {value: 200}
  a filter spans the 64th card:
    start: |
      [c for c in deck if c.n in 63..66]
    expect: {value: [N63, N64, N65, N66]}
  a group of late cards is not empty:
    given: {pile: [AS]}
    start: |
      [empty(pile), not pile, AS in pile]
    expect: {value: [no, no, yes]}
  first finds a late card:
    given: {pile: [AS, N65]}
    start: first(pile)
    expect: {value: N65}
  groups are joined and parted:
    given: {pile: [N1, N65, AS]}
    start: pile + [N64] - [N1]
    expect: {value: [N64, N65, AS]}
  max finds a late card:
    start: max(c for c in deck by c.n)
    expect: {value: N96}
  a counter holds a late card:
    start: kept = bottom(deck)
    expect: {kept: AS}
  a deal reaches every card:
    start: shuffle deck; deal all to hand
    expect: {hand: [100, 100], deck: 0}
  the order holds across the 64th card:
    start: deal 66 to pile; [c.n for c in top(pile, 4)]
    expect: {value: [66, 65, 64, 63]}
  random reaches late cards:
    start: any(random(deck).suit == spades for i in 1..200)
    expect: {value: true}
  late cards are offered, each name once:
    given: {pile: [N64, N65, AS, AS]}
    start: |
      ask player 1:
        play c in pile
    expect: {offered: [play N64, play N65, play AS]}
  a subset spans the deck:
    start: |
      ask player 1:
        take cards in subsets(deck, 4): move cards to pile
    moves: [take N1 N65 AS AS]
    expect: {pile: [N1, N65, AS, AS]}
  a group and an order outlast an ask:
    start: |
      cards = deck; order = in_order(deck)
      deal all to pile
      ask player 1:
        wait
      [count(cards), count(order), order[95].n]
    moves: [wait]
    expect: {value: [200, 200, 96]}
  late cards are chosen together:
    given: {hand: [[N1, AS], [N96, KS]]}
    start: |
      ask each p in players together:
        play c in p.hand: move c to pile
    moves: [play AS, play N96]
    expect: {pile: [AS, N96]}
  a late card is revealed:
    start: reveal bottom(deck); [face_up(bottom(deck)), face_up(top(deck))]
    expect: {value: [yes, no]}
