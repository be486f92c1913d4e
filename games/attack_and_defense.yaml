format: 1
name: Attack and Defense
about: Draw hidden attack and defense cards, then strike, bluff or make peace. Keep your blood.
players: 2

rules: |
  Each player starts with {starting_blood} blood. Whoever runs out loses.
  Every round, both draw {cards_drawn} cards from the attack pile and {cards_drawn} from the defense pile, and keep them hidden.
  Your attack is the sum of the A numbers in your hand, and your defense the sum of the D numbers.
  A cut decides who attacks first. After that you take turns.
  The attacker attacks or passes. A pass ends the round.
  {if allow_reconcile} The defender fights or offers to reconcile. If the attacker accepts, the round ends in peace.
  In the showdown, the attack is set against the defense. If they are equal, nobody bleeds.
  If the attack is weaker, the attacker loses {repelled_cost} blood.
  If it is stronger, the defender yields and loses {hit_cost}.
  {if allow_counterattack} Instead of yielding, the defender may counterattack, with their own attack against the attacker's defense.
  {if allow_counterattack} If that is stronger, the attacker loses {counter_hit_cost}. If not, the defender loses {counter_miss_cost}.
  {if counter_wins_ties} A tied counterattack succeeds.
  After {max_rounds} rounds the game stops, unfinished.

params:
  starting_blood: {default: 3, min: 1}
  hit_cost: {default: 1, min: 0, about: blood lost by a defender who yields}
  repelled_cost: {default: 2, min: 0, about: blood lost by an attacker who is too weak}
  counter_hit_cost: {default: 2, min: 0, about: blood lost to a counterattack}
  counter_miss_cost: {default: 3, min: 0, about: blood lost by a counterattack that fails}
  cards_drawn: {default: 2, min: 1, max: 12, about: cards drawn from each pile}
  allow_reconcile: true
  allow_counterattack: true
  counter_wins_ties: false
  max_rounds: {default: 100, min: 1, about: then the game stops unfinished}

variants:
  basic: {allow_reconcile: false, allow_counterattack: false, repelled_cost: 1}
  brisk: {repelled_cost: 1, hit_cost: 2, counter_hit_cost: 1}  # an attack pays, so good play does not stall

# The game came without a card list, so these values are a ruling.
deck:
  - {name: "A{attack}", kind: sword, attack: 1..5, copies: 4}
  - {name: "D{defense}", kind: shield, defense: 1..5, copies: 4}
  - {name: A1/D2, kind: white, attack: 1, defense: 2, copies: 2}
  - {name: A2/D1, kind: white, attack: 2, defense: 1, copies: 2}
  - {name: A1/D3, kind: white, attack: 1, defense: 3, copies: 2}
  - {name: A3/D1, kind: white, attack: 3, defense: 1, copies: 2}

zones:
  attack_pile: {seen_by: nobody}
  defense_pile: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  cut: {per: player, seen_by: everyone}
  discard: {seen_by: nobody}

counters:
  blood: {per: player, start: starting_blood, min: 0}

terms: |
  power(p) = sum(c.attack for c in p.hand)
  guard(p) = sum(c.defense for c in p.hand)

tables:
  showdown(a, d): |
    | row      | when                 | then                     |
    | repelled | power(a) < guard(d)  | a.blood -= repelled_cost |
    | standoff | power(a) == guard(d) | say "Nobody bleeds."     |
    | pressed  | otherwise            | last_stand(a, d)         |
  counter(a, d): |
    | row          | when                                       | then                         |
    | counter hit  | power(d) > guard(a)                        | a.blood -= counter_hit_cost  |
    | counter tie  | power(d) == guard(a) and counter_wins_ties | a.blood -= counter_hit_cost  |
    | counter miss | otherwise                                  | d.blood -= counter_miss_cost |

