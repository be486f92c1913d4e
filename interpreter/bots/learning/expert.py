"""The bot that checks the network's move by search. Its only inputs are the rules, a seed, and what one seat has seen.

It draws the move that the network alone would make, and races the network's other likely moves against it, in the same
worlds and with the same luck. It changes its move only for one that is ahead by more than chance explains.
"""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...compiler.backends.engines import Engine
from ...engine.moves import Move
from ..search.searcher import Estimate, among
from .lookahead import POOL_SIZE, Lookahead
from .player import NetworkPlayer

_WORK = 12_000_000  # of the playouts for one choice, in the units of training
_WORK_TO_MIX = 400  # for each world
_MOST_MOVES, _LEAST_ODDS, _MOST_JUDGED = 7, 0.001, 60
_ROUND, _MOST_ROUNDS = 48, 60  # a round has this many playouts of each move
_LEAST_EFFECTIVE_SHARE = 0.4  # of the worlds, that the older moves must leave
# In standard errors: how far a move must be ahead, how much further for each factor e by which it is less likely,
# and how far behind it must be to be dropped.
_MARGIN, _MARGIN_FOR_ODDS, _HOPELESS = 0.5, 0.3, 2.5
_LEAST_ERROR = 0.02  # as a share of how much playouts vary. Without it, any tiny edge would put an end to a bluff.

Reals = NDArray[np.float64]


@dataclass
class _Candidate:
    path: tuple[int, ...]
    odds: float
    values: list[float] = field(default_factory=list)
    gain: float = 0  # over the drawn move
    error: float = 0  # the standard error of that
    margin: float = 0  # that the gain must pass


def weights_of_worlds(recent: Reals, older: Reals) -> Reals:
    """From the logarithms of their likelihoods. The older moves count for less, until enough worlds are left."""

    def weights(power: float) -> Reals:
        logarithms = recent + power * older
        unscaled = np.exp2(logarithms - logarithms.max())
        scaled: Reals = unscaled / unscaled.sum()
        return scaled

    most = np.square(weights(0)).sum() / _LEAST_EFFECTIVE_SHARE
    return next(found for power in (1, 0.7, 0.5, 0.35, 0.2, 0.1, 0) if np.square(found := weights(power)).sum() <= most)


class Expert(NetworkPlayer):
    driver_class, worlds_held, python_seconds_for_a_choice = Lookahead, 8, math.inf
    driver: Lookahead
    iterations = 5_000  # of the tree search, that would take as long

    def _decide(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        drawn: list[Estimate] = []
        pooled, each = 0, POOL_SIZE // self.worlds.size
        for engine in self.worlds.each(view, moves):
            if not drawn:
                drawn = self._draw(engine, moves)
                path = tuple(engine.get(self.driver.path, 0, engine.get(self.driver.path_length)[0]))
            if not engine.call(Lookahead.add_to_pool, pooled, each, _WORK_TO_MIX):
                return drawn
            pooled += each
        if not drawn or not path:
            return drawn
        engine.lend(self.driver.lead_unit, np.array([self.training.lead_unit]))
        engine.put(self.driver.returns.stand_in, [self.training.stand_in])
        candidates = self._candidates(engine, path)
        if len(candidates) == 1:
            return drawn
        self._race(engine, candidates, pooled)
        return self._estimates(engine, candidates, moves, most) or drawn

    def _set(self, engine: Engine, path: tuple[int, ...]) -> None:
        engine.put(self.driver.path, path)
        engine.put(self.driver.path_length, [len(path)])

    def _candidates(self, engine: Engine, drawn: tuple[int, ...]) -> list[_Candidate]:
        """The drawn move, and then the likeliest others."""
        engine.call(Lookahead.go_to_the_root)
        network, found = self.driver.network, {drawn: 0.0}
        waiting: list[tuple[float, tuple[int, ...]]] = [(-1, ())]
        for _ in range(_MOST_JUDGED):
            if not waiting or len(found) == _MOST_MOVES:
                break
            minus_odds, path = heapq.heappop(waiting)
            self._set(engine, path)
            if not (branches := engine.caller(Lookahead.follow_the_path)()):
                found[path] = -minus_odds
                continue
            actions, first = engine.get(network.draft.legal, 0, branches), engine.get(network.first_legal)[0]
            for action, odds in zip(actions, engine.get(network.odds, first, branches), strict=True):
                if -minus_odds * odds >= _LEAST_ODDS:
                    heapq.heappush(waiting, (minus_odds * odds, (*path, action)))
        return [_Candidate(path, max(odds, _LEAST_ODDS)) for path, odds in found.items()]

    def _race(self, engine: Engine, candidates: list[_Candidate], pooled: int) -> None:
        likelihood, play_out = self.driver.likelihood, engine.caller(Lookahead.play_out)
        odds = weights_of_worlds(*(np.array(engine.get(a, 0, pooled)) for a in (likelihood.recent, likelihood.older)))
        chance, bounds = np.random.default_rng(self.worlds.key(-3) % 2**63), np.cumsum(odds)[:-1]
        drawn, running, worlds, work = candidates[0], candidates[1:], list[int](), 0
        while running and work < _WORK and len(worlds) < _ROUND * _MOST_ROUNDS:
            picked = np.searchsorted(bounds, (np.arange(_ROUND) + chance.random()) / _ROUND).tolist()
            keys, worlds = chance.integers(2**62, size=_ROUND).tolist(), worlds + picked
            for candidate in drawn, *running:
                self._set(engine, candidate.path)
                for world, key in zip(picked, keys, strict=True):
                    work += play_out(world, key)
                    candidate.values += engine.get(self.driver.value)
            for candidate in running:
                _compare(candidate, drawn, np.array(worlds))
            best = max(0.0, *(each.gain - each.error - each.margin for each in running))
            running = [each for each in running if each.gain + _HOPELESS * each.error > best + each.margin]

    def _estimates(
        self, engine: Engine, candidates: list[_Candidate], moves: Sequence[Move], most: int
    ) -> list[Estimate]:
        drawn, playouts = candidates[0], sum(len(each.values) for each in candidates)
        outlook, estimates = float(np.mean(drawn.values)), []
        engine.call(Lookahead.go_to_the_root)
        for candidate in sorted(candidates, key=lambda each: each.margin - each.gain)[:most]:
            self._set(engine, candidate.path)
            engine.call(Lookahead.follow_the_path)
            if move := among(moves, self._taken(engine)):
                estimates.append(Estimate(move, len(candidate.values) / playouts, outlook + candidate.gain))
        return estimates


def _compare(candidate: _Candidate, drawn: _Candidate, worlds: NDArray[np.int64]) -> None:
    """Playouts in one world are not independent, so the error is worked out by worlds."""
    gains = np.subtract(candidate.values, drawn.values)
    candidate.gain = float(gains.mean())
    apart = gains - candidate.gain
    variance = max(np.square(np.bincount(worlds, apart)).sum(), np.square(apart).sum()) / len(gains) ** 2
    candidate.error = math.sqrt(variance)
    errors = _MARGIN + _MARGIN_FOR_ODDS * max(math.log(drawn.odds / candidate.odds), 0)
    candidate.margin = errors * math.hypot(candidate.error, _LEAST_ERROR * np.std(drawn.values))
