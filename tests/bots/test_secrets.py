"""A bot guesses a secret as often as chance allows, and deduces what can be deduced."""

import json
import math
from pathlib import Path

import pytest
import rulesrun
from playing import compiled_quickly, play_out, seen

SECRETS = Path(__file__).parents[1] / "engine" / "hard_games"


@pytest.mark.parametrize(
    ("name", "options", "games", "rate"),
    [
        ("after_gather", "--players mcts:200,random", 300, 1 / 13),
        ("hidden_role", "--players mcts:500,random,random,random,random", 300, 1 / 4),
        pytest.param("long_game", "--players easy,random --set rounds=150", 100, 1 / 10, marks=pytest.mark.optimised),
        ("copies", "--players mcts:200,random", 400, 2 / 3),
    ],
)
def test_it_guesses_no_better_than_chance(run, name, options, games, rate):
    result = run(
        "simulate", SECRETS / f"{name}.yaml", *options.split(), "-n", games, "--seed", 1, "--jobs", 1, "--json"
    )
    summary = json.loads(result.stdout)
    assert summary["wins"][0] == pytest.approx(games * rate, abs=3.3 * math.sqrt(games * rate * (1 - rate)))
    assert (summary["searches"], summary["without_a_world"]) == (games, 0)


def test_it_finds_the_spy_whom_the_votes_give_away(small_game):
    rules = """spy = random(others(player 1))
for team in [0, 1]:
  harm = 0
  ask each p in [player 2, player 3 if team == 0 else player 4] together secretly:
    help if p != spy
    hinder if p == spy: harm += 1
  say "{harm}"
ask player 1:
  accuse q in others(player 1): end with winner (player 1 if q == spy else spy)"""
    game = rulesrun.load(small_game(rules.replace("team", "trip"), players=5))
    assert all(play_out(game, ["easy", *["random"] * 4], seed).winners == [0] for seed in range(12))


def test_it_cracks_a_code(small_game):
    rules = 'a = random(1..1000)\nb = random(1..1000)\nsay "{a + b}"\nsay "{a - b}"\nask player 1:\n'
    rules += "  guess n in 0..9: end with winner (player 1 if a % 10 == n else player 2)"
    game = rulesrun.load(small_game(rules))
    compiled_quickly(game)
    assert all(play_out(game, ["mcts:100", "random"], seed).winners == [0] for seed in range(5))


HOPELESS = 'x = random(1..1000000)\nsay "{x % 1009 * (x % 997) % 991} {x % 983 * (x % 977) % 971}"\n'
HOPELESS += "ask player 1:\n  left\n  right\nend drawn"


@pytest.fixture
def hopeless(small_game, monkeypatch):
    """One number in a million fits, and nothing leads to it."""
    monkeypatch.setattr("rulesrun.engine.sampling.worlds._WORK_TO_MEND", 1)
    monkeypatch.setattr("rulesrun.engine.sampling.worlds._WORK_TO_MEND_A_TOKEN", 1)
    return small_game(HOPELESS, deck="{name: X}")


def test_where_no_world_is_found_the_true_one_is_not_given(hopeless):
    state = rulesrun.load(hopeless).start(1)
    with pytest.raises(rulesrun.NoWorldFound, match="seat 0"):
        state.resample(0, 1)
    assert rulesrun.bot("easy", state.game, 1).choose(*seen(state, 0)) in state.moves()


def test_choices_without_a_world_are_counted(hopeless, run):
    words = hopeless, "--players", "easy", "--seed", 1, "--jobs", 1
    summary = json.loads(run("simulate", *words, "-n", 3, "--json").stdout)
    assert (summary["searches"], summary["without_a_world"]) == (3, 3)
    assert "In 3 of 3 choices" in run("simulate", *words, "-n", 3).stdout
    report = json.loads(run("report", *words, "--effort", 0.01, "--json").stdout)
    assert report["without_a_world"] == report["searches"] > 0
    assert any("chose at random" in remark for remark in report["remarks"])
    assert "no hint" in run("play", hopeless, "--players", "human", "--seed", 1, typed="hint\n").stdout
