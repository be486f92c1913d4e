"""The engines that play for a trainer. There are always as many, so the number of threads changes no result."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...compiler.backends.engines import Engine
from ...compiler.ir.operations import hash_combine
from ...engine.episodes import Halted
from ...engine.faults import play_fault
from ...engine.game import Game, rules_of
from ...interrupts import wait_for
from .network import UNITS, Network, layers_for
from .self_play import INPUTS_A_DECISION, SETTINGS, STRETCH, TOTALS, SelfPlay

SHARDS = 8
Weights = NDArray[np.float32]
Totals = NDArray[np.float64]
T = TypeVar("T")


def aligned(*shape: int) -> Weights:
    """Zeros that start on a cache line, so that no row of 16 items lies across two."""
    memory = np.zeros(math.prod(shape) + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + math.prod(shape)].reshape(shape)


def make_room(engine: Engine, network: Network, slots: int, inputs: int) -> None:
    for buffer in network.inputs.indices, network.inputs.values, network.scores, network.odds:
        engine.resize(buffer, inputs + network.most_inputs)
    engine.lend(network.layers, aligned(layers_for(slots)))


class Shards:
    def __init__(self, game: Game, jobs: int) -> None:
        self._compiled = compiled = rules_of(game).compiled(SelfPlay)
        compiled.expect(math.inf)
        self.driver, self.network = compiled.driver, compiled.driver.network
        self.weights = aligned(2, self.network.rows, UNITS)  # those that train, and a challenger's
        self.gradients = aligned(SHARDS, self.network.rows, UNITS)
        self.input_sums = aligned(SHARDS, self.network.rows + UNITS)
        self.settings, self._totals = np.ones(len(SETTINGS)), np.zeros((SHARDS, 8 * len(TOTALS)))  # lines apart
        self.moments = np.zeros((SHARDS, 1 + 2 * self.driver.rewards.measures.size))
        self._engines = [self._new_engine(shard) for shard in range(SHARDS)]
        self._train = [engine.caller(SelfPlay.train) for engine in self._engines]
        self.jobs = min(jobs, SHARDS)
        self._threads = ThreadPoolExecutor(self.jobs)

    def _new_engine(self, shard: int) -> Engine:
        engine, driver = self._compiled.new_engine(), self.driver
        make_room(engine, self.network, STRETCH, STRETCH * INPUTS_A_DECISION)
        engine.lend(self.network.weights, self.weights)
        engine.lend(self.network.gradient, self.gradients[shard])
        engine.lend(self.network.input_sums, self.input_sums[shard])
        engine.lend(driver.settings, self.settings)
        engine.lend(driver.totals, self._totals[shard])
        engine.lend(driver.moments, self.moments[shard])
        engine.call(SelfPlay.set_up)
        return engine

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def share_out(self, work: Callable[[T], Any], items: Sequence[T]) -> None:
        """An error is that of the first item that has one."""
        size = -(-len(items) // self.jobs)
        parts = [items[start : start + size] for start in range(0, len(items), size)]

        def work_through(part: Sequence[T]) -> None:
            for item in part:
                work(item)

        futures = [self._threads.submit(work_through, part) for part in parts[1:]]
        try:
            work_through(parts[0])
        finally:
            for future in futures:
                wait_for(future)
        for future in futures:
            future.result()

    def restart(self, key: int) -> None:
        for shard, engine in enumerate(self._engines):
            engine.caller(SelfPlay.restart)(hash_combine(key, shard))

    def use_stand_in(self, number: int) -> None:
        for engine in self._engines:
            engine.put(self.driver.rewards.stand_in, [number])

    def seat_a_rival(self, weights: Weights, lineups: Sequence[int]) -> None:
        """It takes each of two sets of seats in turn, and does not learn."""
        self.weights[1] = weights
        for engine in self._engines:
            engine.put(self.driver.holders, lineups)

    def train(self) -> Totals:
        """Adds a stretch of each shard's game to its gradient."""
        return self._run(lambda shard: self._check(shard, self._train[shard]()))

    def duel(self, deal: int, lineups: Sequence[int]) -> Totals:
        """Each shard plays a deal once for each set of seats that the challenger takes."""

        def play(shard: int) -> None:
            for challengers in lineups:
                self._check(shard, self._engines[shard].caller(SelfPlay.duel)(deal, challengers))

        return self._run(play)

    def _run(self, work: Callable[[int], None]) -> Totals:
        self._totals.fill(0)
        self.share_out(work, range(SHARDS))
        totals: Totals = self._totals[:, : len(TOTALS)].sum(axis=0)
        return totals

    def _check(self, shard: int, halted: int) -> None:
        engine = self._engines[shard]
        if halted == Halted.BAD_PAYOFF:
            self.driver.payoffs.check(engine.get(self.driver.returns))
        if halted:
            raise play_fault(self._compiled.lowered, engine, engine.get(self.driver.seed)[0])
