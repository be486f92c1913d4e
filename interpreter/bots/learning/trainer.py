"""Trains a network by self-play: a few short trials pick the entropy bonus, and the best of them goes on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...compiler.ir.operations import hash_combine
from ...engine.game import Game
from . import self_play as played
from .network import UNITS
from .optimiser import Optimiser
from .shards import SHARDS, Shards, Totals, Weights

# Work is counted, never timed. A game whose decisions take more of it gets fewer of them.
_WORK_FOR_EFFORT = 1.4e10
_MOST_DECISIONS_FOR_EFFORT = 100_000_000
_ENTROPY_BONUSES = 0.2, 0.07, 0.025
_LAST_ENTROPY_BONUS = 0.1  # as a share of the first
_TRIAL, _DUEL, _GAINS = 0.05, 0.004, 0.08  # each one's share of the work
_FEWEST_SETS = 30
_RATE = 0.003
_AVERAGED = 0.02  # the share of a run over which the weights are averaged
_SMOOTHING = 0.98
_RESULTS_TO_PICK_A_STAND_IN, _LEAST_CORRELATION = 300, 0.4
_POINTS = 10  # of the learning curve


class Point(NamedTuple):
    """Of the learning curve."""

    decisions: int
    strength: float  # the mean reward against the player that the run began with, or else alone
    unfinished: float  # the share of its own games since the last point


@dataclass
class Learned:
    weights: Weights
    entropy_bonus: float
    decisions: int = 0
    lead_unit: float = 1  # in points
    stand_in: int = 0  # for the score, as `Returns` has it
    curve: list[Point] = field(default_factory=list)


class Trainer:
    """`learned` is always whole, so it can be saved after Ctrl-C."""

    def __init__(
        self, game: Game, shards: Shards, seed: int, start: Learned | None = None, rival: Weights | None = None
    ) -> None:
        """With a rival, it learns to beat that player, and not itself."""
        self.game, self._seed = game, seed % 2**62
        self._shards = shards
        self._needs_trials, self._restarts = start is None, 0
        self.learned = start or Learned(self._fresh_weights(), _ENTROPY_BONUSES[1])
        self._smoothed, self.done = np.zeros(len(played.TOTALS)), 0.0
        sides, seats = shards.driver.rewards.sides, range(game.players)
        self.has_rivals = not shards.driver.rewards.are_shared
        alternate = sum(1 << seat for seat in seats if seat % sides % 2 == 0)
        everyone = (1 << game.players) - 1
        self._lineups = (alternate, everyone - alternate) if self.has_rivals else (everyone,)
        if rival is not None:
            shards.seat_a_rival(rival, self._lineups)

    def _fresh_weights(self) -> Weights:
        network, rng = self._shards.network, np.random.default_rng(self._seed)
        weights = rng.standard_normal((network.rows, UNITS), np.float32) * np.float32(0.05)
        weights[network.score_row :] = 0
        return weights

    def run(self, effort: float, progress: Callable[[float], None] = lambda _: None) -> Learned:
        self._progress, self._work = progress, effort * _WORK_FOR_EFFORT
        if self._measure(effort):
            if self._needs_trials:
                self._try_entropy_bonuses()
            self._train_on()
        return self.learned

    def _measure(self, effort: float) -> bool:
        """A little play gives the units of the rewards, and the work of a decision, if there is any."""
        shards, totals = self._shards, np.zeros(len(played.TOTALS))
        shards.weights[0] = self.learned.weights
        self._restart()
        for _ in range(8):
            totals += self._stretch()
        shards.gradients.fill(0)
        if not totals[played.DECISIONS]:
            return False
        most = effort * _MOST_DECISIONS_FOR_EFFORT * totals[played.WORK] / totals[played.DECISIONS]
        self._work = min(self._work, most)
        return True

    def _restart(self) -> None:
        self._restarts += 1
        self._shards.restart(hash_combine(self._seed, self._restarts))

    def _stretch(self) -> Totals:
        """It also keeps up the units: a game's lead, and an advantage, each vary by about 1."""
        totals, settings = self._shards.train(), self._shards.settings
        self._pick_a_stand_in()
        self._smoothed = smoothed = _SMOOTHING * self._smoothed + totals
        games = max(smoothed[played.GAMES], SHARDS) * self.game.players
        settings[played.LEAD_UNIT] = max(smoothed[played.SQUARED_LEADS] / games, 0.25) ** 0.5
        squares = smoothed[played.SQUARED_ADVANTAGES] / max(smoothed[played.DECISIONS], 1)
        settings[played.ADVANTAGE_UNIT] = max(squares**0.5, 0.01)
        return totals

    def _pick_a_stand_in(self) -> None:
        """In a game with no score: once, as soon as some measure is seen to go with winning."""
        moments = self._shards.moments.sum(axis=0)
        if len(moments) > 1 and not self.learned.stand_in and moments[0] >= _RESULTS_TO_PICK_A_STAND_IN:
            correlations = moments[2::2] / np.sqrt(moments[0] * np.maximum(moments[1::2], 1))
            best = int(np.argmax(np.abs(correlations)))
            if abs(correlations[best]) >= _LEAST_CORRELATION:
                self.learned.stand_in = (best + 1) * int(np.sign(correlations[best]))
                self._shards.use_stand_in(self.learned.stand_in)

    def _count(self, totals: Totals) -> float:
        share = float(totals[played.WORK] + SHARDS) / self._work
        self.done += share
        self._progress(min(self.done, 1))
        return share

    def _train(self, start: Weights, entropy_bonus: float, share: float) -> Iterator[tuple[Weights, Totals, float]]:
        """Gives the averaged weights after each step, with how far the run has come."""
        optimiser, done = Optimiser(self._shards, start), 0.0
        self._restart()
        while done < 1:
            self._shards.settings[played.ENTROPY_BONUS] = entropy_bonus * _LAST_ENTROPY_BONUS**done
            step = self._count(totals := self._stretch()) / share
            optimiser.step(_RATE * (1 - done) * min((done + step) / _AVERAGED, 1), step / _AVERAGED)
            done += step
            self.learned.decisions += int(totals[played.DECISIONS])
            self.learned.lead_unit = float(self._shards.settings[played.LEAD_UNIT])
            yield optimiser.average, totals, done

    def _duel(self, challenger: Weights, holder: Weights) -> Totals:
        """The challenger's means, always over the same deals. Training goes on afterwards with new games."""
        shards, totals, deal = self._shards, np.zeros(len(played.TOTALS)), 0
        training, shards.weights[0], shards.weights[1] = shards.weights.copy(), holder, challenger
        shards.restart(self._seed)
        while totals[played.WORK] + deal < _DUEL * self._work:
            totals += shards.duel(deal, self._lineups)
            deal += 1
        self._count(totals)
        shards.weights[:] = training
        self._restart()
        return totals / float(totals[played.GAMES])

    def gains(self, challenger: Weights, holder: Weights) -> tuple[int, list[float], list[float]]:
        """After a run. For each of some sets of new deals: the wins and the points that the challenger gains."""
        shards, sides, work = self._shards, self._shards.driver.rewards.sides, 0.0
        wins, points = list[float](), list[float]()

        def means(weights: Weights) -> Totals:
            shards.weights[0], shards.weights[1] = holder, weights
            totals = shards.duel(len(wins), self._lineups)
            return totals / float(totals[played.GAMES])

        self._restart()
        games = SHARDS * len(self._lineups)
        while len(wins) < _FEWEST_SETS or work < _GAINS * self._work:
            duel = means(challenger)
            gain = duel if self.has_rivals else duel - means(holder)
            work += (duel[played.WORK] + 1) * games
            wins.append(float(gain[played.RESULTS]) * ((sides - 1) / sides if self.has_rivals else 0.5))
            points.append(float(gain[played.LEADS]))
        return games, wins, points

    def _strength(self, duel: Totals) -> float:
        """The mean reward. A stand-in for the score does not count."""
        rewards = self._shards.driver.rewards
        return float(
            duel[played.RESULTS] + rewards.has_a_score * rewards.worth(duel[played.LEADS], self.learned.lead_unit)
        )

    def _try_entropy_bonuses(self) -> None:
        fresh, trials = self.learned.weights, list[Weights]()
        # With no score, the advantages are mostly noise, and the highest bonus would outweigh the rest of them.
        bonuses = _ENTROPY_BONUSES if self._shards.driver.rewards.has_a_score else _ENTROPY_BONUSES[1:]
        for bonus in bonuses:
            for weights, _, _ in self._train(fresh, bonus, _TRIAL):
                self.learned.weights = trials[0] if trials else weights
            trials.append(weights)
        rivals = [[other for other in trials if other is not own] if self.has_rivals else [own] for own in trials]
        strengths = [
            sum(self._strength(self._duel(own, other)) for other in others)
            for own, others in zip(trials, rivals, strict=True)
        ]
        best = int(np.argmax(strengths))
        self.learned.weights, self.learned.entropy_bonus = trials[best], bonuses[best]

    def _train_on(self) -> None:
        learned, start, since = self.learned, self.learned.weights, np.zeros(len(played.TOTALS))
        share, points = max(1 - self.done - _POINTS * _DUEL, 0.5), 0
        duels = list[tuple[int, Totals, float]]()
        for weights, totals, done in self._train(start, learned.entropy_bonus, share):
            learned.weights, since = weights, since + totals
            if done * _POINTS >= points + 1:
                unfinished = float(since[played.UNFINISHED] / max(since[played.GAMES], 1))
                duels.append((learned.decisions, self._duel(weights, start), unfinished))
                # The unit of the lead drifts, so all the points are worked out anew.
                learned.curve = [Point(made, self._strength(duel), stalled) for made, duel, stalled in duels]
                points, since = int(done * _POINTS), since * 0
