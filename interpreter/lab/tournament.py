"""Plays each pair of some players over the same deals. A deal, with all its games, is one sample."""

import copy
import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..engine.faults import PlayFault
from ..engine.game import Game, rules_of
from ..engine.inner import Status
from ..engine.random_play import Tally
from .balance.tallies import plain
from .pairing import Lineup, Pairing, Result
from .simulation import Games
from .statistics import Z_95, CorrectedRate, Ratio, deviation
from .workers import Workers


class LineupFault(Exception):
    """The rules failed with these players in the seats."""

    def __init__(self, fault: PlayFault, players: list[str]) -> None:
        super().__init__(fault, players)
        self.fault, self.players = fault, players


@dataclass(frozen=True)
class Schedule:
    """A tournament's games, numbered deal by deal, so that a run which is cut short has been fair to all."""

    games: Games  # whose players are those of the tournament, and not yet in seats
    pairing: Pairing

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(len(self.games.players)), 2))

    def lineups(self, deal: int) -> list[Lineup]:
        """A game that one player has to itself serves all its pairs."""
        return list(dict.fromkeys(lineup for a, b in self.pairs for lineup in self.pairing.lineups(a, b, deal)))

    def __call__(self, first: int, games: int) -> list[Tally]:
        size = len(self.lineups(0))
        return [self._play(*divmod(number, size)) for number in range(first, first + games)]

    def _play(self, deal: int, index: int) -> Tally:
        games = replace(self.games, players=tuple(self.games.players[player] for player in self.lineups(deal)[index]))
        if games.are_random and not self.games.are_random:
            games = replace(games, engine=None)  # the engine was chosen for the search
        try:
            return games(deal, 1)[0]
        except PlayFault as fault:
            raise LineupFault(fault, list(games.players)) from None


@dataclass
class Record:
    """How one player has done, against one rival or several."""

    games: int = 0
    wins: Ratio = field(default_factory=Ratio)
    score_lead: Ratio = field(default_factory=Ratio)

    def add(self, deal: Sequence[Result]) -> None:
        """A result for each rival."""
        games = 2 * len(deal)
        self.games += games
        self.wins.add(2 * sum(result.wins for result in deal), games)
        self.score_lead.add(sum(result.score_lead for result in deal), len(deal))

    def figures(self, spread_of_scores: float) -> dict[str, Any]:
        if lead := self.score_lead.mean():
            # The rule of three: a kind of deal not seen so far may yet come 3 times in as many, and go the other way.
            unseen = 3 * (abs(lead.value) + spread_of_scores) / lead.games
            lead = replace(lead, error=max(lead.error, unseen / Z_95))
        wins = self.wins.rate()
        estimates = {"wins": wins and CorrectedRate(**asdict(wins)), "score_lead": lead}
        return {name: estimate and plain(estimate) | {"games": self.games} for name, estimate in estimates.items()}


@dataclass
class Totals:
    """Of whole deals only."""

    tally: Tally
    pairs: dict[tuple[int, int], Record]
    players: list[Record]
    deals: int = 0


class Tournament:
    def __init__(self, game: Game, players: list[str], seed: int, games_a_pair: int) -> None:
        self.game, self.players, self.seed = game, players, seed
        self.pairing = Pairing(rules_of(game).checked)
        self._schedule = Schedule(Games(game, tuple(players), seed, None, False), self.pairing)
        self.deals = -(-games_a_pair // 2)
        self._games_a_deal = len(self._schedule.lineups(0))
        self.games = self.deals * self._games_a_deal
        pairs = {pair: Record() for pair in self._schedule.pairs}
        self.totals = Totals(Tally.empty(rules_of(game).checked), pairs, [Record() for _ in players])
        self.seconds = 0.0

    def run(self, workers: Workers) -> Iterator[int]:
        """Gives the number of games played so far."""
        seats_each = self.games * self.game.players // len(self.players)
        schedule = replace(self._schedule, games=self._schedule.games.ready_for(seats_each))
        waiting: list[Tally] = []
        started, size = time.perf_counter(), self._games_a_deal
        for batch in workers.batches(schedule, 0, self.games):
            waiting += batch.result
            totals = copy.deepcopy(self.totals)
            while len(waiting) >= size:
                self._add_deal(totals, waiting[:size])
                del waiting[:size]
            self.totals = totals  # in one step, since Ctrl-C may come at any time
            self.seconds = time.perf_counter() - started
            yield totals.tally.games + len(waiting)

    def _add_deal(self, totals: Totals, games: list[Tally]) -> None:
        played = dict(zip(self._schedule.lineups(totals.deals), games, strict=True))
        results: list[list[Result]] = [[] for _ in self.players]
        for (a, b), record in totals.pairs.items():
            result = self.pairing.result(a, [(each, played[each]) for each in self.pairing.lineups(a, b, totals.deals)])
            record.add([result])
            results[a].append(result)
            results[b].append(result.reversed())
        for record, own in zip(totals.players, results, strict=True):
            record.add(own)
        for game in games:
            totals.tally.add(game)
        totals.deals += 1

    def _spread_of_scores(self) -> float:
        tally, seats = self.totals.tally, range(self.game.players)
        return max(1, *(deviation(tally.sums[seat], tally.squares[seat], tally.games) or 0 for seat in seats))

    def _standings(self) -> list[dict[str, Any]]:
        """The best first, by what the game is played for."""
        rows = [
            {"player": name, "number": number, **record.figures(self._spread_of_scores())}
            for number, (name, record) in enumerate(zip(self.players, self.totals.players, strict=True))
        ]
        order = ("score_lead", "wins") if self.pairing.is_for_score else ("wins", "score_lead")
        return sorted(rows, key=lambda row: [-row[key]["value"] for key in order if row[key]])

    def summary(self) -> dict[str, Any]:
        totals, tally = self.totals, self.totals.tally
        return {
            "pairs": [
                {"a": self.players[a], "b": self.players[b], **record.figures(self._spread_of_scores())}
                for (a, b), record in totals.pairs.items()
            ],
            "standings": self._standings(),
            "seating": "alternate" if self.pairing.are_rivals else "every seat",
            "deals": totals.deals,
            "games": tally.games,
            "unfinished": tally.outcomes[Status.UNFINISHED],
            "searches": tally.searches[0],
            "without_a_world": tally.searches[1],
            "players": self.players,
            "params": self.game.params,
            "seed": self.seed,
            "seconds": self.seconds,
        }
