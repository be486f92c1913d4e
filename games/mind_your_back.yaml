format: 1
name: Mind Your Back
about: Load the ferry together, seeing every pack but the ones on your own back.
players: {default: 3, min: 2, max: 4}

rules: |
  You are porters, and win or lose together. Get {goal} weight over the river in {trips} trips of the ferry.
  There are 36 packs, six of each weight from 1 to 6. You carry three: left, middle and right.
  You see everyone's packs but your own, and may not talk about them. On your turn, do one of three things.
  Load: put one of your own packs on the ferry, unseen, and take a new one in its place while any are left.
  Weigh: spend one of the team's calls to tell a friend what two of their packs weigh together.
  Sail: send the ferry across, and score its load. It may go empty only if you have no pack left.
  The ferry holds {capacity}. With any more it capsizes: the load is lost, and you start the trip again with a spare ferry.
  With exactly {capacity} it sails at once, and the team's calls go up by {reward}.
  The team starts with {starting_calls} calls, and gets one more after every trip.
  Spare ferries: {spares}. You lose if you capsize without one, or as soon as the goal is out of reach.

params:
  goal: {default: 68, min: 1, max: 120, about: the weight that must get across}
  trips: {default: 6, min: 1, max: 10}
  capacity: {default: 12, min: 6, max: 20, about: the most that the ferry holds}
  starting_calls: {default: 3, min: 0, max: 20}
  spares: {default: 1, min: 0, max: 5, about: how often the ferry may capsize}
  reward: {default: 1, min: 0, max: 5, about: calls earned by a load that is exactly full}

variants:
  gentle: {goal: 64, spares: 2}
  hard: {goal: 70}

score: delivered

deck:
  - {name: "Pack {weight}", weight: 1..6, copies: 6}

zones:
  back: {per: player, slots: [left, middle, right], seen_by: others}
  ferry: {seen_by: everyone}
  far_bank: {seen_by: everyone}
  river: {seen_by: everyone}

counters:
  delivered: 0
  trips_left: {start: trips}
  spare_ferries: {start: spares}
  calls: {start: starting_calls}

terms: |
  weight_of(packs) = sum(packs.weight)
  carried(p) = [side for side in [left, middle, right] if p.back[side]]
  beyond(p, side) = [other for other in carried(p) if position(other, carried(p)) > position(side, carried(p))]

tables:
  waterline: |
    | row      | when                         | then                   |
    | capsized | weight_of(ferry) > capacity  | capsize                |
    | full     | weight_of(ferry) == capacity | calls += reward; cross |

phases:
  game: |
    shuffle deck
    deal 1 to back
    repeat:
      for p in players:
        turn(p)
        if delivered >= goal: end won
        if delivered + min(trips_left * capacity, weight_of(deck + back + ferry)) < goal:
          say "The goal of {goal} is out of reach."
          end lost
  turn(p): |
    ask p:
      load side in carried(p):
        move p.back[side] to ferry
        if deck: explain ""; deal 1 to p.back[side]
        say "The ferry carries {weight_of(ferry)} of {capacity}."
        waterline
      weigh friend in others(p), a in carried(friend) with b in beyond(friend, a) if calls > 0:
        explain "{p} spends a call, to weigh two of {friend}'s packs."
        calls -= 1
        explain "The {a} and {b} ones weigh {weight_of(friend.back[a] + friend.back[b])} together."
        say "The {a} and {b} packs of {friend} weigh {weight_of(friend.back[a] + friend.back[b])} together."
      sail if ferry or empty(p.back): cross
  cross: |
    delivered += weight_of(ferry)
    say "The ferry lands {weight_of(ferry)}. That makes {delivered} of {goal}."
    move ferry to far_bank
    trips_left -= 1
    explain "The crew gains a call."
    calls += 1
  capsize: |
    say "The ferry capsizes, and its load is lost."
    move ferry to river
    if spare_ferries == 0: end lost
    spare_ferries -= 1

scenarios:
  you choose a side of your back, never a card:
    given: {back: {player 1: [[Pack 1], [Pack 2], [Pack 3]]}}
    start: turn(player 1)
    expect: {offered: [load left, load middle, load right]}
  a loaded pack is replaced:
    given: {back: {player 1: [[Pack 4], [Pack 5], [Pack 6]]}}
    start: turn(player 1)
    moves: [load middle]
    expect: {ferry: [Pack 5], back: {player 1: 1}, trips_left: 6}
  a call tells the sum of two packs:
    given: {back: {player 2: [[Pack 1], [Pack 2], [Pack 6]]}}
    start: turn(player 1)
    moves: [weigh player 2 left with right]
    expect: {said: weigh 7 together, calls: 2}
  without a call, nobody weighs:
    given: {back: {player 1: {left: [Pack 3]}, player 2: [[Pack 1], [Pack 2], [Pack 6]]}, ferry: [Pack 4], calls: 0}
    start: turn(player 1)
    expect: {offered: [load left, sail]}
  sailing scores the load, and earns a call:
    given: {ferry: [Pack 4, Pack 6]}
    start: turn(player 1)
    moves: [sail]
    expect: {delivered: 10, trips_left: 5, calls: 4, ferry: 0}
  a full ferry sails at once, and earns another:
    given: {ferry: [Pack 4, Pack 6], back: {player 1: {left: [Pack 2]}}}
    start: turn(player 1)
    moves: [load left]
    expect: {delivered: 12, trips_left: 5, calls: 5, rows: [full]}
  one too many loses the load and a ferry, but not the trip:
    given: {ferry: [Pack 4, Pack 6], back: {player 1: {left: [Pack 3]}}}
    start: turn(player 1)
    moves: [load left]
    expect: {delivered: 0, trips_left: 6, spare_ferries: 0, river: 3, rows: [capsized]}
  capsizing without a spare loses the game:
    given: {spare_ferries: 0}
    start: capsize
    expect: {outcome: lost}
  the last trip can still win:
    params: {trips: 1, goal: 6}
    stack: [Pack 6]
    moves: [load left, sail]
    expect: {outcome: won, winners: [player 1, player 2, player 3]}
  everyone loses as soon as the goal is out of reach:
    params: {trips: 2, goal: 18}
    stack: [Pack 5]
    moves: [load left, sail]
    expect: {outcome: lost, winners: []}
