format: 1
name: Klaverjassen
about: The Dutch partnership game in which the jack and nine of trumps rule, and runs in a trick earn roem.
players: 4
teams: 2

rules: |
  {if not rotterdam} These are the Amsterdam rules.
  {if rotterdam} These are the Rotterdam rules.
  Partners sit opposite each other. Everyone gets 8 cards. The player after the dealer must choose trumps, and leads.
  From the top, trumps run jack (20 points), 9 (14), ace (11), 10 (10), king (4), queen (3), 8, 7.
  The other suits run ace (11), 10 (10), king (4), queen (3), jack (2), 9, 8, 7. The last trick adds 10, which makes 162 in all.
  Follow suit if you can. When trumps are led, you must also beat the best trump in the trick if you can.
  If you cannot follow suit, you must play a trump that beats the trick, if you have one.
  {if not rotterdam} You need not while your partner is winning it. Never play under a trump on a plain lead, unless you hold only trumps.
  {if rotterdam} That holds even while your partner is winning it. If you have only lower trumps, you must play one of those.
  The highest trump takes the trick, or else the highest card of the suit led. The winner leads the next.
  The side that takes a trick scores the roem in it: 20 for a run of three in one suit, or 50 for a run of four, in the order 7 8 9 10 J Q K A.
  Stuk, the king and queen of trumps, adds 20. Four aces, kings, queens or tens are 100, and four jacks 200. Roem is always claimed.
  Taking all eight tricks is a pit, worth 100 more.
  If the side that chose trumps has more than the other, roem included, both score what they have. If not, it is nat (wet), and the other side scores everything.
  The deal passes to the left. The higher score after deal {deals} wins.

params:
  deals: {default: 16, min: 1, max: 48, about: the deals in a game}
  rotterdam: {default: false, about: "a player who cannot follow must always trump, even a partner's trick"}

variants:
  rotterdam: {rotterdam: true}
  one_deal: {deals: 1}

deck: {rank: [7..10, J, Q, K, A], suit: [clubs, diamonds, hearts, spades]}
# This is the order of runs. Tricks go by `power`.
ranking: A > K > Q > J > 10 > 9 > 8 > 7
values:
  plain_points: {A: 11, 10: 10, K: 4, Q: 3, J: 2}
  trump_points: {J: 20, 9: 14, A: 11, 10: 10, K: 4, Q: 3}

zones:
  hand: {per: player, seen_by: owner}
  played: {per: player}
  taken: {per: team, seen_by: nobody}

counters:
  dealer: {start: player 4}
  trump:
  card_points: {per: team}
  roem: {per: team}
  points: {per: team}

terms: |
  worth(cards) = sum(c.trump_points if c.suit == trump else c.plain_points for c in cards)
  power(c) = worth([c]) * 10 + strength(c)  # more points win, and the ranking parts the cards that have none
  total(side) = side.card_points + side.roem
  trumps(cards) = of_suit(cards, trump)
  ahead(led) = owner(max(c for c in trumps(played) or of_suit(played, led) by power(c)))
  higher_trumps(p) = [c for c in trumps(p.hand) if all(power(c) > power(t) for t in trumps(played))]
  plain(p) = p.hand - trumps(p.hand)

tables:
  playable(p, led): |
    | row             | when                                  | value                                        |
    | lead            | led is nothing                        | p.hand                                       |
    | follow suit     | led != trump and of_suit(p.hand, led) | of_suit(p.hand, led)                         |
    | must trump      | led == trump or rotterdam             | higher_trumps(p) or trumps(p.hand) or p.hand |
    | partner winning | ahead(led) == partner(p)              | (higher_trumps(p) + plain(p)) or p.hand      |
    | trump to win    | otherwise                             | higher_trumps(p) or plain(p) or p.hand       |
  score_roem(side): |
    | row          | whenever                                                  | then             |
    | run of three | runs(played, 3) and not is_run(played)                    | side.roem += 20  |
    | run of four  | is_run(played)                                            | side.roem += 50  |
    | stuk         | K in trumps(played).rank and Q in trumps(played).rank     | side.roem += 20  |
    | four alike   | same_rank(played) and first(played).rank in [A, K, Q, 10] | side.roem += 100 |
    | four jacks   | same_rank(played) and first(played).rank == J             | side.roem += 200 |
    | pit          | count(side.taken + played) == 32                          | side.roem += 100 |
  settle(makers, rivals): |
    | row  | when                          | then                                                           |
    | made | total(makers) > total(rivals) | makers.points += total(makers); rivals.points += total(rivals) |
    | nat  | otherwise                     | rivals.points += total(makers) + total(rivals)                 |

