format: 1
name: Blackjack
about: Get closer to 21 than the house, without going over.
players: {default: 1, min: 1, max: 5}

rules: |
  This is the American casino game, with a hole card. Everyone plays against the house, and the cards are shuffled for every round.
  {if choose_bets} Bet from {stake} to {stake * 5} chips, in steps of {stake}.
  {if not choose_bets} Every bet is {stake}.
  You get two cards face up. The house gets one face up, and one face down in the hole.
  Cards count their number, and pictures 10. An ace counts 11, or 1 if that would take the hand over 21.
  {if naturals} 21 on the first two cards is a blackjack. It beats any other hand, and wins 3 to 2, rounded down. If the house has one, the round ends at once.
  {if insurance and naturals} If the house shows an ace, you may insure for half your bet, rounded down. That wins 2 to 1 if the hole card counts 10.
  Hit to take a card, as often as you like, and then stand. Over 21 you are bust, and lose whatever the house does.
  {if doubling} On any two cards you may double your bet, and take exactly one more.
  {if splitting} Once a round, you may split two cards of equal value into two hands, each with your bet. Split aces get only one card each, and a split hand is never a blackjack.
  The house then shows its hole card, and draws until it has 17 or more.
  {if hits_soft_17} It also draws on a soft 17, where an ace counts 11.
  You win your bet if the house is bust or has less than you. Equal totals are a push: nobody pays.
  {if rounds == 1} There is one round, and everyone who beats the house wins.
  {if rounds > 1} After {rounds} rounds, everyone who is ahead of the house wins.
  If nobody does, but someone is even, the game is drawn.

params:
  rounds: {default: 10, min: 1, max: 100}
  decks: {default: 1, min: 1, max: 4}
  stake: {default: 10, min: 1, max: 1000, about: the smallest bet}
  choose_bets: {default: true, about: players may bet up to five times the stake}
  naturals: {default: true, about: 21 on the first two cards beats any other hand and wins 3 to 2}
  doubling: true
  splitting: true
  insurance: true
  hits_soft_17: {default: false, about: the house draws on a 17 in which an ace counts 11}

variants:
  openspiel: {rounds: 1, stake: 1, choose_bets: false, naturals: false, doubling: false, splitting: false,
              insurance: false}

deck: {from: standard, copies: decks}
values:
  pips: {J: 10, Q: 10, K: 10, otherwise: number}

zones:
  house:
  hole: {seen_by: nobody}
  hand: {per: player, slots: 1..2}

counters:
  bet: {per: player, slots: 1..2}
  chips: {per: player}

score: chips
# At most five stakes are bet, and that five times over: two doubled hands and the insurance.
payoff: {min: -25 * stake * rounds, max: 25 * stake * rounds}

terms: |
  hard(cards) = sum(cards.pips)
  soft(cards) = any(c.rank == A for c in cards) and hard(cards) <= 11
  total(cards) = hard(cards) + 10 if soft(cards) else hard(cards)
  natural(cards) = naturals and count(cards) == 2 and total(cards) == 21
  blackjack(p) = natural(p.hand[1]) and empty(p.hand[2])
  pair(p) = empty(p.hand[2]) and count(p.hand[1]) == 2 and hard(p.hand[1]) == 2 * first(p.hand[1]).pips
  split_aces(p) = p.hand[2] and bottom(p.hand[2]).rank == A
  in_play(p) = not blackjack(p) and any(p.hand[h] and hard(p.hand[h]) <= 21 for h in 1..2)
  house_hits = total(house) < 17 or (hits_soft_17 and total(house) == 17 and soft(house))

tables:
  settle(p, hand_total, house_total, wager): |
    | row             | when                                | then                      |
    | bust            | hand_total > 21                     | p.chips -= wager          |
    | blackjack       | blackjack(p) and not natural(house) | p.chips += wager * 3 // 2 |
    | house blackjack | natural(house) and not blackjack(p) | p.chips -= wager          |
    | house bust      | house_total > 21                    | p.chips += wager          |
    | higher          | hand_total > house_total            | p.chips += wager          |
    | lower           | hand_total < house_total            | p.chips -= wager          |
    | push            | otherwise                           | say "Nobody pays."        |

