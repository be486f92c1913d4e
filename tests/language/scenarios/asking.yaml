format: 1
name: Asking
about: Options, arguments and guards, and what outlasts an ask.
players: 3
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  pile:
counters:
  high_bid: 0
  log: 0
  points: {per: player}
phases:
  game: |
    shuffle deck
    deal 2 to hand
    for p in players: turn(p)
    bid_together
    end with highest points
  turn(p): |
    ask p:
      pass
      play c in p.hand if c.suit == hearts: move c to pile
      bid n in high_bid + 1..3: high_bid = n
  request(p): |
    ask p:
      request q in others(p), r in ranks if any(c.rank == r for c in p.hand): move of_rank(q.hand, r) to p.hand
  bid_together: |
    ask each p in players together:
      bid n in high_bid + 1..high_bid + 3: high_bid = n; p.points = n; log = 10 * log + p.number
  pick(p): |
    ask p:
      pick n in 1..9: return n
  pick_two(p): |
    a = pick(p)
    b = pick(next(p))
    return 10 * a + b
  first_taker: |
    ask each p in players:
      take: return p
      pass
    return nothing
  nested_loops: |
    for a in 1..2:
      for b in 1..2:
        ask player 1:
          go
          skip: continue
          stop: break
          quit: return
        log = 100 * log + 10 * a + b

