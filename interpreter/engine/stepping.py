"""Runs a game from one move to the next. A position never changes: a move gives a new one."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..compiler.backends.engines import Engine
from ..compiler.backends.python_engine import PythonEngine
from ..compiler.ir.nodes import Array, Program
from ..compiler.kernel.codes import Status, Tail
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.faces import BLANK, shown_value
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.memory import host_function
from ..compiler.kernel.offers import Offers
from ..compiler.kernel.primitives import Cards, each, lowest, wait
from ..compiler.kernel.progress import prepare
from ..compiler.kernel.subsets import nth_subset
from ..compiler.lowering.program import lower
from ..language.checking import typed
from ..language.files.holders import Counter
from .copies import Copies
from .events import DECODERS, Event
from .faults import play_fault


class Stepping(Driver):
    """Waits for each move, and hands all chance and events to Python."""

    hears_events = True

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.asked = machine.state.register("asked")
        self.emit = host_function("emit", [False] * 5 + [True], gives_a_number=False)
        self.settle_number = host_function("settle_number", [False, False], gives_a_number=True)
        self.settle_card = host_function("settle_card", [True, False], gives_a_number=True)

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.start, self.play, self.score, self.subset, self.shown_value

    def start(self, seed: int) -> None:
        prepare(self.machine, seed)

    def play(self) -> None:
        self.machine.play()

    def score(self, seat: int) -> int:
        return self.machine.score(seat)

    def subset(self, pool: Cards, least: int, most: int, index: int) -> Cards:
        return nth_subset(self.machine.offers, pool, least, most, index, True)

    def shown_value(self, index: int, card: int) -> int:
        return shown_value(self.machine, index, card)

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        """Python puts its choice in the first row, and goes on."""
        self.asked.value = seat
        if self.machine.table.card_state.orders_copies:
            self.machine.table.card_state.refresh_looks(self.machine.offers.cards())
        wait()

    def draw_number(self, limit: int, drawn: int) -> int:
        return self.settle_number(limit, drawn)

    def draw_card(self, pool: Cards, drawn: int) -> int:
        return self.settle_card(pool, drawn)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.emit(kind, audience, a, b, c, cards)


class Offer(NamedTuple):
    option: int
    arguments: tuple[int, ...]  # without the tail
    moves: int
    pool: int
    least: int
    most: int
    tail: Tail


class Choice(NamedTuple):
    """Released pickles name this class in this module."""

    option: int
    arguments: tuple[int, ...]


@dataclass(eq=False)
class Turn:
    """An entry of the log, which copies of a game share: a move, and all that followed until the next was needed."""

    previous: Turn | None
    number: int  # of moves so far
    seat: int
    choice: Choice | None
    text: str
    outcomes: list[int] = field(default_factory=list)  # of chance: a number, or a card as `~card`
    events: list[Event] = field(default_factory=list)
    told: dict[int, str] = field(default_factory=dict)  # the history for each viewer who has asked

    def since(self, number: int = 0) -> list[Turn]:
        turns: list[Turn] = []
        turn: Turn | None = self
        while turn and turn.number >= number:
            turns.append(turn)
            turn = turn.previous
        return turns[::-1]


@dataclass(frozen=True, eq=False)
class Position:
    stepper: Stepper
    seed: int
    stack: tuple[int, ...]  # what is left of it; each entry is the copies of one card
    block: list[int]
    offers: list[Offer]
    turn: Turn
    steps: int  # that the rules took in this turn

    def read(self, array: Array, index: int = 0) -> int:
        return self.block[self.stepper.offsets[array] + index]

    @property
    def status(self) -> Status:
        return Status(self.read(self.stepper.machine.status))

    @property
    def asked(self) -> int:
        return self.read(self.stepper.lowered.driver.asked)

    @property
    def winners(self) -> list[int]:
        return list(each(self.read(self.stepper.machine.winners)))

    @property
    def scores(self) -> list[int]:
        return [self.stepper.call(self.block, Stepping.score, seat) for seat in range(self.stepper.table.seats)]

    def held(self, pile: int) -> int:
        return self.read(self.stepper.table.held, pile)

    def pile_of(self, card: int) -> int:
        return self.read(self.stepper.table.pile_of, card)

    def counter(self, counter: Counter, cell: int) -> int:
        return self.read(self.stepper.table.counters[counter], cell)

    def audience(self, pile: int) -> int:
        audience = self.stepper.table.audience
        return audience.values[pile] if audience.storage == "constant" else self.read(audience, pile)

    def shown_values(self, wanted: Sequence[tuple[int, int]]) -> list[int | None]:
        """For each index in the game's `shown`, with its card. A term that fails gives None."""
        block = self.block.copy() if wanted else []
        values = (self.stepper.call(block, Stepping.shown_value, index, card) for index, card in wanted)
        return [None if value == BLANK else value for value in values]


class ScriptEnded(Exception):
    """Chance is needed, and the script has no more. `outcomes` are those that it could have given."""

    def __init__(self, outcomes: Sequence[int]) -> None:
        self.outcomes = outcomes


class ScriptDoesNotFit(Exception):
    pass


