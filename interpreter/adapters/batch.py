"""Many games of one kind, stepped together in NumPy arrays."""

from __future__ import annotations

import logging
import math
import operator
import secrets
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.batch import MOST_DEALS, SPARE_ROWS, Batch
from ..engine.episodes import Halted
from ..engine.faults import play_fault
from ..engine.game import Game, rules_of
from ..engine.inner import has_native_engine
from ..engine.moves import IllegalMove
from ..language.diagnostics import Mistake
from .parts import named_parts
from .tree import check_arguments

__all__ = ["BatchEnv", "Step"]


@dataclass(frozen=True, slots=True)
class Step:
    """Each array has a row for each game."""

    observation: NDArray[np.float32]  # of the seat to move
    mask: NDArray[np.bool_]  # the legal actions
    player: NDArray[np.int64]
    rewards: NDArray[np.float32]  # for each seat, of a game that has just ended
    done: NDArray[np.bool_]  # it has, and the first three are of the game that follows it
    truncated: NDArray[np.bool_]  # it ended unfinished


class BatchEnv:
    """Takes a game from `rulesrun.load`. A game that ends starts again at once."""

    def __init__(self, game: Game, size: int = 1024, seed: int | None = None, copy: bool = True) -> None:
        """Without `copy`, each step overwrites the observations of the last, which is faster."""
        check_arguments(game, "relative")
        if operator.index(size) < 1:
            raise ValueError(f"`size` is how many games there are, and must be at least 1, not {size}.")
        self._compiled = rules_of(game).compiled(Batch)
        self._compiled.expect(math.inf)
        if not has_native_engine():
            logging.getLogger("rulesrun").warning("llvmlite is not installed, so this batch will be slow.")
        self._driver = driver = self._compiled.driver
        self._engine = engine = self._compiled.new_engine()
        self._first_illegal, self._advance = engine.caller(Batch.first_illegal), engine.caller(Batch.advance)
        self.game, self.size = game, operator.index(size)
        self.action_names: list[str] = list(driver.draft.actions.names)
        self.actions: int = len(self.action_names)
        self.observation_size: int = driver.observer.tensor.size

        self._reused = None if copy else np.empty((size, self.observation_size), np.float32)
        self._mask = self._lent(driver.mask, np.zeros((size, self.actions), np.bool_))
        self._chosen, self._deals, self._seeds = (
            self._lent(buffer, np.zeros(size, np.int64)) for buffer in (driver.chosen, driver.deals, driver.seeds)
        )
        for buffer in driver.first_row, driver.rows, driver.room:
            engine.resize(buffer, size)
        engine.reserve_snapshots(size + 1)
        engine.put(driver.size, [size])
        engine.call(Batch.set_up)
        self._rows, self._is_under_way, self._lock = 0, False, threading.Lock()
        self._use_seed(secrets.randbits(53) if seed is None else seed)

    def _lent(self, buffer: Any, array: NDArray[Any]) -> NDArray[Any]:
        self._engine.lend(buffer, array)
        return array

    def _use_seed(self, seed: int) -> None:
        self._engine.put(self._driver.seed, [operator.index(seed) % 2**63])
        self._deals.fill(0)

    @property
    def seeds(self) -> NDArray[np.int64]:
        """Of the games in progress, for `game.start`."""
        return self._seeds.copy()

    def parts(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """The named parts of one observation or of many, as views of it."""
        return named_parts(observation, self._driver.observer.tensor.shapes)

    def reset(self, seed: int | None = None) -> Step:
        """Starts new games. With a seed, they are those of a new batch with that seed."""
        with self._lock:
            if seed is not None:
                self._use_seed(seed)
            return self._run(starts_anew=True)

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action for each game. If one is not legal, this raises IllegalMove and no game changes."""
        chosen = np.asarray(actions)
        if chosen.dtype.kind not in "iu":
            raise TypeError(f"Actions are whole numbers, not {chosen.dtype}.")
        if chosen.shape != (self.size,):
            raise ValueError(f"Give one action for each of the {self.size:,} games. The shape is {chosen.shape}.")
        with self._lock:
            if not self._is_under_way:
                raise RuntimeError("Call `reset` first.")
            self._chosen[:] = chosen
            if (game := self._first_illegal()) >= 0:
                legal = np.flatnonzero(self._mask[game]).tolist()
                raise IllegalMove(f"Action {chosen[game]} is not legal in game {game}. The legal ones are {legal}.")
            return self._run(starts_anew=False)

    def _run(self, starts_anew: bool) -> Step:
        driver, size, self._is_under_way = self._driver, self.size, False
        observation = np.empty((size, self.observation_size), np.float32) if self._reused is None else self._reused
        self._engine.lend(driver.observer.tensor.entries, observation)
        player = self._lent(driver.players, np.empty(size, np.int64))
        rewards = self._lent(driver.rewards, np.zeros((size, driver.seats), np.float32))
        done = self._lent(driver.done, np.zeros(size, np.bool_))
        truncated = self._lent(driver.truncated, np.zeros(size, np.bool_))
        game = 0
        while (game := self._advance(game, starts_anew, self._rows)) < size:
            self._raise_any_error(game)
            self._rows = 2 * (self._rows or SPARE_ROWS)
            self._engine.resize(driver.offers.numbers, self._rows * driver.offers.number_width)
            self._engine.resize(driver.offers.sets, self._rows * driver.offers.set_width)
        self._is_under_way = True
        return Step(observation, self._mask.copy(), player, rewards, done, truncated)

    def _raise_any_error(self, game: int) -> None:
        [halted] = self._engine.get(self._driver.halted)
        if halted == Halted.FAULT:
            raise play_fault(self._compiled.lowered, self._engine, int(self._seeds[game]))
        if halted == Halted.BAD_PAYOFF:
            self._driver.payoffs.check(self._engine.get(self._driver.returns))
        if halted:
            message = f"{MOST_DEALS:,} games in a row ended before anyone had a move, so there is nothing to step."
            raise Mistake(rules_of(self.game).checked.game.span, message, "Give a player a choice with `ask`.")

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("A batch cannot be pickled or copied. Pass its game to the other process, and make one there.")
