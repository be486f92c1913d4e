format: 1
name: Texas Hold'em
about: No-limit poker, with two cards in your hand and five on the board.
players: {default: 4, min: 2, max: 9}

rules: |
  This is no-limit hold'em. Everyone starts with {stack} chips, and your score is what you have won or lost.
  {if deals == 1} There is one deal, and whoever has the most chips after it wins.
  {if deals > 1} Whoever has the most chips after {deals} deals wins. A player without chips is out, and the game ends early if only one is left.
  The button is drawn by lot, and moves left after each deal. The next two players put in the blinds, {small_blind} and then {big_blind}.
  When only two are playing, the button puts in the small blind.
  You get two cards. Betting starts to the left of the big blind, and the full big blind is the bet to match, even if its player was short.
  Three cards are then turned up on the board (the flop), then one (the turn), and one more (the river). Betting follows each, from the button's left.
  If you have nothing to match, you may check. Otherwise call the bet, or fold and give up the deal. You may also bet or raise, up to all your chips.
  A bet is at least {big_blind}. A raise adds at least that much, and at least as much as any earlier bet or raise of the round added.
  If you have too few chips to call, bet or raise in full, you may go all in for what you have.
  Once you have had a turn in a round, you may raise only if the bet has since gone up by a full raise. So one short all-in does not reopen the betting.
  A round ends when all who can still bet have had a turn and matched the bet. The part of a bet that nobody matched is given back.
  If all others fold, you win the pot unseen. Otherwise all who are left show their cards after the river.
  Your hand is the best five of your own cards and the board. From the top, the hands are:
  straight flush, four of a kind, full house (three of a kind and a pair), flush (five of a suit), straight (five ranks in a row), three of a kind, two pair, one pair, high card.
  Between hands of one kind, compare the ranks that are held most often first, and higher ranks before lower. Suits never decide.
  Aces are high, except in 5-4-3-2-A, which is the lowest straight.
  From each rival you can win only as much as you put in yourself. The rest makes side pots, each for the best hand among those who paid into it.
  Equal hands split a pot. Odd chips go to them one each, from the button's left.

