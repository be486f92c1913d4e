"""The things that each side has more or less of, one of which may stand in for a game's score. It is kernel code.

A game that rewards only its end is slow to learn. Mostly one measure, such as a hand's size, tells the winners.
"""

from typing import NamedTuple

from ...compiler.ir.nodes import Array
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import count
from ...language.files.holders import Holder


class _Measure(NamedTuple):
    number: int
    is_a_zone: bool
    array: Array
    first: int
    owners: int
    width: int


class Measures:
    """They are the cards in each zone, and each counter of numbers, that players or teams have. They count from 1."""

    def __init__(self, machine: Machine) -> None:
        table, game, self.sides = machine.table, machine.game, machine.table.sides
        holders: list[tuple[Holder, Array, int]] = [
            *((zone, table.held, table.first_pile[zone]) for zone in game.definition.zones.values()),
            *((each, array, 0) for each, array, _ in table.cells() if game.counter_types[each].kind == "number"),
        ]
        owned = [
            each for each in holders if each[0].per in ("player", "team") and game.score is None and self.sides > 1
        ]
        self.all = tuple(
            _Measure(number, array is table.held, array, first, holder.owners, holder.width)
            for number, (holder, array, first) in enumerate(owned, 1)
        )
        self.size = len(self.all)

    def lead(self, number: int, seat: int) -> float:
        """How far the seat's side is above the mean. It is 0 for a number that is no measure's."""
        lead = 0
        for measure in self.all:
            for cell in range(measure.owners * measure.width if measure.number == number else 0):
                amount = count(measure.array[measure.first + cell]) if measure.is_a_zone else measure.array[cell]
                lead += amount * (self.sides * (cell // measure.width % self.sides == seat % self.sides) - 1)
        return lead / self.sides
