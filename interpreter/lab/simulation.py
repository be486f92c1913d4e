"""Plays many games. Each has its own seed, so how a run is split up changes nothing."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..bots.roster import iterations_of, make_bot
from ..engine.bulk import Tally, seed_of_game
from ..engine.engines import EngineName, Engines, has_native_engine
from ..engine.game import Game, State
from ..engine.kernel.codes import Status
from ..interrupts import interruptibly
from .statistics import mean_margin, rate_interval
from .workers import Workers

_SECONDS_TO_JUDGE_THE_PACE = 0.03
_SECONDS_FOR_AN_ITERATION = 0.02  # at each of a game's decisions, on the Python engine


@dataclass(frozen=True)
class Games:
    """A run's games, any of which can be played anywhere."""

    game: Game
    players: tuple[str, ...]
    seed: int
    engine: EngineName | None
    one_by_one: bool

    @property
    def are_random(self) -> bool:
        return set(self.players) == {"random"}

    def engines(self) -> Engines | None:
        """Those that do the bulk of the work. A user's own bot is asked from the Python engine."""
        if self.are_random:
            return self.game._bulk.engines
        return self.game._guide.engines if any(map(iterations_of, self.players)) else None

    def __call__(self, first: int, games: int) -> list[Tally]:
        if self.engine and (engines := self.engines()):
            engines.insist_on(self.engine if self.engine == "python" or has_native_engine() else "python")
        numbers, game = range(first, first + games), self.game
        if not self.are_random:
            return [
                Tally.of_game(play_out(game, list(self.players), seed_of_game(self.seed, n))._position) for n in numbers
            ]
        if self.one_by_one:  # one change of thread for the batch costs less than one for each game
            return interruptibly(lambda: [game._bulk.play(self.seed, n, 1) for n in numbers])
        return [game._bulk.play(self.seed, first, games)]


class Simulation:
    def __init__(self, game: Game, players: list[str], seed: int, engine: EngineName | None = None) -> None:
        self.game = game
        self.players = players
        self.seed = seed
        self.tally = Tally.empty(game._checked)
        self.seconds = 0.0
        self._asked_engine = engine
        self.engine: EngineName = "python"

    def run(self, total: int, workers: Workers, one_by_one: bool = False) -> Iterator[Tally]:
        """Gives the tally of each batch, or with `one_by_one` of each game, after adding it to the whole."""
        games = Games(self.game, tuple(self.players), self.seed, self._asked_engine, one_by_one)
        if engines := games.engines():
            self._choose_engine(games, engines, total)
            games, self.engine = replace(games, engine=engines.name), engines.name
        if not games.are_random:
            _ = self.game._stepper  # made within the first game, it would make a short run seem to need processes
        started = time.perf_counter()
        in_native_code = games.are_random and self.engine == "native" and not one_by_one
        for tally in itertools.chain.from_iterable(
            batch.result for batch in workers.batches(games, 0, total, in_native_code)
        ):
            self.tally.add(tally)
            self.seconds = time.perf_counter() - started
            yield tally

    def _choose_engine(self, games: Games, engines: Engines, total: int) -> None:
        """The one that will finish first, judged by a moment of random play."""
        if games.engine:
            engines.insist_on(games.engine)
            return
        if not games.are_random:
            engines.expect(
                total * sum(iterations_of(player) or 0 for player in self.players) * _SECONDS_FOR_AN_ITERATION
            )
            return
        engines.engine()  # making it is no part of the pace, and nor is waiting for a busy machine
        played, started = 0, time.process_time()
        while played < total and time.process_time() - started < _SECONDS_TO_JUDGE_THE_PACE:
            self.game._bulk.play(self.seed, played, 1)
            played += 1
        engines.expect(total * (time.process_time() - started) / played)

    def line_for(self, number: int, game: Tally) -> dict[str, Any]:
        return {
            "game": number,
            "seed": seed_of_game(self.seed, number),
            "outcome": Status(game.outcomes.index(1)).name.lower(),
            "winners": [seat for seat, won in enumerate(game.wins) if won],
            "scores": game.sums[:-1],
            "decisions": game.sums[-1],
        }

    def summary(self) -> dict[str, Any]:
        tally, games = self.tally, self.tally.games
        means = [total / max(games, 1) for total in tally.sums]
        margins = [mean_margin(total, squares, games) for total, squares in zip(tally.sums, tally.squares, strict=True)]
        rows: dict[str, dict[str, int]] = {}
        for row, runs in zip(self.game._checked.definition.document.rows, tally.rows, strict=True):
            rows.setdefault(row.table, {})[row.name] = runs
        return {
            "games": games,
            "wins": tally.wins,
            "draws": tally.outcomes[Status.DRAWN],
            "lost": tally.outcomes[Status.LOST],
            "unfinished": tally.outcomes[Status.UNFINISHED],
            "mean_scores": means[:-1],
            "mean_decisions": means[-1],
            "rows": rows,
            "win_intervals": [rate_interval(wins, games) for wins in tally.wins],
            "score_margins": margins[:-1],
            "decisions_margin": margins[-1],
            "players": self.players,
            "params": self.game.params,
            "seed": self.seed,
            "engine": self.engine,
            "seconds": self.seconds,
        }


def play_out(game: Game, players: list[str], seed: int) -> State:
    state, bots = game.start(seed), [make_bot(name) for name in players]
    while (seat := state.player) is not None:
        state.play(bots[seat](state))
    return state
