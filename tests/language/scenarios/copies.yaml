format: 1
name: Copies
about: Cards that cannot be told apart.
players: 2
deck:
  - {name: Copper, worth: 1, copies: 5}
  - {name: Gold Bar, worth: 3, copies: 3}
  - {name: Crown, worth: 9}
zones:
  hand: {per: player}
  pile:
phases:
  game: |
    shuffle deck
    deal 4 to hand
    ask each p in players:
      pay cards in subsets(p.hand, 1, 3): move cards to pile
    end with winner max(p for p in players by sum(c.worth for c in p.hand))
  take: |
    ask player 1:
      take c in pile: move c to hand[player 1]

scenarios:
  a name means all the copies:
    start: move Copper to pile
    expect: {pile: 5}
  a name is in a zone that holds any copy:
    start: move bottom(deck) to hand[player 1]; move bottom(deck) to pile; ["Gold Bar" in pile, Copper in pile]
    expect: {value: [yes, no]}
  every copy has the name:
    start: count(c for c in deck if c.name == Copper)
    expect: {value: 5}
  every copy is the named card:
    start: count(c for c in deck if c is Copper)
    expect: {value: 5}
  two copies are not the very same card:
    given: {pile: [Copper, Copper]}
    start: top(pile) is bottom(pile)
    expect: {value: false}
  a name takes all its copies from a group:
    given: {pile: [Copper, Copper, Crown]}
    start: pile - Copper
    expect: {value: [Crown]}
  a card takes only itself from a group:
    given: {pile: [Copper, Copper, Crown]}
    start: pile - [top(pile)]
    expect: {value: [Copper, Crown]}
  copies in one place give one move:
    given: {pile: [Copper, Gold Bar, Copper, Gold Bar]}
    start: take
    expect: {offered: [take Copper, take Gold Bar]}
  that move takes one copy:
    given: {pile: [Copper, Copper]}
    start: take
    moves: [take Copper]
    expect: {pile: [Copper], hand: [[Copper], []]}
  copies give one move before another argument:
    given: {pile: [Copper, Copper]}
    start: |
      ask player 1:
        give c in pile, q in players
    expect: {offered: [give Copper player 1, give Copper player 2]}
  copies in a list give one move:
    given: {pile: [Copper, Crown, Copper]}
    start: |
      ask player 1:
        take c in in_order(pile)
    expect: {offered: [take Copper, take Crown]}
  a guard may pass only a later copy:
    given: {pile: [Copper, Copper]}
    start: |
      ask player 1:
        take c in pile, n in 1..1 if c is bottom(pile)
    expect: {offered: [take Copper 1]}
  copies in two places give two moves:
    given: {pile: [Copper], hand: {player 2: [Copper]}}
    start: |
      ask player 1:
        take c in pile + hand: move c to deck
    moves: ["take Copper (player 2's hand)"]
    expect: {pile: [Copper], hand: 0}
  one copy pairs with another:
    given: {pile: [Copper, Copper, Crown]}
    start: |
      ask player 1:
        pair a in pile, b in pile - [a] if a.name == b.name: move [a, b] to deck
    moves: [pair Copper Copper]
    expect: {pile: [Crown]}
  subsets of copies are offered once:
    given: {pile: [Copper, Copper, Copper, Crown]}
    start: |
      ask player 1:
        pay cards in subsets(pile, 2)
    expect: {offered: [pay Copper Copper, pay Copper Crown]}
  and once under a guard:
    given: {pile: [Copper, Copper, Copper, Crown]}
    start: |
      ask player 1:
        pay cards in subsets(pile, 1, 3) if sum(c.worth for c in cards) == 2
    expect: {offered: [pay Copper Copper]}
  a subset takes as many copies as it names:
    given: {pile: [Copper, Copper, Gold Bar, Gold Bar, Gold Bar]}
    start: |
      ask player 1:
        pay cards in subsets(pile, 3): move cards to deck
    moves: ["pay Gold Bar, Copper, Gold Bar"]
    expect: {pile: [Copper, Gold Bar]}
  outside a move, each copy makes its own subsets:
    given: {pile: [Copper, Copper, Copper, Crown]}
    start: count(subsets(pile, 2))
    expect: {value: 6}
  card gives one copy:
    start: move card(Copper) to pile
    expect: {pile: [Copper]}
  the stack names a card once for each copy:
    stack: [Gold Bar, Crown, Gold Bar]
    start: shuffle deck; deal 3 to pile
    expect: {pile: [Gold Bar, Gold Bar, Crown]}
  a name from a zone is one copy there:
    given: {hand: [[Copper, Copper, Crown], [Copper]]}
    start: move Copper from hand[player 1] to pile
    expect: {pile: [Copper], hand: [[Copper, Crown], [Copper]], deck: 5}
  the name may be worked out in play:
    given: {hand: [[Copper, Gold Bar], [Gold Bar]]}
    start: move first(hand[player 2]).name from hand[player 1] under pile
    expect: {pile: [Gold Bar], hand: [[Copper], [Gold Bar]]}
  the name must be there:
    given: {hand: [[Crown], [Copper]]}
    start: move Copper from hand[player 1] to pile
    expect: {error: "`Copper` does not lie there"}
  so must a card:
    start: move Crown from hand to pile
    expect: {error: "`Crown` does not lie there"}
  a group from a zone is those of it that lie there:
    given: {hand: [[Copper, Copper, Crown], [Copper]]}
    start: move [c for c in all_cards if c.name != Crown] from hand[player 1] to pile
    expect: {pile: [Copper, Copper], hand: [[Crown], [Copper]]}
  a zone may be given the rest of the cards:
    given: {pile: rest, hand: [[Crown], []], deck: [Copper]}
    start: say "Ready."
    expect: {pile: 7, hand: [1, 0], deck: [Copper]}
