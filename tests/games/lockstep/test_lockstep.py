"""Each `openspiel` variant against OpenSpiel's C++ game. LOCKSTEP_GAMES sets the number of deals."""

import os
from collections import Counter

import pytest
import rulesrun
from lockstep import Disagreement, Skipped, play
from translators import TRANSLATORS

pyspiel = pytest.importorskip("pyspiel")

GAMES = int(os.environ.get("LOCKSTEP_GAMES", "200"))


def compare(name, games, params=None):
    translator = TRANSLATORS[name]
    game, peer = rulesrun.load(name, "openspiel", params), pyspiel.load_game(translator.peer)
    assert game.players == peer.num_players()
    tally = Counter()
    for seed in range(games):
        try:
            play(translator, game.start(seed), peer.new_initial_state())
            tally["agreed"] += 1
        except Skipped as reason:
            tally[f"skipped because {reason}"] += 1
    return tally


@pytest.mark.parametrize("name", TRANSLATORS)
def test_moves_and_results_agree(name):
    tally = compare(name, GAMES)
    print(f"\n{name}:", ", ".join(f"{count:,} {what}" for what, count in tally.most_common()))
    assert tally["agreed"] >= GAMES * 4 // 5


@pytest.mark.parametrize(
    ("name", "params", "difference"),
    [
        ("oh_hell", {"hook": False}, "legal moves"),
        ("oh_hell", {"bonus": 5}, "results"),
        ("go_fish", {"lucky_catch": False}, "who moves"),
        ("blackjack", {"hits_soft_17": True}, "whether chance acts"),
    ],
)
def test_another_house_rule_is_noticed(name, params, difference):
    with pytest.raises(Disagreement, match=f"^{difference}"):
        compare(name, 1000, params)
