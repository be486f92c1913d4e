format: 1
name: Cribbage
about: Peg fifteens, pairs and runs, first in the play and then in the show.
players: {default: 2, min: 2, max: 4}
teams: 3 if players == 3 else 2

rules: |
  This is six-card cribbage. Three play each for themselves, and four play as partners. The first side to peg {target} wins at once.
  Two players get six cards each, and three or four get five. Keep four, and throw the rest into the dealer's crib.
  With three players, the crib gets its fourth card from the deck.
  Then a starter is turned up. If it is a jack, the dealer pegs 2 for his heels.
  Aces are low and count 1. Jacks, queens and kings count 10.
  The play: from the dealer's left, take turns adding a card to the count, which may not pass 31. If you cannot, say go.
  Peg 2 for making the count 15 or 31, and 2, 6 or 12 for the second, third or fourth card of a rank in a row.
  If the last three or more cards make a run, in any order and any suits, peg 1 for each.
  When nobody can play, the last card pegs 1, unless it made 31. The next player starts a new count.
  The show: from the dealer's left, each hand is scored together with the starter. The dealer scores the crib last.
  Each combination that adds up to 15 pegs 2, each pair 2, and each run of three or more its length, unless it is part of a longer one.
  Four cards of a suit in the hand peg 4, or 5 if the starter matches. In the crib, only a flush of five counts.
  The jack of the starter's suit pegs 1 for his nob.
  The first dealer is drawn by lot, and the deal passes to the left.

params:
  target: {default: 121, min: 1, max: 361, about: the first side to peg this many points wins}

variants:
  once_around: {target: 61}

deck: {rank: [A, 2..10, J, Q, K], suit: [clubs, diamonds, hearts, spades]}
values:
  pips: {J: 10, Q: 10, K: 10, otherwise: number}

zones:
  hand: {per: player, seen_by: owner}
  crib: {seen_by: nobody}
  starter:
  pile:  # the cards of this count
  spent:  # those of earlier counts
  shown: {per: player}

counters:
  points: {per: team}
  dealer:
  total:

terms: |
  playable(cards) = [c for c in cards if total + c.pips <= 31]
  alike = max(n for n in 1..count(pile) if same_rank(top(pile, n)))  # how many of a rank in a row
  run_length = max(n for n in 1..count(pile) if in_sequence(top(pile, n)))
  fifteens(cards) = count(s for s in subsets(cards, 2, 5) if sum(s.pips) == 15)
  pairs(cards) = count(s for s in subsets(cards, 2) if same_rank(s))
  runs_of(n, cards) = count(s for s in subsets(cards, n) if in_sequence(s))
  # The same, card by card, for the people who check the count.
  each_fifteen(cards) = [s for s in subsets(cards, 2, 5) if sum(s.pips) == 15]
  each_pair(cards) = [s for s in subsets(cards, 2) if same_rank(s)]
  longest_run(cards) = max(n for n in 3..5 if runs_of(n, cards) > 0)
  each_run(cards) = [s for s in subsets(cards, longest_run(cards)) if in_sequence(s)]
  run_points(cards) = 5 * runs_of(5, cards) or 4 * runs_of(4, cards) or 3 * runs_of(3, cards)
  nob(cards) = top(starter).suit in of_rank(cards, J).suit

tables:
  pegging(p): |
    | row               | whenever                             | then               |
    | fifteen           | total == 15                          | peg(p, 2)          |
    | pair              | alike == 2                           | peg(p, 2)          |
    | pair royal        | alike == 3                           | peg(p, 6)          |
    | double pair royal | alike == 4                           | peg(p, 12)         |
    | run               | run_length >= 3                      | peg(p, run_length) |
    | thirty-one        | total == 31                          | peg(p, 2)          |
    | last card         | total < 31 and empty(playable(hand)) | peg(p, 1)          |
  show(p, held, cards, is_crib): |
    | row           | whenever                                                 | then                   |
    | fifteens      | fifteens(cards) > 0                                      | peg_fifteens(p, cards) |
    | pairs         | pairs(cards) > 0                                         | peg_pairs(p, cards)    |
    | runs          | run_points(cards) > 0                                    | peg_runs(p, cards)     |
    | flush of four | same_suit(held) and not same_suit(cards) and not is_crib | peg(p, 4)              |
    | flush of five | same_suit(cards)                                         | peg(p, 5)              |
    | his nob       | nob(held)                                                | peg_nob(p)             |

