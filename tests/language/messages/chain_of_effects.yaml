format: 1
name: Slips
players: 1
deck:
  - {name: Mirror, effect: Lens.effect(p)}
  - {name: Lens, effect: Mirror.effect(p)}
effects: [effect(p)]
phases:
  game: |
    Mirror.effect(player 1)
    end won
