"""Steps with observations, through `BatchEnv` and the adapters, beside OpenSpiel's own and Pgx."""

import importlib.util
import os
import random
import sys
import tempfile
import time

import numpy as np
import pyspiel
import rulesrun
from measuring import PEERS, cost, rate
from rulesrun.adapters.batch import BatchEnv
from rulesrun.adapters.openspiel import OpenSpielGame
from rulesrun.adapters.pettingzoo import env
from rulesrun.bots.learning.shards import Shards
from rulesrun.bots.learning.trainer import Trainer

SIZE = 1024


def openspiel_rate(game: pyspiel.Game) -> float:
    """Decisions as a training loop makes them: from Python, each with its tensor and its mask."""
    state = game.new_initial_state()

    def play(steps: int) -> None:
        nonlocal state
        while steps:
            state = game.new_initial_state() if state.is_terminal() else state
            if not state.is_chance_node():
                state.information_state_tensor()
                state.legal_actions_mask()
                steps -= 1
            state.apply_action(random.choice(state.legal_actions()))

    play(20_000)  # by now our adapter has moved to machine code
    return rate(play, repeats=5)


def batch_rates(game: rulesrun.Game) -> tuple[float, float]:
    """Of `step` alone, and with the random actions that NumPy picks for it."""
    games, rng, best = BatchEnv(game, SIZE, seed=1), np.random.default_rng(1), (0.0, 0.0)
    step = games.reset()
    for _ in range(10):
        stepping, started = 0.0, time.process_time()
        for _ in range(200):
            actions = (rng.random(step.mask.shape, np.float32) + step.mask).argmax(axis=1)
            before = time.process_time()
            step = games.step(actions)
            stepping += time.process_time() - before
        best = max(best, (200 * SIZE / stepping, 200 * SIZE / (time.process_time() - started)))
    return best


def training_rate(game: rulesrun.Game) -> float:
    """Decisions that are played and learned from, once the game is compiled."""
    with Shards(game, 1) as shards:
        started = time.process_time()
        return Trainer(game, shards, 1).run(0.05).decisions / (time.process_time() - started)


def pettingzoo_rate(game: rulesrun.Game, observation: str) -> float:
    table = env(game, observation=observation)
    table.reset(seed=1)

    def play(steps: int) -> None:
        while steps:
            if not table.agents:
                table.reset()
            seen, _, terminated, truncated, _ = table.last()
            steps -= not (terminated or truncated)
            table.step(None if terminated or truncated else random.choice(seen["action_mask"].nonzero()[0]))

    play(50_000)  # by now it has moved to machine code
    return rate(play, repeats=5)


def pgx_rate() -> float:
    """Compiled by JAX, with the random actions and the restarts inside, and 100 steps to a call."""
    import jax
    import jax.numpy as jnp
    import pgx
    from pgx.experimental import auto_reset

    leduc = pgx.make("leduc_holdem")
    step_all = jax.vmap(auto_reset(leduc.step, leduc.init))

    def one_step(state, key):
        keys = jax.random.split(key, SIZE + 1)
        state = step_all(state, jax.random.categorical(keys[0], jnp.log(state.legal_action_mask)), keys[1:])
        return state, state.observation

    run = jax.jit(lambda state, key: jax.lax.scan(one_step, state, jax.random.split(key, 100)))
    state = jax.vmap(leduc.init)(jax.random.split(key := jax.random.PRNGKey(1), SIZE))
    jax.block_until_ready(run(state, key))
    return 100 * SIZE * rate(lambda calls: [jax.block_until_ready(run(state, key)) for _ in range(calls)], repeats=5)


def seconds_for_cfr(game: pyspiel.Game) -> float:
    """Of one iteration of OpenSpiel's CFR+ in C++."""
    solver = pyspiel.CFRPlusSolver(game)
    return 1 / rate(lambda iterations: [solver.evaluate_and_update_policy() for _ in range(iterations)])


def memory(steps: int) -> float:
    code = "import rulesrun; from rulesrun.adapters.batch import BatchEnv; games = BatchEnv(rulesrun.load('hearts')); "
    code += f"step = games.reset()\nfor _ in range({steps // SIZE}): step = games.step(step.mask.argmax(axis=1))"
    return cost([sys.executable, "-c", code], repeats=2)[1]


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for name in "leduc_poker", "hearts":
        game, peer = rulesrun.load(name, "openspiel"), openspiel_rate(pyspiel.load_game(PEERS[name]))
        alone, with_actions = batch_rates(game)
        rates = {"OpenSpiel": peer, "BatchEnv": alone, "BatchEnv, with picking the actions": with_actions}
        if name == "leduc_poker" and importlib.util.find_spec("pgx"):
            rates["Pgx, with picking the actions"] = pgx_rate()
        rates |= {f"PettingZoo, {kind}": pettingzoo_rate(game, kind) for kind in ("plain", "relative")}
        rates["training"] = training_rate(game)
        rates["OpenSpielGame"] = openspiel_rate(OpenSpielGame(game))
        for way, steps in rates.items():
            print(f"{name}, {way}: {steps:,.0f} steps a second, {steps / peer:.2f} times OpenSpiel's")
    ours, peer = map(seconds_for_cfr, [OpenSpielGame(rulesrun.load("leduc_poker")), pyspiel.load_game("leduc_poker")])
    print(f"OpenSpiel's CFR+ on Leduc takes {ours / peer:.0f} times as long through the adapter")
    print(", ".join(f"{steps:,} steps of Hearts need {memory(steps):.0f} MB" for steps in (10**6, 10**7)))


with tempfile.TemporaryDirectory() as os.environ["RULESRUN_CACHE"]:
    main()