phases:
  game: |
    repeat deals:
      gather to deck
      shuffle deck
      trump = nothing; card_points = 0; roem = 0
      leader = next(dealer)
      deal 8 to hand starting at leader
      ask leader:
        choose s in suits: explain "{leader} chooses {s} as trumps."; trump = s
      repeat 8: leader = trick(leader)
      for side in teams: say "{side} has {side.card_points} card points and {side.roem} roem."
      if total(next(dealer).team) <= total(dealer.team): explain "The side that chose trumps is not ahead, and goes nat."
      settle(next(dealer).team, dealer.team)
      dealer = next(dealer)
    end with highest points
  trick(leader): |
    ask each p in around(leader):
      play c in playable(p, suit_led(played, leader)): move c to p.played
    winner = ahead(suit_led(played, leader))
    gain = worth(played) + (10 if empty(hand) else 0)
    say "{winner} takes the trick, worth {gain}."
    winner.card_points += gain
    score_roem(winner.team)
    move played to winner.taken
    return winner

scenarios:
  the cards hold 152 points:
    given: {trump: clubs}
    start: worth(all_cards)
    expect: {value: 152}
  the nine of trumps beats the ace, and the last trick adds 10:
    given: {hand: [[AC], [9C], [7C], [KD]], trump: clubs}
    start: trick(player 1)
    moves: [play AC, play 9C, play 7C, play KD]
    expect: {value: player 2, card_points: [0, 39]}
  a trump lead must be beaten:
    given: {hand: {player 1: [AC], player 2: [10C, 9C, JC, AD]}, trump: clubs}
    start: trick(player 1)
    moves: [play AC]
    expect: {offered: [play 9C, play JC]}
  an opponent's trick must be trumped:
    given: {hand: {player 1: [AH], player 2: [7C, AD]}, trump: clubs}
    start: trick(player 1)
    moves: [play AH]
    expect: {offered: [play 7C]}
  a partner's trick need not be:
    given: {hand: [[AH], [7H], [7C, AD], []], trump: clubs}
    start: trick(player 1)
    moves: [play AH, play 7H]
    expect: {offered: [play 7C, play AD]}
  except in Rotterdam:
    variant: rotterdam
    given: {hand: [[AH], [7H], [7C, AD], []], trump: clubs}
    start: trick(player 1)
    moves: [play AH, play 7H]
    expect: {offered: [play 7C]}
  Amsterdam forbids playing under a trump:
    given: {hand: [[AH], [9C], [AC, 7D], []], trump: clubs}
    start: trick(player 1)
    moves: [play AH, play 9C]
    expect: {offered: [play 7D]}
  Rotterdam demands it:
    variant: rotterdam
    given: {hand: [[AH], [9C], [AC, 7D], []], trump: clubs}
    start: trick(player 1)
    moves: [play AH, play 9C]
    expect: {offered: [play AC]}
  runs go in the natural order:
    given: {played: [[9H], [10H], [JH], [AH]], trump: clubs}
    start: score_roem(team 1)
    expect: {roem: [20, 0]}
  so ace, ten and king are no run:
    given: {played: [[AH], [10H], [KH], [QS]], trump: clubs}
    start: score_roem(team 1)
    expect: {roem: [0, 0]}
  stuk adds to a run of four:
    given: {played: [[JC], [QC], [KC], [AC]], trump: clubs}
    start: score_roem(team 2)
    expect: {roem: [0, 70], rows: [run of four, stuk]}
  four jacks are 200:
    given: {played: [[JC], [JD], [JH], [JS]], trump: clubs}
    start: score_roem(team 1)
    expect: {roem: [200, 0]}
  every trick is a pit:
    given: {played: [[7C], [8D], [9H], [AS]], trump: clubs}
    start: move deck to taken[team 1]; score_roem(team 1)
    expect: {roem: [100, 0], rows: [pit]}
  82 points make it:
    given: {card_points: [82, 80]}
    start: settle(team 1, team 2)
    expect: {points: [82, 80]}
  a tie is nat, and the roem goes over too:
    given: {card_points: [71, 91], roem: [40, 20]}
    start: settle(team 1, team 2)
    expect: {points: [0, 222], rows: [nat]}
