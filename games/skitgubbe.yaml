format: 1
name: Skitgubbe
about: Win a good hand in the first half, then get rid of it in the second.
players: {default: 3, min: 2, max: 4}

rules: |
  This is the Swedish form with two-card tricks, not the game of the same name that is also called Vändtia. Aces are high.
  In the first half everyone holds three cards. The leader plays one, and the next player answers. Suits do not matter.
  The higher card takes both, and leads. Equal cards bounce: they stay on the table, and the same two play again.
  Draw a card whenever you play one.
  {if allow_chance} Instead of playing from your hand, you may chance the top card of the stock, unless it is the last.
  Whoever draws the last card puts it aside unseen. Its suit will be trumps.
  The first half ends when a player who must play has no card. Cards on the table go back to those who played them.
  In the second half, your hand is all that you took or still hold. Whoever drew the trump card adds it, and leads.
  In turn, play a card or a run of one suit that beats the last play: higher in the same suit, or trumps on another suit.
  If you cannot or will not, pick up the last play. The next player must then beat the one under it, or leads if there is none.
  When the trick has as many plays as there were players in at its start, it is thrown away, and its last player leads.
  Players drop out as they run out of cards. The last one left is the skitgubbe, and everyone else wins.
  After {max_turns} turns of the second half the game stops, unfinished.

params:
  allow_chance: {default: true, about: the top card of the stock may be played unseen}
  max_turns: {default: 1000, min: 1, max: 5000, about: then the second half stops unfinished}

deck: standard
ranking: A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2

zones:
  hand: {per: player, seen_by: owner}
  played: {per: player}
  taken: {per: player, seen_by: nobody}
  trump_card: {per: player, seen_by: nobody}
  trick: {slots: 1..4}
  discard: {seen_by: nobody}

counters:
  trump:

terms: |
  plays = count(n for n in 1..4 if trick[n])
  beats(c, other) = c > other if c.suit == other.suit else c.suit == trump
  playable(p) = [c for c in p.hand if empty(trick) or beats(c, max(trick[plays]))]

phases:
  game: |
    shuffle deck
    deal 3 to hand
    collect(player 1)
    leader = take_up_hands
    shed(leader)
  collect(leader): |
    repeat:
      rival = next(leader)
      for p in [leader, rival]:
        if empty(p.hand): return
        lay(p)
      if top(leader.played).rank == top(rival.played).rank: say "Bounce!"; continue
      if top(rival.played) > top(leader.played): leader = rival
      say "{leader} takes {count(played)} cards."
      move played to leader.taken
  lay(p): |
    ask p:
      play c in p.hand:
        move c to p.played
        if count(deck) > 1: deal 1 to p.hand
        elif deck: deal 1 to p.trump_card
      chance if allow_chance and count(deck) > 1:
        explain ""
        deal 1 to p.played
        explain "{p} takes a chance on the deck, and plays {top(p.played)}."
  take_up_hands: |
    leader = first(holding(trump_card))
    trump = first(trump_card).suit
    reveal trump_card
    say "The second half begins. {leader} turns up {first(trump_card)}: {trump} are trumps."
    for p in players: explain "{p} takes up all their cards."; move p.taken + p.played + p.trump_card to p.hand
    return leader
  shed(p): |
    end_if_one_is_left
    full = count(holding(hand))
    repeat max_turns:
      if empty(trick): full = count(holding(hand))
      turn(p)
      end_if_one_is_left
      if plays == full:
        say "The trick is complete."
        move trick to discard
        if p.hand: continue
      p = next(p, holding(hand))
    end unfinished
  end_if_one_is_left: |
    if count(holding(hand)) == 1:
      say "{first(holding(hand))} is the skitgubbe."
      end with loser first(holding(hand))
  turn(p): |
    ask p:
      play cards in runs(playable(p), 1): move cards to trick[plays + 1]
      pick_up if trick: move trick[plays] to p.hand
    if empty(p.hand): say "{p} is out."

scenarios:
  the higher card takes both, whatever its suit:
    given: {hand: [[5S], [6H], [2C]]}
    start: collect(player 1)
    moves: [play 5S, play 6H]
    expect: {taken: [[], [5S, 6H], []], hand: 1, asked: player 2}
  equal cards bounce, and the next pair takes all four:
    given: {hand: [[5S, KS], [5H, 2H], [2C]]}
    start: collect(player 1)
    moves: [play 5S, play 5H, play KS, play 2H]
    expect: {taken: [[5S, 5H, KS, 2H], [], []], asked: player 1}
  the last card of the stock cannot be chanced:
    given: {hand: {player 1: [5S]}, taken: {player 1: [9D]}}
    start: move deck to discard; move 9D to deck; lay(player 1)
    expect: {offered: [play 5S]}
  it is put aside when it is drawn:
    given: {hand: {player 1: [5S]}}
    start: move deck to discard; move 9D to deck; lay(player 1)
    moves: [play 5S]
    expect: {trump_card: {player 1: [9D]}, hand: 0}
  it makes trumps, and an unfinished trick goes back:
    given: {hand: [[], [], [2C]], played: [[5S], [5H], []], taken: [[AS], [], []], trump_card: [[], [9D], []]}
    start: take_up_hands
    expect: {value: player 2, trump: diamonds, hand: [[5S, AS], [5H, 9D], [2C]]}
  a run is unbroken and of one suit:
    given: {hand: {player 1: [4S, 5S, 7S, 6H]}, trump: clubs}
    start: turn(player 1)
    expect: {offered: [play 4S, play 5S, play 7S, play 6H, play 4S 5S]}
  beat it in suit, trump it or pick it up:
    given: {hand: [[7S, 8S, 2D], [6S, 9S, AH, 2C], [3D]], trump: clubs}
    start: shed(player 1)
    moves: [play 7S 8S]
    expect: {offered: [play 9S, play 2C, pick_up]}
  only the last play is picked up:
    given: {hand: [[3S, 2D], [7S, 8S, 9S, 3D], [4D]], trump: clubs}
    start: shed(player 1)
    moves: [play 3S, play 7S 8S 9S, pick_up]
    expect: {hand: [[2D], [3D], [4D, 7S, 8S, 9S]], asked: player 1}
  a trick begun by three needs three plays, and its last player leads:
    given: {hand: [[3S], [4S, 3D], [5S, 4D]], trump: clubs}
    start: shed(player 1)
    moves: [play 3S, play 4S, play 5S]
    expect: {discard: 3, asked: player 3}
  the last one with cards loses, even on the last turn allowed:
    params: {max_turns: 2}
    given: {hand: [[3S], [4S], [5S]], trump: clubs}
    start: shed(player 1)
    moves: [play 3S, play 4S]
    expect: {winners: [player 1, player 2]}