phases:
  game: |
    dealer = random(players)
    repeat:
      gather to deck
      shuffle deck
      the_deal
      the_play
      the_show
      dealer = next(dealer)
  the_deal: |
    deal 6 if count(players) == 2 else 5 to hand starting at next(dealer)
    say "It is {dealer}'s crib."
    ask each p in players together:
      throw cards in subsets(p.hand, count(p.hand) - 4): move cards to crib
    deal 4 - count(crib) to crib
    explain ""
    deal 1 to starter
    explain "The starter is {starter}."
    if top(starter).rank == J: say "Two for his heels."; peg(dealer, 2)
  the_play: |
    kept = [p.hand for p in players]
    p = dealer
    until empty(hand):
      p = next(p)
      if playable(p.hand): play_card(p)
      elif p.hand: say "{p} says go."
    for q in players: explain ""; move kept[q] to q.shown
  play_card(p): |
    ask p:
      play c in playable(p.hand): explain "{p} plays {c}, for a count of {total + c.pips}."; move c to pile
    explain ""
    total = sum(pile.pips)
    pegging(p)
    if empty(playable(hand)): explain ""; move pile to spent; total = 0
  the_show: |
    for p in around(next(dealer)):
      say "{p} shows {p.shown} with the starter {starter}."
      show(p, p.shown, p.shown + starter, false)
    reveal crib
    say "{dealer} shows the crib, {crib}."
    show(dealer, crib, crib + starter, true)
  peg_fifteens(p, cards): |
    explain "Fifteens, 2 each: {each_fifteen(cards)}."
    peg(p, 2 * fifteens(cards))
  peg_pairs(p, cards): |
    explain "Pairs, 2 each: {each_pair(cards)}."
    peg(p, 2 * pairs(cards))
  peg_runs(p, cards): |
    explain "Runs, {longest_run(cards)} each: {each_run(cards)}."
    peg(p, run_points(cards))
  peg_nob(p): |
    explain "His nob: the jack of {top(starter).suit}, the starter's suit."
    peg(p, 1)
  peg(p, n): |
    p.points += n
    if p.points >= target: end with highest points

scenarios:
  two players throw two cards each, and a jack pegs for his heels:
    given: {dealer: player 2}
    stack: [AC, AD, 2C, 2D, 3C, 3D, 4C, 4D, 5C, 5D, 6C, 6D, JS]
    start: shuffle deck; the_deal
    moves: [throw AC 2C, throw 5D 6D]
    expect: {crib: [AC, 2C, 5D, 6D], starter: [JS], points: [0, 2]}
  with three players the deck fills the crib:
    params: {players: 3}
    given: {dealer: player 3}
    stack: [AC, AD, AH, 2C, 2D, 2H, 3C, 3D, 3H, 4C, 4D, 4H, 5C, 5D, 5H, KS, QS]
    start: shuffle deck; the_deal
    moves: [throw AC, throw 2D, throw 3H]
    expect: {crib: [AC, 2D, 3H, KS], starter: [QS], hand: 4}
  one card can make fifteen and a pair royal:
    given: {dealer: player 2, hand: [[5C, 5H, KC], [5D, KD]]}
    start: the_play
    moves: [play 5C, play 5D, play 5H]
    expect: {points: [8, 2], rows: [pair, fifteen, pair royal]}
  a ten and a king are no pair:
    given: {dealer: player 2, hand: [[10C, AC], [KD, AD]]}
    start: the_play
    moves: [play 10C, play KD]
    expect: {points: [0, 0]}
  a run may be played in any order:
    given: {dealer: player 2, hand: [[4C, 3H, KC], [2D, 5S, KD]]}
    start: the_play
    moves: [play 4C, play 2D, play 3H, play 5S]
    expect: {points: [3, 4]}
  a pair breaks a run:
    given: {dealer: player 2, hand: [[2C, 3H, KC], [3D, 4S, KD]]}
    start: the_play
    moves: [play 2C, play 3D, play 3H, play 4S]
    expect: {points: [2, 0], rows: [pair]}
  after a go the other plays on, and 31 pegs only two:
    given: {dealer: player 2, hand: [[KC, 8C, 2C, AC], [10D, 9D]]}
    start: the_play
    moves: [play KC, play 10D, play 8C, play 2C, play AC]
    expect: {points: [2, 0], rows: [thirty-one], said: player 2 says go, total: 0, asked: player 2}
  no pair reaches back into the last count:
    given: {dealer: player 2, hand: [[KC, QC], [10D, QD]]}
    start: the_play
    moves: [play KC, play 10D, play QC, play QD]
    expect: {points: [1, 1], rows: [last card, last card], shown: [[KC, QC], [10D, QD]]}
  the best hand pegs 29:
    given: {starter: [5S], shown: {player 1: [5C, 5D, 5H, JS]}}
    start: show(player 1, shown[player 1], shown[player 1] + starter, false)
    expect: {points: [29, 0], rows: [fifteens, pairs, his nob]}
  only the longest runs count, once for each way to make them:
    given: {starter: [KS], shown: {player 1: [10C, JD, QH, QS]}}
    start: show(player 1, shown[player 1], shown[player 1] + starter, false)
    expect: {points: [10, 0], rows: [pairs, runs]}
  a flush of four counts in the hand but not in the crib:
    given: {dealer: player 2, starter: [KS], shown: [[2C, 4C, 6C, 8C], [2H, 4H, 6H, 8S]], crib: [2D, 4D, 6D, 8D]}
    start: the_show
    expect: {points: [4, 0], rows: [flush of four]}
  the dealer shows last, and may be too late:
    given: {dealer: player 1, points: [120, 119], starter: [5S], shown: [[5C, 5D, 5H, JS], [2C, 4D, 8H, 9S]]}
    start: the_show
    expect: {winners: [player 2]}
  partners peg together:
    params: {players: 4}
    given: {dealer: player 4, hand: [[7C, KC], [7D], [7H], [7S]]}
    start: the_play
    moves: [play 7C, play 7D, play 7H, play 7S]
    expect: {points: [6, 15]}
