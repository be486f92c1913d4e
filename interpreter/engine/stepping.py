"""Runs a game from one move to the next. A position never changes: a move gives a new one."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..language.checking import typed
from .engines import Engine
from .faults import play_fault
from .ir.nodes import Array, Program
from .ir.operations import lowest
from .kernel.codes import Mode, Status, Tail
from .lowering.context import OptionInfo
from .lowering.program import lower
from .python_engine import PythonEngine

RawEvent = tuple[int, int, int, int, int, int]  # as kernel.codes.Event describes it


class Offer(NamedTuple):
    option: int
    arguments: tuple[int, ...]  # without the tail
    moves: int
    pool: int
    least: int
    most: int


class Choice(NamedTuple):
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
    outcomes: list[int]  # of chance: a number, or a card as `~card`
    events: list[RawEvent]
    events_before: list[int] = field(default_factory=list)  # each outcome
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

    def read(self, array: Array, index: int = 0) -> int:
        return self.block[self.stepper.offsets[array] + index]

    @property
    def status(self) -> Status:
        return Status(self.read(self.stepper.machine.status))


class ScriptEnded(Exception):
    """Chance is needed, and the script has no more. `outcomes` are those that it could have given."""

    def __init__(self, outcomes: Sequence[int]) -> None:
        self.outcomes = outcomes


class ScriptDoesNotFit(Exception):
    pass


def bits_of(bits: int) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1


class _Chance:
    """Settles chance for one turn: by the script if there is one, else by the stack, else as it was drawn."""

    def __init__(self, names: Sequence[str], stack: tuple[int, ...], script: Sequence[int] | None) -> None:
        self.names = names
        self.stack = stack
        self.script = script
        self.outcomes: list[int] = []
        self.events: list[RawEvent] = []
        self.events_before: list[int] = []

    def number(self, limit: int, drawn: int) -> int:
        return self._settle(drawn) if self.script is None else self._scripted(range(limit))

    def card(self, pool: int, drawn: int) -> int:
        for index, copies in enumerate(self.stack):
            if copies & pool:
                drawn, self.stack = lowest(copies & pool), self.stack[:index] + self.stack[index + 1 :]
                break
        if not pool & pool - 1:
            return drawn
        return ~(self._settle(~drawn) if self.script is None else self._scripted([~card for card in bits_of(pool)]))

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
        self.events_before.append(len(self.events))
        return outcome


def _texts_may_clash(game: typed.CheckedGame, options: list[OptionInfo]) -> bool:
    """Whether two moves could be written alike. In most games they cannot, and no text need be read back."""
    names = {option.name for option in options}
    if any(name.startswith(f"{other} ") for name in names if " " in name for other in names):
        return True
    for kinds in {option.types for option in options}:
        groups = sum(kind.kind == "cards" for kind in kinds)
        words = (word for kind in kinds if kind.kind == "word" for word in game.vocabulary.ids_of(kind.attribute))
        texts = {game.vocabulary.words[word] for word in words}
        texts.update(game.definition.deck.copies if any(kind.kind in ("card", "cards") for kind in kinds) else ())
        unclear = r"^(none|nothing|)$|[()]" + (r"|\s" if groups or len(kinds) > 1 else "")
        if groups > 1 or any(re.search(unclear, text) for text in texts):
            return True
    return False


class Stepper:
    def __init__(
        self,
        game: typed.CheckedGame,
        entry: typed.Routine | None = None,
        make_engine: Callable[[Program], Engine] = PythonEngine,
        traced: bool = False,
    ) -> None:
        self.game = game
        self.lowered = lower(game, Mode.WATCHED, entry, traced)
        self.failed: Turn | None = None  # the last turn in which the rules failed, as far as it got
        self.machine = self.lowered.machine
        self.offsets = self.lowered.program.offsets
        self.engine = make_engine(self.lowered.program)
        self.moves_made: dict[tuple[int, tuple[int, ...]], Any] = {}  # the same ones are offered again and again
        self.texts_may_clash = _texts_may_clash(game, self.lowered.options)
        self._lock = threading.Lock()

    def begin(self, seed: int, stack: tuple[int, ...] = (), script: Sequence[int] | None = None) -> Position:
        with self._lock:
            self.engine.use_block([0] * self.lowered.program.block_size)
            self.engine.call("prepare", seed % 2**63)
            return self._run(
                seed, _Chance(self.game.definition.deck.names, stack, script), Turn(None, 0, -1, None, "", [], [])
            )

    def advance(self, position: Position, choice: Choice, text: str, script: Sequence[int] | None = None) -> Position:
        """The choice must be one of those offered."""
        machine, put = self.machine, self.engine.put
        turn = Turn(position.turn, position.turn.number + 1, position.read(machine.asked), choice, text, [], [])
        with self._lock:
            self.engine.use_block(position.block.copy())
            put(machine.taken, [0])
            put(machine.offer_option, [choice.option])
            for index, (kind, value) in enumerate(
                zip(self.lowered.options[choice.option].types, choice.arguments, strict=True)
            ):
                put(machine.offer_sets if kind.kind == "cards" else machine.offer_numbers, [value], index)
                put(machine.taken_subset if kind.kind == "cards" else machine.taken_card, [value])
            return self._run(position.seed, _Chance(self.game.definition.deck.names, position.stack, script), turn)

    def _run(self, seed: int, chance: _Chance, turn: Turn) -> Position:
        engine, machine = self.engine, self.machine
        engine.put(machine.fault, [0])
        engine.supply("emit", lambda *event: chance.events.append(event))
        engine.supply("settle_number", chance.number)
        engine.supply("settle_card", chance.card)
        engine.call("play")
        site, detail = engine.get(machine.fault)
        if site:
            turn.events, self.failed = chance.events, turn
            raise play_fault(self.lowered, site, detail, seed)
        if chance.script is not None and len(chance.outcomes) < len(chance.script):
            raise ScriptDoesNotFit
        turn.outcomes, turn.events, turn.events_before = chance.outcomes, chance.events, chance.events_before
        block = engine.block()
        offers = self._offers() if block[self.offsets[machine.status]] == Status.PLAYING else []
        return Position(self, seed, chance.stack, block, offers, turn)

    def _offers(self) -> list[Offer]:
        machine, get = self.machine, self.engine.get
        rows, width = get(machine.offers)[0], machine.arguments
        numbers, sets = (get(array, 0, rows * width) for array in (machine.offer_numbers, machine.offer_sets))
        columns = machine.offer_option, machine.offer_count, machine.offer_pool, machine.offer_least, machine.offer_most
        offers = []
        for row, (option, *rest) in enumerate(zip(*(get(column, 0, rows) for column in columns), strict=True)):
            info = self.lowered.options[option]
            listed = enumerate(info.types if info.tail == Tail.NONE else info.types[:-1], row * width)
            offers.append(
                Offer(option, tuple((sets if kind.kind == "cards" else numbers)[at] for at, kind in listed), *rest)
            )
        return offers

    def ask(self, position: Position, entry: str, *arguments: int) -> int:
        """Calls an entry that only reads the position."""
        with self._lock:
            self.engine.use_block(position.block)
            return self.engine.call(entry, *arguments)
