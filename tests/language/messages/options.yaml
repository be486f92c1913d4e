format: 1
name: Example
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  points: {per: player}
phases:
  game: |
    for p in players:
      c = top(p.hand)
      ask p: play c in p.hand
      ask p to play:
        pass
      ask each player:
        pass
      ask p:
        play c from p.hand: move c to discard
        play a card: move c to discard
        draw card: deal 1 to p.hand
        - fold
        "knock"
        deal 1 to p.hand
        if p.points > 1:
          double
    end with highest points
