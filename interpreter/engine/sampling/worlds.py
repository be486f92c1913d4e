"""Holds a few worlds for one seat, and keeps them fitting its history as that grows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from ...compiler.backends.engines import Engine
from ...compiler.compiled import Compiled
from ...compiler.ir.nodes import Array
from ...compiler.kernel.codes import KEYS, SEEDS
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import hash_combine, lowest, random_below
from ...compiler.kernel.progress import prepare
from ...interrupts import interruptibly
from ...language import limits
from ..histories import Entry
from ..moves import Move, Moves
from ..rules import Rules
from ..stepping import Choice, Position
from .checkpoints import SNAPSHOTS
from .mending import Mender
from .mixing import Mixer
from .replay import NEVER, Replay
from .tokens import Encoder
from .trace import Step

_PYTHON_SECONDS_FOR_WORK = 0.00001
_WORK_TO_MEND, _WORK_TO_MEND_A_TOKEN = 100_000, 300  # in one turn, for what a seat sees between two of its moves
_MOST_EXTRA_TURNS = 30
_WORK_TO_MIX = 200_000
_WORLDS_TRIED = 1, 4  # by `sample_position`, one after the other
_MOST_MISSES = 4  # stretches in a row that no world could be made to fit, after which the work is cut


class NoWorldFound(ValueError):
    """No game was found that fits what the seat has seen."""


class Sampler(Replay):
    purpose = "resampling"
    snapshots = SNAPSHOTS

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.mixer = Mixer(self)
        self.mender = Mender(self, self.mixer)

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.machine)

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.start, self.mend, self.finish

    def start(self) -> None:
        """Makes the world in which nothing has happened. The block must be all zeros."""
        prepare(self.machine, 0)
        self.checkpoints.begin()
        self.world.length.value = 0
        self.world.fitted.value = 0

    def mend(self, key: int, history_end: int, view_end: int, asked: int, work: int) -> int:
        self.generator.seed(key)
        self.history_end.value = history_end
        self.view_end.value = view_end
        self.asked.value = asked
        return self.mender.mend(NEVER, work)

    def finish(self, work_to_mix: int, work_to_mend: int) -> int:
        """Mixes the world, in step with how many a small game has. Then its moves take the copies that real ones do."""
        self.mixer.mix(300 + (16 << min(self.mixer.bits(), 30)), work_to_mix)
        if not self.machine.table.has_copies:
            return 1
        self.chooser.takes_first_copies.value = 1
        fits = self.mender.mend(0, work_to_mend)
        self.chooser.takes_first_copies.value = 0
        return fits


class _Saved(NamedTuple):
    arrays: list[tuple[Array | None, Any]]
    fits: bool


class Worlds:
    """They depend on the seed and the history alone, and not on how much of it was given at a time.

    For that, the history is worked through in stretches, each ending where the seat is asked for a move.
    Worlds that were drawn while another seat was asked cannot go on.
    """

    def __init__(self, compiled: Compiled[Sampler], seat: int, seed: int, size: int) -> None:
        self.compiled, self.sampler, self.seat, self.size = compiled, compiled.driver, seat, size
        self.seed = hash_combine(seed % KEYS, seat)
        self._tokens: list[int] = []
        self._ends: list[int] = []  # of the stretches
        self._engine_name = ""
        self._worlds: list[_Saved] = []
        self._loaded: _Saved | None = None
        self._told: Any = None  # the tokens up to `_told_end`, as the engine dumped them
        self._told_end = 0
        self._stretches, self._reached = 0, -1  # how many have been worked through, and where the last ended
        self._misses = 0

    def hear(self, entries: Sequence[Entry]) -> None:
        """Adds to the history."""
        with _reading("history"):
            for entry in entries:
                tokens = self.sampler.encoder.entry(entry)
                if entry["event"] == "choice" and entry["seat"] == self.seat:
                    self._ends.append(len(self._tokens))
                self._tokens += tokens

    def key(self, purpose: int) -> int:
        """A random key for this point of the history."""
        return hash_combine(hash_combine(self.seed, len(self._tokens)), purpose)

    def each(self, view: Mapping[str, Any], moves: Sequence[Move]) -> Iterator[Engine]:
        """Leaves each world that fits in the engine, in turn. What is done to it there is not kept."""
        with _reading("view, or its moves,"):
            asked = -1 if view["player"] is None else range(self.sampler.machine.table.seats)[view["player"]]
            facts = self.sampler.encoder.view(view) + (self.sampler.encoder.moves(moves) if asked == self.seat else [])
        engine, told, end = self.compiled.engine(), self.sampler.matcher.told, len(self._tokens)
        self.engine = engine  # another thread may make the game go native at any time
        if end + len(facts) + 8 > told.size:
            return
        if engine.name != self._engine_name:  # one engine cannot read what the other dumped
            self._start(engine)
        engine.put(self.sampler.matcher.viewer, [self.seat])
        engine.load(told, self._told)
        engine.put(told, self._tokens[self._told_end :] + facts, self._told_end)
        self._told, self._told_end = engine.dump(told, end), end
        self._loaded = None
        for stretch_end, then_asked in [*((each, self.seat) for each in self._ends[self._stretches :]), (end, asked)]:
            if stretch_end > self._reached:
                self._advance(engine, stretch_end, then_asked)
            if self.compiled.name != engine.name:
                yield from self.each(view, moves)
                return
        self._stretches = len(self._ends)
        for number, saved in enumerate(self._worlds):
            if saved.fits:
                self._load(engine, saved)
                work = self._work_until(end + len(facts))
                if engine.call(Sampler.mend, self.key(number), end, end + len(facts), asked, work):
                    yield engine

    def _start(self, engine: Engine) -> None:
        engine.use_block([0] * self.compiled.program.block_size)
        engine.call(Sampler.start)
        self._worlds = [self._save(engine, True)] * self.size
        self._told, self._told_end = engine.dump(self.sampler.matcher.told, 0), 0
        self._stretches, self._reached, self._misses = 0, -1, 0
        self._engine_name = engine.name

    def _work_until(self, end: int) -> int:
        return _WORK_TO_MEND + (_WORK_TO_MEND_A_TOKEN + self.sampler.machine.table.cards) * (end - self._reached)

    def _advance(self, engine: Engine, end: int, asked: int) -> None:
        """Those that are hard to mend are replaced by the others. While none fits, they take turns."""
        worlds, size = self._worlds, len(self._worlds)
        for turn in range(size if self._misses > _MOST_MISSES else size + _MOST_EXTRA_TURNS):
            if turn >= size and any(saved.fits for saved in worlds):
                break
            if turn >= size:
                self.compiled.expect(4 * _WORK_TO_MEND * _PYTHON_SECONDS_FOR_WORK)
                if self.compiled.name != engine.name:
                    return  # the hard work has made compiling pay
            self._load(engine, worlds[turn % size])
            key = hash_combine(hash_combine(self.seed, end), ~turn)
            fits = engine.call(Sampler.mend, key, end, end, asked, self._work_until(end) * (4 if turn >= size else 1))
            self._loaded = worlds[turn % size] = self._save(engine, bool(fits))
        fitting = [saved for saved in worlds if saved.fits]
        self._worlds = [
            each if each.fits or not fitting else fitting[n % len(fitting)] for n, each in enumerate(worlds)
        ]
        self._reached, self._misses = end, 0 if fitting else self._misses + 1

    def _save(self, engine: Engine, fits: bool) -> _Saved:
        world, checkpoints = self.sampler.world, self.sampler.checkpoints
        steps, levels = engine.get(world.length)[0] + 1, engine.get(checkpoints.kept)[0].bit_length()
        sizes: list[tuple[Array | None, int]] = [(None, 1 + 2 * levels), *((each, steps) for each in world.columns)]
        sizes += ((part, part.size) for part in (world.length, world.fitted, *checkpoints.parts))
        return _Saved([(array, engine.dump(array, size)) for array, size in sizes], fits)

    def _load(self, engine: Engine, saved: _Saved) -> None:
        for array, dumped in () if saved is self._loaded else saved.arrays:
            engine.load(array, dumped)
        self._loaded = None


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
        raise ValueError(f"This {what} cannot be that of a seat in this game.") from None


def seat_of(view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move], seats: int) -> int:
    """Raises TypeError or ValueError if these are not what a `State` gives."""
    if not isinstance(history, list | tuple):
        raise TypeError(f"A history is the list that `State.history` gives, not {type(history).__name__}.")
    if not isinstance(moves, Moves) and not (isinstance(moves, Sequence) and all(isinstance(m, Move) for m in moves)):
        raise TypeError("The moves are the `Move` objects that `State.moves` gives, and not their texts.")
    with _reading("view"):
        return int(range(seats)[view["seat"]])


def sample_position(
    rules: Rules, view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move], seed: int
) -> Position:
    compiled, seat = rules.compiled(Sampler), seat_of(view, history, moves, rules.definition.seating.seats)
    compiled.expect(_PYTHON_SECONDS_FOR_WORK * min(_WORK_TO_MIX, 30 * (len(history) + 2) ** 3) + len(history) / 200)
    key = random_below(seed % KEYS, 4, KEYS)

    def find() -> list[tuple[Choice | None, list[int]]]:
        for size in _WORLDS_TRIED:
            worlds = Worlds(compiled, seat, key + size, size)
            worlds.hear(history)
            for engine in worlds.each(view, moves):
                if engine.call(Sampler.finish, _WORK_TO_MIX, 10 * _WORK_TO_MEND + _WORK_TO_MEND_A_TOKEN * len(history)):
                    return _turns(compiled.driver, engine)
        raise NoWorldFound(
            f"No game was found that fits what seat {seat} has seen. Give its whole history and all its moves, from "
            "the same moment as its view. If you did, the game's secrets are tied too closely to search, or it is past "
            f"the limit of {limits.TRACED_MOVES:,} moves."
        )

    (_, first_chance), *turns = interruptibly(find)
    position = rules.stepper.begin(random_below(key, 1, SEEDS), (), first_chance)
    for choice, outcomes in turns:
        assert choice
        position = rules.stepper.advance(position, choice, outcomes, position.text_of(choice))
    return position


def _turns(sampler: Sampler, engine: Engine) -> list[tuple[Choice | None, list[int]]]:
    """The world in the engine: for each turn its move, and the chance that followed."""
    world, options = sampler.world, sampler.machine.offers.options
    length = engine.get(world.length)[0]
    steps = zip(*(engine.get(column, 0, length) for column in (world.step, world.value, world.picked)), strict=True)
    turns: list[tuple[Choice | None, list[int]]] = [(None, [])]
    for step, value, picked in steps:
        if step in (Step.NUMBER, Step.CARD):
            turns[-1][1].append(~lowest(picked) if picked else value)
            continue
        arguments = (
            cards if kind.kind == "cards" else lowest(cards) if kind.kind == "card" else number
            for kind, (_, number, cards) in zip(options[value].types, steps, strict=False)
        )
        turns.append((Choice(value, tuple(arguments)), []))
    return turns
