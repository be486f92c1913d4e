format: 1
name: Effects
about: Rules written on cards, in the game file and in a card sheet.
players: 2
effects: [effect(p), "on_hit(p, amount)"]
deck:
  - {name: Miner, effect: "p.gold += 2", copies: 2}
  - {name: Scout, effect: "deal 1 to p.hand; say '{p} scouts.'"}
  - {name: "Gem {cost}", cost: 1..3, effect: "p.gold += card.cost; move card to discard"}
  - {name: Rock}
  - effects.csv
zones:
  hand: {per: player, seen_by: owner}
  discard:
counters:
  gold: {per: player}
phases:
  game: |
    shuffle deck
    deal 3 to hand
    ask each p in players:
      play c in p.hand: c.effect(p)
    end with highest gold
  hit(p, amount): |
    p.gold -= amount
    for c in p.hand: c.on_hit(p, amount)
  play_all(p): |
    for c in p.hand: c.effect(p)

scenarios:
  an effect is given its values:
    given: {hand: {player 2: [Miner]}}
    start: play_all(player 2)
    expect: {gold: [0, 2]}
  each copy has the effect:
    given: {hand: {player 1: [Miner, Miner]}}
    start: play_all(player 1)
    expect: {gold: [4, 0]}
  an effect holds several statements:
    given: {hand: {player 1: [Scout]}}
    start: play_all(player 1)
    expect: {hand: [2, 0], said: player 1 scouts.}
  card is the card itself:
    given: {hand: {player 1: [Gem 1, Gem 3]}}
    start: play_all(player 1)
    expect: {gold: [4, 0], discard: [Gem 1, Gem 3]}
  a card without the effect does nothing:
    given: {hand: {player 1: [Rock]}}
    start: play_all(player 1)
    expect: {gold: 0, hand: [[Rock], []]}
  the attribute alone tells whether there is one:
    start: |
      [c for c in deck if c.on_hit]
    expect: {value: [Shield, Shield, Shield]}
  it tells for any one card:
    given: {discard: [Rock, Scout]}
    start: |
      [not top(discard).effect, not bottom(discard).effect]
    expect: {value: [yes, no]}
  a sheet's quantity makes copies, and a blank one makes one:
    start: |
      [count(c for c in deck if c.name == Shield), count(deck)]
    expect: {value: [3, 13]}
  a sheet's columns are attributes:
    start: sum(c.cost for c in deck)
    expect: {value: 21}
  an effect may ask, and the loop around it goes on:
    given: {hand: {player 1: [Wish, Raider]}}
    start: play_all(player 1)
    moves: [wish 2]
    expect: {gold: [11, -1]}
  an effect sets off another kind:
    given: {hand: [[Raider], [Shield]]}
    start: play_all(player 1)
    expect: {gold: [1, 0], discard: [Shield]}
  return leaves only the effect:
    given: {hand: {player 1: [Miser, Raider]}}
    start: play_all(player 1)
    expect: {gold: [1, -1]}
  without the return, the effect goes on:
    given: {hand: {player 1: [Miser]}, gold: [3, 0]}
    start: play_all(player 1)
    expect: {gold: [6, 0]}
  an effect ends the game:
    given: {hand: {player 2: [Miser]}, gold: [0, 10]}
    start: play_all(player 2)
    expect: {winners: [player 2]}
