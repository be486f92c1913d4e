"""The driver of a game that people follow. It hears the causes of events, and can stop in the midst of a turn."""

from ..compiler.kernel.codes import EventKind
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import Cards, halt
from .stepping import Position, Turn
from .stepping_driver import EVENTS, OUTCOMES, SCRIPTED, Stepping


class Narrating(Stepping):
    hears_causes = True

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.last_event = machine.state.register("last event")  # if not 0

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if kind == EventKind.STEP and self.last_event.value and self.report[EVENTS] >= self.last_event.value:
            self.settings[SCRIPTED] = self.report[OUTCOMES]
            self.machine.offers.rows.value = 0
            self.machine.offers.total.value = 0
            halt()
        Stepping.event(self, kind, audience, a, b, c, cards)


def midway(before: Position, turn: Turn, events: int) -> Position:
    """The table once so many events of the turn have happened. It can be looked at, but not played on."""
    stepper = before.stepper
    assert isinstance(stepper.driver, Narrating)
    block = stepper.blocks.as_list(before.block)
    block[stepper.lowered.program.offsets[stepper.driver.last_event]] = events
    start = Position(stepper, before.seed, (), block, before.turn, before.asked, 0, 0, (), ())
    return stepper.advance(start, turn.choice, turn.outcomes, turn.text)
