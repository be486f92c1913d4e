format: 1
name: River Guilds
about: Build a deck of boats, crew and coin, and win the most renown on the river.
players: 2..4
rules: |
  Everyone starts with the same ten cards, shuffled, and draws five.
  When you must draw and your draw pile is empty, shuffle your discards to make a new one. Only the top card of a discard pile is seen.

  On your turn you have one oar. Playing a crew card takes an oar, and may give you more.
  Then lay down your money, and buy up to {purchases} cards from the market.
  They go on your discard pile, and so do your hand and all that you played. Draw five new cards.

  A player who is attacked may show a Watch Goose from their hand, and is then left alone.

  The game ends after the round in which the last Guildhall is bought or a third pile of the market runs out, and at the latest after {rounds} rounds.
  The most renown on your cards wins. Of tied players, the one who sits later wins.
params:
  rounds: {default: 14, min: 1, max: 60}
  purchases: {default: 2, min: 1, max: 5, about: cards that a player may buy in a turn}
deck: river_guilds.csv
decks:
  starter: {Groat: 7, Raft: 3}
effects: [effect(p)]
zones:
  market:
    piles: name not in [Groat, Raft]
    columns: 5
  draw_pile: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  played: {per: player}
  discard: {per: player, seen_by: top}
  scrapheap:
counters:
  oars: {per: player, lasts: turn}
  coins: {per: player, lasts: turn}
  points: {per: player}
terms: |
  owned(p) = p.draw_pile + p.hand + p.played + p.discard
  seat(p) = p.number
  crew_of(p) = [c for c in p.hand if c.kind == crew]
  sold_out = empty(market[Guildhall]) or count(empty(market[name]) for name in slots(market)) >= 3
triggers: |
  at round_end if sold_out or round_number == rounds:
    for p in players: explain "{p} has cards worth {sum(owned(p).renown)} renown."; p.points = sum(owned(p).renown)
    end with highest points, then highest seat
phases:
  game: |
    for p in players:
      move p.deck to p.draw_pile
      shuffle p.draw_pile
      draw(p, 5)
    take turns p in players:
      row(p)
      trade(p)
      move p.played to p.discard
      move p.hand to p.discard
      draw(p, 5)
  row(p): |
    p.oars = 1
    while p.oars > 0:
      ask p:
        play c in crew_of(p):
          p.oars -= 1
          move c to p.played
          c.effect(p)
        go to market: break
  trade(p): |
    explain "{p} brings {p.coins + sum(p.hand.coin)} to spend."
    p.coins += sum(p.hand.coin)
    explain ""
    move [c for c in p.hand if c.kind == money] to p.played
    repeat purchases:
      ask p:
        buy c in market if c.cost <= p.coins:
          p.coins -= c.cost
          move c to p.discard
        end turn: break
  draw(p, cards): |
    repeat cards:
      if empty(p.draw_pile): move p.discard to p.draw_pile; shuffle p.draw_pile
      if p.draw_pile: deal 1 from p.draw_pile to p.hand
  gain(p, name): |
    if market[name]: deal 1 from market[name] to p.discard
  defends(p): |
    ask p:
      show c in p.hand if c.name == "Watch Goose": reveal c; return true
      take the blow: return false
  discard_down_to(p, size): |
    if count(p.hand) > size:
      ask p:
        discard cards in subsets(p.hand, count(p.hand) - size): move cards to p.discard

strategies:
  money(p): |
    buy Guildhall
    buy Mill if round_number > rounds - 4
    buy Jetty if round_number > rounds - 2
    buy Sovereign
    buy Shilling
    end turn
  charts(p): |
    play Chart Room
    buy Guildhall
    buy Mill if round_number > rounds - 4
    buy Jetty if round_number > rounds - 2
    buy Sovereign
    buy Chart Room if count(c for c in owned(p) if c.name == "Chart Room") < 2
    buy Shilling
    end turn
  land(p): |
    buy max(c for c in offered if c.kind == land by c.renown)
    end turn

scenarios:
  everyone starts alike, and the market is full:
    params: {players: 3}
    expect: {hand: [5, 5, 5], draw_pile: [5, 5, 5], market: {Guildhall: 8, Ferry: 10}}
  the discards are shuffled only when a card is needed:
    given: {draw_pile: [[Groat], []], discard: [[Raft, Raft], []]}
    start: draw(player 1, 2)
    expect: {hand: [[Groat, Raft], []], draw_pile: [[Raft], []], discard: 0}
  money buys no more than it is worth:
    given: {hand: [[Shilling, Groat, Raft], []]}
    start: trade(player 1)
    moves: [buy Jetty]
    expect: {offered: [buy Bilge, end turn], discard: [[Jetty], []]}
  a foreman plays a card twice:
    given: {hand: [[Foreman, Pedlar], []]}
    start: row(player 1)
    moves: [play Foreman, order Pedlar]
    expect: {coins: [2, 0], oars: [2, 0]}
  a foreman on a foreman plays two cards twice:
    given: {hand: [[Foreman, Foreman, Pedlar, Ferry], []]}
    start: row(player 1)
    moves: [play Foreman, order Foreman, order Pedlar, order Ferry]
    expect: {coins: [2, 0], oars: [6, 0], hand: 0}
  a goose wards off an attack for its own player only:
    params: {players: 3}
    given: {hand: [[Saboteur], [Watch Goose], [Groat]]}
    start: row(player 1)
    moves: [play Saboteur, show Watch Goose, take the blow]
    expect: {discard: [[], [], [Bilge]], hand: [[], [Watch Goose], [Groat]]}
  a toll leaves three cards:
    given: {hand: [[Toll Keeper], [Groat, Groat, Groat, Raft, Raft]]}
    start: row(player 1)
    moves: [play Toll Keeper, take the blow]
    expect: {offered: [discard Groat Groat, discard Groat Raft, discard Raft Raft]}
  the round is played out, and the later seat wins a tie:
    given: {market: {Guildhall: 0}}
    moves: [go to market, end turn, go to market, end turn]
    expect: {scores: [3, 3], winners: [player 2]}
