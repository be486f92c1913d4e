"""Plays many games. Each has its own seed, so how a run is split up changes nothing."""

import copy
import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..bots.roster import SeatedBot, iterations_of
from ..bots.search.driver import Search
from ..engine.game import Game, State, position_of, rules_of
from ..engine.inner import Compiled, EngineName, Status, has_native_engine
from ..engine.random_play import RandomPlay, Tally, periods_of, play_at_random, seed_of_game
from ..interrupts import interruptibly
from .statistics import deviation, mean_margin, rate_interval
from .workers import Workers

LENGTHS = ("decisions", "turns", "rounds")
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

    def compiled(self) -> Compiled[Any] | None:
        """Those that do the bulk of the work. With only a user's own bots, the stepper chooses its engine."""
        if self.are_random:
            return rules_of(self.game).compiled(RandomPlay)
        return rules_of(self.game).compiled(Search) if any(map(iterations_of, self.players)) else None

    def ready_for(self, total: int) -> "Games":
        """The same games, with their engine settled for a run of this many."""
        games = self
        if compiled := self.compiled():
            self._choose_engine(compiled, total)
            games = replace(self, engine=compiled.name)
        if not self.are_random:
            # Made within the first game, it would make a short run seem to need processes.
            _ = rules_of(self.game).stepper
        return games

    def _choose_engine(self, compiled: Compiled[Any], total: int) -> None:
        """The one that will finish first, judged by a moment of random play."""
        if self.engine:
            compiled.insist_on(self.engine)
            return
        if not self.are_random:
            compiled.expect(
                total * sum(iterations_of(player) or 0 for player in self.players) * _SECONDS_FOR_AN_ITERATION
            )
            return
        compiled.engine()  # making it is no part of the pace, and nor is waiting for a busy machine
        played, started = 0, time.process_time()
        while played < total and time.process_time() - started < _SECONDS_TO_JUDGE_THE_PACE:
            play_at_random(rules_of(self.game).compiled(RandomPlay), self.seed, played, 1)
            played += 1
        compiled.expect(total * (time.process_time() - started) / played)

    def __call__(self, first: int, games: int) -> list[Tally]:
        if self.engine and (compiled := self.compiled()):
            compiled.insist_on(self.engine if self.engine == "python" or has_native_engine() else "python")
        numbers, game = range(first, first + games), self.game
        if not self.are_random:
            if self.engine == "python":
                rules_of(game).stepper.insist_on("python")
            return [self._with_bots(number) for number in numbers]
        if self.one_by_one:  # one change of thread for the batch costs less than one for each game
            return interruptibly(
                lambda: [play_at_random(rules_of(game).compiled(RandomPlay), self.seed, n, 1) for n in numbers]
            )
        return [play_at_random(rules_of(game).compiled(RandomPlay), self.seed, first, games)]

    def _with_bots(self, number: int) -> Tally:
        bots = [SeatedBot(name, self.game) for name in self.players]
        tally = Tally.of_game(position_of(play_out(self.game, bots, seed_of_game(self.seed, number))))
        tally.searches = [sum(bot.searches for bot in bots), sum(bot.without_a_world for bot in bots)]
        return tally


class Simulation:
    def __init__(self, game: Game, players: list[str], seed: int, engine: EngineName | None = None) -> None:
        self.game = game
        self.players = players
        self.seed = seed
        self.tally = Tally.empty(rules_of(game).checked)
        # What a tally adds up after the scores.
        self._lengths = ["decisions", *periods_of(rules_of(game).checked)]
        self.seconds = 0.0
        self._asked_engine = engine
        self.engine: EngineName = "python"

    def run(self, total: int, workers: Workers, one_by_one: bool = False) -> Iterator[Tally]:
        """Gives the tally of each batch, or with `one_by_one` of each game, after adding it to the whole."""
        games = Games(self.game, tuple(self.players), self.seed, self._asked_engine, one_by_one).ready_for(total)
        self.engine = games.engine if games.engine and games.compiled() else "python"
        started = time.perf_counter()
        in_native_code = games.are_random and self.engine == "native" and not one_by_one
        for tally in itertools.chain.from_iterable(
            batch.result for batch in workers.batches(games, 0, total, in_native_code)
        ):
            whole = copy.deepcopy(self.tally)
            whole.add(tally)
            self.tally = whole  # in one step, since Ctrl-C may come at any time
            self.seconds = time.perf_counter() - started
            yield tally

    def line_for(self, number: int, game: Tally) -> dict[str, Any]:
        return {
            "game": number,
            "seed": seed_of_game(self.seed, number),
            "outcome": Status(game.outcomes.index(1)).name.lower(),
            "winners": [seat for seat, won in enumerate(game.wins) if won],
            "scores": game.sums[: self.game.players],
            **self._by_length(game.sums),
        }

    def _by_length(self, sums: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self._lengths, sums[self.game.players :], strict=True))

    def summary(self) -> dict[str, Any]:
        tally, games, seats = self.tally, self.tally.games, self.game.players
        means = [total / max(games, 1) for total in tally.sums]
        sums = list(zip(tally.sums, tally.squares, strict=True))
        margins = [mean_margin(total, squares, games) for total, squares in sums]
        rows: dict[str, dict[str, int]] = {}
        for row, runs in zip(rules_of(self.game).definition.document.rows, tally.rows, strict=True):
            rows.setdefault(row.table, {})[row.name] = runs
        return {
            "games": games,
            "wins": tally.wins,
            "draws": tally.outcomes[Status.DRAWN],
            "lost": tally.outcomes[Status.LOST],
            "unfinished": tally.outcomes[Status.UNFINISHED],
            "scored": tally.outcomes[Status.SCORED],
            "mean_scores": means[:seats],
            **{f"mean_{length}": self._by_length(means).get(length) for length in LENGTHS},
            "rows": rows,
            "win_intervals": [rate_interval(wins, games) for wins in tally.wins],
            "score_margins": margins[:seats],
            "score_deviations": [deviation(total, squares, games) for total, squares in sums[:seats]],
            **{f"{length}_margin": self._by_length(margins).get(length) for length in LENGTHS},
            "searches": tally.searches[0],
            "without_a_world": tally.searches[1],
            "players": self.players,
            "params": self.game.params,
            "seed": self.seed,
            "engine": self.engine,
            "seconds": self.seconds,
        }


def blind_choices(without_a_world: int, searches: int) -> str:
    return (
        f"In {without_a_world:,} of {searches:,} choices, a bot could think of no deal that fit what it had seen, "
        "and chose at random."
    )


def play_out(game: Game, bots: Sequence[SeatedBot], seed: int) -> State:
    state = game.start(seed)
    while (seat := state.player) is not None:
        state.play(bots[seat](state))
    return state
