format: 1
name: Three Banners
about: Two players duel with creatures and spells, each under a banner with a deck of its own.
players: 2
rules: |
  Each player takes the deck of a banner: the quick Forge, the growing Wild or the tricky Tide. You start with
  {starting_life} life and three cards, and the second player with {3 + second_bonus}. You win when the other has no life left.

  At the dawn of your turn you gain a crystal, up to eight, and get one mana for each crystal. Your creatures are rested,
  and you draw a card. If there is none to draw, you lose 3 life. Then play cards and attack, in any order.

  A creature arrives tired unless it is Swift, and an attack tires it. It may attack the other player or one of their
  creatures, but must pick a Guard if they have one. Two creatures that fight deal their attack to each other as damage.
  Damage stays, and a creature dies when that reaches its health. An item lies on a creature, and is lost when that leaves.
params:
  starting_life: {default: 15, min: 1, max: 60}
  second_bonus: {default: 1, min: 0, max: 3, about: extra cards for the second player}
deck: three_banners.csv
decks:
  forge: banner in [forge, all]
  wild: banner in [wild, all]
  tide: banner in [tide, all]
tokens: banner == token
effects: [on_play(p), on_death(p), at_dawn(p), on_spell(p)]
zones:
  library: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  board: {per: player, shows: {attack: power, health: health_left}, turned: tired}
  gear: {per: card, goes_to: grave}
  grave: {per: player, tokens: vanish}
counters:
  life: {per: player, start: starting_life}
  crystals: {per: player, max: 8}
  mana: {per: player, lasts: turn}
  damage: {per: card}
  growth: {per: card}
  boost: {per: card, lasts: turn}
  tired: {per: card, start: false}
terms: |
  foe(p) = next(p)
  power(c) = c.attack + c.growth + c.boost + sum(c.gear.attack) + sum((owner(c).board - c).aura)
  health_left(c) = c.health + c.growth + sum(c.gear.health) - c.damage
  guards(p) = [c for c in p.board if c.guard or any(c.gear.guard)]
  ready(p) = [c for c in p.board if not c.tired and power(c) > 0]
  affordable(p) = [c for c in p.hand if c.cost <= p.mana]
triggers: |
  when any(p.life <= 0 for p in players): end with highest life
  when c in board has health_left(c) <= 0: move c to whose(c).grave
  when c leaves p.board to grave: c.on_death(p)
  at turn_start(p):
    p.crystals += 1
    p.mana = p.crystals
    p.board.tired = false
    for c in p.board: c.at_dawn(p)
    draw(p)
  at casting(p):
    for c in p.board: c.on_spell(p)
phases:
  game: |
    for p in players:
      move p.deck to p.library
      shuffle p.library
      repeat 3: draw(p)
    repeat second_bonus: draw(player 2)
    take turns p in players: act(p)
  act(p): |
    repeat:
      ask p:
        summon c in affordable(p) if c.kind == creature:
          p.mana -= c.cost
          move c to p.board
          c.tired = not c.swift
          c.on_play(p)
        cast c in affordable(p) if c.kind == spell and can(c.on_play(p)):
          p.mana -= c.cost
          move c to p.grave
          c.on_play(p)
          announce casting(p)
        equip c in affordable(p) on bearer in p.board if c.kind == item:
          p.mana -= c.cost
          move c to bearer.gear
        attack with c in ready(p) at t in guards(foe(p)) or foe(p).board + foe(p):
          c.tired = true
          fight(c, t)
        end turn: break
  fight(c, t): |
    if t in board: c.damage += power(t)
    hurt(t, power(c))
  hurt(t, amount): |
    if t in players: t.life -= amount
    else: t.damage += amount
  shoot(p, amount): |
    ask p:
      shoot t in foe(p).board + foe(p): hurt(t, amount)
  draw(p): |
    if p.library: deal 1 from p.library to p.hand
    else: p.life -= 3
