import copy
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import rulesrun
from pettingzoo.test import api_test, render_test, seed_test
from rulesrun.adapters.pettingzoo import env
from rulesrun.engine.game import rules_of


def started(game, seed=1, **params):
    table = env(rulesrun.load(game, params=params))
    table.reset(seed=seed)
    return table


def shortest(bundled):
    params = rules_of(rulesrun.load(bundled)).definition.settings.params
    lengths = params.keys() & {"target", "deals", "holes", "rounds"}
    return rulesrun.load(bundled, params={name: min(params[name].choices or [params[name].least]) for name in lengths})


def legal(table):
    return np.flatnonzero(table.observe(table.agent_selection)["action_mask"]).tolist()


def play_out(table, seed=0):
    """All that the agents are told."""
    rng, told = random.Random(seed), []
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        told.append((agent, seen["observation"].tobytes(), reward, terminated, truncated))
        table.step(None if terminated or truncated else rng.choice(legal(table)))
    return told


# PettingZoo spares its own card games these warnings by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent prob")
@pytest.mark.filterwarnings("ignore:Action mask is a single number", "ignore:Action mask numpy array is all zeros")
def test_api_and_seed(bundled):
    game = shortest(bundled)
    table = env(game)
    for seat, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seat)
    api_test(table, num_cycles=100)
    seed_test(lambda: env(game), num_cycles=15)


def test_the_example_in_the_docs_learns():
    text = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")
    [example] = [code for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL) if "pettingzoo" in code]
    exec(example, results := {})
    assert np.mean(results["rewards"][-1500:]) > 0.3


def test_a_seed_plays_the_same_game_as_the_library():
    game, rng = rulesrun.load("leduc_poker"), random.Random(0)
    table = env(game)
    for seed in range(30):
        state = game.start(seed)
        table.reset(seed=seed)
        while not state.over:
            assert table.agent_selection == f"player_{state.player}"
            assert {table.action_names[action] for action in legal(table)} == set(map(str, state.moves()))
            state.play(move := rng.choice(state.moves()))
            table.step(table.action_names.index(str(move)))
        assert list(table.rewards.values()) == state.scores
        assert all(table.terminations.values())


def test_one_seed_settles_a_run_of_different_games():
    runs = []
    for table in started("agram", 5), started("agram", 5):
        runs.append([])
        for _ in range(3):
            table.reset()
            runs[-1].append(tuple(play_out(table)))
    assert runs[0] == runs[1]
    assert len(set(runs[0])) == 3


def test_only_the_agent_to_move_has_actions():
    table = started("kuhn_poker")
    assert [table.observe(agent)["action_mask"].sum() for agent in table.agents] == [2, 0]


def test_an_unfinished_game_is_truncated_and_pays_nothing(small_game):
    told = play_out(started(small_game("repeat:\n  ask player 1:\n    wait", "max_moves: 3")))
    assert [entry[2:] for entry in told] == [(0, False, False)] * 3 + [(0, False, True)] * 2


def test_a_game_without_a_move_pays_at_once(small_game):
    told = play_out(started(small_game("end with winner player 2")))
    assert [entry[2:] for entry in told] == [(-1, True, False), (1, True, False)]


def test_a_copy_in_the_middle_of_a_move_keeps_its_params_and_its_deals():
    table = started("hearts", target=30)
    table.step(legal(table)[0])
    twins = pickle.loads(pickle.dumps(table)), copy.deepcopy(table)
    told = play_out(table)
    assert all(play_out(twin) == told for twin in twins)


def test_wrong_calls_are_refused_and_change_nothing():
    table = started("kuhn_poker")
    for action in table.action_names.index("fold"), 99, -1, None:
        with pytest.raises(rulesrun.IllegalMove):
            table.step(action)
    assert play_out(table) == play_out(started("kuhn_poker"))
    with pytest.raises(rulesrun.IllegalMove, match="reset"):
        table.step(0)
    with pytest.raises(RuntimeError, match="reset"):
        env(rulesrun.load("kuhn_poker")).step(0)
    with pytest.raises(ValueError, match="render_mode"):
        env(rulesrun.load("kuhn_poker"), render_mode="rgb_array")


def test_rendering_shows_no_hand():
    game = rulesrun.load("kuhn_poker")
    render_test(lambda render_mode: env(game, render_mode))
    table = env(game, render_mode="ansi")
    table.reset(seed=1)
    assert "hand[0] 1 []\nhand[1] 1 []\nstake [1, 1]" in table.render()


def test_a_missing_extra_gives_the_command():
    code = "import sys; sys.modules['pettingzoo'] = None; import rulesrun.adapters.pettingzoo"
    assert (
        'pip install ".[pettingzoo]"'
        in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.decode()
    )
