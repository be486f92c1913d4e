format: 1
name: Slips
players: 2
deck: {name: "Sword {attack}", attack: 1,2,3}
phases:
  game: |
    end drawn
