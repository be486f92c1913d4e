format: 1
name: First drafts
players: 2
effects: [effect(p)]
deck: [standard, {name: Storm Witch, effect: "deal 1 to p.hand"}]
zones:
  hand: {per: player, seen_by: owner}
phases:
  game: |
    deal 3 to hand
    if is_run(hand[player 1]): end won
    end lost
scenarios:
  suit signs name cards too:
    given: {hand: [[J♥], []]}
    expect: {outcome: lost}
