format: 1
name: Scarto
about: The simplest tarot game, for three, with 21 trumps and a Fool who never has to follow.
players: 3

rules: |
  This is the form played in Piedmont, with 78 cards: four suits, the trumps T1 to T21, and the Fool.
  The suits are written as in a French pack: spades for swords, clubs for batons, hearts for cups and diamonds for coins.
  Each runs king, queen, cavalier (C), jack. Then the black suits go from 10 down to 1, but the red ones from 1 down to 10.
  Trumps go by their number, except that T20, the Angel, beats T21.
  Everyone gets 25 cards. The dealer takes the other three, and discards three face down, which count as a trick for the dealer.
  Kings, T1 and T20 may not be discarded. The Fool may be only if the dealer has no trump.
  The player after the dealer leads. Follow suit if you can. If you cannot, you must play a trump if you have one.
  The highest trump takes the trick, or else the highest card of the suit led. The winner leads the next.
  The Fool may be played at any time. It never wins, but goes back to its player's pile. If it is led, the next card sets the suit.
  Each trick counts 1. Add 4 for each king, T1, T20 and the Fool, 3 for a queen, 2 for a cavalier and 1 for a jack.
  That comes to the same as the usual count in threes, with 78 points in all. You score what you have over or under 26.
  The deal passes on. The highest score after deal {deals} wins.

params:
  deals: {default: 3, min: 1, max: 30, about: the deals in a game}

variants:
  one_deal: {deals: 1}

deck:
  - {rank: [1..10, J, C, Q, K], suit: [clubs, spades]}
  - {rank: [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, J, C, Q, K], suit: [diamonds, hearts]}
  - {name: "T{height}", suit: trumps, height: 1..21}
  - {name: Fool}
values:
  points: {K: 4, Q: 3, C: 2, J: 1, T1: 4, T20: 4, Fool: 4}

zones:
  hand: {per: player, seen_by: owner}
  played: {per: player}
  scarto: {per: player, seen_by: owner}
  taken: {per: player, seen_by: nobody}

counters:
  dealer: {start: player 3}
  tricks: {per: player}
  points: {per: player}

terms: |
  led_by(p) = suit_led(played, p) or suit_led(played, next(p))  # the Fool has no suit, so the next card sets it
  must_play(p, led) = (of_suit(p.hand, led) or following(p.hand, trumps)) if led else p.hand
  may_discard(c) = empty(of_suit(dealer.hand + dealer.scarto, trumps)) if c is Fool else c.points < 4
  count_of(p) = p.tricks + sum(p.taken.points) + sum(p.scarto.points)

tables:
  power(c): |
    | row        | when                         | value          |
    | angel      | c is T20                     | 200            |
    | trump      | c.suit == trumps             | 100 + c.height |
    | court card | c.rank in [J, C, Q, K]       | 10 + c.points  |
    | red pip    | c.suit in [hearts, diamonds] | 11 - c.number  |
    | black pip  | otherwise                    | c.number       |

phases:
  game: |
    repeat deals:
      gather to deck
      shuffle deck
      tricks = 0
      deal 25 to hand starting at next(dealer)
      deal 3 to dealer.hand
      discard_three
      leader = next(dealer)
      repeat 25: leader = trick(leader)
      score_deal
      dealer = next(dealer)
    end with highest points
  discard_three: |
    ask dealer:
      discard cards in subsets([c for c in dealer.hand if may_discard(c)], 3): move cards to dealer.scarto
    explain "The three cards count as a trick for {dealer}."
    dealer.tricks += 1
  trick(leader): |
    ask each p in around(leader):
      play c in p.hand if c is Fool or c in must_play(p, led_by(leader)): move c to p.played
    winner = owner(max(c for c in played if c.suit in [led_by(leader), trumps] by power(c)))
    say "{winner} takes the trick."
    if Fool in played: say "{owner(Fool)} keeps the Fool."; move Fool to owner(Fool).taken
    move played to winner.taken
    winner.tricks += 1
    return winner
  score_deal: |
    for p in players:
      say "{p} counts {count_of(p)}, and scores {count_of(p) - 26}."
      p.points += count_of(p) - 26

scenarios:
  the cards and 26 tricks make 78 points:
    start: sum(all_cards.points) + 26
    expect: {value: 78}
  kings, T1, T20 and the Fool are not discarded:
    given: {hand: {player 3: [KS, T1, T20, Fool, T21, QH, 3C]}}
    start: discard_three
    expect: {offered: [discard 3C QH T21]}
  a dealer without trumps may discard the Fool:
    given: {hand: {player 3: [KS, Fool, QH, 3C]}}
    start: discard_three
    moves: [discard 3C QH Fool]
    expect: {scarto: {player 3: [3C, QH, Fool]}, tricks: [0, 0, 1]}
  low red pips beat high ones:
    given: {hand: [[10H], [1H], [2H]]}
    start: trick(player 1)
    moves: [play 10H, play 1H, play 2H]
    expect: {value: player 2}
  high black pips beat low ones:
    given: {hand: [[1S], [KH], [10S]]}
    start: trick(player 1)
    moves: [play 1S, play KH, play 10S]
    expect: {value: player 3}
  the cavalier beats the jack, and the jack the best pip:
    given: {hand: [[1D], [JD], [CD]]}
    start: trick(player 1)
    moves: [play 1D, play JD, play CD]
    expect: {value: player 3}
  the Angel beats T21:
    given: {hand: [[KS], [T21], [T20]]}
    start: trick(player 1)
    moves: [play KS, play T21, play T20]
    expect: {value: player 3}
  without the suit, play a trump or the Fool:
    given: {hand: [[KS], [T2, Fool, 5H], []]}
    start: trick(player 1)
    moves: [play KS]
    expect: {offered: [play T2, play Fool]}
  after a lead of the Fool, the next card sets the suit:
    given: {hand: [[Fool], [3S, T5], [2S, T9]]}
    start: trick(player 1)
    moves: [play Fool, play 3S, play 2S]
    expect: {value: player 2, taken: [[Fool], [3S, 2S], []]}
  the score is the count less 26:
    given: {taken: [[KS, QS, 2S], [Fool], []], scarto: {player 3: [CH, 2C, 3C]}, tricks: [1, 0, 1]}
    start: score_deal
    expect: {points: [-18, -22, -23]}
