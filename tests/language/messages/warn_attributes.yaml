format: 1
name: Slips
players: 2
deck:
  - {name: "Sword {attack}", attack: 1..3}
  - {name: Club, atack: 2}
  - {name: Stone, attack: 1, copys: 3}
counters:
  blood: 3
phases:
  game: |
    blood =- top(deck).attack
    blood = -1
    end drawn
