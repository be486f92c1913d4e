"""`solve` beside OpenSpiel's CFR+. With `limit`, it also times the whole command on larger games."""

import json
import subprocess
import sys
import time

import pyspiel
import rulesrun
from measuring import RULESRUN, cost
from rulesrun.bots.solving.driver import Solving
from rulesrun.bots.solving.solver import Solver
from rulesrun.engine.game import rules_of

TARGET = 0.001


def peer() -> tuple[float, int]:
    """Only its iterations are timed, and not its tree or the checks of its NashConv."""
    game = pyspiel.load_game("leduc_poker")
    solver, seconds, iterations = pyspiel.CFRPlusSolver(game), 0.0, 0
    while not iterations or pyspiel.nash_conv(game, solver.average_policy()) > TARGET:
        started = time.process_time()
        for _ in range(20):
            solver.evaluate_and_update_policy()
        seconds, iterations = seconds + time.process_time() - started, iterations + 20
    return seconds, iterations


def ours(game: rulesrun.Game) -> tuple[float, int]:
    """With the probes, the tree and every check."""
    started = time.process_time()
    profile = Solver(game).solve(TARGET)
    return time.process_time() - started, profile.iterations


leduc = rulesrun.load("leduc_poker")
rules_of(leduc).compiled(Solving).insist_on("native")
(seconds, iterations), (peer_seconds, peer_iterations) = min(ours(leduc) for _ in range(5)), peer()
print(f"Leduc to {TARGET}: {seconds:.3f} s for {iterations} iterations")
print(f"OpenSpiel's CFR+: {peer_seconds:.2f} s for {peer_iterations}, or {peer_seconds / seconds:.0f} times as long")

for highest in [4, 5] if "limit" in sys.argv else []:
    command = [*RULESRUN, "solve", "goofspiel", "--set", f"highest_card={highest}", "--json"]
    figures = json.loads(subprocess.check_output(command))
    seconds, megabytes = cost(command)
    size = f"{figures['endings']:,} endings, {figures['information_states']:,} states"
    print(f"Goofspiel to {highest}: {size}, {figures['iterations']} iterations, {seconds:.1f} s, {megabytes:.0f} MB")
