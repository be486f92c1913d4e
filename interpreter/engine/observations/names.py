"""A set of cards as a row with a scaled count for each name. It is kernel code."""

from ...compiler.kernel.primitives import Cards, count, each, lowest
from ...compiler.kernel.table import Table
from .encodings import scaled
from .tensors import Names, Tensor

_MOST_IN_A_UNIT = 4


class NameCounts(Names):
    def __init__(self, table: Table, tensor: Tensor) -> None:
        super().__init__(table)
        self.table, self.tensor = table, tensor

    def write(self, at: int, cards: Cards) -> None:
        if not self.table.has_copies:
            for card in each(cards):
                self.tensor.put(at + card, 1)
            return
        while cards:
            first = lowest(cards)
            self.write_name(at, first, count(cards & self.table.copies[first]))
            cards &= ~self.table.copies[first]

    def write_name(self, at: int, card: int, copies: int) -> None:
        self.tensor.put(at + self.column(card), scaled(copies, min(count(self.table.copies[card]), _MOST_IN_A_UNIT)))
