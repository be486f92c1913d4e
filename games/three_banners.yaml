format: 1
name: Three Banners
about: Two players duel with creatures and spells, each under a banner with a deck of its own.
players: 2
rules: |
  Each player takes the deck of a banner: the quick Forge, the growing Wild or the tricky Tide.
  You start with {starting_life} life and three cards. The second player gets a fourth card, and {extra_life} more life.
  You win when the other has no life left.

  At the dawn of your turn you gain a crystal, up to eight, and get one mana for each crystal. Your creatures are rested, and you draw a card.
  If there is none to draw, you lose 3 life. The second player gets one mana more in each of their first {catch_up} turns.
  Then play cards and attack, in any order.
  Besides the cards in your hand, you may pay for a creature from the camp, or for the item that lies on top of the deck.

  A creature arrives tired unless it is Swift, and an attack tires it.
  It may attack the other player or one of their creatures, but must pick a Guard if they have one.
  Two creatures that fight deal their attack to each other as damage. Damage stays, and a creature dies when that reaches its health.
  An item lies on a creature, and is lost when that leaves.
params:
  starting_life: {default: 15, min: 1, max: 60}
  extra_life: {default: 1, min: 0, max: 20, about: life that the second player has more}
  catch_up: {default: 2, min: 0, max: 8, about: turns in which the second player has one mana more}
deck: three_banners.csv
decks: {forge: banner == forge, wild: banner == wild, tide: banner == tide}
tokens: banner == token
effects: [on_play(p), on_death(p), at_dawn(p), on_spell(p)]
face:
  top_left: cost
  bottom_left: attack
  bottom_right: health
  type: [banner, kind]
  hide: [guard, swift, aura]
  colours: {forge: "#b5451b", wild: green, tide: blue, camp: brown, relic: purple, token: grey}
  backs: {forge: "#b5451b", wild: green, tide: blue}
zones:
  deck: {seen_by: top}
  camp: {piles: banner == camp}
  library: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  board: {per: player, shows: {attack: power, health: health_left}, turned: tired}
  gear: {per: card, goes_to: grave}
  grave: {per: player, tokens: vanish}
counters:
  life: {per: player, start: starting_life}
  crystals: {per: player, max: 8}
  mana: {per: player}
  damage: {per: card}
  growth: {per: card}
  boost: {per: card, lasts: turn}
  tired: {per: card, start: false, bookkeeping: true}
terms: |
  foe(p) = next(p)
  power(c) = c.attack + c.growth + c.boost + sum(c.gear.attack) + sum((owner(c).board - c).aura)
  health_left(c) = c.health + c.growth + sum(c.gear.health) - c.damage
  guards(p) = [c for c in p.board if c.guard or any(c.gear.guard)]
  ready(p) = [c for c in p.board if not c.tired and power(c) > 0]
  affordable(p) = [c for c in p.hand + camp + top(deck, 1) if c.cost <= p.mana]
triggers: |
  when any(p.life <= 0 for p in players): end with highest life
  when c in board has health_left(c) <= 0: move c to whose(c).grave
  when c enters board: c.tired = not c.swift
  when c leaves p.board to grave: c.on_death(p)
  at turn_start(p):
    explain ""; p.crystals += 1; p.mana = p.crystals
    if p.number == 2 and round_number <= catch_up: p.mana += 1
    p.board.tired = false
    for c in p.board: c.at_dawn(p)
    draw(p)
  at casting(p): for c in p.board: c.on_spell(p)
phases:
  game: |
    shuffle deck
    for p in players:
      move p.deck to p.library; shuffle p.library
      repeat 2 + p.number: draw(p)
    player 2.life += extra_life
    take turns p in players: act(p)
  act(p): |
    repeat:
      ask p:
        summon c in affordable(p) if c.kind == creature: pay(p, c, p.board); c.on_play(p)
        cast c in affordable(p) if c.kind == spell and can(c.on_play(p)):
          pay(p, c, p.grave)
          c.on_play(p)
          announce casting(p)
        equip c in affordable(p) on bearer in p.board if c.kind == item: pay(p, c, bearer.gear)
        attack with c in ready(p) at t in guards(foe(p)) or foe(p).board + foe(p): c.tired = true; fight(c, t)
        end turn: break
  pay(p, c, place): p.mana -= c.cost; move c to place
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