phases:
  game: |
    attacker = cut_for_first_attack
    build_piles
    repeat max_rounds:
      round(attacker)
      attacker = next(attacker)
    end unfinished
  cut_for_first_attack: |
    repeat:
      explain "Each player cuts a card, to see who attacks first."
      gather to deck
      for p in players: move random(c for c in deck if c.kind == sword) to p.cut
      if top(cut[player 1]).attack != top(cut[player 2]).attack:
        first = max(p for p in players by top(p.cut).attack)
        say "{first} cut the higher card, and attacks first."
        return first
  build_piles: |
    explain "The cards are split into an attack pile and a defense pile."
    gather to deck
    move [c for c in deck if c.kind == sword] to attack_pile
    move [c for c in deck if c.kind == shield] to defense_pile
    shuffle deck
    deal count(deck) // 2 to attack_pile
    deal all to defense_pile
    shuffle attack_pile
    shuffle defense_pile
  round(attacker): |
    if min(count(attack_pile), count(defense_pile)) < 2 * cards_drawn: build_piles
    deal cards_drawn from attack_pile to hand
    deal cards_drawn from defense_pile to hand
    duel(attacker, next(attacker))
    if min(blood) == 0: end with highest blood
    move hand to discard
  duel(a, d): |
    for p in players: say "Your attack is {power(p)}, and your defense is {guard(p)}." to p
    ask a:
      attack
      pass: return
    ask d:
      fight
      reconcile if allow_reconcile:
        explain "{d} offers to reconcile."
        ask a:
          accept: return
          refuse
    reveal [c for c in a.hand if c.attack > 0]
    reveal [c for c in d.hand if c.defense > 0]
    say "Showdown: attack {power(a)} against defense {guard(d)}."
    if power(a) < guard(d): explain "The attack is repelled."
    showdown(a, d)
  last_stand(a, d): |
    explain "The attack gets through."
    ask d:
      yield: d.blood -= hit_cost
      counterattack if allow_counterattack:
        reveal hand
        say "Counterattack: attack {power(d)} against defense {guard(a)}."
        counter(a, d)

scenarios:
  a pass ends the round:
    start: duel(player 1, player 2)
    moves: [pass]
    expect: {blood: [3, 3], asked: nothing}
  an accepted offer costs nothing:
    given: {hand: [[A5, A5, D5, D5], [A1, A1, D1, D1]]}
    start: duel(player 1, player 2)
    moves: [attack, reconcile, accept]
    expect: {blood: [3, 3], rows: []}
  a refused offer goes straight to the showdown:
    given: {hand: [[A1, A2, D5, D5], [A1, A1, D2, D2]]}
    start: duel(player 1, player 2)
    moves: [attack, reconcile, refuse]
    expect: {blood: [1, 3], rows: [repelled]}
  a white card adds to both sums, and equal sums are a standoff:
    given: {hand: [[A1, A1/D2, A3/D1, D5], [A2/D1, A5, A1/D3, D1]]}
    start: duel(player 1, player 2)
    moves: [attack, fight]
    expect: {blood: [3, 3], rows: [standoff], said: attack 5 against defense 5}
  yielding costs one blood:
    given: {hand: [[A5, A4, D5, D5], [A1, A2, D1, D2]]}
    start: duel(player 1, player 2)
    moves: [attack, fight, yield]
    expect: {blood: [3, 2]}
  a counterattack that succeeds costs the attacker two:
    given: {hand: [[A5, A4, D1, D1], [A1, A2, D1, D2]]}
    start: duel(player 1, player 2)
    moves: [attack, fight, counterattack]
    expect: {blood: [1, 3], rows: [counter hit]}
  a counterattack that fails costs three, and blood stops at 0:
    given: {hand: [[A5, A4, D5, D5], [A1, A2, D1, D2]], blood: [3, 2]}
    start: duel(player 1, player 2)
    moves: [attack, fight, counterattack]
    expect: {blood: [3, 0], rows: [counter miss]}
  a tied counterattack fails:
    given: {hand: [[A5, A4, D1, D2], [A1, A2, D1, D2]]}
    start: duel(player 1, player 2)
    moves: [attack, fight, counterattack]
    expect: {blood: [3, 0]}
  unless the table says that it wins ties:
    params: {counter_wins_ties: true}
    given: {hand: [[A5, A4, D1, D2], [A1, A2, D1, D2]]}
    start: duel(player 1, player 2)
    moves: [attack, fight, counterattack]
    expect: {blood: [1, 3], rows: [counter tie]}
  the basic game has only fight and yield:
    variant: basic
    given: {hand: [[A5, A4, D1, D2], [A1, A2, D1, D2]]}
    start: duel(player 1, player 2)
    moves: [attack, fight]
    expect: {offered: [yield]}
  a tied cut is cut again:
    stack: [A3, A3, A1, A4]
    start: cut_for_first_attack
    expect: {value: player 2}
  the piles serve six rounds:
    moves: [pass, pass, pass, pass, pass]
    expect: {attack_pile: 0, defense_pile: 0, discard: 40}
  then they are built afresh:
    moves: [pass, pass, pass, pass, pass, pass]
    expect: {attack_pile: 20, defense_pile: 20, discard: 0, hand: 4}
  the last round leaves the game unfinished:
    params: {max_rounds: 2}
    moves: [pass, pass]
    expect: {outcome: unfinished, winners: []}
