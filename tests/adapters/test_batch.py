"""That a batch agrees with `State` in every game is among the conformance tests."""

import copy
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import rulesrun
from generated_games import generated_duel, wide_game
from playing import assert_that_a_batch_agrees, batch_on, random_actions
from rulesrun.adapters.batch import BatchEnv


def run_of(games, steps=20):
    rng, told = np.random.default_rng(0), [games.reset()]
    for _ in range(steps):
        told.append(games.step(random_actions(told[-1], rng)))
    return [(step.observation.tobytes(), step.rewards.tobytes()) for step in told]


@pytest.mark.parametrize("name", ["leduc_poker", "oh_hell", "river_guilds", "duel", "wide"])
def test_machine_code_agrees_too(name, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    if text := {"duel": generated_duel(1), "wide": wide_game(130)}.get(name):
        (name := tmp_path / "game.yaml").write_text(text)
    assert_that_a_batch_agrees(rulesrun.load(name), 40, "native", size=3)


def test_the_arrays_are_as_the_manual_says():
    games = BatchEnv(rulesrun.load("kuhn_poker"), size=5, seed=1)
    step = games.reset()
    arrays = step.observation, step.mask, step.player, step.rewards, step.done, step.truncated
    assert [array.shape for array in arrays] == [(5, games.observation_size), (5, 4), (5,), (5, 2), (5,), (5,)]
    assert [array.dtype for array in arrays] == [np.float32, bool, np.int64, np.float32, bool, bool]
    assert (games.actions, set(games.action_names)) == (4, {"check", "bet", "call", "fold"})
    assert games.parts(step.observation)["cards"].shape == (5, 3, 3)


def test_random_kuhn_poker_pays_the_first_seat_an_eighth():
    games, rng, rewards = BatchEnv(rulesrun.load("kuhn_poker"), size=500, seed=1), np.random.default_rng(1), []
    step = games.reset()
    for _ in range(200):
        step = games.step(random_actions(step, rng))
        rewards += step.rewards[step.done, 0].tolist()
    assert np.mean(rewards) == pytest.approx(1 / 8, abs=0.025)


def test_a_seed_settles_all_the_games_and_batches_share_nothing():
    game = rulesrun.load("kuhn_poker")
    one, other = BatchEnv(game, 8, seed=3), BatchEnv(game, 8, seed=3)
    first = run_of(one)
    assert run_of(other) == first != run_of(one)
    assert one.reset(seed=3).observation.tobytes() == first[0][0]


def test_an_illegal_action_changes_no_game():
    game = rulesrun.load("kuhn_poker")
    games, twin = BatchEnv(game, 3, seed=1), BatchEnv(game, 3, seed=1)
    with pytest.raises(RuntimeError, match="reset"):
        games.step([0, 0, 0])
    step, legal = games.reset(), twin.reset().mask.argmax(axis=1)
    step.mask[:] = True
    for wrong in games.action_names.index("fold"), 4, -1, 2**40:
        with pytest.raises(rulesrun.IllegalMove, match=f"Action {wrong} is not legal in game 2"):
            games.step([*legal[:2], wrong])
    for wrong, error in (legal[:2], ValueError), (legal / 1, TypeError), (None, TypeError):
        with pytest.raises(error):
            games.step(wrong)
    assert np.array_equal(games.step(legal).observation, twin.step(legal.astype(np.uint8)).observation)


def test_wrong_arguments_are_refused():
    with pytest.raises(TypeError, match=r"rulesrun\.load"):
        BatchEnv("kuhn_poker")
    with pytest.raises(ValueError, match="at least 1"):
        BatchEnv(rulesrun.load("kuhn_poker"), size=0)
    with pytest.raises(TypeError, match="cannot be pickled or copied"):
        copy.deepcopy(BatchEnv(rulesrun.load("kuhn_poker"), size=1))


@pytest.mark.parametrize("copies", [True, False])
def test_observations_are_overwritten_only_on_request(copies):
    games = BatchEnv(rulesrun.load("kuhn_poker"), 2, seed=1, copy=copies)
    first = games.reset()
    assert np.shares_memory(first.observation, games.step(first.mask.argmax(axis=1)).observation) != copies


def test_room_for_offers_grows(small_game):
    rules = "ask player 1:\n  go\nask player 1:\n  bid a in 1..70, b in 1..70: player 1.points = a * b\n"
    games = batch_on("native", rulesrun.load(small_game(rules + "end with score points")), 6)
    games.reset()
    for names in ["go"] * 6, ["1", "2", "3", "4", "5", "70"], ["70"] * 6:
        step = games.step([games.action_names.index(name) for name in names])
    assert step.rewards[:, 0].tolist() == [70, 140, 210, 280, 350, 4900]


def test_an_unfinished_game_is_truncated(small_game):
    games = batch_on("python", rulesrun.load(small_game("repeat:\n  ask player 1:\n    wait", "max_moves: 2")), 1)
    games.reset()
    assert [games.step([0]).truncated[0] for _ in range(4)] == [False, True, False, True]


@pytest.mark.parametrize(
    ("rules", "more", "message"),
    [
        ("ask player 1:\n  go\ndeal 60 to table\nend drawn", "", "too few cards"),
        ("ask player 1:\n  go\npoints = 5\nend drawn", "score: points\npayoff: {min: 0, max: 1}", "outside the payoff"),
        ("end drawn", "", "before anyone had a move"),
    ],
)
def test_a_fault_is_an_error_of_the_game(small_game, rules, more, message):
    games = batch_on("python", rulesrun.load(small_game(rules, more)), 2)
    with pytest.raises(rulesrun.GameError, match=message):
        games.step(games.reset().mask.argmax(axis=1))
    with pytest.raises(RuntimeError, match="reset"):
        games.step([0, 0])


def test_other_threads_run_during_a_step():
    pytest.importorskip("llvmlite")
    games = BatchEnv(rulesrun.load("kuhn_poker"), 50_000, seed=1)
    actions, stepping, found = games.reset().mask.argmax(axis=1), threading.Event(), []

    def advance(*arguments, native=games._advance):
        stepping.set()
        game = native(*arguments)
        found.append("stepped")
        return game

    games._advance = advance
    other = threading.Thread(target=lambda: stepping.wait() and found.append("ran"))
    other.start()
    before = sys.getswitchinterval()
    sys.setswitchinterval(100)  # so only a call that lets go of the GIL gives the other thread a turn
    try:
        while "ran" not in found and len(found) < 50:
            actions = games._run(starts_anew=True).mask.argmax(axis=1)
    finally:
        sys.setswitchinterval(before)
        other.join()
    assert found[-1] == "stepped" and "ran" in found and len(actions) == 50_000


def test_it_works_without_llvmlite_and_says_so():
    code = "import sys; sys.modules['llvmlite'] = None; import rulesrun; from rulesrun.adapters.batch import BatchEnv\n"
    code += "games = BatchEnv(rulesrun.load('kuhn_poker'), 2); print(games.step(games.reset().mask.argmax(1)).player)"
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (finished.stdout, "llvmlite is not installed" in finished.stderr) == ("[1 1]\n", True)


def test_the_example_in_the_docs_learns():
    text = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")
    [example] = [code for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL) if "BatchEnv" in code]
    exec(example, results := {})
    assert np.mean(results["won"][-50:]) > 1.5
