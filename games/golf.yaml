format: 1
name: Golf
about: Swap cards into a face-down grid of six, and pair them up for the lowest score.
players: {default: 4, min: 2, max: 6}

rules: |
  This is six-card golf. Everyone gets six cards face down, in two rows: places 1, 2 and 3 lie above 4, 5 and 6.
  Turn two of yours face up. Nobody may look at the others. One card starts the discard pile.
  From the dealer's left, take turns: draw from the deck or take the top discard.
  Put that card face up in place of one of your six, which is discarded. A card from the deck may be discarded instead.
  When the deck runs out, all but the top discard are shuffled into a new one.
  The hole ends when someone has all six face up.
  {if last_turn} Everyone else then gets one more turn.
  An ace counts 1, a 2 counts minus 2, a jack or queen 10, a king 0, and the rest their number. A pair in a column counts 0.
  The first dealer is drawn by lot, and the deal passes to the left. The lowest total after hole {holes} wins.

params:
  holes: {default: 9, min: 1, max: 18, about: the number of deals}
  last_turn: {default: false, about: the others get one more turn after someone has all six face up}
  decks: {default: 1, min: 1, max: 2, about: two are usual with more than four players}

deck: {from: standard, copies: decks}
values:
  strokes: {2: -2, J: 10, Q: 10, K: 0, otherwise: number}

zones:
  grid: {per: player, slots: 1..6, columns: 3, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  discard:

counters:
  points: {per: player}
  hole:
  dealer:

terms: |
  face_down(p) = [n for n in 1..6 if not face_up(top(p.grid[n]))]
  column_score(cards) = 0 if same_rank(cards) else sum(cards.strokes)
  grid_score(p) = sum(column_score(p.grid[n] + p.grid[n + 3]) for n in 1..3)

phases:
  game: |
    dealer = random(players)
    repeat holes:
      explain "Hole {hole + 1} of {holes} begins."
      hole += 1
      tee_off
      take_turns
      score_hole
      dealer = next(dealer)
    end with lowest points
  tee_off: |
    gather to deck
    shuffle deck
    deal 1 to grid
    deal 1 to discard
    for p in around(next(dealer)):
      ask p:
        turn_up a in 1..5, b in a + 1..6:
          explain ""
          reveal p.grid[a] + p.grid[b]
          explain "{p} turns up {p.grid[a]} and {p.grid[b]}."
  take_turns: |
    p = dealer
    while face_down(p):
      p = next(p)
      turn(p)
    say "{p} has all six face up."
    if last_turn: for q in others(p): turn(q)
  turn(p): |
    ask p:
      draw: deal 1 to p.hand; drew = true
      take c in top(discard, 1): move c to p.hand; drew = false
    ask p:
      replace n in 1..6:
        explain ""; move p.grid[n] to discard
        explain ""; move p.hand to p.grid[n]
        explain ""; reveal p.grid[n]
        explain "{p} puts {p.grid[n]} in place {n}, instead of {top(discard)}."
      discard if drew: move p.hand to discard
    if empty(deck): move discard - [top(discard)] to deck; shuffle deck
  score_hole: |
    explain ""
    reveal grid
    for p in players:
      explain "{p} scores {grid_score(p)}, from columns of {[column_score(p.grid[n] + p.grid[n + 3]) for n in 1..3]}."
      say "{p} scores {grid_score(p)} on hole {hole}."
      p.points += grid_score(p)

scenarios:
  a pair counts 0 only in a column, even a pair of twos:
    params: {players: 2}
    given: {grid: [[[9C], [2C], [KC], [9D], [2D], [AC]], [[8C], [8D], [JC], [2H], [2S], [QC]]]}
    start: score_hole
    expect: {points: [1, 32]}
  a card taken from the discards must be used:
    given: {discard: [5H]}
    start: turn(player 1)
    moves: [take 5H]
    expect: {refused: [discard]}
  the replaced card is discarded, and the new one lies face up:
    given: {grid: {player 1: [[9C], [9D], [2C], [2D], [KC], [AC]]}, discard: [5H]}
    start: turn(player 1); count(face_down(player 1))
    moves: [take 5H, replace 2]
    expect: {discard: [9D], value: 5}
  the hole ends with the sixth card face up:
    params: {players: 2}
    given: {dealer: player 2}
    start: deal 1 to grid; deal 1 to discard; reveal grid[player 1] - grid[player 1][6]; take_turns
    moves: [draw, replace 6]
    expect: {asked: nothing}
  unless the others get a last turn:
    params: {players: 2, last_turn: true}
    given: {dealer: player 2}
    start: deal 1 to grid; deal 1 to discard; reveal grid[player 1] - grid[player 1][6]; take_turns
    moves: [draw, replace 6]
    expect: {asked: player 2}
  the top discard stays out of the new deck:
    given: {deck: [5H]}
    start: move deck - [5H] to discard; turn(player 1)
    moves: [draw, discard]
    expect: {discard: [5H], deck: 51}
