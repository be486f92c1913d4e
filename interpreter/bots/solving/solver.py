"""Finds an equilibrium of a game, and judges any strategy against best responses."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...compiler.ir.nodes import Array
from ...engine.game import Game, State
from ..policies.table import table_bytes
from .building import tree_of
from .machinery import Machinery, lent
from .regrets import Regrets
from .tree import Progress, Reals, Tree

_PYTHON_SECONDS_FOR_AN_ITEM = 1e-6  # an end or a sequence, in one iteration
_ITEMS_BETWEEN_CHECKS = 50_000_000


class Situation(NamedTuple):
    """An information state, as one game that comes to it."""

    state: State
    reach: float  # the share of games that come to it
    odds: list[float]  # for each of `state.moves()`


@dataclass(frozen=True)
class Profile:
    """A strategy for every seat."""

    tree: Tree
    strategy: Reals  # for each sequence, the chance of its last move
    reach: Reals  # for each state
    values: list[float]  # for each seat
    gains: list[float]  # for each side, what a best response would add to its value
    iterations: int

    @property
    def nash_conv(self) -> float:
        return sum(self.gains)

    def likeliest(self, most: int | None) -> list[int]:
        """The states that are most often reached, in the order in which they are quickest to play."""
        if not most or most >= len(self.reach):
            return list(range(len(self.reach))[:most])
        reach = self.reach.round(9)
        order = np.argsort(-reach, kind="stable")[: 4 * most]
        # States that mirror each other tie, and are shown as one.
        ties = np.count_nonzero(reach[order[most:]] == reach[order[most - 1]]) if reach[order[most]] else 0
        return sorted(order[: most + ties].tolist())

    def situation(self, number: int) -> Situation:
        tree = self.tree
        odds = self.strategy[tree.first[number] : tree.stop[number]].tolist()
        return Situation(tree.paths.state(tree.link[number]), float(self.reach[number]), odds)

    def as_bytes(self) -> bytes:
        """The body of a policy file."""
        odds = self.strategy.astype("<f4")
        played = np.flatnonzero((self.tree.key >= 0) & (odds > 0))
        played = played[np.argsort(self.tree.key[played])]
        return table_bytes(
            self.tree.has_exact_keys, self.tree.key[played].astype("<i8").tobytes(), odds[played].tobytes()
        )


class Solver:
    """Making one builds the tree. That raises Unsolvable, or GameError if the rules fail in any game."""

    def __init__(self, game: Game, progress: Progress = lambda *_: None) -> None:
        self.machinery, self._progress = Machinery(game), progress
        self.tree = tree = tree_of(game, self.machinery, progress)
        regrets = self._regrets = self.machinery.driver.regrets
        self._memory: dict[Array, Any] = {
            regrets.first_side: tree.sides[0],
            regrets.second_side: tree.sides[1],
            regrets.chance: tree.chance,
            regrets.worth: tree.worth,
            regrets.parent: tree.parent,
            regrets.first: tree.first,
            regrets.stop: tree.stop,
            regrets.reach: np.zeros(len(tree.first)),
        }
        for buffer in regrets.regret, regrets.predicted, regrets.average, regrets.strategy, regrets.plan, regrets.value:
            self._memory[buffer] = np.zeros(len(tree.key))

    def profiles(self, target: float) -> Iterator[Profile]:
        """Better and better ones, of which the last has a NashConv of at most the target."""
        items, done, start = len(self.tree.worth) + len(self.tree.key), 0, None
        while True:
            iterations = max(min(done // 8, _ITEMS_BETWEEN_CHECKS // items), 8)
            self.machinery.expect(iterations * items * _PYTHON_SECONDS_FOR_AN_ITEM)
            profile = self._run(done, iterations)
            yield profile
            if profile.nash_conv <= target:
                return
            done, start = done + iterations, start or profile.nash_conv
            self._progress("Solving", max(math.log(start / profile.nash_conv) / math.log(start / target), 0))

    def solve(self, target: float) -> Profile:
        return deque(self.profiles(target), maxlen=1)[0]

    def judge(self, odds: Reals) -> Profile:
        """The strategy with these odds for each sequence. A state with none is played at random."""
        self._memory[self._regrets.average][:] = odds
        return self._run(0, 0)

    def _run(self, done: int, iterations: int) -> Profile:
        engine, regrets, tree, memory = self.machinery.engine, self._regrets, self.tree, self._memory
        with lent(engine, memory):
            engine.put(regrets.ends, [len(tree.worth)])
            engine.put(regrets.sequences, [len(tree.key)])
            engine.put(regrets.states, [0, int(np.count_nonzero(tree.seat % 2 == 0)), len(tree.seat)])
            engine.call(Regrets.iterate, done, iterations)
            *best, value = engine.get(regrets.results)
        sides = value, tree.total - value
        return Profile(
            *(tree, memory[regrets.strategy].copy(), memory[regrets.reach].copy()),
            [sides[seat % 2] + 0.0 for seat in range(tree.game.players)],
            [max(best[0] - value, 0.0), max(best[1] + value, 0.0)],
            done + iterations,
        )
