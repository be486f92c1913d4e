"""The host's side of the `Stepping` driver, on one engine: its buffers and its entries."""

from collections.abc import Callable, Sequence

from ..compiler.backends.engines import Engine
from ..compiler.ir.nodes import HIGHEST, LOWEST
from .move_codes import MOST_CODES
from .offers import Choice
from .stepping_driver import (
    EVENT_ROOM,
    EVENTS,
    NO_SCRIPT,
    OUTCOME_ROOM,
    OUTCOMES,
    REPORT,
    ROW_ROOM,
    ROWS,
    SCRIPTED,
    SETTINGS,
    STACKED,
    UNSTACKED,
    Stepping,
)
from .turns import NUMBERS_OF_AN_EVENT

_FIRST_EVENTS, _FIRST_OUTCOMES, _FIRST_ROWS = 1024, 256, 256


class Host:
    def __init__(self, driver: Stepping, engine: Engine) -> None:
        self.driver, self.engine = driver, engine
        self.entries: dict[str, Callable[..., int]] = {
            entry.__name__: engine.caller(entry, keeps_the_gil=True) for entry in driver.entries()
        }
        self.begin, self._take = self.entries["begin"], self.entries["take"]
        self._is_a_group = [[kind.kind == "cards" for kind in each.types] for each in driver.machine.offers.options]
        self.number_width, self.set_width = driver.packed.number_width, driver.packed.set_width
        self.report = engine.share(driver.report, len(REPORT))
        self.codes = engine.share(driver.move_codes.codes, MOST_CODES)
        self._settings = engine.share(driver.settings, len(SETTINGS))
        self._settings[SCRIPTED] = NO_SCRIPT
        self.has_chance = False  # whether the last turn had a stack or a script
        self._stack: tuple[int, ...] | None = None  # the one that is known to lie in the engine
        self._make_room(_FIRST_EVENTS, _FIRST_OUTCOMES, _FIRST_ROWS)

    def take(self, choice: Choice) -> None:
        option, arguments = choice
        if not arguments:
            self._take(option, 0, 0, 0)
            return
        is_a_group, last = self._is_a_group[option], len(arguments) - 1
        for position in range(last) if last else ():
            value = arguments[position]
            self.entries["set_argument"](position, *((0, value) if is_a_group[position] else (value, 0)))
        if is_a_group[last]:
            self._take(option, last, 0, arguments[last])
        else:
            self._take(option, last, arguments[last], 0)

    def grow(self) -> None:
        """For the turn that has just run out of room."""
        self._make_room(self.report[EVENTS], self.report[OUTCOMES], self.report[ROWS])

    def _make_room(self, events: int = 0, outcomes: int = 0, rows: int = 0) -> None:
        """A buffer at least doubles, so that few turns are run twice. It loses its items.

        It has no room while it is replaced, so that Ctrl-C at that moment only leads to another try.
        """
        driver, share, room = self.driver, self.engine.share, self._settings
        if events > room[EVENT_ROOM]:
            events, room[EVENT_ROOM] = max(events, 2 * room[EVENT_ROOM]), 0
            self.event_numbers = share(driver.event_numbers, events * NUMBERS_OF_AN_EVENT)
            self.event_cards = share(driver.event_cards, events)
            room[EVENT_ROOM] = events
        if outcomes > room[OUTCOME_ROOM]:
            outcomes, room[OUTCOME_ROOM] = max(outcomes, 2 * room[OUTCOME_ROOM]), 0
            self.outcomes = share(driver.outcomes, outcomes)
            room[OUTCOME_ROOM] = outcomes
        if rows > room[ROW_ROOM]:
            rows, room[ROW_ROOM] = max(rows, 2 * room[ROW_ROOM]), 0
            self.offer_numbers = share(driver.packed.numbers, rows * self.number_width)
            self.offer_sets = share(driver.packed.sets, rows * self.set_width)
            room[ROW_ROOM] = rows

    def use_chance(self, stack: tuple[int, ...], script: Sequence[int] | None) -> None:
        """For the next turn."""
        self.has_chance = True
        known, self._stack = self._stack, None  # the turn may use some of it
        if stack is not known and (stack or self._settings[STACKED]):
            self._settings[STACKED] = 0
            self.engine.share(self.driver.stack, len(stack))
            self.engine.put(self.driver.stack, stack)
            self._settings[STACKED] = len(stack)
        if script:
            if min(script) < LOWEST or max(script) > HIGHEST:  # a record may hold any number
                script = [min(max(outcome, LOWEST), HIGHEST) for outcome in script]
            self._make_room(outcomes=len(script))
            self.engine.put(self.driver.outcomes, script)
        self._settings[SCRIPTED] = NO_SCRIPT if script is None else len(script)
        self.has_chance = bool(stack) or script is not None

    def stack_left(self, stack: tuple[int, ...]) -> tuple[int, ...]:
        """Of the one with which the turn began."""
        if self.report[UNSTACKED]:
            return tuple(filter(None, self.engine.get(self.driver.stack)))
        self._stack = stack
        return stack

    def use_offers(self, numbers: Sequence[int], sets: Sequence[int]) -> None:
        packed = self.driver.packed
        rows = len(sets) // self.set_width
        self._make_room(rows=rows)
        self.engine.put(packed.numbers, numbers)
        self.engine.put(packed.sets, sets)
        self.entries["unpack_offers"](rows)
