"""Judges the size of a game, and builds its tree."""

import statistics
from dataclasses import replace
from typing import Any

import numpy as np

from ...compiler.backends.layout import format_of
from ...compiler.ir.nodes import Array
from ...compiler.kernel.memory import Register
from ...engine.faults import play_fault
from ...engine.game import Game
from ...language import limits
from ...language.diagnostics import GameError
from . import refusals
from .driver import Solving, Stop
from .machinery import Machinery, lent
from .merging import merged
from .outcomes import Copy
from .paths import Paths, told
from .shrinking import setting_that_fits
from .tree import Progress, Tree

_PYTHON_SECONDS_FOR_AN_END = 0.0004  # to walk to it, and then to solve the game
_FIRST_ROOM = 1024
_GROUPS_OF_PROBES = 5
_MOST_STATES = 1 << limits.SOLVED_SEQUENCES.bit_length()  # never reached; the hash table needs a power of two


def tree_of(game: Game, machinery: Machinery, progress: Progress) -> Tree:
    """Raises Unsolvable, or GameError if the rules fail in any game."""
    return _Builder(game, machinery).build(progress)


def _looks_small(game: Game) -> bool:
    builder = _Builder(game, Machinery(game))
    try:
        builder.probe_quickly()
    except refusals.Unsolvable:
        return False
    return builder.estimate <= limits.SOLVED_ENDS