params:
  stack: {default: 10000, min: 1, max: 1000000, about: each player's chips at the start}
  small_blind: {default: 50, min: 1, max: 100000}
  big_blind: {default: 100, min: 1, max: 100000, about: also the smallest bet}
  deals: {default: 4, min: 1, max: 100, about: the number of hands played}

variants:
  heads_up: {players: 2}
  full_ring: {players: 9, deals: 9}

deck: standard
ranking: A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2

zones:
  hand: {per: player, seen_by: owner}
  board:
  muck: {seen_by: nobody}

counters:
  chips: {per: player, start: stack}
  bet: {per: player, lasts: round}
  stake: {per: player, bookkeeping: true}  # a player's part of the pot
  acted: {per: player, lasts: round, bookkeeping: true}
  won: {per: player}
  pot:
  full_raise: {start: big_blind, lasts: round, bookkeeping: true}
  button:

score: won
payoff: {min: -stack, max: stack * (players - 1), zero_sum: true}

terms: |
  seated = [p for p in players if p.chips > 0]
  live = [p for p in around(next(button)) if p.hand]
  price = max(max(bet), big_blind if empty(board) else 0)
  all_in(p) = p.bet + p.chips
  contested(p) = any(all_in(q) > price for q in live - [p])
  has_turn(p) = p.bet < max(bet) or (not p.acted and any(q.chips > 0 for q in live - [p]))
  waiting = [p for p in live if p.chips > 0 and has_turn(p)]
  open_to(p) = not p.acted or price - p.bet >= full_raise
  may_raise(p) = all_in(p) > price and contested(p) and open_to(p)
  least(p) = min(price + full_raise, all_in(p))

  kinds = ["high card", "one pair", "two pair", "three of a kind", "a straight", "a flush", "a full house",
           "four of a kind", "a straight flush"]
  alike(five, n) = [c for c in five if count(of_rank(five, c.rank)) == n]
  wheel(five) = all(r in five.rank for r in [A, 2, 3, 4, 5])
  straight(five) = in_sequence(five) or wheel(five)
  by_weight(five) = [c for n in [4, 3, 2, 1] for c in reversed(sorted(alike(five, n)))]
  tiebreak(five) = [0] if wheel(five) else [strength(c) for c in by_weight(five)]
  worth(five) = [position(kind(five), kinds)] + tiebreak(five)
  best_five(cards) = max(five for five in subsets(cards, 5) by worth(five))

tables:
  kind(five): |
    | row             | when                               | value              |
    | straight flush  | same_suit(five) and straight(five) | "a straight flush" |
    | four of a kind  | alike(five, 4)                     | "four of a kind"   |
    | full house      | alike(five, 3) and alike(five, 2)  | "a full house"     |
    | flush           | same_suit(five)                    | "a flush"          |
    | straight        | straight(five)                     | "a straight"       |
    | three of a kind | alike(five, 3)                     | "three of a kind"  |
    | two pair        | count(alike(five, 2)) == 4         | "two pair"         |
    | one pair        | alike(five, 2)                     | "one pair"         |
    | high card       | otherwise                          | "high card"        |

phases:
  game: |
    button = random(seated)
    repeat deals:
      one_deal
      for p in players: explain "{p} has {p.chips} chips."; p.won = p.chips - stack
      if count(seated) == 1: break
      button = next(button, seated)
    end with highest won
  one_deal: |
    gather to deck
    shuffle deck
    for p in seated: deal 2 to p.hand
    small = button if count(live) == 2 else next(button, live)
    big = next(small, live)
    bet_up_to(small, small_blind)
    bet_up_to(big, big_blind)
    say "{button} has the button. {small} puts in {small.bet}, and {big} puts in {big.bet}."
    betting(big)
    for n in [3, 1, 1] if count(live) > 1:
      deal n to board
      betting(button)
    if count(live) > 1: showdown
    else: award(pot, live)
    stake = 0
  betting(p): |
    explain ""
    round:
      while waiting:
        p = next(p, waiting)
        ask p:
          check if p.bet == price
          call if p.bet < price: explain "{p} calls {min(price - p.bet, p.chips)}."; bet_up_to(p, price)
          fold if p.bet < price: explain "{p} folds."; move p.hand to muck
          bet n in least(p)..all_in(p) if price == 0 and may_raise(p): raise_to(p, n)
          raise to n in least(p)..all_in(p) if price > 0 and may_raise(p): raise_to(p, n)
        p.acted = true
      collect_bets
  raise_to(p, n): |
    full_raise = max(full_raise, n - price)
    bet_up_to(p, n)
  bet_up_to(p, n): |
    more = min(n - p.bet, p.chips)
    explain ""; p.chips -= more
    explain ""; p.bet += more
    if p.chips == 0: say "{p} is all in."
  collect_bets: |
    highest = max(p for p in players by p.bet)
    uncalled = highest.bet - max(p.bet for p in others(highest))
    if uncalled > 0:
      say "{highest} takes back {uncalled} that nobody called."
      explain ""; highest.bet -= uncalled
      explain ""; highest.chips += uncalled
    for p in players if p.bet > 0: p.stake += p.bet
    pot += sum(bet)
  showdown: |
    best = [best_five(p.hand + board) if p.hand else p.hand for p in players]
    for p in live:
      reveal p.hand
      say "{p} has {kind(best[p])}: {by_weight(best[p])}."
    # The main pot comes first, and then each side pot.
    while pot > 0:
      rivals = [p for p in live if p.stake > 0]
      level = min(p.stake for p in rivals)
      amount = sum(min(p.stake, level) for p in players)
      award(amount, [p for p in rivals if all(worth(best[p]) >= worth(best[q]) for q in rivals)])
      for p in players: p.stake -= min(p.stake, level)
  award(amount, takers): |
    for p in takers:
      odd_chip = position(p, takers) < amount % count(takers)
      share = amount // count(takers) + odd_chip
      say "{p} wins {share}."
      explain ""; p.chips += share
    explain ""; pot -= amount

# A stack is two cards for each player in seat order, and then the board.
scenarios:
  the player after the big blind starts, and may raise to anything from two big blinds up:
    given: {button: player 4}
    start: one_deal
    expect:
      asked: player 3
      bet: [50, 100, 0, 0]
      allowed: [call, fold, raise to 200, raise to 10000]
      refused: [check, raise to 199, raise to 10001]
  the big blind may raise when all have called:
    given: {button: player 4}
    start: one_deal
    moves: [call, call, call]
    expect: {asked: player 2, allowed: [check, raise to 200], refused: [call, fold]}
  after the flop the first player left of the button starts:
    given: {button: player 4}
    start: one_deal
    moves: [call, call, fold, check]
    expect: {asked: player 2, board: 3, pot: 350, allowed: [check, bet 100, bet 9900], refused: [bet 99]}
  with two players the button has the small blind, and starts:
    variant: heads_up
    given: {button: player 1}
    start: one_deal
    expect: {bet: [50, 100], asked: player 1}
  but goes last after the flop:
    variant: heads_up
    given: {button: player 1}
    start: one_deal
    moves: [call, check]
    expect: {board: 3, asked: player 2}
  players without chips are passed over:
    given: {button: player 2, chips: [0, 20000, 0, 20000]}
    start: one_deal
    expect: {hand: [0, 2, 0, 2], bet: [0, 50, 0, 100], asked: player 2}
  a raise adds at least as much as the last one:
    given: {button: player 4}
    start: one_deal
    moves: [raise to 350]
    expect: {allowed: [raise to 600], refused: [raise to 599]}
  a short all-in leaves the smallest raise as it was:
    given: {button: player 4, chips: [10000, 10000, 10000, 400]}
    start: one_deal
    moves: [raise to 300, raise to 400]
    expect: {asked: player 1, allowed: [raise to 600], refused: [raise to 599]}
  and does not reopen the betting:
    given: {button: player 4, chips: [10000, 10000, 10000, 400]}
    start: one_deal
    moves: [raise to 300, raise to 400, call, fold]
    expect: {asked: player 3, offered: [call, fold]}
  two short all-ins that add up to a full raise do:
    given: {button: player 4, chips: [500, 10000, 10000, 400]}
    start: one_deal
    moves: [raise to 300, raise to 400, raise to 500, call]
    expect: {asked: player 3, allowed: [raise to 700], refused: [raise to 699]}
  a player who checked cannot raise an all-in of less than a full bet:
    given: {button: player 4, chips: [10000, 130, 10000, 10000]}
    start: one_deal
    moves: [call, fold, call, check, check, bet 30, call]
    expect: {asked: player 1, offered: [call, fold]}
  a short big blind is still called in full:
    given: {button: player 4, chips: [10000, 30, 10000, 10000]}
    start: one_deal
    moves: [call]
    expect: {bet: [50, 30, 100, 0], allowed: [raise to 200], refused: [raise to 199]}
  nobody raises a rival who is all in:
    variant: heads_up
    given: {button: player 1, chips: [500, 10000]}
    start: one_deal
    moves: [raise to 500]
    expect: {offered: [call, fold]}
  a bet that nobody calls is given back:
    given: {button: player 4}
    start: one_deal
    moves: [raise to 1000, fold, fold, fold]
    expect: {chips: [9950, 9900, 10150, 10000], board: 0, said: takes back 900}
  each side pot goes to the best hand that paid into it:
    given: {button: player 4, chips: [1000, 3000, 8000, 5000]}
    stack: [AS, AH, KS, KH, JS, JH, QS, QH, 2C, 4D, 7C, 8D, 9C]
    start: one_deal
    moves: [raise to 8000, call, call, call]
    expect: {chips: [4000, 6000, 3000, 4000], pot: 0}
  odd chips go one each from the button's left:
    params: {small_blind: 2, big_blind: 5}
    given: {button: player 2, chips: [5, 5, 5, 5]}
    stack: [2C, 3C, 2D, 3D, 2H, 3H, 2S, 3S, 10S, JH, QD, KC, AS]
    start: one_deal
    moves: [call, call, fold]
    expect: {chips: [6, 5, 3, 6]}
  a kicker decides between equal pairs:
    variant: heads_up
    given: {button: player 1, chips: [100, 100]}
    stack: [AS, QH, AD, JH, AC, 9D, 7S, 4H, 2C]
    start: one_deal
    moves: [call]
    expect: {chips: [200, 0], said: player 1 has one pair}
  the ace is low in the lowest straight:
    variant: heads_up
    given: {button: player 1, chips: [100, 100]}
    stack: [AS, KH, 6D, KD, 2C, 3D, 4S, 5H, QC]
    start: one_deal
    moves: [call]
    expect: {chips: [0, 200], said: player 1 has a straight}
  the button moves, so folding all round costs nobody anything:
    moves: [fold, fold, fold, fold, fold, fold, fold, fold, fold, fold, fold, fold]
    expect: {scores: [0, 0, 0, 0], outcome: drawn}
  the game ends when one player has all the chips:
    variant: heads_up
    stack: [AS, AH, KS, KH, 2C, 4D, 7C, 8D, 9C]
    moves: [raise to 10000, call]
    expect: {scores: [10000, -10000], winners: [player 1]}
