format: 1
name: Goofspiel
about: Bid in secret for prize cards, when everyone has the same cards to bid with.
players: {default: 2, min: 2, max: 3}

rules: |
  The game is also called GOPS. Each player holds one suit, and the diamonds are shuffled as the prizes.
  A card is worth its number: the ace 1, the jack 11, the queen 12 and the king 13. Only those up to {highest_card} are used.
  A prize is turned up, and everyone bids one card for it at the same time. The highest bid scores the prize.
  {if not carry_over} If the highest bids are equal, the prize is thrown away.
  {if carry_over} If the highest bids are equal, the prize stays, and goes with the next one. After the last bid it is lost.
  Each card is bid only once. When all are gone, the most points win.

params:
  highest_card: {default: 13, min: 2, max: 13, about: each suit runs from the ace to this number}
  carry_over: {default: false, about: a tied prize is added to the next one}

variants:
  openspiel: {}

deck: {rank: [A, 2..10, J, Q, K], suit: [clubs, diamonds, hearts, spades]}

zones:
  stock: {seen_by: nobody}
  prize:
  # Open, since anyone can tell what is left from the bids so far.
  hand: {per: player}
  bid: {per: player}
  discard:

counters:
  points: {per: player}

terms: |
  run_of(s) = [c for c in of_suit(deck, s) if c.number <= highest_card]

phases:
  game: |
    for p in players: move run_of([spades, clubs, hearts][p.number - 1]) to p.hand
    move run_of(diamonds) to stock
    shuffle stock
    while stock: auction
    end with highest points
  auction: |
    explain ""
    deal 1 from stock to prize
    explain "The prize is {prize}."
    if stock:
      ask each p in players together:
        bid c in p.hand: move c to p.bid
    else:
      for p in players: explain "{p} bids the last card, {p.hand}."; move p.hand to p.bid
    best = max(bid)
    if count(of_rank(bid, best.rank)) == 1: award(owner(best))
    else:
      say "The highest bids are equal."
      if not carry_over: move prize to discard
    move bid to discard
  award(p): |
    worth = sum(prize.number)
    say "{p} wins {prize}, worth {worth}."
    p.points += worth
    move prize to discard

scenarios:
  the higher bid scores the prize, and the ace is low:
    stack: [QD]
    moves: [bid AS, bid 2C]
    expect: {points: [0, 12]}
  a tied prize is thrown away:
    stack: [QD, 3D]
    moves: [bid 5S, bid 5C, bid KS, bid AC]
    expect: {points: [3, 0]}
  unless it is carried over:
    params: {carry_over: true}
    stack: [QD, 3D]
    moves: [bid 5S, bid 5C, bid KS, bid AC]
    expect: {points: [15, 0]}
  a tie among lower bids does not matter:
    params: {players: 3}
    stack: [7D]
    moves: [bid 5S, bid 5C, bid 6H]
    expect: {points: [0, 0, 7]}
  the last cards are bid without asking:
    params: {highest_card: 2}
    stack: [AD, 2D]
    moves: [bid 2S, bid AC]
    expect: {scores: [1, 2], winners: [player 2]}
