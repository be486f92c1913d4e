# A small game that deals your cards, to change into your own. A `#` starts a note, which the game ignores.
format: 1
name: My Game
about: The players take turns to lay down a card.
players: 2

# What players read. A name in curly brackets is filled in.
rules: |
  Each player gets {hand_size} cards. Take turns to lay one down, until the hands are empty.

# Numbers that a table may change, as in: --set hand_size=3
params:
  hand_size: {default: 5, min: 1, max: 50, about: the cards dealt to each player}

# Your cards. `rulesrun validate` says how the sheet is read.
deck: cards.csv

# Where cards lie. All of them start in `deck`, which is always there.
zones:
  hand: {per: player, seen_by: owner}
  played: {per: player, seen_by: everyone}

# What happens. Play starts in `game`. Each column of the sheet is an attribute that a rule can read.
phases:
  game: |
    shuffle deck
    repeat hand_size:
      for p in players if deck: deal 1 from deck to p.hand
    while hand:
      for p in players if p.hand:
        ask p:
          play c in p.hand: move c to p.played
    end drawn
