"""Plays whole games at random, with no events and no stops, and keeps only the tallies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields

from ..compiler.compiled import Compiled
from ..compiler.kernel.choices import take
from ..compiler.kernel.codes import SEEDS, Status
from ..compiler.kernel.drawing_ahead import DrawnAhead
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import attempt, has, random_below
from ..compiler.kernel.progress import prepare
from ..language.checking import typed
from ..language.files.built_in import ROUND_NUMBER, TURN_NUMBER
from ..language.files.holders import Counter
from .events import RowRan
from .faults import play_fault
from .stepping import Position

_SQUARE_SPLIT = 2**30  # a sum of squares is kept in two parts, so that neither overflows


def seed_of_game(seed: int, number: int) -> int:
    """The seed of a run's game of this number, counted from 0."""
    return random_below(seed % 2**63, number + 1, SEEDS)


def periods_of(game: typed.CheckedGame) -> dict[str, Counter]:
    """The counters of `turns` and of `rounds`, where the rules mark those."""
    counters, names = game.definition.counters, {"turns": TURN_NUMBER, "rounds": ROUND_NUMBER}
    return {period: counters[name] for period, name in names.items() if name in counters and counters[name].is_built_in}


class RandomPlay(Driver):
    purpose = "random play"
    picks_by_number = True

    def __init__(self, machine: Machine) -> None:
        self.machine, scratch, seats = machine, machine.scratch, machine.table.seats
        self.seed = scratch.register("seed")
        self.next_choice = DrawnAhead(scratch, "next choice")
        self.outcomes, self.wins = scratch.array("outcomes", len(Status)), scratch.array("wins", seats)
        counters = periods_of(machine.game).values()
        self.periods = tuple(cells for each in counters for cells in machine.table.cells() if cells.counter is each)
        self.sums = scratch.array("sums", 3 * (seats + 1 + len(self.periods)))
        self.rows = scratch.array("row runs", len(machine.game.definition.document.rows))

    def entries(self) -> Sequence[Callable[..., object]]:
        return [self.play_games]

    def play_games(self, seed: int, first: int, games: int) -> None:
        """Adds to the tallies. After a fault it stops, with the seed of that game in `seed`."""
        m = self.machine
        for game in range(first, first + games):
            self.seed.value = random_below(seed, game + 1, SEEDS)
            prepare(m, self.seed.value)
            self.next_choice.begin(m.choice_key.value, 0)
            attempt(m.play)
            if m.fault[0]:
                return
            self.outcomes[m.status.value] += 1
            for seat in range(m.table.seats):
                self.wins[seat] += has(m.winners.value, seat)
                self._add_up(seat, m.score(seat))
            self._add_up(m.table.seats, m.decisions.value)
            index = m.table.seats
            for cells in self.periods:
                index += 1
                self._add_up(index, cells.array[0])

    def _add_up(self, index: int, value: int) -> None:
        self.sums[3 * index] += value
        self.sums[3 * index + 1] += value * value // _SQUARE_SPLIT
        self.sums[3 * index + 2] += value * value % _SQUARE_SPLIT

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        take(self.machine.offers, self.pick(self.machine.offers.total.value), has_subsets)

    def pick(self, moves: int) -> int:
        move = self.next_choice.below(moves)
        self.next_choice.begin(self.machine.choice_key.value, self.machine.moves.value + 1)
        return move

    def row_runs(self, row: int) -> None:
        self.rows[row] += 1


@dataclass
class Tally:
    outcomes: list[int]  # by Status
    wins: list[int]
    sums: list[int]  # of each seat's score, then of the decisions, then of each of `periods_of`
    squares: list[int]
    rows: list[int]
    searches: list[int] = field(default_factory=lambda: [0, 0])  # by bots, and those of them that found no world

    @classmethod
    def empty(cls, game: typed.CheckedGame) -> Tally:
        seats, rows = game.definition.seating.seats, len(game.definition.document.rows)
        sums = seats + 1 + len(periods_of(game))
        return cls(*([0] * size for size in (len(Status), seats, sums, sums, rows)))

    @classmethod
    def of_game(cls, position: Position) -> Tally:
        tally = cls.empty(position.stepper.game)
        tally.outcomes[position.status] = 1
        tally.wins = [int(seat in position.winners) for seat in range(len(tally.wins))]
        tally.sums = [*position.scores, position.read(position.stepper.machine.decisions)]
        tally.sums += [position.counter(counter, 0) for counter in periods_of(position.stepper.game).values()]
        tally.squares = [value * value for value in tally.sums]
        for turn in position.turn.since():
            for event in turn.events:
                if isinstance(event, RowRan):
                    tally.rows[event.row] += 1
        return tally

    @property
    def games(self) -> int:
        return sum(self.outcomes)

    def add(self, other: Tally) -> None:
        for column in fields(self):
            totals = getattr(self, column.name)
            totals[:] = map(sum, zip(totals, getattr(other, column.name), strict=True))


def play_at_random(compiled: Compiled[RandomPlay], seed: int, first: int, games: int) -> Tally:
    """Raises PlayFault for the first game in which the rules fail."""
    driver, engine = compiled.driver, compiled.engine()
    arrays = driver.machine.fault, driver.outcomes, driver.wins, driver.sums, driver.rows
    for array in arrays:
        engine.put(array, [0] * array.size)
    engine.call(RandomPlay.play_games, seed % 2**63, first, games)
    fault, outcomes, wins, sums, rows = map(engine.get, arrays)
    if fault[0]:
        raise play_fault(compiled.lowered, engine, engine.get(driver.seed)[0])
    squares = [high * _SQUARE_SPLIT + low for high, low in zip(sums[1::3], sums[2::3], strict=True)]
    return Tally(outcomes, wins, sums[::3], squares, rows)


def work_of_last_game(compiled: Compiled[RandomPlay]) -> tuple[int, int]:
    """Its moves, and its steps beyond those that every move is allowed."""
    m, get = compiled.driver.machine, compiled.engine().get
    return get(m.moves)[0], get(m.step_debt)[0] + get(m.steps)[0]
