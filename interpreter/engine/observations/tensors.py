"""The named parts of a tensor, where its entries go, and the rows and columns that many parts share."""

import math

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import clear
from ...compiler.kernel.table import Table
from ...language.files.holders import Holder, Zone


class Tensor:
    """It is written into memory that the host lends, from the item `start` on."""

    def __init__(self, machine: Machine) -> None:
        self.shapes: dict[str, tuple[int, ...]] = {}
        self.size = 0
        self.entries = machine.buffers.reals("tensor", single_precision=True)
        self.start = machine.scratch.register("tensor start")

    def part(self, name: str, *shape: int) -> int:
        """Adds a part, and gives its first index."""
        first, self.shapes[name] = self.size, shape
        self.size += math.prod(shape)
        return first

    def begin(self, start: int, size: int) -> None:
        self.start.value = start
        clear(self.entries, start, size)

    def put(self, index: int, value: float) -> None:
        self.entries[self.start.value + index] = value

    def add(self, index: int, value: float) -> None:
        self.entries[self.start.value + index] += value


def cells_for(holder: Holder, seat: int) -> list[int]:
    """A holder's cells, from those of this seat or its team onwards."""
    first = seat % holder.owners * holder.width
    return [*range(first, holder.size), *range(first)]


class PileRows:
    """A row for each of some zones' piles, in the order of a view. If `relative`, a zone starts at the viewer's own."""

    def __init__(self, table: Table, zones: list[Zone], relative: bool) -> None:
        self.size = sum(zone.size for zone in zones)
        self._stride = self.size * relative
        seats = range(table.seats if relative else 1)
        piles = (table.first_pile[zone] + cell for seat in seats for zone in zones for cell in cells_for(zone, seat))
        self._piles = constant("pile of a row", piles)

    def pile(self, viewer: int, row: int) -> int:
        return self._piles[viewer * self._stride + row]


class Names:
    """A column for each name in the deck."""

    def __init__(self, table: Table) -> None:
        deck = table.game.definition.deck
        columns = {name: column for column, name in enumerate(deck.copies)}
        self.size = len(columns)
        self._columns = constant("name column", (columns[name] for name in deck.names))
        self._has_copies = table.has_copies

    def column(self, card: int) -> int:
        return self._columns[card] if self._has_copies else card
