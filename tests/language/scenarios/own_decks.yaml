format: 1
name: Decks of their own
about: Named decks, supply piles, and a pile that shows its top.
players: 2
params:
  extra: 2
deck:
  - {name: Ant, side: red, copies: 2, cost: 1, in_few: 1}
  - {name: Bee, side: blue, copies: 3, cost: 2}
  - {name: Coin, side: both, copies: 5, cost: 0, in_few: 2}
  - {name: Gem, side: shop, copies: 4, cost: 5}
  - {name: Pin, side: none, copies: 0, cost: 9, in_few: 1}
  - {name: Nil, side: red, copies: 0, cost: 0}
decks:
  red: side in [red, both] and cost < 2
  blue: {Bee: extra, Coin: 1}
  named: [Ant, Bee]
  few: in_few
zones:
  shop: {piles: [Coin, Gem]}
  library: {per: player}
  pile: {seen_by: top}
phases:
  game: |
    for p in players: move p.deck to p.library
    move top(shop[Gem]) to pile
    ask player 1:
      steal c in library: move c to (player 1).library; say "{whose(c)}"
    end drawn

scenarios:
  all choose at once:
    moves: [take deck red]
    expect: {offered: [take deck red, take deck blue, take deck named, take deck few], deck_name: [nothing, nothing]}
  by a test, and by quantities:
    moves: [take deck red, take deck blue]
    expect: {library: [[Ant, Ant, Coin, Coin, Coin, Coin, Coin], [Bee, Bee, Coin]], deck_name: [red, blue]}
  by names, and by a column:
    params: {deck_1: named, deck_2: few}
    expect: {library: [[Ant, Ant, Bee, Bee, Bee], [Ant, Coin, Coin, Pin]]}
  both may take one deck, and a card knows whose it is:
    params: {deck_1: few, deck_2: few}
    moves: ["steal Ant (player 2's library)"]
    expect: {library: [[Ant, Ant, Coin, Coin, Pin], [Coin, Coin, Pin]], said: [player 2]}
  copies from two decks differ:
    given: {library: [[Ant], [Ant]]}
    start: "move library to (player 1).library\nask player 1:\n  pick c in library"
    expect: {offered: [pick Ant (from player 1), pick Ant (from player 2)]}
  a seat that draws lots is not asked:
    params: {deck_1: lot}
    expect: {asked: player 2}
  a card from no deck is its holder's:
    start: deal 1 from shop[Gem] to (player 2).library; whose(first(library))
    expect: {value: player 2}
  supply piles start full, whatever the decks take:
    start: slots(shop)
    expect: {shop: {Coin: 5, Gem: 4}, value: [Coin, Gem], deck: 0}
  a scenario can run a pile down:
    given: {shop: {Gem: 1}}
    start: count(shop[Gem])
    expect: {value: 1}
  only the top card is face up:
    start: |
      deal 1 from shop[Gem] to pile; gem = top(pile); was = face_up(gem)
      deal 1 from shop[Coin] to pile; covered = face_up(gem)
      move top(pile) to deck
      [was, covered, face_up(gem)]
    expect: {value: [yes, no, yes]}
  a word of the cards may also name a zone:
    start: count(c for c in shop if c.side == shop)
    expect: {value: 4}
  a card knows its slot:
    start: slot_of(first(shop[Gem]), shop)
    expect: {value: Gem}
