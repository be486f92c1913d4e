format: 1
name: Life and Death
about: Both players flip a card, and the higher one takes the trick. Win the most cards.
players: 2

rules: |
  The cards are dealt face down, half to each player. Nobody looks.
  Both flip their top card at once. The higher card wins both. Suits do not count.
  On a tie, flip again until one card is higher: it wins every card on the table.
  If the very last cards tie, each player takes back what they flipped in that trick.
  Whoever won more cards wins the round. With half each, the round is drawn.
  {if first_to} The first to win {first_to} rounds wins the match.
  {if not first_to} Rounds in this match: {rounds}. Whoever wins more of them wins it.

params:
  rounds: {default: 1, min: 1, about: rounds in a match}
  first_to: {default: 0, min: 0, about: "above 0, play on until someone has won this many rounds"}

max_moves: 1000000  # so that a long match is played out

variants:
  first_to_5: {first_to: 5}
  most_of_11: {rounds: 11}

deck:
  rank: [7..10, J, Q, K, A]
  suit: [clubs, diamonds, hearts, spades]

# 2 to 6 are ranked too, so that `deck: standard` is all that 52 cards take.
ranking: A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2

zones:
  pile: {per: player, seen_by: nobody}
  flipped: {per: player, seen_by: everyone}
  won: {per: player, seen_by: everyone}

counters:
  rounds_won: {per: player}

tables:
  trick(a, b): |
    | row      | when                            | then                                      |
    | higher   | top(a.flipped) > top(b.flipped) | take(a)                                   |
    | lower    | top(a.flipped) < top(b.flipped) | take(b)                                   |
    | last tie | empty(pile)                     | take_back                                 |
    | tie      | otherwise                       | say "A tie! Flip again."                  |
  tally(a, b): |
    | row   | when                        | then                      |
    | more  | count(a.won) > count(b.won) | win_round(a)              |
    | fewer | count(a.won) < count(b.won) | win_round(b)              |
    | level | otherwise                   | say "The round is drawn." |

phases:
  game: |
    dealer = random(players)
    played = 0
    until (max(rounds_won) == first_to) if first_to > 0 else (played == rounds):
      round(dealer)
      dealer = next(dealer)
      played += 1
    end with highest rounds_won
  round(dealer): |
    gather to deck
    shuffle deck
    deal all to pile starting at next(dealer)
    flip_until_empty
    say "Cards won: {player 1} has {count(won[player 1])}, {player 2} has {count(won[player 2])}."
    tally(player 1, player 2)
  flip_until_empty: |
    until any(empty(p.pile) for p in players):
      ask each p in players together:
        flip: move top(p.pile) to p.flipped
      trick(player 1, player 2)
  take(p): |
    explain ""
    say "{top(p.flipped)} beats {top(next(p).flipped)}."
    move flipped to p.won
  take_back: |
    explain "The last cards tie, so each player takes back what they flipped."
    for p in players: explain ""; move p.flipped to p.won
  win_round(p): |
    explain "{p} wins the round."
    p.rounds_won += 1

scenarios:
  the higher card takes both, whatever its suit:
    given: {pile: [[KC], [QS]]}
    start: flip_until_empty
    moves: [flip, flip]
    expect: {won: [[KC, QS], []], rows: [higher]}
  the next higher card takes a tie too:
    given: {pile: [[9C, 7C, 8C], [9S, 7S, AS]]}
    start: flip_until_empty
    moves: [flip, flip, flip, flip, flip, flip]
    expect: {won: [0, 6], rows: [tie, tie, lower]}
  a tie on the last cards shares the trick:
    given: {pile: [[AC, 9C, 7C], [8S, 9S, 7S]]}
    start: flip_until_empty
    moves: [flip, flip, flip, flip, flip, flip]
    expect: {won: [[AC, 8S, 9C, 7C], [9S, 7S]], rows: [higher, tie, last tie]}
  nothing is flipped until both have chosen:
    given: {pile: [[KC], [QS]]}
    start: flip_until_empty
    moves: [flip]
    expect: {flipped: 0, asked: player 2}
  more cards win the round:
    given: {won: [[7C], [7S, 8S]]}
    start: tally(player 1, player 2)
    expect: {rounds_won: [0, 1]}
  a drawn round scores for nobody:
    given: {won: [[AC], [7S]]}
    start: tally(player 1, player 2)
    expect: {rounds_won: [0, 0], said: The round is drawn.}
