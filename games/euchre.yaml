format: 1
name: Euchre
about: Choose trumps and take three of five tricks with your partner, or go alone.
players: 4
teams: 2

rules: |
  This is the North American game, with 24 cards and no joker. Partners sit opposite.
  The first dealer is drawn by lot, and the deal passes to the left. Everyone gets five cards, and one more is turned up.
  From the dealer's left, each player may order it up, which makes its suit trumps. The dealer then takes it in exchange for another card.
  If all pass, it is turned down, and each player may name another suit as trumps.
  {if stick_the_dealer} The dealer, who speaks last, must name one.
  {if not stick_the_dealer} If all pass again, the cards are thrown in.
  Whoever chose trumps is the maker, and may go alone, saying so after any exchange. Their partner then sits out.
  The highest trump is the jack, called the right bower. Next is the other jack of that colour, the left bower, which counts as a trump in every way.
  The other cards rank A, K, Q, J, 10, 9.
  The first player after the dealer leads. Follow suit if you can. The highest trump, or else the highest card of the suit led, takes the trick and leads the next.
  The makers score 1 for three or four tricks. All five are a march, and score 2, or 4 alone.
  With fewer than three they are euchred, and the other team scores 2.
  {if not one_deal} The first team to {target} points wins.
  {if one_deal} The team that scores in the one deal wins.

params:
  target: {default: 10, min: 1, max: 100, about: the points that win the game}
  stick_the_dealer: {default: false, about: the dealer must name trumps if nobody else does}
  one_deal: {default: false, about: play a single deal}

variants:
  openspiel: {stick_the_dealer: true, one_deal: true}

deck: {rank: [9, 10, J, Q, K, A], suit: [clubs, diamonds, hearts, spades]}

zones:
  hand: {per: player, seen_by: owner}
  upcard:
  played: {per: player}
  discard: {seen_by: nobody}

counters:
  dealer:
  trump:
  maker:
  sitting_out:
  tricks: {per: team}
  points: {per: team}

terms: |
  red(s) = s == diamonds or s == hearts
  bower(c) = c.rank == J and red(c.suit) == red(trump)
  suit_of(c) = trump if bower(c) else c.suit
  playable(p, led) = [c for c in p.hand if suit_of(c) == led] or p.hand
  bowers = [c for c in played if bower(c)]
  best(led) = first(of_suit(bowers, trump) or bowers) or winning(played, led, trump)

tables:
  score_deal: |
    | row        | when                   | then                    |
    | euchred    | maker.tricks < 3       | next(maker).points += 2 |
    | made       | maker.tricks < 5       | maker.points += 1       |
    | march      | sitting_out is nothing | maker.points += 2       |
    | lone march | otherwise              | maker.points += 4       |

phases:
  game: |
    dealer = random(players)
    repeat:
      gather to deck
      shuffle deck
      deal 5 to hand starting at next(dealer)
      deal 1 to upcard
      if order_up(first(upcard)) or name_trump(first(upcard)): play_deal
      if one_deal or max(points) >= target: end with highest points
      dealer = next(dealer)
      trump = nothing; maker = nothing; sitting_out = nothing; tricks = 0
  order_up(turned): |
    ask each p in around(next(dealer)):
      pass
      order_up:
        maker = p; trump = turned.suit
        ask dealer:
          discard c in dealer.hand: move c to discard
        explain "{dealer} picks up {turned}."
        move turned to dealer.hand
        return true
    return false
  name_trump(turned): |
    explain "{turned} is turned down."
    move turned to discard
    ask each p in around(next(dealer)):
      pass if not (stick_the_dealer and p == dealer)
      name s in suits if s != turned.suit: maker = p; trump = s; return true
    say "Nobody chose trumps, so the cards are thrown in."
    return false
  play_deal: |
    ask maker:
      with_partner: explain "{maker} plays with a partner."
      alone: explain "{maker} goes alone, so {partner(maker)} sits out."; sitting_out = partner(maker)
    leader = next(dealer, 2) if next(dealer) == sitting_out else next(dealer)
    repeat 5: leader = trick(leader)
    say "The makers took {maker.tricks} of the five tricks."
    if maker.tricks < 3: explain "That is fewer than three, so they are euchred."
    score_deal
  trick(leader): |
    ask leader:
      play c in leader.hand: move c to leader.played
    led = suit_of(first(leader.played))
    ask each p in others(leader) - [sitting_out]:
      play c in playable(p, led): move c to p.played
    winner = owner(best(led))
    say "{winner} takes the trick."
    winner.tricks += 1
    move played to discard
    return winner

scenarios:
  the dealer takes the card that is ordered up:
    given: {dealer: player 4, upcard: [JH], hand: {player 4: [9C, AS]}}
    start: order_up(JH)
    moves: [pass, order up, discard 9C]
    expect: {trump: hearts, maker: player 2, hand: {player 4: [JH, AS]}}
  the suit that was turned down cannot be named:
    given: {dealer: player 4, upcard: [JH]}
    start: name_trump(JH)
    expect: {offered: [pass, name clubs, name diamonds, name spades]}
  the dealer may throw the cards in:
    given: {dealer: player 4, upcard: [JH]}
    start: name_trump(JH)
    moves: [pass, pass, pass, pass]
    expect: {value: false}
  unless the dealer is stuck:
    params: {stick_the_dealer: true}
    given: {dealer: player 4, upcard: [JH]}
    start: name_trump(JH)
    moves: [pass, pass, pass]
    expect: {offered: [name clubs, name diamonds, name spades]}
  the left bower does not follow its printed suit:
    given: {trump: hearts, hand: {player 1: [AD], player 2: [JD, 9D, AS]}}
    start: trick(player 1)
    moves: [play AD]
    expect: {offered: [play 9D]}
  leading the left bower leads trumps:
    given: {trump: hearts, hand: {player 1: [JD], player 2: [9H, 9D]}}
    start: trick(player 1)
    moves: [play JD]
    expect: {offered: [play 9H]}
  the left bower beats the ace of trumps:
    given: {trump: spades, hand: [[AS], [JC], [JH], [KS]]}
    start: trick(player 1)
    moves: [play AS, play JC, play JH, play KS]
    expect: {value: player 2, tricks: [0, 1]}
  the right bower beats the left:
    given: {trump: spades, hand: [[AS], [JC], [JS], [KS]]}
    start: trick(player 1)
    moves: [play AS, play JC, play JS, play KS]
    expect: {value: player 3}
  the partner of a lone maker neither leads nor plays:
    given: {dealer: player 4, maker: player 3, trump: clubs, hand: [[AC], [9D], [AD, 9S], [10D]]}
    start: play_deal
    moves: [alone, play 9D, play AD, play 10D]
    expect: {asked: player 3, tricks: [1, 0]}
  two tricks are euchred:
    given: {maker: player 1, tricks: [2, 3]}
    start: score_deal
    expect: {points: [0, 2]}
  four tricks score one, even alone:
    given: {maker: player 2, sitting_out: player 4, tricks: [1, 4]}
    start: score_deal
    expect: {points: [0, 1]}
  a march scores two:
    given: {maker: player 1, tricks: [5, 0]}
    start: score_deal
    expect: {points: [2, 0]}
  a lone march scores four:
    given: {maker: player 1, sitting_out: player 3, tricks: [5, 0]}
    start: score_deal
    expect: {points: [4, 0]}
