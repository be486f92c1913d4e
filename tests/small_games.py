"""Seeded, made-up games for two that are small enough to play out in every way, and whose rules never fail."""

import random

HEAD = """format: 1
name: Made up
players: 2
max_moves: {moves}
deck: {deck}
zones:
  hand: {{per: player, seen_by: owner}}
  pile: {{seen_by: {pile}}}
  box: {{seen_by: nobody}}
counters:
  points: {{per: player}}
  secret: {{per: player, seen_by: owner}}
  chips: {{per: player}}
  liked: {{per: player, seen_by: owner}}
  {on_cards}
score: chips
payoff: {{min: -1000, max: 1000, zero_sum: true}}
tables:
  worth(x): |
    | row  | when      | value |
    | high | x > 1     | x     |
    | low  | otherwise | 0     |
phases:
  game: |
    shuffle deck
    deal 1 to hand
{body}
    for p in players: p.points += sum(p.hand.rank) * (1 + p.secret) % 5
    for p in players: p.chips = p.points - next(p).points
    end with highest chips
"""
DECKS = [
    "[{rank: 1..2, suit: clubs}, {rank: 3, suit: hearts}]",
    "[{rank: 1, suit: clubs, copies: 2}, {rank: 2, suit: hearts, copies: 2}]",
    "[{rank: 1, suit: clubs, copies: 3}, {rank: 3, suit: hearts}]",
]
LINES = [
    "if deck: deal 1 to p.hand",
    "if deck: deal 1 to pile",
    "move p.hand to box; shuffle box; move box to p.hand",
    "if next(p).hand: move random(next(p).hand) to p.hand",
    "reveal p.hand to next(p)",
    "if deck: reveal top(deck) to p",
    "p.secret = random(0..1)",
    'say "{random(1..2)} for {next(p).hand}" to p',
    "p.points += worth(sum(next(p).hand.rank))",
    "move pile to deck; shuffle deck",
    "if pile: p.liked = top(pile); p.points += top(pile).rank",
    "for c in next(p).hand: move c to pile",
    "if hand: owner(max(hand)).points += 2",
    'if p.hand: say "I hold {max(p.hand)}."',
    "if sum(next(p).hand.rank) > 1: move deck to pile",
    "p.points += 2 if sum(p.hand.rank) > sum(next(p).hand.rank) else -2",
]
ON_CARDS = ["p.hand.wear += 1", "if pile: first(pile).wear += p.number", "p.points += sum(next(p).hand.wear)"]
OPTIONS = [
    "play c in p.hand: move c to pile; p.points += c.rank",
    "take c in p.hand + pile: move c to p.hand",
    "hide cs in subsets(p.hand, 0, 2): move cs to box; p.points += count(cs)",
    "bid k in 1..2: p.secret = k; p.points += k * (sum(p.hand.rank) - sum(next(p).hand.rank))",
    "name s in all_cards.suit: p.points += 2 * count(of_suit(next(p).hand, s)) - 1",
    "point q in players: q.points += p.secret",
    "dare if deck and top(deck).rank > 1: p.points += 1",
    "swear b in [true, false]: p.points += 1 if b == (next(p).secret > 0) else -1",
]


def generated_small_game(seed):
    chance = random.Random(seed)
    has_state = chance.random() < 0.3
    lines, body = LINES + ON_CARDS * 2 * has_state, []
    for turn in range(3):
        body += [f"p = player {1 + (seed + turn) % 2}", chance.choice(lines)]
        kind = chance.choice(["ask p:", "ask p:", "ask p secretly:", "ask each q2 in players together:"])
        options = [chance.choice(OPTIONS), f"pass: {chance.choice(lines)}"]
        if "together" in kind:
            options = [option.replace("p.", "q2.").replace("(p)", "(q2)") for option in options]
        body += [kind, *(f"  {option}" for option in options)]
    return HEAD.format(
        moves=chance.choice([3, 4, 4]),
        deck=chance.choice(DECKS),
        pile=chance.choice(["everyone", "everyone", "top"]),
        on_cards="wear: {per: card, lasts: game}" * has_state,
        body="\n".join(f"    {line}" for line in body),
    )
