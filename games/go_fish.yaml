format: 1
name: Go Fish
about: Ask the others for the ranks that you hold, and collect all four of each.
players: {default: 4, min: 2, max: 6}

rules: |
  This is the American game with books of four. Everyone gets five cards, or seven with two or three players.
  On your turn, request a rank that you hold from a player who has cards.
  If they have any of that rank, they hand them all over, and you go again.
  If not, you go fish: draw a card, while the deck lasts, and your turn ends.
  {if lucky_catch} But if you draw the rank that you asked for, show it and go again.
  As soon as you hold all four cards of a rank, lay them down as a book.
  {if play_on} If it is your turn and you have no cards, draw one first. If you still have none, or nobody else has any, your turn ends.
  {if play_on} When all 13 books are down, the most books win.
  {if not play_on} As soon as a hand or the deck is empty, the most books win.

params:
  lucky_catch: {default: true, about: drawing the rank that you asked for earns another turn}
  play_on: {default: true, about: "play for all 13 books, instead of stopping when a hand or the deck is empty"}

variants:
  openspiel: {players: 2}

deck: standard

zones:
  hand: {per: player, seen_by: owner}
  laid: {per: player}

counters:
  books: {per: player}

terms: |
  askable(p) = [q for q in others(p) if q.hand]
  finished = sum(books) == 13 if play_on else empty(deck) or any(empty(p.hand) for p in players)

phases:
  game: |
    shuffle deck
    deal (7 if count(players) <= 3 else 5) to hand
    for p in players:
      for r in ranks: lay_book(p, r)
    p = player 1
    until finished:
      if not turn(p): p = next(p)
    end with highest books
  # Tells whether the player goes again.
  turn(p): |
    if empty(p.hand) and deck: deal 1 to p.hand
    if empty(p.hand) or empty(askable(p)): return false
    ask p:
      request r in p.hand.rank from q in askable(p):
        explain "{p} asks {q} for any {r}."
        if empty(of_rank(q.hand, r)): return go_fish(p, r)
        move of_rank(q.hand, r) to p.hand
        lay_book(p, r)
    return true
  go_fish(p, wanted): |
    if empty(deck): say "No luck, and there is nothing left to fish for."; return false
    say "Go fish!"
    catch = top(deck)
    move catch to p.hand
    lucky = lucky_catch and catch.rank == wanted
    if lucky: reveal catch; say "{p} caught the rank that they asked for, and goes again."
    lay_book(p, catch.rank)
    return lucky
  lay_book(p, r): |
    if count(of_rank(p.hand, r)) == 4:
      move of_rank(p.hand, r) to p.laid
      p.books += 1

scenarios:
  request only a rank that you hold, from a player with cards:
    given: {hand: [[7C, 7D, KS], [], [2C], []]}
    start: turn(player 1)
    expect: {offered: [request 7 from player 3, request K from player 3]}
  all cards of the rank are handed over, and the turn goes on:
    given: {hand: {player 1: [7C], player 2: [7D, 7H, 2C]}}
    start: turn(player 1)
    moves: [request 7 from player 2]
    expect: {hand: {player 1: [7C, 7D, 7H], player 2: [2C]}, value: true}
  fishing another rank ends the turn, even if it makes a book:
    given: {hand: {player 1: [7C, KC, KD, KH], player 2: [2C]}}
    stack: [KS]
    start: shuffle deck; turn(player 1)
    moves: [request 7 from player 2]
    expect: {hand: {player 1: [7C]}, books: [1, 0, 0, 0], value: false}
  fishing the rank asked for earns another turn:
    given: {hand: {player 1: [7C], player 2: [2C]}}
    stack: [7S]
    start: shuffle deck; turn(player 1)
    moves: [request 7 from player 2]
    expect: {value: true}
  unless the table plays without that:
    params: {lucky_catch: false}
    given: {hand: {player 1: [7C], player 2: [2C]}}
    stack: [7S]
    start: shuffle deck; turn(player 1)
    moves: [request 7 from player 2]
    expect: {value: false}
  an empty hand draws a card and asks for its rank:
    given: {hand: {player 2: [2C]}}
    stack: [9S]
    start: shuffle deck; turn(player 1)
    expect: {offered: [request 9 from player 2]}
  a dealt book is laid down, and not replaced:
    params: {players: 2}
    stack: [7C, 2C, 7D, 3C, 7H, 4C, 7S, 5C]
    expect: {books: [1, 0], hand: [3, 7]}
  the short game ends with the first empty hand:
    params: {players: 2, play_on: false}
    stack: [7C, 9C, 7D, 3C, 7H, 4C, 7S, 5C, 9D, 6C, 9H, 8C, 9S, 10C]
    moves: [request 9 from player 2]
    expect: {scores: [2, 0], winners: [player 1]}
