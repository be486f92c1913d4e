format: 1
name: Slips
players: 2
deck: standard
counters:
  trump: {start: spades}
phases:
  game: |
    shuffle deck
    trump = first(deck).suit
    ask player 1:
      choose trump in suits
    end drawn
