format: 1
name: Example
players: 2
variants:
  short:
deck: standard
zones:
  hand: {per: player, seen_by: owner}
counters:
  points: {per: player}
phases:
  game: |
    deal 3 to hand
    points += 1
    end with highest points
scenarios:
  a variant: {variant: shrot, expect: {points: 1}}
  a zone: {given: {hnad: [[AS], [KS]]}, expect: {points: 1}}
  a card: {given: {hand: [[10X], [KS]]}, expect: {points: 1}}
  one hand of two: {given: {hand: [[AS]]}, expect: {points: 1}}
  a counter: {expect: {point: 1}}
  an outcome: {expect: {outcome: draw}}
  a phase: {start: gmae, expect: {points: 1}}