scenarios:
  every option is offered:
    given: {hand: {player 2: [2C, 3H]}, high_bid: 1}
    start: turn(player 2)
    expect: {asked: player 2, offered: [pass, play 3H, bid 2, bid 3]}
  an option with no argument left is not offered:
    given: {high_bid: 3}
    start: turn(player 1)
    expect: {offered: [pass]}
  only the chosen body runs:
    given: {hand: {player 2: [3H]}}
    start: turn(player 2)
    moves: [bid 2]
    expect: {high_bid: 2, pile: 0, asked: nothing}
  allowed and refused check some moves:
    given: {hand: {player 1: [2C]}}
    start: turn(player 1)
    expect: {allowed: [bid 1], refused: [bid 4, play 2C]}
  a forced move is still asked for:
    start: |
      ask player 3:
        wait: log = 1
    expect: {asked: player 3, log: 0, outcome: playing}
  a guard needs no argument:
    start: |
      ask player 1:
        open if high_bid == 0
        double if high_bid > 0
    expect: {offered: [open]}
  a guard shields the arguments:
    start: |
      ask player 1:
        pass
        take c in [top(pile)] if not empty(pile)
    expect: {offered: [pass]}
  arguments are crossed:
    given: {hand: {player 1: [KC, KD]}}
    start: request(player 1)
    expect: {offered: [request player 2 K, request player 3 K]}
  the body has every argument:
    given: {hand: [[KC], [KH], [KS, 2S]]}
    start: request(player 1)
    moves: [request player 3 K]
    expect: {hand: [[KC, KS], [KH], [2S]]}
  a word between arguments is part of the move:
    given: {pile: [KC, KD]}
    start: |
      ask player 1:
        request r in pile.rank from q in others(player 1)
    expect: {offered: [request K from player 2, request K from player 3]}
  an argument uses the one before:
    start: |
      ask player 1:
        span a in 1..3, b in a + 1..3
    expect: {offered: [span 1 2, span 1 3, span 2 3]}
  a card comes before another argument:
    given: {pile: [2C, KS]}
    start: |
      ask player 1:
        give c in pile, q in others(player 1): move c to q.hand
    moves: [give KS player 3]
    expect: {hand: [[], [], [KS]]}
  two cards are arguments:
    given: {pile: [2C, KS, 9H]}
    start: |
      ask player 1:
        cover a in pile, b in pile if b > a
    expect: {offered: [cover 2C 9H, cover 2C KS, cover 9H KS]}
  words are arguments:
    start: |
      ask player 1:
        call s in suits - [clubs]
        play mode in ["solo", "duo"]
    expect: {offered: [call diamonds, call hearts, call spades, play solo, play duo]}
  a negative number is an argument:
    start: |
      ask player 1:
        shift n in -1..1: log = n
    moves: [shift -1]
    expect: {log: -1}
  a value listed twice gives one move:
    given: {pile: [2C, 3C, KS]}
    start: |
      ask player 1:
        call s in [c.suit for c in pile]
    expect: {offered: [call clubs, call spades]}
  five thousand moves are listed:
    start: |
      ask player 1:
        pick a in 1..50, b in 1..100: log = a * b
    moves: [pick 50 100]
    expect: {log: 5000}
  an inner ask keeps the outer argument:
    start: |
      ask player 1:
        offer a in 1..5:
          ask player 2:
            answer b in a..5: log = 10 * a + b
    moves: [offer 3, answer 5]
    expect: {log: 35}
  variables of each kind outlast an ask:
    given: {pile: [KS, QS]}
    start: |
      n = -70000; f = true; q = player 3; c = top(deck); s = hearts; g = pile
      move pile to deck
      turn(player 1)
      say "{n} {f + 0} {q} {c} {s} {count(g)}"
    moves: [pass]
    expect: {said: -70000 1 player 3 2C hearts 2}
  a phase that asks is run twice over:
    start: a = pick_two(player 1); b = pick_two(player 3); 100 * a + b
    moves: [pick 1, pick 2, pick 3, pick 4]
    expect: {value: 1234}
  a repeat keeps its count across asks:
    start: |
      repeat 3:
        n = pick(player 1)
        log += n
    moves: [pick 1, pick 2, pick 3]
    expect: {log: 6, asked: nothing}
  a loop keeps its cards across asks:
    given: {pile: [KS, 2C]}
    start: |
      for c in pile:
        move pile to deck
        n = pick(player 1)
        log += n * c.number
    moves: [pick 1, pick 2]
    expect: {log: 28}
  loops keep their place across asks:
    start: nested_loops
    moves: [go, go, go, go]
    expect: {log: 11122122}
  continue jumps out of an ask:
    start: nested_loops
    moves: [skip, go, go, skip]
    expect: {log: 1221}
  break jumps out of an ask and one loop:
    start: nested_loops
    moves: [stop, go, go]
    expect: {log: 2122}
  return jumps out of an ask and both loops:
    start: nested_loops
    moves: [go, quit]
    expect: {log: 11, asked: nothing}
  a phase starts afresh after a jump:
    start: nested_loops; nested_loops
    moves: [go, quit, go]
    expect: {log: 1111, asked: player 1}
  break jumps out of two asks:
    start: |
      repeat:
        ask player 1:
          offer:
            ask player 2:
              accept: break
              refuse
        log += 1
    moves: [offer, refuse, offer, accept]
    expect: {log: 1, asked: nothing}
  each is asked in the group's order:
    start: |
      ask each p in [player 3, player 1]:
        go: log = 10 * log + p.number
    moves: [go, go]
    expect: {log: 31}
  each sees what the one before did:
    start: |
      ask each p in players:
        bid n in high_bid + 1..4: high_bid = n
    moves: [bid 2]
    expect: {asked: player 2, offered: [bid 3, bid 4]}
  an empty group is not asked:
    start: |
      ask each p in [q for q in players if q.points > 0]:
        go
    expect: {asked: nothing}
  who is asked is settled at the start:
    start: |
      ask each p in [q for q in players if q.points == 0]:
        go: points = 1
    moves: [go, go]
    expect: {asked: player 3}
  break stops the asking, and not the loop around it:
    start: |
      repeat 2:
        ask each p in players:
          go: log += 1; break
    moves: [go, go]
    expect: {log: 2, asked: nothing}
  return stops the asking:
    start: first_taker
    moves: [pass, take]
    expect: {value: player 2}
  nobody may take:
    start: first_taker
    moves: [pass, pass, pass]
    expect: {value: nothing}
  together, nothing happens until all have chosen:
    start: bid_together
    moves: [bid 3, bid 1]
    expect: {asked: player 3, points: 0, offered: [bid 1, bid 2, bid 3]}
  together, each body has its own choice:
    start: bid_together
    moves: [bid 3, bid 1, bid 2]
    expect: {points: [3, 1, 2], log: 123}
  together, the bodies run in seat order:
    start: |
      ask each p in [player 3, player 1] together:
        go: log = 10 * log + p.number
    moves: [go, go]
    expect: {log: 13}
  together, the options may differ:
    given: {hand: {player 3: [2C, KS]}}
    start: |
      ask each p in players together:
        pass
        bid a in 1..2, b in 1..2: p.points = 10 * a + b
        play c in p.hand: move c to pile
    moves: [bid 2 1, pass, play KS]
    expect: {points: [21, 0, 0], pile: [KS]}
  together, a body may ask again:
    start: |
      ask each p in players together:
        bid a in 1..3:
          b = pick(p)
          p.points = 10 * a + b
    moves: [bid 1, bid 2, bid 3, pick 7, pick 8, pick 9]
    expect: {points: [17, 28, 39]}
  together, an earlier round leaves no choice behind:
    start: |
      for group in 1..2:
        ask each p in [q for q in players if q.number >= group] together:
          bid n in 1..3: p.points += n
    moves: [bid 1, bid 2, bid 3, bid 1, bid 1]
    expect: {points: [1, 3, 4]}
  a secret choice works like any other:
    start: |
      ask player 2 secretly:
        pick n in 1..3: log = n
    moves: [pick 2]
    expect: {log: 2}
  so do secret choices made together:
    start: |
      ask each p in players together secretly:
        pick n in 1..3: p.points = n
    moves: [pick 2, pick 3, pick 1]
    expect: {points: [2, 3, 1]}
  an option's name may have several words:
    start: |
      ask player 1:
        give up
        give one to q in others(player 1) if q is player 2: points[q] = 1
    expect: {offered: [give up, give one to player 2]}
  and one of them may be `in`:
    given: {hand: {player 1: [2C]}}
    start: |
      ask player 1:
        throw in c in hand[player 1]: move c to pile
        go all in
        cash in if high_bid == 0: log = 1
    expect: {offered: [throw in 2C, go all in, cash in]}
  a loop tests each member when its turn comes:
    start: |
      ask each p in players if p.points == 0:
        hit: next(p).points = 1
    moves: [hit, hit]
    expect: {points: [1, 1, 0], asked: nothing}
  those who choose together are tested first:
    given: {points: [0, 0, 5]}
    start: |
      ask each p in players if p.points == 0 together:
        hit: next(p).points += 1
    moves: [hit, hit]
    expect: {points: [0, 1, 6], asked: nothing}
  a loop may still pick its group with `else`:
    start: |
      for n in [1, 2] if high_bid else [3, 4]: log += n
      for n in 1..6 if n % 2 == 0: high_bid += n
    expect: {log: 7, high_bid: 12}
  one drawn by lot is left out:
    start: "count([p for p in players - random(players)]) + count((1..40) - [random(1..40)])"
    expect: {value: 41}
