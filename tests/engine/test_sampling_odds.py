"""Worlds come as often as in plain rejection sampling: play at random, and keep the games that look the same."""

import collections
import json
import math
import random

import pytest
import rulesrun
from playing import compiled_quickly

SAMPLES = 400
HEAD = """format: 1
name: Secrets
players: {players}
deck: {deck}
zones:
  hand: {{per: player, seen_by: owner}}
  box: {{seen_by: nobody}}
  table:
counters:
  secret: {{per: player, seen_by: owner}}
  code: {{slots: 1..3, seen_by: nobody}}
phases:
  game: |
"""
ROLES = """shuffle deck
for p in others(player 1): deal 1 to p.hand
for q in [player 2, player 3]:
  secret = 0
  ask each p in [q, next(q)] together secretly:
    help
    harm if Spy in p.hand: p.secret = 1
  say "{sum(secret)} harmed"
"""
COPIES = """shuffle deck
deal 1 to hand[player 2]
reveal hand[player 2]
deal 2 to hand[player 2]
ask player 2:
  bury c in hand[player 2]: move c to box
ask player 2:
  play c in hand[player 2]: move c to table
"""
BIDS = """ask each p in players together secretly:
  bid n in 1..4: p.secret = n
say "{max(p for p in players by p.secret)} bids most"
"""
STEAL = """shuffle deck
deal 1 to hand[player 2]
reveal hand[player 2]
deal 1 to hand[player 2]
deal 1 to hand[player 3]
move random(hand[player 2]) to hand[player 3]
move random(hand[player 3]) to table
"""
CODE = """for n in 1..3: code[n] = random(1..4)
say "{count(n for n in 1..3 if code[n] == n)} right"
say "{count(n for n in 1..3 if code[n] == 4 - n)} right"
"""
TRICK = """shuffle deck
deal 2 to hand[player 2]
ask player 2:
  play c in of_suit(hand[player 2], hearts) or hand[player 2]: move c to table
"""
BRANCHES = """ask player 2 secretly:
  roll: secret[player 2] = random(1..3) + random(0..1)
  keep: secret[player 2] = 2
ask player 2:
  boast if secret[player 2] > 1
  shrug
"""
SUBSET = """shuffle deck
deal 3 to hand[player 2]
ask player 2:
  hide cs in subsets(hand[player 2], 1, 2): move cs to box
move random(box) to table
"""
FRUIT = "[{name: Apple, copies: 3}, {name: Pear, copies: 2}, {name: Fig}]"
GAMES = {
    "hidden roles with secret votes": (ROLES, "[{name: Spy, copies: 2}, {name: Loyal, copies: 2}]", 5),
    "copies": (COPIES, FRUIT, 2),
    "sealed bids": (BIDS, "{name: X}", 3),
    "a blind steal": (STEAL, "[{name: Apple, copies: 2}, {name: [Pear, Fig]}]", 3),
    "a secret code": (CODE, "{name: X}", 1),
    "following suit": (TRICK, "{rank: 1..3, suit: [clubs, hearts]}", 2),
    "a secret that decides what is drawn": (BRANCHES, "{name: X}", 2),
    "a hidden subset of copies": (SUBSET, FRUIT, 2),
}


def secrets_of(state):
    view = state.view("all")
    zones = view["zones"]
    return json.dumps([zones["hand"], sorted(zones["box"]["cards"]), view["counters"]])


LONG_TO_MIX = "hidden roles with secret votes", "copies", "a hidden subset of copies"


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.optimised] * (name in LONG_TO_MIX)) for name in GAMES]
)
def test_the_odds_are_those_of_rejection_sampling(name, tmp_path):
    rules, deck, players = GAMES[name]
    body = "".join(f"    {line}\n" for line in [*rules.splitlines(), "end drawn"])
    (tmp_path / "game.yaml").write_text(HEAD.format(players=players, deck=deck) + body)
    game, chooser = rulesrun.load(tmp_path / "game.yaml"), random.Random(1)
    compiled_quickly(game)
    by_history = collections.defaultdict(list)
    for seed in range(6000):
        state = game.start(seed)
        while not state.over:
            state.play(chooser.choice(state.moves()))
        by_history[json.dumps(state.history(0))].append(state)
    # The two histories that leave the most open, among those that came often enough.
    groups = [group for group in by_history.values() if len(group) >= SAMPLES]
    groups.sort(key=lambda group: -len(set(map(secrets_of, group))))
    assert groups
    for group in groups[:2]:
        expected = collections.Counter(map(secrets_of, group))
        found = collections.Counter(secrets_of(group[0].resample(0, seed)) for seed in range(SAMPLES))
        ratio = math.sqrt(len(group) / SAMPLES)
        kinds = expected.keys() | found.keys()
        statistic = sum((found[k] * ratio - expected[k] / ratio) ** 2 / (found[k] + expected[k]) for k in kinds)
        freedom = len(kinds) - 1
        assert freedom and statistic < freedom + 3.5 * math.sqrt(2 * freedom) + 3, (found, expected)
