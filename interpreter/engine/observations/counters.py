"""The `counters` part of a tensor. It is kernel code."""

from collections.abc import Callable
from typing import NamedTuple

from ...compiler.ir.nodes import Array
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import has
from ...compiler.kernel.table import Table
from ...language.files.holders import Counter
from .encodings import Encoding
from .tensors import Tensor, cells_for


class _Field(NamedTuple):
    array: Array
    first_cell: int
    order: Array  # of its cells, for each viewer in turn
    encoding: Encoding
    at: int


class Counters:
    def __init__(self, table: Table, tensor: Tensor, encode: Callable[[Counter], Encoding], relative: bool) -> None:
        self.table, self.tensor, self.relative = table, tensor, relative
        fields, width, seats = [], 0, range(table.seats if relative else 1)
        for counter, array, first_cell in table.cells():
            order = constant("cell order", (cell for seat in seats for cell in cells_for(counter, seat)))
            fields.append(_Field(array, first_cell, order, encoding := encode(counter), width))
            width += counter.size * encoding.width
        self.fields, self.at = tuple(fields), tensor.part("counters", width)

    def write(self, viewer: int) -> None:
        for field in self.fields:
            for index in range(field.array.size):
                cell = field.order[viewer * self.relative * field.array.size + index]
                if has(self.table.cell_audience[field.first_cell + cell], viewer):
                    at = self.at + field.at + index * field.encoding.width
                    field.encoding.put(self.tensor, at, field.array[cell], viewer)
