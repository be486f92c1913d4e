"""Intervals, at 95% unless said otherwise."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

Z_95 = 1.959964
_LEAST_GAMES_FOR_A_SPREAD = 4


def rate_interval(hits: float, trials: float, z: float = Z_95) -> tuple[float, float]:
    """Wilson's interval, which stays sensible for rates near 0 and 1."""
    if trials == 0:
        return 0.0, 1.0
    centre = (hits + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def deviation(total: float, squares: float, trials: int) -> float | None:
    """The standard deviation of the trials. One trial cannot tell."""
    return math.sqrt(max(squares * trials - total * total, 0) / (trials - 1) / trials) if trials > 1 else None


def mean_margin(total: float, squares: float, trials: int, z: float = Z_95) -> float | None:
    """How far the true mean may lie from the measured one. One trial cannot tell."""
    if trials < 2:
        return None
    return z * math.sqrt(max(squares * trials - total * total, 0) / (trials - 1)) / trials


def z_allowing_for(tests: int) -> float:
    """Bonferroni's: with this z, all of so many intervals hold together 95% of the time."""
    return NormalDist().inv_cdf(1 - 0.025 / max(tests, 1))


def _students_t(z: float, games: int) -> float:
    """What stands in for z when the spread is itself measured (a close approximation)."""
    freedom = games - 1
    return math.sqrt(freedom * math.expm1(z * z * (freedom - 1.5) / (freedom - 1) ** 2))


@dataclass(frozen=True)
class Mean:
    value: float
    games: int
    error: float
    least: float = -math.inf  # that it can be

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        if self.games < _LEAST_GAMES_FOR_A_SPREAD:
            return -math.inf, math.inf
        margin = _students_t(z, self.games) * self.error
        return max(self.value - margin, self.least), self.value + margin


@dataclass(frozen=True)
class Rate:
    """Trials in one game go together, so they are worth fewer independent ones."""

    value: float
    games: int
    least_worth: float  # if each game's trials all came out alike
    measured_worth: float

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        worth = self.least_worth
        if self.games >= _LEAST_GAMES_FOR_A_SPREAD:
            worth = max(worth, self.measured_worth * (z / _students_t(z, self.games)) ** 2)
        low, high = rate_interval(self.value * worth, worth, z)
        return min(low, self.value), max(high, self.value)


class CorrectedRate(Rate):
    """With a continuity correction. Without one, four heads in four tosses would prove a coin unfair."""

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        half = 0.5 / self.games
        lower, higher = replace(self, value=max(self.value - half, 0)), replace(self, value=min(self.value + half, 1))
        return Rate.interval(lower, z)[0], Rate.interval(higher, z)[1]


Estimate = Mean | Rate


@dataclass(frozen=True, kw_only=True)
class Difference(Mean):
    """With Newcombe's interval. It takes the two as independent, so on the same deals it errs on the wide side."""

    old: Estimate
    new: Estimate

    @classmethod
    def between(cls, old: Estimate, new: Estimate) -> "Difference":
        return cls(new.value - old.value, min(old.games, new.games), math.nan, old=old, new=new)

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        (old_low, old_high), (new_low, new_high) = self.old.interval(z), self.new.interval(z)
        return (
            self.value - math.hypot(self.new.value - new_low, old_high - self.old.value),
            self.value + math.hypot(new_high - self.new.value, self.old.value - old_low),
        )


@dataclass
class Ratio:
    """Adds up an amount and its trials, a game at a time. The game is the unit of evidence."""

    games: int = 0
    amount: float = 0
    trials: float = 0
    amount_squares: float = 0
    products: float = 0
    trial_squares: float = 0

    def add(self, amount: float, trials: float = 1) -> None:
        if trials:
            self.games += 1
            self.amount += amount
            self.trials += trials
            self.amount_squares += amount * amount
            self.products += amount * trials
            self.trial_squares += trials * trials

    def _variance(self) -> float:
        value = self.amount / self.trials
        residuals = self.amount_squares - 2 * value * self.products + value * value * self.trial_squares
        return max(residuals, 0) * self.games / max(self.games - 1, 1) / self.trials**2

    def mean(self) -> Mean | None:
        if not self.games:
            return None
        value = self.amount / self.trials
        # Games that all agree prove less than their variance says: the next one may differ.
        return Mean(value, self.games, max(math.sqrt(self._variance()), abs(value) / self.games))

    def rate(self) -> Rate | None:
        if not self.games:
            return None
        value, least = min(self.amount / self.trials, 1.0), self.trials**2 / self.trial_squares
        variance = max(self._variance(), min(value * (1 - value) / self.trials, 1 / least**2))
        return Rate(value, self.games, least, value * (1 - value) / variance if variance else least)


def per_game(total: float, squares: float, games: int) -> Mean | None:
    """For a count that is only told in the games where it is not 0. What never happened may still be possible."""
    mean = Ratio(games, total, games, squares, total, games).mean()
    return mean and Mean(mean.value, games, mean.error or 2 / games, least=0)
