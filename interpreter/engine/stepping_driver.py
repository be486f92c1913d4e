"""The kernel code that runs one turn: it takes a move, and plays on until the next is needed."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NoReturn

from ..compiler.kernel.codes import Status
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.faces import shown_value
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import NO_CARDS, Cards, attempt, halt, has, lowest, singleton, wait
from ..compiler.kernel.progress import prepare
from ..compiler.kernel.subsets import nth_subset
from .move_codes import MoveCodes
from .packed_offers import PackedOffers
from .turns import NUMBERS_OF_AN_EVENT

# What the host says in `settings`: the lengths of the script and the stack, and the room in the other buffers.
SCRIPTED, STACKED, EVENT_ROOM, OUTCOME_ROOM, ROW_ROOM = SETTINGS = range(5)
NO_SCRIPT = -1
# What it is told in `report`. The counts go on past the room that there is.
STOP, ASKED, MOVES, STEPS, EVENTS, OUTCOMES, ROWS, CODES, UNSTACKED = REPORT = range(9)


class Stop(IntEnum):
    """Why a turn gives no position."""

    NONE = 0
    NO_ROOM = 1  # it must be run again with longer buffers
    FAULT = 2
    MISFIT = 3  # of the script
    NEEDS_A_NUMBER = 4  # the script has ended
    NEEDS_A_CARD = 5


class Stepping(Driver):
    """Waits for each move, and leaves the turn's chance, events and offers in buffers.

    Many games pass through one engine, and a turn may be run twice. So a subclass keeps all that it learns in
    state arrays. Kernel code has no `super`: an override calls `Stepping.event(self, ...)`.
    """

    hears_events = True

    def __init__(self, machine: Machine) -> None:
        self.machine, buffers = machine, machine.buffers
        self.settings, self.report = buffers.array("settings"), buffers.array("report")
        self.event_numbers, self.event_cards = buffers.array("event numbers"), buffers.array("event cards", wide=True)
        self.outcomes = buffers.array("outcomes")  # a script lies here before the turn
        self.stack = buffers.array("stack", wide=True)  # an entry is emptied once it is used
        self.packed = PackedOffers(machine.offers, buffers.array("packed"), buffers.array("packed sets", wide=True))
        self.move_codes = MoveCodes(machine.offers, buffers.array("move codes"))
        self.limit, self.pool = machine.scratch.register("limit"), machine.scratch.register("pool", wide=True)
        self.asked = machine.state.register("asked")

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.begin, self.set_argument, self.take, self.unpack_offers, self.score, self.subset, self.shown_value

    # A turn

    def begin(self, seed: int) -> None:
        self.start(seed)
        self.run_turn()

    def start(self, seed: int) -> None:
        prepare(self.machine, seed)

    def set_argument(self, position: int, number: int, cards: Cards) -> None:
        """The move is put in the first row of the offers."""
        offers = self.machine.offers
        if offers.width:
            offers.numbers[position] = number
            offers.sets[position] = cards

    def take(self, option: int, last: int, number: int, cards: Cards) -> None:
        """It is given the move's last argument, and `set_argument` any before."""
        offers = self.machine.offers
        self.set_argument(last, number, cards)
        offers.taken.value = 0
        offers.option[0] = option
        offers.taken_card.value = number
        offers.taken_subset.value = cards
        self.run_turn()

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        self.asked.value = seat
        if self.machine.table.card_state.orders_copies:
            self.machine.table.card_state.refresh_looks(self.machine.offers.cards())
        wait()

    def run_turn(self) -> None:
        m = self.machine
        report = self.report
        m.fault[0] = 0
        report[STOP] = Stop.NONE
        report[EVENTS] = 0
        report[OUTCOMES] = 0
        report[UNSTACKED] = 0
        attempt(m.play)
        if report[STOP] or m.fault[0] or m.status.value != Status.PLAYING:
            m.offers.rows.value = 0
            m.offers.total.value = 0
        report[ASKED] = self.asked.value
        report[MOVES] = m.offers.total.value
        report[STEPS] = m.steps.value
        report[ROWS] = m.offers.rows.value
        if not report[STOP]:
            report[STOP] = self._close_turn()

    def _close_turn(self) -> int:
        report = self.report
        room = self.settings
        if report[EVENTS] > room[EVENT_ROOM] or report[OUTCOMES] > room[OUTCOME_ROOM] or report[ROWS] > room[ROW_ROOM]:
            return Stop.NO_ROOM
        if self.machine.fault[0]:
            return Stop.FAULT
        if report[OUTCOMES] < self.settings[SCRIPTED]:
            return Stop.MISFIT
        self.packed.pack(0)
        if not self.machine.table.card_state.exists:  # or no move would be the same in every position
            report[CODES] = self.move_codes.write()
        return Stop.NONE

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        index = self.report[EVENTS]
        self.report[EVENTS] = index + 1
        if index < self.settings[EVENT_ROOM]:
            at = index * NUMBERS_OF_AN_EVENT
            self.event_numbers[at] = kind
            self.event_numbers[at + 1] = audience
            self.event_numbers[at + 2] = a
            self.event_numbers[at + 3] = b
            self.event_numbers[at + 4] = c
            self.event_cards[index] = cards

    # Chance is settled by the script if there is one, else by the stack, else as it was drawn.

    def draw_number(self, limit: int, drawn: int) -> int:
        if self.settings[SCRIPTED] != NO_SCRIPT:
            self.limit.value = limit
            drawn = self._scripted(Stop.NEEDS_A_NUMBER)
            if drawn < 0 or drawn >= limit:
                self._stop(Stop.MISFIT)
        self._note_outcome(drawn)
        return drawn

    def draw_card(self, pool: Cards, drawn: int) -> int:
        if self.settings[STACKED]:
            drawn = self._stacked(pool, drawn)
        if pool != singleton(drawn):
            if self.settings[SCRIPTED] != NO_SCRIPT:
                drawn = self._scripted_card(pool)
            self._note_outcome(-1 - drawn)
        return drawn

    def _stacked(self, pool: Cards, drawn: int) -> int:
        for index in range(self.settings[STACKED]):
            copies = self.stack[index] & pool
            if copies:
                self.stack[index] = NO_CARDS
                self.report[UNSTACKED] = 1
                return lowest(copies)
        return drawn

    def _scripted_card(self, pool: Cards) -> int:
        self.pool.value = pool
        card = -1 - self._scripted(Stop.NEEDS_A_CARD)
        if card < 0 or card >= self.machine.table.cards or not pool & self.machine.table.copies[card]:
            self._stop(Stop.MISFIT)
        # A record names a move's cards without saying which copies, so another may lie here.
        return card if has(pool, card) else lowest(pool & self.machine.table.copies[card])

    def _scripted(self, need: int) -> int:
        if self.report[OUTCOMES] == self.settings[SCRIPTED]:
            self._stop(need)
        return self.outcomes[self.report[OUTCOMES]]

    def _note_outcome(self, outcome: int) -> None:
        index = self.report[OUTCOMES]
        self.report[OUTCOMES] = index + 1
        if index < self.settings[OUTCOME_ROOM]:
            self.outcomes[index] = outcome

    def _stop(self, why: int) -> NoReturn:
        self.report[STOP] = why
        halt()

    # Questions about a position

    def unpack_offers(self, rows: int) -> None:
        self.packed.unpack(0, rows)

    def score(self, seat: int) -> int:
        return self.machine.score(seat)

    def subset(self, pool: Cards, least: int, most: int, index: int) -> Cards:
        return nth_subset(self.machine.offers, pool, least, most, index, True)

    def shown_value(self, index: int, card: int) -> int:
        return shown_value(self.machine, index, card)
