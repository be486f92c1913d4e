format: 1
name: Comparing cards
about: Rankings, attributes, values, and the terms for tricks.
players: 2
deck:
  - {rank: [7..10, J, Q, K, A], suit: [clubs, diamonds, hearts, spades]}
ranking: A > 10 > K > Q = J > 9 > 8 > 7
values:
  points: {A: 11, K: 4, hearts: 1, QS: 13}
  pips: {J: 10, Q: 10, K: 10, otherwise: number}
  weight: {spades: -2, otherwise: 5}
zones:
  hand: {per: player}
  played:
counters:
  trump:
  kept:
phases:
  game: |
    shuffle deck
    deal 3 to hand
    trump = random(suits)
    kept = top(deck)
    ask each p in players:
      play c in p.hand: move c to played
    end with winner (player 1 if max(played) > kept else player 2)

scenarios:
  cards follow the ranking:
    start: |
      [10C > KC, KC > 10C, 7S < 8C, AC >= AS]
    expect: {value: [yes, no, yes, yes]}
  ranks follow the ranking:
    given: {kept: 10D}
    start: |
      [kept.rank > K, kept.rank < A, kept.rank == 10]
    expect: {value: [yes, yes, yes]}
  a rank written as a number follows the ranking:
    given: {played: [9C, 10C, KC, AC]}
    start: |
      [c for c in played if c.rank >= 10]
    expect: {value: [10C, AC]}
  cards on a level are neither higher nor lower:
    start: |
      [QC > JC, QC < JC, QC >= JC, QC <= JC]
    expect: {value: [no, no, yes, yes]}
  but their ranks differ:
    start: QC.rank == JC.rank
    expect: {value: false}
  is means the very same card:
    given: {kept: QS}
    start: |
      [kept is QS, kept is QH, kept is not QH]
    expect: {value: [yes, no, yes]}
  strength counts from 1:
    start: |
      [strength(c) for c in [7C, 9C, JC, QC, KC, 10C, AC]]
    expect: {value: [1, 3, 4, 4, 5, 6, 7]}
  a number is the rank's own:
    start: |
      [c.number for c in deck if c.suit == clubs]
    expect: {value: [7, 8, 9, 10, 11, 12, 13, 1]}
  a card has a suit, a rank and a name:
    given: {kept: 10H}
    start: say "{kept.suit} {kept.rank} {kept.name}"
    expect: {said: hearts 10 10H}
  a later value overrides an earlier one:
    start: |
      [AC.points, AH.points, KS.points, QS.points, 7H.points, 7C.points]
    expect: {value: [11, 1, 4, 13, 1, 0]}
  otherwise may name an attribute:
    start: |
      [KC.pips, AC.pips, 8C.pips]
    expect: {value: [10, 1, 8]}
  values add up over the deck:
    start: sum(c.points for c in deck)
    expect: {value: 66}
  negative values add up:
    given: {played: [7S, 8S, 7C]}
    start: sum(c.weight for c in played)
    expect: {value: 1}
  suits lists the suits:
    start: suits
    expect: {value: [clubs, diamonds, hearts, spades]}
  ranks lists each rank once:
    start: count(ranks)
    expect: {value: 8}
  all_cards holds them wherever they lie:
    given: {played: [7S, 8S]}
    start: count(all_cards)
    expect: {value: 32}
  max and min go by the ranking:
    given: {played: [KC, 10C, 9S, JH]}
    start: |
      [max(played), min(played)]
    expect: {value: [10C, 9S]}
  of equal cards, the first in deck order wins:
    given: {played: [JS, QC, QH]}
    start: |
      [max(played), min(played)]
    expect: {value: [QC, QC]}
  of equal cards in a list, the first wins:
    given: {played: [JS, QC, QH]}
    start: max(in_order(played))
    expect: {value: JS}
  max takes two cards:
    start: |
      [max(KC, 10S), min(KC, 10S), max(QS, JC)]
    expect: {value: [10S, KC, QS]}
  max goes by a key:
    given: {played: [AC, QS, KD]}
    start: max(c for c in played by c.points)
    expect: {value: QS}
  min goes by a key:
    given: {played: [7C, AD, AS]}
    start: min(c for c in played by c.pips)
    expect: {value: AD}
  a key may follow a test:
    given: {played: [AC, QS, KD]}
    start: max(c for c in played if c.suit != spades by c.points)
    expect: {value: AC}
  the max of ranks follows the ranking:
    given: {played: [KC, 10S, QD]}
    start: max(c.rank for c in played)
    expect: {value: 10}
  sorted runs upwards, and keeps equals in order:
    given: {played: [AC, JS, QC, 7H, 10D]}
    start: sorted(played)[2]
    expect: {value: JS}
  sorted goes by a key:
    given: {played: [AC, 9D, KS]}
    start: |
      [c.name for c in sorted(c for c in played by -c.number)]
    expect: {value: [KS, 9D, AC]}
  a group is always in deck order:
    given: {played: [KS, 7C, 9D]}
    start: |
      [c.name for c in [c for c in played]]
    expect: {value: [7C, 9D, KS]}
  first goes by deck order:
    given: {played: [KS, 7C, 9D]}
    start: first(played)
    expect: {value: 7C}
  groups are joined without doubles:
    given: {played: [KS, 7C]}
    start: count(played + of_rank(all_cards, K))
    expect: {value: 5}
  groups are taken from each other:
    given: {played: [KS, 7C]}
    start: played - of_rank(all_cards, K)
    expect: {value: [7C]}
  a card is taken from a group:
    given: {played: [KS, 7C]}
    start: played - [KS]
    expect: {value: [7C]}
  in tests for a card:
    given: {played: [KS]}
    start: |
      [KS in played, KH in played, KH not in played]
    expect: {value: [yes, no, yes]}
  in tests for a word:
    given: {played: [7C, 8C, JD]}
    start: |
      [c for c in played if c.rank in [7, J, A]]
    expect: {value: [7C, JD]}
  or gives the first group that is not empty:
    given: {played: [8H, 9S]}
    start: of_suit(played, clubs) or of_suit(played, hearts) or played
    expect: {value: [8H]}
  of_suit and of_rank pick cards:
    start: of_rank(of_suit(deck, hearts), K)
    expect: {value: [KH]}
  following gives the suit led:
    given: {played: [7H, AH, 9S]}
    start: following(played, hearts)
    expect: {value: [7H, AH]}
  or else everything:
    given: {played: [7H, AH, 9S]}
    start: following(played, clubs)
    expect: {value: [7H, AH, 9S]}
  the highest trump wins:
    given: {played: [AH, 7S, 8S], trump: spades}
    start: winning(played, hearts, trump)
    expect: {value: 8S}
  or else the highest of the suit led:
    given: {played: [KH, 10H, AC], trump: spades}
    start: winning(played, hearts, trump)
    expect: {value: 10H}
  the trump may be nothing:
    given: {played: [KH, 10H, AC]}
    start: winning(played, hearts, trump)
    expect: {value: 10H}
  the trump may be written as nothing:
    given: {played: [KH, 10H, AC]}
    start: winning(played, hearts, nothing)
    expect: {value: 10H}
  owner finds a card's player:
    given: {hand: [[7C], [KS]]}
    start: |
      [owner(KS), owner(7C)]
    expect: {value: [player 2, player 1]}
  a card on the table has no owner:
    given: {played: [KS]}
    start: owner(KS) is nothing
    expect: {value: true}
  an attribute of a group is a list:
    given: {played: [QS, 7D, AC]}
    start: played.points
    expect: {value: [11, 0, 13]}
  or covers the first, max and min of no cards:
    start: |
      [first(played) or KS, max(played) or QS, min(played) or JS]
    expect: {value: [KS, QS, JS]}
  and may give nothing:
    start: first(played) or nothing
    expect: {value: nothing}
  it leaves the first card of the deck alone:
    given: {played: [7C]}
    start: first(played) or KS
    expect: {value: 7C}
  suit_led reads the leader's card:
    given: {hand: [[7C], [KS]]}
    start: suit_led(hand, player 2)
    expect: {value: spades}
  before the lead there is no suit:
    given: {hand: [[7C], []]}
    start: suit_led(hand, player 2)
    expect: {value: nothing}
  and any card follows:
    given: {played: [7H, 9S]}
    start: following(played, suit_led(hand, player 2))
    expect: {value: [7H, 9S]}
  holding lists the players with cards:
    given: {hand: [[], [KS]]}
    start: holding(hand)
    expect: {value: [player 2]}
  a filter may read the table:
    given: {hand: [[AC], [7S, AS]], kept: KD}
    start: |
      [c for c in hand if c > kept and owner(c) == player 2]
    expect: {value: [AS]}
  a filter may hold a filter:
    given: {played: [7C, 8C, 8S, 9C, 9D, 9H]}
    start: |
      [c for c in played if count(d for d in played if d.rank == c.rank) == 2]
    expect: {value: [8C, 8S]}
