"""How much a best response would win from a bot."""

import operator

import numpy as np

from ..engine.game import Game, State
from .policies.files import BadPolicy
from .policies.table import TablePolicy
from .roster import Bot, table_of
from .solving.solver import Profile, Solver
from .solving.tree import Progress, Reals, Tree

SAMPLES = 100


def nash_conv(game: Game, player: str, samples: int = SAMPLES, seed: int = 0) -> float:
    """What each side could gain against this bot by a best response, added up. It is 0 for an equilibrium.

    It is exact for `random` and for a solution. Any other bot is asked `samples` times at each information state, which
    tends to give too high a figure if it mixes its moves. Raises ValueError for a game that `solve` refuses.
    """
    if not isinstance(game, Game):
        raise TypeError(f"`nash_conv` takes a game from `rulesrun.load`, not {type(game).__name__}.")
    if operator.index(samples) < 1:
        raise ValueError("`samples` must be at least 1.")
    Bot(player, game, seed)  # so that a wrong name is told before the tree is built
    return profile_of(Solver(game), player, samples, operator.index(seed)).nash_conv


def is_exact(player: str, game: Game) -> bool:
    return player == "random" or table_of(player, game) is not None


def profile_of(solver: Solver, player: str, samples: int, seed: int, progress: Progress = lambda *_: None) -> Profile:
    """Of the bot in every seat."""
    tree = solver.tree
    odds = np.zeros(len(tree.key))
    if player == "random":
        return solver.judge(odds)
    file = table_of(player, tree.game)
    if file and isinstance(file.policy, TablePolicy):
        odds = _from_a_table(tree, file.policy)
        running = np.append(0, np.cumsum(odds > 0))
        if not np.isfinite(odds).all() or odds.min() < 0 or (running[tree.stop] == running[tree.first]).any():
            raise BadPolicy(f"`{player}` has no move for some choices of this game. Make it again.")
        return solver.judge(odds)
    odds[:2] = 1
    for number, (seat, parent, link) in enumerate(zip(tree.seat.tolist(), tree.parent, tree.link, strict=True)):
        if odds[parent]:  # what a bot would do after a move that it never makes changes nothing
            state = tree.paths.state(link)
            odds[tree.first[number] : tree.stop[number]] = _counts(
                state, seat, player, samples, (seed * len(tree.seat) + number) * samples
            )
        progress(f"Asking {player}", number / len(tree.seat))
    return solver.judge(odds)


def _from_a_table(tree: Tree, table: TablePolicy) -> Reals:
    """The tree has the table's own keys, so no game need be played."""
    keys, odds = np.append(table.keys, np.iinfo(np.int64).max), np.append(table.weights, 0.0)
    places = np.searchsorted(keys, tree.key)
    return np.where(keys[places] == tree.key, odds[places], 0.0)


def _counts(state: State, seat: int, player: str, samples: int, first_seed: int) -> list[int]:
    counts = dict.fromkeys(map(str, state.moves()), 0)
    for seed in range(first_seed, first_seed + samples):
        counts[str(Bot(player, state.game, seed).choose(state.view(seat), state.history(seat), state.moves()))] += 1
    return list(counts.values())
