"""How two players share a game's seats, and what a deal says of them.

A deal is played twice, so that each player holds every seat once. Whatever a seat or its cards are worth, both get it.
"""

from typing import NamedTuple

from ..engine.inner import Status
from ..engine.random_play import Tally
from ..language.checking.live_endings import endings_of, is_for_a_score
from ..language.checking.typed import CheckedGame

Lineup = tuple[int, ...]  # the number of the player in each seat
_RANKS = {Status.WON: 1, Status.LOST: -1}


class Result(NamedTuple):
    """Of one deal, for the first of the two players."""

    wins: float  # from 0 to 1
    score_lead: float

    def reversed(self) -> "Result":
        return Result(1 - self.wins, -self.score_lead)


class Pairing:
    def __init__(self, game: CheckedGame) -> None:
        seating, endings = game.definition.seating, endings_of(game)
        self.seats, self._sides = seating.seats, seating.teams or seating.seats
        self._sign = -1 if game.lowest_wins else 1
        self._has_payoff = game.definition.payoff is not None
        self.is_for_score = self._has_payoff or is_for_a_score(endings)
        has_own_scores = game.score is not None and game.score.per != "table"
        self.are_rivals = self._sides > 1 and ("winners" in endings or (self.is_for_score and has_own_scores))

    def lineups(self, a: int, b: int, deal: int) -> tuple[Lineup, Lineup]:
        if not self.are_rivals:
            return (a,) * self.seats, (b,) * self.seats
        # Of an odd number of sides, two neighbours go to one player. That place moves round from deal to deal.
        shift = deal if self._sides % 2 else 0
        odd = [(seat + shift) % self._sides % 2 for seat in range(self.seats)]
        return tuple(b if is_odd else a for is_odd in odd), tuple(a if is_odd else b for is_odd in odd)

    def result(self, a: int, games: list[tuple[Lineup, Tally]]) -> Result:
        """Of the two games of a deal, in the order of `lineups`."""
        lead = sum(
            game.sums[seat] if player == a else -game.sums[seat]
            for lineup, game in games
            for seat, player in enumerate(lineup)
        )
        if self.are_rivals:
            wins = sum(self._share(a, lineup, game) for lineup, game in games) / 2
        else:
            ours, theirs = (self._merit(game) for _, game in games)
            wins = 0.5 if ours == theirs else float(ours > theirs)
        return Result(wins, self._sign * lead / self.seats)

    def _share(self, player: int, lineup: Lineup, game: Tally) -> float:
        """The winning sides split a game evenly."""
        winning = [seat for seat, won in enumerate(game.wins) if won]
        if game.outcomes[Status.SCORED]:
            scores = [self._sign * score for score in game.sums[: self.seats]]
            winning = [seat for seat, score in enumerate(scores) if score == max(scores)]
        sides = {seat % self._sides for seat in winning}
        if len(sides) in (0, self._sides):
            return 0.5
        return sum(lineup[side] == player for side in sides) / len(sides)

    def _merit(self, game: Tally) -> tuple[int, int]:
        """Of a game that one player had to itself: the outcome, unless a payoff says otherwise, and then the score."""
        rank = 0 if self._has_payoff else _RANKS.get(Status(game.outcomes.index(1)), 0)
        return rank, self._sign * sum(game.sums[: self.seats])
