format: 1
name: Favoured Seat
about: A tie gives the second player four points.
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
    | lower  | top(a.played) < top(b.played) | b.points += prize |
    | tie    | otherwise                     | b.points += 4     |
phases:
  game: |
    shuffle deck
    deal 3 to hand
    for prize in [1, 2, 4]:
      ask each p in players together:
        play c in p.hand: move c to p.played
      trick(player 1, player 2, prize)
      move played to discard
    end with highest points
