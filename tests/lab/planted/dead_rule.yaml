format: 1
name: Dead Rule
about: A row is shadowed by the one above it, and nobody can reach the bonus. The jackpot is only rare.
players: 2
deck: {rank: 1..6, suit: [clubs, hearts]}
zones:
  hand: {per: player, seen_by: owner}
  played: {per: player}
  discard:
counters:
  points: {per: player}
tables:
  trick(a, b, prize): |
    | row    | when                          | then              |
    | higher | top(a.played) > top(b.played) | a.points += prize |
    | rout   | top(a.played) > top(b.played) | a.points += 9     |
    | lower  | top(a.played) < top(b.played) | b.points += prize |
    | tie    | otherwise                     | say "A tie."      |
phases:
  game: |
    shuffle deck
    deal 3 to hand
    for prize in [1, 2, 4]:
      ask each p in players together:
        play c in p.hand: move c to p.played
      trick(player 1, player 2, prize)
      move played to discard
    for p in players:
      if p.points > 7:
        if p.points > 8: p.points += 1
        p.points += 10
      if random(1..5000) == 1: say "Jackpot!"
    end with highest points
