"""The move played is the move chosen, however the cards are named."""

import json
import random

import pytest
import rulesrun
from rulesrun.engine.game import position_of
from rulesrun.engine.moves import choice_of

SPELLS = "[{name: Fire, worth: 1}, {name: Bolt, worth: 1}, {name: Fire Bolt, worth: 10}]"
SPEND = "ask player 1:\n  spend cards in subsets(deck, 1, 2): points[player 1] = sum(cards.worth)\nend drawn"
NAMES = [
    "a",
    "b",
    "a b",
    "b a",
    "a, b",
    "b, a b",
    "a_b",
    "none",
    "nothing",
    '"a"',
    '"a" "b"',
    "a (box)",
    "to",
    "a to b",
]
OPTIONS = [
    "take cs in subsets(deck + box, 0, 3)",
    "take cs in subsets(deck, 0, 2), ds in subsets(deck + box, 0, 2)",
    "take c in deck + box, d in deck",
    "take c in deck to d in deck + box",
    "take n in 1..2, k in 1..2, cs in subsets(deck, 1, 2) if count(cs) < 3",
    "take w in deck.name, c in deck + box",
    "take c in deck + box\n  take a\n  take a b\n  take_a",
]


def test_two_cards_are_not_taken_for_a_third(small_game):
    state = rulesrun.load(small_game(SPEND, deck=SPELLS)).start()
    scored = {}
    for move in state.moves():
        by_move, by_text = state.copy(), state.copy()
        by_move.play(move)
        by_text.play(str(move))
        assert by_move.view(0) == by_text.view(0)
        scored[str(move)] = by_move.view(0)["counters"]["points"][0]
    assert scored == {
        "spend Fire": 1,
        "spend Bolt": 1,
        "spend Fire Bolt": 10,
        'spend "Fire" "Bolt"': 2,
        "spend Fire, Fire Bolt": 11,
        "spend Bolt, Fire Bolt": 11,
    }


@pytest.mark.parametrize("seed", range(70))
def test_each_move_has_a_text_of_its_own_which_a_record_replays(seed, small_game, tmp_path):
    names = random.Random(seed).sample(NAMES[: 6 if seed % 2 else None], 5)
    deck = json.dumps([{"name": name, "copies": 2 if name == "a" else 1} for name in names])
    rules = f"move first(deck) to box\nask player 1:\n  {OPTIONS[seed % len(OPTIONS)]}\nend drawn"
    state = rulesrun.load(small_game(rules, deck=deck)).start()
    moves = state.moves()
    assert len({str(move) for move in moves}) == len(moves)
    for move in moves:
        for given in move, str(move):
            after = state.copy()
            after.play(given)
            assert position_of(after).turn.choice == choice_of(move)
    for move in moves[:: len(moves) // 4 + 1]:
        after = state.copy()
        after.play(move)
        rulesrun.save_record(after, tmp_path / "game.json")
        assert rulesrun.load_record(tmp_path / "game.json").history(0) == after.history(0)


def test_only_the_cards_of_a_group_may_be_typed_in_any_order(small_game):
    rules = (
        "ask player 1:\n  take n in 1..2, k in 1..2, cs in subsets(deck, 2) if count(cs) > n - 2: points = n\nend drawn"
    )
    state = rulesrun.load(small_game(rules, deck=SPELLS)).start()
    state.play("take 2 1 bolt fire bolt")
    assert state.history(0)[0]["text"] == "take 2 1 Bolt, Fire Bolt"


def test_the_terminal_tells_such_moves_apart(small_game, run):
    shown = run("play", small_game(SPEND, deck=SPELLS), "--players", "human", typed="quit\n").stdout
    assert 'spend "Fire" "Bolt"' in shown


def test_cards_picked_by_their_letters_are_not_taken_for_another(small_game, run, tmp_path):
    deck = SPELLS.replace("]", ", {name: [c, d, e, f, g, h, i, j, k, l, m], worth: 0}]")
    record = tmp_path / "game.json"
    run("play", small_game(SPEND, deck=deck), "--players", "human", "--record", record, typed="ab\n")
    assert rulesrun.load_record(record).view(0)["counters"]["points"][0] == 2
