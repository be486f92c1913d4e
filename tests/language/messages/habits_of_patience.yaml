format: 1
name: Habits of Patience
players: 1
deck: standard
zones:
  pile: {slots: 1..4}
  discard:
counters:
  done: {per: player}
phases:
  game: |
    if top(deck).rank == 1: win
    if empty(deck): lose
    repeat: stop
    tops = [top(x) for x in pile]
    full = all(count(x) == 5 for x in pile)
    turn
  turn: |
    shuffle discard into deck
    ask player 1:
      draw
      else: end lost
    ask player 1:
      draw
      otherwise: end lost
