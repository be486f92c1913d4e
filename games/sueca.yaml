format: 1
name: Sueca
about: A Portuguese partnership game of aces and sevens, played for 61 of the 120 card points.
players: 4
teams: 2

rules: |
  This is the Portuguese form. Partners sit opposite each other, and the pack has no 8, 9 or 10.
  From the top, the cards run ace (11 points), 7 (10), king (4), jack (3), queen (2), and then 6 down to 2, which count nothing.
  Everyone gets 10 cards. The dealer shows the last one, and its suit is trumps.
  The player after the dealer leads. Follow suit if you can, or else play any card.
  The highest trump takes the trick, or else the highest card of the suit led. The winner leads the next.
  A side scores 1 game for 61 card points or more, 2 games for 91 or more, and 4 games for all ten tricks.
  At 60 each, nobody scores.
  {if carry_ties} The next deal that is won is then worth one game more for each such tie.
  The first side whose games reach {target} wins. Until then, the deal passes on.

params:
  target: {default: 4, min: 1, max: 20, about: the games that win the rubber}
  carry_ties: {default: false, about: a tied deal adds a game to the next}

variants:
  one_deal: {target: 1}

deck: {rank: [2..6, Q, J, K, 7, A], suit: [clubs, diamonds, hearts, spades]}
ranking: A > 7 > K > J > Q > 6 > 5 > 4 > 3 > 2
values:
  points: {A: 11, 7: 10, K: 4, J: 3, Q: 2}

zones:
  hand: {per: player, seen_by: owner}
  played: {per: player}
  taken: {per: team, seen_by: nobody}

counters:
  dealer: {start: player 4}
  trump:
  carried:
  games: {per: team}

tables:
  score_deal(side): |
    | row         | when                         | then                        |
    | every trick | count(side.taken) == 40      | award(side, 4)              |
    | 91 or more  | sum(side.taken.points) >= 91 | award(side, 2)              |
    | 61 or more  | sum(side.taken.points) >= 61 | award(side, 1)              |
    | tied at 60  | otherwise                    | if carry_ties: carried += 1 |

phases:
  game: |
    until max(games) >= target:
      deal_cards
      leader = next(dealer)
      repeat 10: leader = trick(leader)
      for side in teams: say "{side} took {sum(side.taken.points)} card points."
      score_deal(max(side for side in teams by sum(side.taken.points)))
      dealer = next(dealer)
    end with highest games
  deal_cards: |
    gather to deck
    shuffle deck
    deal 10 to hand starting at next(dealer)
    reveal top(dealer.hand)
    trump = top(dealer.hand).suit
    say "{dealer} deals and turns up {top(dealer.hand)}: {trump} are trumps."
  trick(leader): |
    ask each p in around(leader):
      play c in following(p.hand, suit_led(played, leader)): move c to p.played
    winner = owner(winning(played, suit_led(played, leader), trump))
    say "{winner} takes the trick, worth {sum(played.points)}."
    move played to winner.taken
    return winner
  award(side, n): |
    explain ""
    say "{side} scores {n + carried}."
    side.games += n + carried
    carried = 0

scenarios:
  the seven beats the king:
    given: {hand: [[KD], [7D], [JD], [AS]], trump: clubs}
    start: trick(player 1)
    moves: [play KD, play 7D, play JD, play AS]
    expect: {value: player 2, said: worth 28}
  the jack beats the queen:
    given: {hand: [[QD], [6D], [JD], [2D]], trump: clubs}
    start: trick(player 1)
    moves: [play QD, play 6D, play JD, play 2D]
    expect: {value: player 3}
  the pack holds 120 points:
    start: sum(all_cards.points)
    expect: {value: 120}
  61 points make a game:
    given: {taken: [[AC, AD, AH, AS, 7C, KC, JC], []]}
    start: score_deal(team 1)
    expect: {games: [1, 0]}
  91 points make two:
    given: {taken: [[AC, AD, AH, AS, 7C, 7D, 7H, 7S, KC, JC], []]}
    start: score_deal(team 1)
    expect: {games: [2, 0]}
  all the points without all the tricks still make two:
    given: {taken: [[], [2C, 3C, 4C, 5C]]}
    start: move deck to taken[team 1]; score_deal(team 1)
    expect: {games: [2, 0]}
  every trick makes four:
    start: move deck to taken[team 2]; score_deal(team 2)
    expect: {games: [0, 4]}
  at 60 each, nobody scores:
    given: {taken: [[AC, AD, AH, AS, 7C, KC, QC], []]}
    start: score_deal(team 1)
    expect: {games: [0, 0], carried: 0}
  a tie is carried over if the table says so:
    params: {carry_ties: true}
    given: {taken: [[AC, AD, AH, AS, 7C, KC, QC], []]}
    start: score_deal(team 1)
    expect: {games: [0, 0], carried: 1}
  and goes to the next side that scores:
    given: {taken: [[AC, AD, AH, AS, 7C, KC, JC], []], carried: 1}
    start: score_deal(team 1)
    expect: {games: [2, 0], carried: 0}