class _Chance:
    """Settles chance for one turn: by the script if there is one, else by the stack, else as it was drawn."""

    def __init__(self, names: Sequence[str], stack: tuple[int, ...], script: Sequence[int] | None) -> None:
        self.names = names
        self.stack = stack
        self.script = script
        self.outcomes: list[int] = []

    def number(self, limit: int, drawn: int) -> int:
        return self._settle(drawn) if self.script is None else self._scripted(range(limit))

    def card(self, pool: int, drawn: int) -> int:
        for index, copies in enumerate(self.stack):
            if copies & pool:
                drawn, self.stack = lowest(copies & pool), self.stack[:index] + self.stack[index + 1 :]
                break
        if not pool & pool - 1:
            return drawn
        return ~(self._settle(~drawn) if self.script is None else self._scripted([~card for card in each(pool)]))

    def _scripted(self, possible: Sequence[int]) -> int:
        assert self.script is not None
        if len(self.outcomes) == len(self.script):
            raise ScriptEnded(possible)
        outcome = self.script[len(self.outcomes)]
        if outcome < 0 and outcome not in possible:
            # A record names a move's cards without saying which copies, so another may lie here.
            outcome = next(
                (other for other in possible if other < 0 and self.names[~other] == self.names[~outcome]), outcome
            )
        if outcome not in possible:
            raise ScriptDoesNotFit
        return self._settle(outcome)

    def _settle(self, outcome: int) -> int:
        self.outcomes.append(outcome)
        return outcome


class Stepper:
    def __init__(
        self,
        game: typed.CheckedGame,
        starts: Sequence[typed.Routine] | None = None,
        make_engine: Callable[[Program], Engine] = PythonEngine,
        traced: bool = False,
    ) -> None:
        self.game = game
        self.lowered = lower(game, Stepping, starts, traced)
        self.failed: Turn | None = None  # the last turn in which the rules failed, as far as it got
        self.machine = self.lowered.machine
        self.table, self.options = self.machine.table, self.machine.offers.options
        self.offsets = self.lowered.program.offsets
        self._engine = make_engine(self.lowered.program)
        self._lock = threading.Lock()

    def begin(
        self, seed: int, stack: tuple[int, ...] = (), script: Sequence[int] | None = None, start: int = 0
    ) -> Position:
        with self._lock:
            self._engine.use_block([0] * self.lowered.program.block_size)
            self._engine.put(self.machine.start, [start])
            self._engine.call(Stepping.start, seed % 2**63)
            return self._run(seed, stack, script, Turn(None, 0, -1, None, ""))

    def advance(self, position: Position, choice: Choice, text: str, script: Sequence[int] | None = None) -> Position:
        """The choice must be one of those offered."""
        offers, put = self.machine.offers, self._engine.put
        turn = Turn(position.turn, position.turn.number + 1, position.asked, choice, text)
        with self._lock:
            self._engine.use_block(position.block.copy())
            put(offers.taken, [0])
            put(offers.option, [choice.option])
            for index, (kind, value) in enumerate(
                zip(self.options[choice.option].types, choice.arguments, strict=True)
            ):
                put(offers.sets if kind.kind == "cards" else offers.numbers, [value], index)
                put(offers.taken_subset if kind.kind == "cards" else offers.taken_card, [value])
            return self._run(position.seed, position.stack, script, turn)

    def _run(self, seed: int, stack: tuple[int, ...], script: Sequence[int] | None, turn: Turn) -> Position:
        engine, machine, driver = self._engine, self.machine, self.lowered.driver
        chance, note = _Chance(self.game.definition.deck.names, stack, script), turn.events.append
        engine.put(machine.fault, [0])
        engine.supply(driver.emit, lambda kind, *fields: note(DECODERS[kind](*fields)))
        engine.supply(driver.settle_number, chance.number)
        engine.supply(driver.settle_card, chance.card)
        engine.call(Stepping.play)
        if engine.get(machine.fault)[0]:
            self.failed = turn
            raise play_fault(self.lowered, engine, seed)
        if script is not None and len(chance.outcomes) < len(script):
            raise ScriptDoesNotFit
        turn.outcomes, block = chance.outcomes, engine.block()
        offers = offers_in(engine, machine.offers) if block[self.offsets[machine.status]] == Status.PLAYING else []
        return Position(self, seed, chance.stack, block, offers, turn, engine.get(machine.steps)[0])

    def call(self, block: list[int], entry: Callable[..., int], *arguments: int) -> int:
        """Calls an entry that only reads the block."""
        with self._lock:
            self._engine.use_block(block)
            self._engine.supply(self.lowered.driver.emit, lambda *_: None)  # a table of values tells of its rows
            return self._engine.call(entry, *arguments)

    def subset(self, offer: Offer, index: int, copies: Copies) -> int:
        block, table = [0] * self.lowered.program.block_size, self.table
        for card, pile in copies.piles.items():
            block[self.offsets[table.pile_of] + card] = pile
            block[self.offsets[table.held] + pile] |= 1 << card
        for array, values in (table.card_state.look, copies.looks), (table.card_state.arrival, copies.arrivals):
            for card, value in values.items():
                block[self.offsets[array] + card] = value
        return self.call(block, Stepping.subset, offer.pool, offer.least, offer.most, index)


def offers_in(engine: Engine, offers: Offers) -> list[Offer]:
    """Those that the rules made last."""
    rows = engine.get(offers.rows)[0]
    numbers, sets = (engine.get(array, 0, rows * offers.width) for array in (offers.numbers, offers.sets))
    columns = offers.option, offers.moves, offers.pool, offers.least, offers.most
    found = []
    for row, (number, moves, pool, least, most) in enumerate(
        zip(*(engine.get(column, 0, rows) for column in columns), strict=True)
    ):
        option = offers.options[number]
        tail = Tail.RANGE if option.tail == Tail.NONE and moves > 1 else option.tail
        listed = enumerate(option.types if tail == Tail.NONE else option.types[:-1], offers.at(row, 0))
        arguments = tuple((sets if kind.kind == "cards" else numbers)[at] for at, kind in listed)
        found.append(Offer(number, arguments, moves, pool if option.tail else 0, least, most, tail))
    return found
