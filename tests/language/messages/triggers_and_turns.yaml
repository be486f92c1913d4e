format: 1
name: Slips
players: 2
deck: standard
zones:
  board: {per: player}
  pile:
counters:
  life: {per: player}
triggers: |
  whenever c enters board: life += 1
  when c enter board: life += 1
  when a card enters board: life += 1
  when c enters board[1]: life += 1
  when c enters bord: life += 1
  when c enters p.pile: life += 1
  when c leaves board to board: life += 1
  when board has c.rank > 1: life += 1
  when p.life <= 0: end lost
  when n in 1..3 has n > 1: life += 1
  at the start of turn: life += 1
  when c enters board
phases:
  game: |
    take turns: life += 1
    take turns p: life += 1
    turn for player 1: life += 1
    create 2 QS to pile
    swap life, life
    when c enters board: life += 1
    ask player 1: put c in top(pile, 2) in n in 1..3
    end with highest life then most life