scenarios:
  the second player starts with a card more:
    params: {deck_1: forge, deck_2: forge}
    expect: {hand: [4, 4], library: [14, 14], mana: [1, 0], asked: player 1}
  a creature arrives tired, unless it is swift:
    given: {hand: [[Kiln Rat, Spark Hound], []], mana: 3}
    start: act(player 1)
    moves: [summon Kiln Rat, summon Spark Hound]
    expect: {offered: [attack with Spark Hound at player 2, end turn]}
  a guard must be attacked first, also one that only wears the coat:
    given: {board: [[Tusker], [Rock Crab, {card: Young Yew, gear: [Bark Coat]}]]}
    start: act(player 1)
    expect: {offered: [attack with Tusker at Young Yew, end turn]}
  two creatures hurt each other before either dies:
    given: {board: [[{card: Kiln Rat, gear: [Cleaver]}, Drum Major], [Tusker]]}
    start: act(player 1)
    moves: [attack with Kiln Rat at Tusker]
    expect: {board: [[Drum Major], []], grave: [[Kiln Rat, Cleaver], [Tusker]]}
  an aura and an item show on the card:
    given: {board: [[{card: Rock Crab, damage: 1, gear: [Shell Helm]}, Pack Leader], []]}
    start: act(player 1)
    expect: {board: [[{card: Rock Crab, attack: 2, health: 5}, {card: Pack Leader, attack: 3}], []]}
  a toad's blast kills a hen, whose chick comes too late to be hit:
    given: {hand: [[Hailstone], []], board: [[], [Blast Toad, Brood Hen]], mana: 1}
    start: act(player 1)
    moves: [cast Hailstone, shoot Blast Toad]
    expect: {board: [[], [{card: Chick, damage: 0}]], grave: [[Hailstone], [Blast Toad, Brood Hen]]}
  a spell without a target cannot be cast:
    given: {hand: [[Feast, Undertow, Echo, Hatching], []], mana: 3}
    start: act(player 1)
    expect: {offered: [summon Hired Blade, summon Old Sentry, cast Hatching, end turn]}
  an echo casts a spell again, and the eel grows once:
    given: {hand: [[Echo], []], grave: [[Hailstone], []], board: [[Storm Eel], []], mana: 3}
    start: act(player 1)
    moves: [cast Echo, echo Hailstone, shoot player 2]
    expect: {life: [15, 13], board: [[{card: Storm Eel, attack: 3}], []]}
  a lured creature dies to its own player's grave:
    given: {hand: [[Siren Song], []], board: [[], [Kiln Rat]], mana: 7}
    start: "act(player 1); board.damage += 1"
    moves: [cast Siren Song, lure Kiln Rat, end turn]
    expect: {grave: [[Siren Song], [Kiln Rat]]}
  a war cry lasts for the turn:
    given: {hand: [[War Cry], []], board: [[Kiln Rat], []], library: [[Flare], []]}
    start: "turn of player 1: act(player 1)"
    moves: [cast War Cry, attack with Kiln Rat at player 2, end turn]
    expect: {life: [15, 11], board: [[{card: Kiln Rat, attack: 2, tired: true}], []]}
  the camp and the top of the deck are open to both:
    given: {board: [[{card: Tusker, tired: true}], []], deck: [Lucky Charm, Rusty Pike], mana: 4}
    start: act(player 1)
    expect: {offered: [summon Hired Blade, summon Old Sentry, equip Lucky Charm on Tusker, end turn]}
  the last life ends the game at once:
    given: {board: [[Tusker], []], life: [1, 4]}
    start: act(player 1)
    moves: [attack with Tusker at player 2]
    expect: {winners: [player 1]}