class _Builder:
    def __init__(self, game: Game, machinery: Machinery) -> None:
        self.game, self.machinery, self.estimate = game, machinery, 0.0
        self.driver = driver = machinery.driver
        regrets = driver.regrets
        self.copy = Copy.FIRST
        self.memory: dict[Array, Any] = {}
        # By the stop that asks for more: the room, its limit, what is counted, and the buffers.
        self.growing: dict[int, tuple[Register, int, str, tuple[Array, ...]]] = {
            Stop.ENDS_FULL: (
                *(driver.room_for_ends, limits.SOLVED_ENDS, "ways in which it can go"),
                (regrets.first_side, regrets.second_side, regrets.chance, regrets.worth),
            ),
            Stop.STATES_FULL: (
                *(driver.room_for_states, _MOST_STATES, "information states"),
                (driver.digest, driver.seat, driver.level, driver.link_of, regrets.parent, regrets.first),
            ),
            Stop.SEQUENCES_FULL: (
                *(driver.room_for_sequences, limits.SOLVED_SEQUENCES, "moves in all its information states"),
                (driver.key,),
            ),
            Stop.LINKS_FULL: (
                *(driver.room_for_links, limits.SOLVED_PATH_STEPS, "moves and draws on the way to its choices"),
                (driver.link_step, driver.link_before),
            ),
        }

    def build(self, progress: Progress) -> Tree:
        table = self.driver.machine.table
        self._judge_the_size()
        self._walk(progress)
        # Where cards have state, the engine itself sees to it that the number of a copy changes nothing.
        if table.has_copies and not table.card_state.exists and not self._are_copies_alike(progress):
            self.copy = Copy.EACH
            self._judge_the_size()
            self._walk(progress)
        return self._tree(progress)

    def _judge_the_size(self) -> None:
        """A game that is far too large is refused before anything is compiled."""
        machinery, limit = self.machinery, limits.SOLVED_ENDS
        typical = self.probe_quickly()
        if self.driver.machine.table.sides != 2:
            raise refusals.not_two_sides(self.game, self.estimate)
        seconds_for_a_trial = machinery.seconds + machinery.seconds_to_start
        if typical > 30 * limit or (typical > limit and self._probe(games=100, steps=4_000) > 3 * limit):
            setting = setting_that_fits(self.game, _looks_small, seconds_for_a_trial)
            raise refusals.too_large(self.game, self.estimate, setting)
        machinery.expect(min(self.estimate, limit) * _PYTHON_SECONDS_FOR_AN_END)
        if self.estimate > limit / 1000:
            times = 100 if machinery.engine.name == "native" else 5
            if self._probe(games=4 * times, steps=2_000 * times) > 1.5 * limit:
                raise refusals.too_large(self.game, self.estimate)

    def probe_quickly(self) -> float:
        return self._probe(games=4, steps=2_000)

    def _probe(self, games: int, steps: int) -> float:
        """Gives the median of several estimates, which one lucky probe cannot raise."""
        engine, estimates = self.machinery.engine, list[float]()
        engine.call(Solving.begin, self.copy)
        for key in range(_GROUPS_OF_PROBES):
            stop = engine.call(Solving.probe, key, games, steps)
            estimates.append(engine.get(self.driver.estimate)[0])
            self.estimate = statistics.fmean(estimates)
            self._check(stop)
        return statistics.median(estimates)

    def _walk(self, progress: Progress) -> None:
        engine = self.machinery.engine
        with lent(engine, self.memory):
            engine.call(Solving.begin, self.copy)
            for stop, (room, *_) in self.growing.items():
                engine.put(room, [0])
                self._grow(stop)
            while (
                engine is self.machinery.engine and (stop := self._walk_on("Listing every game", progress)) != Stop.DONE
            ):
                if stop in self.growing:
                    self._grow(stop)
                self._check(stop)
                if (ends := self.machinery.read(self.driver.ends)) > 2 * self.estimate:  # the probes missed the most
                    self.estimate = 2 * ends
                    self.machinery.expect(self.estimate * _PYTHON_SECONDS_FOR_AN_END)
        if engine is not self.machinery.engine:
            self._walk(progress)

    def _walk_on(self, stage: str, progress: Progress) -> int:
        engine = self.machinery.engine
        progress(stage, min(self.machinery.read(self.driver.ends) / self.estimate, 1))
        return engine.call(Solving.walk, 50_000 if engine.name == "native" else 500)

    def _are_copies_alike(self, progress: Progress) -> bool:
        engine, ends = self.machinery.engine, self.machinery.read(self.driver.ends)
        with lent(engine, self.memory):
            engine.put(self.driver.room_for_ends, [ends])
            for copy in Copy.LAST, Copy.ANY:
                engine.call(Solving.begin, copy)
                while not (stop := self._walk_on("Trying other copies of the cards", progress)):
                    pass
                if stop != Stop.DONE or self.machinery.read(self.driver.ends) != ends:
                    return False
        return True

    def _grow(self, stop: int) -> None:
        engine, (room, limit, what, buffers) = self.machinery.engine, self.growing[stop]
        size = self.machinery.read(room)
        if size >= limit and stop == Stop.ENDS_FULL and self.estimate > limit:
            raise refusals.too_large(self.game, self.estimate)
        if size >= limit:
            raise refusals.beyond(self.game, limit, what)
        larger = min(max(2 * size, _FIRST_ROOM), limit)
        for buffer in buffers:
            memory = np.zeros(larger, format_of(buffer))
            memory[:size] = self.memory[buffer][:size] if size else 0
            self.memory[buffer] = memory
            engine.lend(buffer, memory)
        engine.put(room, [larger])
        if stop == Stop.STATES_FULL:
            self.memory[self.driver.slots] = np.zeros(2 * larger, np.int64)
            engine.lend(self.driver.slots, self.memory[self.driver.slots])
            engine.call(Solving.rehash)

    def _check(self, stop: int) -> None:
        engine, driver = self.machinery.engine, self.driver
        if stop == Stop.TOO_LONG:
            raise refusals.beyond(self.game, limits.SOLVED_STEPS, "moves and draws in one game")
        if stop == Stop.NOT_ZERO_SUM:
            raise refusals.not_zero_sum(
                self.game, engine.get(driver.first_paid), engine.get(driver.paid), self.estimate
            )
        if stop == Stop.TEAM_SPLIT:
            raise refusals.team_split(self.game, engine.get(driver.paid), self.estimate)
        try:
            if stop == Stop.FAULT:
                raise play_fault(self.machinery.compiled.lowered, engine, 0)
            if stop == Stop.NOT_AS_DECLARED:
                driver.payoffs.check(engine.get(driver.paid))
        except GameError as error:
            [found] = error.diagnostics
            path = told(self.game, engine.get(driver.step, 0, self.machinery.read(driver.depth)))
            hint = f"{found.hint}\nIt happens after this: {path}.".strip() if path else found.hint
            raise GameError([replace(found, hint=hint)]) from None

    def _tree(self, progress: Progress) -> Tree:
        driver, regrets, memory, read = self.driver, self.driver.regrets, self.memory, self.machinery.read
        ends, states, key = read(driver.ends), read(driver.states), memory[driver.key][: read(driver.sequences)]
        key[:2] = -1
        first = memory[regrets.first][:states]
        found = Tree(
            game=self.game,
            total=sum(self.machinery.engine.get(driver.first_paid)[:2]),
            unfinished=read(driver.unfinished),
            sides=(memory[regrets.first_side][:ends], memory[regrets.second_side][:ends]),
            chance=memory[regrets.chance][:ends],
            worth=memory[regrets.worth][:ends],
            seat=memory[driver.seat][:states],
            parent=memory[regrets.parent][:states],
            first=first,
            stop=np.append(first, len(key))[1:],
            link=memory[driver.link_of][:states],
            key=key,
            has_exact_keys=False,
            paths=Paths(self.game, memory[driver.link_step], memory[driver.link_before]),
        )
        level = memory[driver.level][:states]
        memory.clear()
        return merged(found, level, progress)
