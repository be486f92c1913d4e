"""Ways to play a game that several tests share."""

import os
from contextlib import nullcontext, suppress
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import rulesrun
from rulesrun.adapters.batch import BatchEnv
from rulesrun.adapters.tree import tree_of
from rulesrun.bots.roster import SeatedBot
from rulesrun.bots.search.driver import Search
from rulesrun.cache import key_of
from rulesrun.engine.batch import Batch
from rulesrun.engine.game import rules_of
from rulesrun.engine.inner import has_native_engine
from rulesrun.engine.sampling.worlds import Sampler
from rulesrun.lab import simulation

UNOPTIMISED = "unoptimised"  # a folder inside the cache that the tests share


def seeds_of_generated_games(one_in=1):
    """Half of the usual number are left to `pytest -m slow`. Of a number that is asked for, none are."""
    asked = int(os.environ.get("GENERATED_GAMES", 0))
    count = (asked or 24) // one_in
    return [pytest.param(seed, marks=[pytest.mark.slow] * (not asked and seed >= count / 2)) for seed in range(count)]


def play_out(game, players, seed):
    return simulation.play_out(game, [SeatedBot(name, game) for name in players], seed)


def seen(state, seat):
    """All that a bot in this seat is given."""
    return state.view(seat), state.history(seat), state.moves() if seat == state.player else []


def _key_of_unoptimised(*ingredients):
    """Hundreds of these would push the costly code out of the cache."""
    is_shared = Path(os.environ.get("RULESRUN_CACHE", ""), UNOPTIMISED).is_dir()
    return f"{UNOPTIMISED}/" * is_shared + key_of(*ingredients)


def unoptimised():
    """Machine code that is made in here takes a fraction of the time to compile."""
    return mock.patch.multiple(
        "rulesrun.compiler.backends.native_engine", _MOST_LINES_OPTIMISED=0, key_of=_key_of_unoptimised
    )


def compiled_quickly(game, engine="native"):
    """Makes one program ready for both the bots and `resample`, since a search is a sampler too."""
    compiled = rules_of(game)._compiled[Sampler] = rules_of(game).compiled(Search)
    compiled.insist_on(engine if has_native_engine() else "python")
    return game


def batch_on(engine, game, size, seed=1):
    rules_of(game).compiled(Batch).insist_on(engine if has_native_engine() else "python")
    return BatchEnv(game, size, seed)


def random_actions(step, rng):
    return (rng.random(step.mask.shape) + step.mask).argmax(axis=1)


def assert_that_a_batch_agrees(game, steps, engine="python", size=1):
    """With `State`, which is told each move by its text, and with the tree that OpenSpiel's adapter walks."""
    tree, rng = tree_of(game, "relative"), np.random.default_rng(1)
    with suppress(rulesrun.GameError) if game.name == "Made up" else nullcontext():
        games = batch_on(engine, game, size)
        step, states, nodes = games.reset(), [None] * size, [None] * size
        for _ in range(steps):
            for row, seed in enumerate(games.seeds):
                if states[row] is None:
                    states[row], nodes[row] = game.start(seed), tree.node_at(tree.stepper.begin(int(seed)))
                assert step.player[row] == states[row].player
                assert np.flatnonzero(step.mask[row]).tolist() == nodes[row].legal
                assert np.array_equal(step.observation[row], nodes[row].tensor(states[row].player, 1))
            step = games.step(actions := random_actions(step, rng))
            for row, (state, action) in enumerate(zip(states, actions.tolist(), strict=True)):
                if move := nodes[row].draft.after(action).move:
                    state.play(str(move))
                nodes[row] = nodes[row].after_seeded(action)
                assert (step.done[row], step.truncated[row]) == (state.over, state.outcome == "unfinished")
                assert step.rewards[row].tolist() == (tree.payoffs.of(state) if state.over else [0] * game.players)
                states[row] = None if state.over else state
