format: 1
name: Cheat
about: Lay cards face down and say what they are. Lie if you must, and catch the others at it.
players: {default: 4, min: 3, max: 6}

rules: |
  {if not up_or_down} This is the American form, also called I Doubt It.
  {if up_or_down} This is the British form, in which the rank may go up or down.
  All the cards are dealt. Some players may get one more than others.
  On your turn, lay 1 to {most_cards} cards face down, and claim that they are all of one rank. You may lie, but you may not pass.
  {if not up_or_down} The first claim is aces, the next twos, and so on up to kings, and then aces again.
  {if up_or_down} The first claim is aces. After that, claim the last rank again, or one higher or lower. Aces lie between kings and twos.
  Each other player in turn may trust you or challenge you. The first challenge turns your cards up.
  If any of them is not what you claimed, you pick up the whole pile. If all are, the challenger does.
  Either way, the turn passes to the player after you.
  The first player to get rid of their cards, and survive any challenge, wins.
  After {max_turns} turns the game stops, unfinished.

params:
  most_cards: {default: 4, min: 3, max: 8, about: the most cards that may be laid in one turn}
  up_or_down: {default: false, about: "a claim may be the same rank as the last, or one higher or lower"}
  max_turns: {default: 1200, min: 1, max: 1200, about: then the game stops unfinished}

variants:
  british: {up_or_down: true}

# Suit comes first, so that a hand is shown rank by rank.
deck:
  - {suit: [clubs, diamonds, hearts, spades], rank: [A, 2..10, J, Q, K]}
ranking: A < 2 < 3 < 4 < 5 < 6 < 7 < 8 < 9 < 10 < J < Q < K

zones:
  hand: {per: player, seen_by: owner}
  new_cards: {seen_by: nobody}
  pile: {seen_by: nobody}

counters:
  claim:

terms: |
  rank_after(r, steps) = ranks[(position(r, ranks) + steps) % count(ranks)]

tables:
  verdict(p, challenger): |
    | row     | when                                    | then                |
    | honest  | all(c.rank == claim for c in new_cards) | pick_up(challenger) |
    | cheated | otherwise                               | pick_up(p)          |

phases:
  game: |
    shuffle deck
    deal all to hand
    p = player 1
    repeat max_turns:
      turn(p)
      p = next(p)
    end unfinished
  turn(p): |
    name_the_rank(p)
    say "You must claim rank {claim}." to p
    ask p:
      lay cards in subsets(p.hand, 1, most_cards): move cards to new_cards
    say "{p} claims to have laid only rank {claim}."
    ask each q in others(p):
      trust: explain "{q} lets it pass."
      challenge:
        reveal new_cards
        verdict(p, q)
        break
    move new_cards to pile
    if empty(p.hand): end with winner p
  name_the_rank(p): |
    if claim is nothing: explain ""; claim = A
    elif up_or_down:
      ask p:
        announce r in [rank_after(claim, steps) for steps in -1..1]: claim = r
    else: explain ""; claim = rank_after(claim, 1)
  pick_up(loser): |
    say "{loser} picks up the pile of {count(new_cards + pile)}."
    move new_cards to loser.hand
    move pile to loser.hand

scenarios:
  the first claim is aces, and any cards may be laid:
    given: {hand: {player 1: [AS, 5D]}}
    start: turn(player 1)
    expect: {claim: A, offered: [lay AS, lay 5D, lay 5D AS]}
  aces come after kings:
    given: {claim: K}
    start: name_the_rank(player 1)
    expect: {claim: A}
  the British form goes up, down or stays:
    variant: british
    given: {claim: A}
    start: name_the_rank(player 1)
    expect: {offered: [announce K, announce A, announce 2]}
  no more than four cards are laid:
    given: {hand: {player 1: [2C, 3C, 4C, 5C, 6C]}}
    start: turn(player 1)
    expect: {allowed: [lay 2C 3C 4C 5C], refused: [lay 2C 3C 4C 5C 6C]}
  a lie that everyone trusts stays on the pile:
    given: {hand: {player 1: [5D, 9C]}, pile: [KS]}
    start: turn(player 1)
    moves: [lay 5D, trust, trust, trust]
    expect: {pile: [KS, 5D], rows: []}
  one false card makes a cheat, and the first challenge ends the asking:
    given: {hand: {player 1: [AS, AH, 5D]}, pile: [KS]}
    start: turn(player 1)
    moves: [lay AS AH 5D, challenge]
    expect: {hand: [[AS, AH, 5D, KS], [], [], []], rows: [cheated], asked: nothing}
  anyone may challenge, and picks up the pile if wrong:
    given: {hand: {player 3: [7S, 7H]}, pile: [KS], claim: 6}
    start: turn(player 3)
    moves: [lay 7S 7H, trust, trust, challenge]
    expect: {hand: [[], [7S, 7H, KS], [], []], pile: 0, rows: [honest]}
  the last card may be challenged:
    given: {hand: {player 1: [5D]}}
    start: turn(player 1)
    moves: [lay 5D, challenge]
    expect: {outcome: playing, hand: {player 1: [5D]}}
  and wins if it is true:
    given: {hand: {player 1: [AD]}}
    start: turn(player 1)
    moves: [lay AD, challenge]
    expect: {winners: [player 1]}
  all the cards are dealt:
    params: {players: 5}
    expect: {hand: [11, 11, 10, 10, 10]}
  after a challenge, the next player claims the next rank:
    params: {players: 6}
    stack: [AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC]
    moves: [lay AC 7C, challenge]
    expect: {outcome: playing, asked: player 2, claim: 2}
