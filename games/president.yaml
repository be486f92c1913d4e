format: 1
name: President
about: Climb over the last play, go out first, and tax the loser in the next deal.
players: {default: 4, min: 3, max: 7}

rules: |
  This is the plain Western form, without jokers. Twos are high, then aces, and so on down to the threes. Suits do not matter.
  All the cards are dealt, starting with the president, who leads. In the first deal, player 1 stands in.
  Lead one card, or several of one rank. In turn, pass or play the same number of cards of one higher rank.
  {if allow_equal} An equal rank will do too.
  {if not pass_is_final} After a pass, you may still play when your turn comes again.
  {if pass_is_final} After a pass, you sit out until the pile is cleared.
  When everyone else has passed, the pile is cleared and its last player leads, or the next one who still has cards.
  The first to run out of cards is the president, and scores 2. The second is the vice president, and scores 1. The last is the scum.
  {if tax} Before the next deal is played, the scum pays the president a tax in their highest cards ({tax}), and gets back as many of the president's choice.
  Tables differ on seats and scoring. Here everyone keeps their seat, and when someone's points reach {target}, the highest score wins.

params:
  target: {default: 11, min: 1, max: 20, about: the game ends when someone has this many points}
  tax: {default: 1, min: 0, max: 3, about: the cards that the scum and the president exchange}
  allow_equal: {default: false, about: a play may equal the last one instead of beating it}
  pass_is_final: {default: false, about: whoever passes sits out until the pile is cleared}

variants:
  one_deal: {target: 1}

# Listed so that a hand is sorted by rank.
deck: {suit: [clubs, diamonds, hearts, spades], rank: [3..10, J, Q, K, A, 2]}
ranking: 2 > A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3

zones:
  hand: {per: player, seen_by: owner}
  pile:
  discard: {seen_by: nobody}

counters:
  president: {start: player 1}
  scum:
  set_size: {bookkeeping: true}
  points: {per: player}

terms: |
  high_enough(r) = r > top(pile).rank or (allow_equal and r == top(pile).rank)
  answers(p) = [cards for r in ranks if high_enough(r) for cards in subsets(of_rank(p.hand, r), set_size)]

tables:
  go_out(p): |
    | row            | when                                | then                         |
    | president      | count(players - holding(hand)) == 1 | president = p; p.points += 2 |
    | vice president | count(players - holding(hand)) == 2 | p.points += 1                |
    | citizen        | otherwise                           | say "{p} is out."            |

phases:
  game: |
    until max(points) >= target:
      gather to deck
      shuffle deck
      deal all to hand starting at president
      if scum is not nothing and tax > 0: exchange
      play_deal(president)
    end with highest points
  exchange: |
    say "{scum} pays the tax to {president}."
    repeat tax: move max(scum.hand) to president.hand
    ask president:
      give cards in subsets(president.hand, tax): move cards to scum.hand
  play_deal(leader): |
    while count(holding(hand)) > 1: leader = climb(leader if leader.hand else next(leader, holding(hand)))
    scum = first(holding(hand))
    say "{scum} is the scum."
  climb(p): |
    on_top = p; passed = []
    repeat:
      ask p:
        pass if pile: passed += [p]
        play cards in (answers(p) if pile else sets(p.hand, 1)):
          move cards to pile
          on_top = p; set_size = count(cards)
          if not pass_is_final: passed = []
          if empty(p.hand):
            if count(players - holding(hand)) == 1: explain "{p} is out first, and becomes the president."
            if count(players - holding(hand)) == 2: explain "{p} is out second, and becomes the vice president."
            go_out(p)
      rivals = holding(hand) - passed - [on_top]
      if empty(rivals) or count(holding(hand)) == 1: break
      p = next(p, rivals)
    move pile to discard
    return on_top

scenarios:
  a lead is any number of one rank:
    given: {hand: {player 1: [5C, 5D, 9S]}}
    start: climb(player 1)
    expect: {offered: [play 5C, play 5D, play 5C 5D, play 9S]}
  a pair takes a higher pair, and twos are high:
    given: {hand: [[KC, KD, 3C], [KH, KS, AS, 2C, 2D], [4C], [4D]]}
    start: climb(player 1)
    moves: [play KC KD]
    expect: {offered: [pass, play 2C 2D]}
  an equal pair will do if the table says so:
    params: {allow_equal: true}
    given: {hand: [[KC, KD, 3C], [KH, KS], [4C], [4D]]}
    start: climb(player 1)
    moves: [play KC KD]
    expect: {offered: [pass, play KH KS]}
  a player who passed may come back in:
    given: {hand: [[4C, 3C], [AS, 3D], [5C, 3H], [3S]]}
    start: climb(player 1)
    moves: [play 4C, pass, play 5C, pass, pass]
    expect: {asked: player 2, offered: [pass, play AS]}
  unless a pass is final:
    params: {pass_is_final: true}
    given: {hand: [[4C, 3C], [AS, 3D], [5C, 3H], [3S]]}
    start: climb(player 1)
    moves: [play 4C, pass, play 5C, pass, pass]
    expect: {value: player 3}
  the lead passes on from a player who is out:
    given: {hand: [[2C], [3D], [3H], [3S]]}
    start: play_deal(player 1)
    moves: [play 2C, pass, pass, pass]
    expect: {asked: player 2, offered: [play 3D]}
  the first out scores 2, and the second 1:
    given: {hand: [[3C, 4C], [5D], [6H], [7S]]}
    start: play_deal(player 2)
    moves: [play 5D, play 6H, play 7S]
    expect: {points: [0, 2, 1, 0], president: player 2, scum: player 1}
  the scum gives up the best card, and gets any card back:
    given: {hand: [[3C, KC], [], [], [AS, 2S, 4D]], scum: player 4}
    start: exchange
    moves: [give 3C]
    expect: {hand: [[KC, 2S], [], [], [AS, 4D, 3C]]}
