format: 1
name: Cuckoo
about: Keep your one card or force it on your neighbour. The lowest card loses a life.
players: {default: 6, min: 2, max: 20}

rules: |
  This is the English game, also called Chase the Ace or Ranter-Go-Round. Everyone starts with {starting_lives} {'life' if starting_lives == 1 else 'lives'}, and gets one card.
  Kings are high and aces low. Suits do not matter.
  From the dealer's left, take one turn each: keep your card, or swap it, unseen, with the next player.
  A player with a king refuses the swap by showing it, and takes no turn.
  The dealer goes last, and may swap with a card cut from the deck.
  {if deck_king_refuses} If that card is a king, the dealer keeps the old one.
  Then the cards are shown. The lowest loses a life, and so does any that ties with it, unless that would put everyone out.
  With no lives left you are out. The first dealer is drawn by lot, and the deal passes to the left. The last player in wins.

params:
  starting_lives: {default: 3, min: 1, max: 9}
  deck_king_refuses: {default: true, about: a king cut from the deck refuses the dealer's swap}

deck: standard
ranking: K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2 > A

zones:
  hand: {per: player, seen_by: owner}
  discard:

counters:
  lives: {per: player, start: starting_lives}
  dealer:

terms: |
  still_in = [p for p in players if p.lives > 0]
  losers = [p for p in still_in if top(p.hand).rank == min(hand).rank]

phases:
  game: |
    dealer = random(players)
    until count(still_in) == 1:
      gather to deck
      shuffle deck
      for p in still_in: deal 1 to p.hand
      take_turns
      showdown
      dealer = next(dealer, still_in)
    end with winners still_in
  take_turns: |
    for p in around(next(dealer)):
      if p not in still_in or face_up(top(p.hand)): continue
      ask p:
        keep: explain "{p} keeps their card."
        swap if p != dealer: swap_with(p, next(p, still_in))
        cut if p == dealer: swap_with_deck
  swap_with(p, neighbour): |
    theirs = top(neighbour.hand)
    if theirs.rank == K: reveal theirs; say "Cuckoo! {neighbour} has a king."; return
    move p.hand to neighbour.hand
    move theirs to p.hand
  swap_with_deck: |
    if top(deck).rank == K and deck_king_refuses: deal 1 to discard; say "Cuckoo! The cut is a king."; return
    move dealer.hand to discard
    deal 1 to dealer.hand
  showdown: |
    reveal hand
    if all(p in losers and p.lives == 1 for p in still_in): say "All tie on their last life, so all stay in."; return
    for p in losers:
      say "{p} has the lowest card, {p.hand}."
      p.lives -= 1
      if p.lives == 0: say "{p} is out."

scenarios:
  a low card travels round the table:
    params: {players: 3}
    given: {dealer: player 3, hand: [[AC], [5D], [9H]]}
    start: take_turns
    moves: [swap, swap]
    expect: {hand: [[5D], [9H], [AC]], offered: [keep, cut]}
  a king refuses, and takes no turn:
    params: {players: 3}
    given: {dealer: player 3, hand: [[AC], [KD], [9H]]}
    start: take_turns
    moves: [swap]
    expect: {hand: [[AC], [KD], [9H]], asked: player 3}
  a swap passes over a player who is out:
    params: {players: 3}
    given: {dealer: player 3, hand: [[AC], [], [9H]], lives: [1, 0, 1]}
    start: take_turns
    moves: [swap]
    expect: {hand: [[9H], [], [AC]], asked: player 3}
  a king from the deck refuses the dealer:
    given: {dealer: player 1, hand: {player 1: [AC]}}
    stack: [KS]
    start: shuffle deck; swap_with_deck
    expect: {hand: {player 1: [AC]}}
  unless the table lets the dealer have it:
    params: {deck_king_refuses: false}
    given: {dealer: player 1, hand: {player 1: [AC]}}
    stack: [KS]
    start: shuffle deck; swap_with_deck
    expect: {hand: {player 1: [KS]}}
  all the lowest cards lose:
    params: {players: 3}
    given: {hand: [[AC], [2D], [AH]]}
    start: showdown
    expect: {lives: [2, 3, 2]}
  the last players cannot all go out:
    params: {players: 3}
    given: {hand: [[7C], [], [7H]], lives: [1, 0, 1]}
    start: showdown
    expect: {lives: [1, 0, 1]}
