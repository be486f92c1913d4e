format: 1
name: Whisper
players: 2
deck: {rank: [Q, K], suit: spades}
zones: {hand: {per: player, seen_by: owner}}
phases:
  game: |
    shuffle deck
    deal 1 to hand
    n = random(1..2)
    say "{n}" to player 1
    ask player 1:
      name k in 1..2: if k != n: end with winner player 2
    ask player 2:
      stay: end with winner owner(max(hand))
      leave: end drawn
