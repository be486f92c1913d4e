format: 1
name: Scopa
about: Capture cards from the table by matching or adding up, and try to sweep it clean.
players: {default: 2, min: 2, max: 4}
teams: 3 if players == 3 else 2

rules: |
  This is Italian scopa with French suits, so diamonds stand for coins. Three play each for themselves, and four play as partners.
  The deck has 40 cards. An ace is worth 1, a jack 8, a queen 9 and a king 10.
  Four cards go face up on the table, and are dealt again if three are kings. Everyone gets three, and three more whenever those are played.
  On your turn, play a card. It captures one card of the same worth, or if there is none, several cards that add up to it.
  A card that can capture must do so. One that cannot is trailed: it stays on the table.
  Clearing the table is a scopa, worth 1 point, except with the last card of the deal.
  What is left at the end goes to whoever captured last.
  Then 1 point each goes to the most cards, the most diamonds, the 7 of diamonds (settebello) and the best primiera. A tie scores for nobody.
  Your primiera adds up your best card of each suit, and needs all four suits.
  There a seven counts 21, a six 18, an ace 16, a five 15, a four 14, a three 13, a two 12 and a picture 10.
  {if re_bello} The king of diamonds (re bello) scores 1 point too.
  {if napola} The ace, 2 and 3 of diamonds (napola) score 3 points, and 1 more for each diamond that carries the run on.
  After a deal, a side that has {target} points or more and leads alone wins. The first dealer is drawn by lot, and then the deal passes on.

params:
  target: {default: 11, min: 1, max: 51, about: the points needed to win}
  re_bello: {default: false, about: the king of diamonds scores a point}
  napola: {default: false, about: a run of diamonds from the ace scores its length}

deck: {rank: [A, 2..7, J, Q, K], suit: [clubs, diamonds, hearts, spades]}
values:
  pips: {J: 8, Q: 9, K: 10, otherwise: number}
  prime: {7: 21, 6: 18, A: 16, 5: 15, 4: 14, 3: 13, 2: 12, otherwise: 10}

zones:
  hand: {per: player, seen_by: owner}
  table:
  captured: {per: team}

counters:
  points: {per: team}
  dealer:
  last_to_capture: {bookkeeping: true}

terms: |
  matches(c) = subsets(of_rank(table, c.rank), 1)
  # No more than seven cards can add up to 10.
  sums(c) = [s for s in subsets([t for t in table if t < c], 2, 7) if sum(s.pips) == c.pips]
  captures(c) = matches(c) or sums(c)
  coins(t) = of_suit(t.captured, diamonds)
  primiera(t):
    if any(empty(of_suit(t.captured, s)) for s in suits): return 0
    return sum(max(of_suit(t.captured, s).prime) for s in suits)
  coin_run(t) = max(n for n in 0..10 if count(c for c in coins(t) if c.pips <= n) == n)
  rivals(t) = [r for r in teams if r != t]

tables:
  award(t): |
    | row           | whenever                                                      | then                    |
    | most cards    | all(count(t.captured) > count(r.captured) for r in rivals(t)) | t.points += 1           |
    | most diamonds | all(count(coins(t)) > count(coins(r)) for r in rivals(t))     | t.points += 1           |
    | settebello    | 7D in t.captured                                              | t.points += 1           |
    | primiera      | all(primiera(t) > primiera(r) for r in rivals(t))             | t.points += 1           |
    | re bello      | re_bello and KD in t.captured                                 | t.points += 1           |
    | napola        | napola and coin_run(t) >= 3                                   | t.points += coin_run(t) |

phases:
  game: |
    dealer = random(players)
    repeat:
      lay_table
      until empty(deck):
        deal 3 to hand starting at next(dealer)
        repeat 3: for p in around(next(dealer)): turn(p)
      score_deal
      dealer = next(dealer)
  lay_table: |
    repeat:
      gather to deck
      shuffle deck
      deal 4 to table
      if count(of_rank(table, K)) < 3: return
      say "Too many kings: the cards are dealt again."
  turn(p): |
    ask p:
      play c in p.hand taking cards in captures(c):
        move cards + [c] to p.captured
        last_to_capture = p
        if empty(table) and (hand or deck): say "Scopa!"; p.points += 1
      trail c in p.hand if empty(captures(c)): move c to table
  score_deal: |
    move table to last_to_capture.captured
    for t in teams:
      say "{t} has {count(t.captured)} cards, {count(coins(t))} diamonds and a primiera of {primiera(t)}."
      award(t)
    if any(t.points >= target and all(t.points > r.points for r in rivals(t)) for t in teams): end with highest points

scenarios:
  a match comes before a sum, and a card that can capture must:
    given: {hand: {player 1: [5C, 7C, KC]}, table: [5D, 5H, 2S, 4S, AH]}
    start: turn(player 1)
    expect:
      allowed: [play 5C taking 5D, play 5C taking 5H, play 7C taking AH 2S 4S, play KC taking 5D 5H]
      refused: [play 5C taking AH 4S, play 5C taking 5D 5H, trail 5C]
  another card may be trailed instead:
    given: {hand: {player 1: [JC, 2C]}, table: [5D, 3H]}
    start: turn(player 1)
    expect: {offered: [play JC taking 5D 3H, trail 2C]}
  the fullest table still works:
    given: {hand: {player 1: [KC]}, table: [7C, 7D, 7H, 7S, QC, JC, 6C, 5C, 4C, 3C, 2C, AC]}
    start: turn(player 1)
    expect: {allowed: [play KC taking AC 2C 3C 4C, play KC taking QC AC]}
  clearing the table is a scopa:
    given: {hand: {player 1: [QC]}, table: [5D, 4H]}
    start: turn(player 1)
    moves: [play QC taking 5D 4H]
    expect: {points: [1, 0], captured: [[QC, 5D, 4H], []]}
  but not with the last card of the deal:
    given: {hand: {player 1: [QC]}, table: [5D, 4H]}
    start: move deck to captured[team 2]; turn(player 1)
    moves: [play QC taking 5D 4H]
    expect: {points: [0, 0]}
  three kings are dealt again:
    stack: [KC, KD, KH, 2C, KC, KD, 3C, 4C]
    start: lay_table
    expect: {table: [KC, KD, 3C, 4C]}
  the last to capture gets the rest, and ties score nothing:
    given: {captured: [[7D, 6C, AH, 2S], [6D, 7C]], table: [AS, 2H], last_to_capture: player 2}
    start: score_deal
    expect: {points: [1, 0], rows: [settebello], table: 0}
  a primiera needs all four suits:
    given: {captured: [[7C, 7H, 7S, 6S], [KC, KD, KH, KS]], last_to_capture: player 2}
    start: score_deal
    expect: {points: [0, 2], rows: [most diamonds, primiera]}
  a napola scores its unbroken length:
    params: {napola: true, re_bello: true}
    given: {captured: [[AD, 2D, 3D, 4D, 6D], [5D, 7D, JD, QD, KD]], last_to_capture: player 2}
    start: score_deal
    expect: {points: [4, 2]}
  sides that are level at the target play on:
    given: {captured: [[7D], [6D]], points: [10, 11], last_to_capture: player 2}
    start: score_deal
    expect: {points: [11, 11], winners: []}
