"""Plays one game at a time by the adapters' actions, with no history kept. It is kernel code."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from ..compiler.kernel.codes import Status
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import Cards, attempt, clear, restore, save, wait
from ..compiler.kernel.progress import prepare
from .actions.drafts import Draft
from .actions.tokens import Actions
from .observations.observer import Observer
from .observations.plain import PlainObserver
from .observations.relative import RelativeObserver
from .payoffs import Payoffs


class Halted(IntEnum):
    """What play comes to, if not to a seat that must act."""

    ENDED = -1
    TRUNCATED = -2
    FAULT = -3
    BAD_PAYOFF = -4  # the scores break the file's `payoff`


class Episodes(Driver):
    """The game lies in the engine. Snapshot 0 is blank."""

    purpose = "learning"
    hears_events = hears_deductions = True
    snapshots = 2
    observer_class: Callable[[Machine, Draft], Observer] = RelativeObserver

    def __init__(self, machine: Machine) -> None:
        self.machine, self.payoffs, self.seats = machine, Payoffs(machine.game), machine.table.seats
        self.asked, self.returns = machine.state.register("asked"), machine.scratch.array("returns", self.seats)
        self.mask = machine.buffers.array("mask", low=0, high=1)
        self.shows_values = bool(machine.game.shown)

    def complete(self) -> None:
        actions = Actions(self.machine)
        self.draft, self.actions = Draft(self.machine, actions, self.machine.state), len(actions.names)
        self.observer = self.observer_class(self.machine, self.draft)

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.set_up, self.begin, self.act, self.observe

    def set_up(self) -> None:
        save(0)

    def begin(self, seed: int) -> int:
        """This and `act` give the seat that must act, or else `Halted`."""
        restore(0)
        prepare(self.machine, seed)
        self.observer.start()
        return self._play()

    def act(self, action: int) -> int:
        """An illegal action changes nothing, and gives the number of seats."""
        return self.add(action) if self.draft.is_legal[action] else self.seats

    def add(self, action: int) -> int:
        return self._play() if self.draft.add(action) else self.asked.value

    def observe(self, seat: int) -> None:
        if self.shows_values:  # their terms may write to the block
            save(1)
        self.publish(seat, 0)
        if self.shows_values:
            restore(1)

    def _play(self) -> int:
        m = self.machine
        m.fault[0] = 0
        attempt(m.play)
        if m.fault[0]:
            return Halted.FAULT
        self.observer.pause()
        if m.status.value == Status.PLAYING:
            self.draft.begin(self.asked.value)
            return self.asked.value
        self.asked.value = -1
        for seat in range(self.seats):
            self.returns[seat] = self.payoffs.of_seat(m, seat)
        if not self.payoffs.are_as_declared(m):
            return Halted.BAD_PAYOFF
        return Halted.TRUNCATED if m.status.value == Status.UNFINISHED else Halted.ENDED

    def publish(self, seat: int, row: int) -> None:
        """Writes a seat's mask and tensor."""
        clear(self.mask, row * self.actions, self.actions)
        for index in range(self.draft.branches.value if seat == self.asked.value else 0):
            self.mask[row * self.actions + self.draft.legal[index]] = 1
        self.observer.write(seat, self.asked.value, row * self.observer.tensor.size)

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        self.asked.value = seat
        wait()

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.observer.event(kind, audience, a, b, c, cards)

    def lacks(self, pile: int, cards: Cards) -> None:
        self.observer.lacks(pile, cards)


class PlainEpisodes(Episodes):
    hears_deductions = False
    observer_class = PlainObserver
