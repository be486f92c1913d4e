"""Runs a game from one move to the next. A position never changes: a move gives a new one."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

from ..compiler.backends.blocks import Block, Blocks
from ..compiler.backends.engines import Engine, EngineName
from ..compiler.compiled import Compiled
from ..compiler.ir.nodes import Array
from ..compiler.kernel.codes import Status
from ..compiler.kernel.faces import BLANK
from ..compiler.kernel.machine import Machine
from ..language.checking import typed
from ..language.files.holders import Counter
from .copies import Copies, no_position
from .faults import play_fault
from .known_moves import KnownMoves
from .move_texts import MoveTexts, texts_may_clash
from .offers import Choice, Offer, OfferReader
from .plain import cards_in
from .stepping_driver import Stepping, Stop
from .stepping_host import Host
from .turns import NUMBERS_OF_AN_EVENT, Turn

__all__ = ["Choice", "Offer", "Position", "ScriptDoesNotFit", "ScriptEnded", "Stepper", "Turn"]

# About what machine code saves, in seconds.
_SAVED_ON_A_TURN, _SAVED_ON_A_STEP, _SAVED_ON_AN_EVENT = 10e-6, 0.1e-6, 1.5e-6
_SECONDS_BETWEEN_DECISIONS = 0.02
_NO_TURN = Turn(None, -1, -1, None, "", (), (), ())  # before the start
_NO_ROOM, _FAULT = int(Stop.NO_ROOM), int(Stop.FAULT)  # an enum's members are slow to look up


@dataclass(eq=False, slots=True, weakref_slot=True)
class Position:
    stepper: Stepper
    seed: int
    stack: tuple[int, ...]  # what is left of it; each entry is the copies of one card
    block: Block
    turn: Turn
    asked: int
    move_count: int  # 0 once the game is over
    steps: int  # that the rules took in this turn
    offer_numbers: Sequence[int]  # as `PackedOffers` has them
    offer_sets: Sequence[int]
    move_codes: Sequence[int] = ()  # as `MoveCodes` writes them, if it can
    _offers: list[Offer] | None = None
    listed: Sequence[Any] = ()  # its moves, once `listed_moves` has made them

    @property
    def offers(self) -> list[Offer]:
        if self._offers is None:
            self._offers = self.stepper.offer_reader.read(self.offer_numbers, self.offer_sets)
        return self._offers

    def read(self, array: Array, index: int = 0) -> int:
        return self.stepper.blocks.read(self.block, array, index)

    def read_all(self, array: Array) -> Sequence[int]:
        return self.stepper.blocks.read_all(self.block, array)

    @property
    def status(self) -> Status:
        return Status(self.read(self.stepper.machine.status))

    @property
    def winners(self) -> list[int]:
        return cards_in(self.read(self.stepper.machine.winners))

    @property
    def scores(self) -> list[int]:
        return [self.stepper.call(self, Stepping.score, seat) for seat in range(self.stepper.table.seats)]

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
        return self.stepper.shown_values(self, wanted) if wanted else []

    def text_of(self, choice: Choice) -> str:
        """Of a move that is on offer."""
        plain = self.stepper.plain_texts
        if self.stepper.has_plain_texts:
            return plain.written(choice)
        return MoveTexts(plain.options, plain.may_clash, self.offers, plain.table, self.read).text(choice)


class ScriptEnded(Exception):
    """Chance is needed, and the script has no more. `outcomes` are those that it could have given."""

    def __init__(self, outcomes: Sequence[int]) -> None:
        self.outcomes = outcomes


class ScriptDoesNotFit(Exception):
    pass


class Stepper:
    """Steps any number of games on one engine, for any thread. It is the Python engine until compiling would pay."""

    def __init__(
        self,
        game: typed.CheckedGame,
        starts: Sequence[typed.Routine] | None = None,
        traced: bool = False,
        driver: Callable[[Machine], Stepping] = Stepping,
    ) -> None:
        self.game = game
        self._compiled = Compiled(game, driver, starts, traced, is_quiet=True)
        self.lowered, self.driver = self._compiled.lowered, self._compiled.driver
        self.machine = self.lowered.machine
        self.table, self.options = self.machine.table, self.machine.offers.options
        self.blocks, self.offer_reader = Blocks(self.lowered.program), OfferReader(self.machine.offers)
        self.failed: Turn | None = None  # the last turn in which the rules failed, as far as it got
        self.known_moves: KnownMoves[Any] | None = None  # `moves.py` keeps them here
        self.lock = threading.Lock()  # held for any use of the engine
        self._host = Host(self.driver, self._compiled.new_engine())
        self._blank = self._host.engine.block()
        self._loaded: Block | None = None  # of the position whose block and offers lie in the engine
        self._is_in_python = True
        self._work = 0.0  # the seconds that machine code would have saved since the last decision
        self._deciding = threading.Lock()
        self._waiting: list[None] = []  # an item for each caller that must not wait for the compiler

    @cached_property
    def plain_texts(self) -> MoveTexts:
        """Writes a move as if there were no other to tell it from."""
        return MoveTexts(self.options, texts_may_clash(self.table, self.options), (), self.table, no_position)

    @cached_property
    def has_plain_texts(self) -> bool:
        """Whether that is right for every move of the game."""
        takes_cards = any(kind.kind in ("card", "cards") for option in self.options for kind in option.types)
        return not (self.plain_texts.may_clash or (self.table.has_copies and takes_cards))

    # Turns

    def begin(
        self, seed: int, stack: tuple[int, ...] = (), script: Sequence[int] | None = None, start: int = 0
    ) -> Position:
        block = self._blank
        if start:
            block = self.blocks.as_list(block)
            block[self.lowered.program.offsets[self.machine.start]] = start
        return self.advance(Position(self, seed, stack, block, _NO_TURN, -1, 0, 0, (), ()), None, script, "")

    def advance(
        self, position: Position, choice: Choice | None, script: Sequence[int] | None = None, text: str | None = None
    ) -> Position:
        """The choice must be one of those offered; only `begin` has none. A text not given is written on demand."""
        if self._work > _SECONDS_BETWEEN_DECISIONS:
            self._decide()
        stack, previous = position.stack, position.turn
        with self.lock:
            host = self._host
            while True:
                if position.block is not self._loaded:
                    self._use_block(position)
                self._loaded = None
                if stack or script is not None or host.has_chance:
                    host.use_chance(stack, script)
                if choice:
                    host.take(choice)
                else:
                    host.begin(position.seed % 2**63)
                stop, asked, moves, steps, events, outcomes, rows, codes, _ = host.report
                if stop != _NO_ROOM:
                    break
                host.grow()
            if stop > _FAULT:
                self._refuse_script(stop)
            turn = Turn(
                previous if choice else None,
                previous.number + 1,
                position.asked,
                choice,
                self._writer(position) if text is None else text,
                host.outcomes[:outcomes] if outcomes else (),
                host.event_numbers[: events * NUMBERS_OF_AN_EVENT],
                host.event_cards[:events],
            )
            if stop:
                self.failed = turn
                raise play_fault(self.lowered, host.engine, position.seed)
            if self._is_in_python and not self._waiting:
                self._work += _SAVED_ON_A_TURN + steps * _SAVED_ON_A_STEP + events * _SAVED_ON_AN_EVENT
            stack = host.stack_left(stack) if stack else stack
            numbers, sets = host.offer_numbers[: rows * host.number_width], host.offer_sets[: rows * host.set_width]
            block = self._loaded = host.engine.block()
            move_codes = host.codes[:codes]
        return Position(self, position.seed, stack, block, turn, asked, moves, steps, numbers, sets, move_codes)

    def _writer(self, position: Position) -> Callable[[Choice], str]:
        """It keeps the position alive only in a game whose texts depend on it."""
        return self.plain_texts.written if self.has_plain_texts else position.text_of

    def _refuse_script(self, stop: int) -> NoReturn:
        get = self._host.engine.get
        if stop == Stop.NEEDS_A_NUMBER:
            raise ScriptEnded(range(get(self.driver.limit)[0]))
        if stop == Stop.NEEDS_A_CARD:
            raise ScriptEnded([~card for card in cards_in(get(self.driver.pool)[0])])
        raise ScriptDoesNotFit

    # Questions about a position

    def load(self, position: Position) -> Engine:
        """Gives the engine, with the position's block and offers in it. Hold `lock`, and leave both as they are."""
        if position.block is not self._loaded:
            self._use_block(position)
            self._host.use_offers(position.offer_numbers, position.offer_sets)
            self._loaded = position.block
        return self._host.engine

    def caller(self, entry: Callable[..., object]) -> Callable[..., int]:
        """Of an entry in the engine that `load` gave. It is good while `lock` is held."""
        return self._host.entries[entry.__name__]

    def call(self, position: Position, entry: Callable[..., object], *arguments: int) -> int:
        """Calls an entry that only reads the block and the offers."""
        with self.lock:
            self.load(position)
            return self._host.entries[entry.__name__](*arguments)

    def _use_block(self, position: Position) -> None:
        engine, self._loaded = self._host.engine, None
        engine.use_block(position.block)
        if isinstance(position.block, list) != self._is_in_python:  # it is changed once, and not at every visit
            position.block = engine.block()

    def shown_values(self, position: Position, wanted: Sequence[tuple[int, int]]) -> list[int | None]:
        with self.lock:
            self._use_block(position)  # a term may write to it
            shown_value = self.caller(Stepping.shown_value)
            return [None if (value := shown_value(index, card)) == BLANK else value for index, card in wanted]

    def subset(self, offer: Offer, index: int, copies: Copies) -> int:
        """It needs no position, but only where the copies on offer lie."""
        with self.lock:
            if self.table.has_copies:
                self._loaded = None
                self._host.engine.use_block(self._blank)
                copies.set_out(self._host.engine)
            return self.caller(Stepping.subset)(offer.pool, offer.least, offer.most, index)

    # The choice of engine

    @property
    def engine_name(self) -> str:
        return self._host.engine.name

    def expect(self, python_seconds: float) -> None:
        """Work is coming that would take the Python engine about this long. The turns that are run count anyway."""
        self._work += python_seconds
        self._decide()

    def insist_on(self, name: EngineName) -> None:
        with self._deciding:
            self._compiled.insist_on(name)
            self._change_engine()

    @contextmanager
    def without_compiling(self) -> Iterator[None]:
        """For turns that a person waits for, or that are run only once. They neither count as work nor load LLVM."""
        self._waiting.append(None)
        try:
            yield
        finally:
            self._waiting.pop()

    def _decide(self) -> None:
        """While one thread compiles, the others go on in Python."""
        if not self._waiting and self._deciding.acquire(blocking=False):
            try:
                work, self._work = self._work, 0.0
                self._compiled.expect(work)
                self._change_engine()
            finally:
                self._deciding.release()

    def _change_engine(self) -> None:
        if self._compiled.name != self.engine_name:
            host = Host(self.driver, self._compiled.new_engine())
            with self.lock:
                self._host, self._blank, self._loaded = host, host.engine.block(), None
                self._is_in_python = host.engine.name == "python"
