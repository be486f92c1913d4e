format: 1
name: Overpowered Card
about: The Dragon brings five points to whoever plays it.
players: 2
deck:
  - {rank: 1..6, suit: [clubs, hearts]}
  - {name: Dragon, rank: 3, gold: 5}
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
    | tie    | otherwise                     | say "A tie."      |
phases:
  game: |
    shuffle deck
    deal 3 to hand
    for prize in [1, 2, 4]:
      ask each p in players together:
        play c in p.hand: move c to p.played; p.points += c.gold
      trick(player 1, player 2, prize)
      move played to discard
    end with highest points