phases:
  game: |
    repeat rounds: round
    if max(chips) > 0: end with winners [p for p in players if p.chips > 0]
    if max(chips) == 0: end drawn
    end lost
  round: |
    gather to deck
    shuffle deck
    bet = 0
    for p in players: place_bet(p)
    for p in players: deal 2 to p.hand[1]
    explain ""
    deal 1 to house
    explain "The house shows {house}, and has one card face down."
    deal 1 to hole
    if insurance and naturals and first(house).rank == A: offer_insurance
    for p in players:
      if not natural(house + hole) and not blackjack(p): play_hand(p, 1)
      if p.hand[2]: play_hand(p, 2)
    explain ""
    move hole to house
    if any(in_play(p) for p in players):
      while house_hits: explain ""; deal 1 to house
    explain "The house has {house}."
    for p in players:
      for h in 1..2:
        if p.hand[h]:
          say "{p} has {total(p.hand[h])}, and the house has {total(house)}."
          settle(p, total(p.hand[h]), total(house), p.bet[h])
  place_bet(p): |
    if choose_bets:
      ask p:
        bet n in [stake * times for times in 1..5]: p.bet[1] = n
    else: explain "{p} bets {stake}."; p.bet[1] = stake
  offer_insurance: |
    insured = []
    ask each p in players if p.bet[1] > 1:
      insure: insured += [p]
      decline
    for p in insured:
      say "{p} {'wins' if hard(hole) == 10 else 'loses'} the insurance."
      p.chips += p.bet[1] // 2 * (2 if hard(hole) == 10 else -1)
  play_hand(p, h): |
    while hard(p.hand[h]) <= 21 and not split_aces(p):
      say "{p} holds {p.hand[h]}, which makes {total(p.hand[h])}."
      ask p:
        hit: deal 1 to p.hand[h]
        stand: return
        double if doubling and count(p.hand[h]) == 2:
          explain "{p} doubles the bet to {2 * p.bet[h]}."
          p.bet[h] *= 2; deal 1 to p.hand[h]; return
        split if splitting and pair(p):
          explain "{p} splits the pair, with {p.bet[1]} on each hand."
          p.bet[2] = p.bet[1]
          explain ""
          deal 1 from p.hand[1] to p.hand[2]
          deal 1 to p.hand

# A stack is the player's two cards, the house's open card, the hole card, and then the cards drawn.
scenarios:
  an ace counts 11 only while it fits:
    start: "[total([AS, 6H]), total([AS, 6H, KD]), total([AS, AH, 9D])]"
    expect: {value: [17, 17, 21]}
  a blackjack wins 3 to 2, and the house does not draw:
    stack: [AS, KS, 5D, 6D]
    start: round
    moves: [bet 10]
    expect: {chips: [15], house: 2}
  a house blackjack ends the round at once:
    stack: [5S, 6S, KD, AD]
    start: round
    moves: [bet 10]
    expect: {chips: [-10], asked: nothing}
  two blackjacks are a push:
    stack: [AS, KS, KD, AD]
    start: round
    moves: [bet 10]
    expect: {chips: [0], rows: [push]}
  insurance makes up for a house blackjack:
    stack: [9S, KS, AD, QD]
    start: round
    moves: [bet 20, insure]
    expect: {chips: [0], rows: [house blackjack]}
  otherwise it is lost:
    stack: [QS, KS, AD, 8D]
    start: round
    moves: [bet 20, insure, stand]
    expect: {chips: [10]}
  a bust hand loses before the house draws:
    stack: [KS, 6S, KD, 6D, QH]
    start: round
    moves: [bet 10, hit]
    expect: {chips: [-10], house: 2}
  the house stands on a soft 17:
    stack: [KS, 8S, 6D, AD, 4H]
    start: round
    moves: [bet 10, stand]
    expect: {chips: [10]}
  unless the table says that it hits:
    params: {hits_soft_17: true}
    stack: [KS, 8S, 6D, AD, 4H]
    start: round
    moves: [bet 10, stand]
    expect: {chips: [-10]}
  doubling takes one card for twice the bet:
    stack: [5S, 6S, KD, 6D, 2H, QH]
    start: round
    moves: [bet 10, double]
    expect: {chips: [20], rows: [house bust]}
  split hands are played and settled apart:
    stack: [8S, 8H, KD, 9D, 3C, KC, 9C]
    start: round
    moves: [bet 10, split, double, stand]
    expect: {chips: [10], rows: [higher, lower]}
  a split hand is not split again:
    stack: [8S, 8H, KD, 9D, 8C, 8D]
    start: round
    moves: [bet 10, split]
    expect: {offered: [hit, stand, double]}
  split aces get one card each, and make no blackjack:
    stack: [AS, AH, KD, 9D, KC, 2C]
    start: round
    moves: [bet 10, split]
    expect: {chips: [0], rows: [higher, lower]}
  without naturals a dealt 21 only ties a drawn one:
    variant: openspiel
    stack: [AS, KS, 5D, 6D, QH]
    moves: [stand]
    expect: {scores: [0], outcome: drawn}
  without blackjacks there is no insurance to give the hole card away:
    params: {naturals: false, choose_bets: false}
    stack: [9S, 7S, AD, QD]
    expect: {offered: [hit, stand, double]}
