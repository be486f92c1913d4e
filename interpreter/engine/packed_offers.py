"""Keeps the offers of a waiting game outside the scratch memory, where the next game overwrites them. Kernel code."""

from ..compiler.ir.nodes import Array
from ..compiler.kernel.offers import Offers

OPTION, MOVES, TAIL, LEAST, MOST, ARGUMENTS = range(6)  # a row's numbers; its sets are its pool, then its arguments


class PackedOffers:
    """A row of the offers takes `number_width` items of `numbers`, and `set_width` items of `sets`."""

    def __init__(self, offers: Offers, numbers: Array, sets: Array) -> None:
        self.offers, self.numbers, self.sets = offers, numbers, sets
        self.number_width, self.set_width = self.widths(offers)

    @staticmethod
    def widths(offers: Offers) -> tuple[int, int]:
        return ARGUMENTS + offers.width, 1 + offers.width

    def pack(self, first_row: int) -> None:
        offers = self.offers
        for row in range(offers.rows.value):
            number = (first_row + row) * self.number_width
            cards = (first_row + row) * self.set_width
            self.numbers[number + OPTION] = offers.option[row]
            self.numbers[number + MOVES] = offers.moves[row]
            self.numbers[number + TAIL] = offers.tail[row]
            self.numbers[number + LEAST] = offers.least[row]
            self.numbers[number + MOST] = offers.most[row]
            self.sets[cards] = offers.pool[row]
            for position in range(offers.width):
                self.numbers[number + ARGUMENTS + position] = offers.numbers[offers.at(row, position)]
                self.sets[cards + 1 + position] = offers.sets[offers.at(row, position)]

    def unpack(self, first_row: int, rows: int) -> None:
        offers = self.offers
        offers.rows.value = rows
        offers.total.value = 0
        for row in range(rows):
            number = (first_row + row) * self.number_width
            cards = (first_row + row) * self.set_width
            offers.option[row] = self.numbers[number + OPTION]
            offers.moves[row] = self.numbers[number + MOVES]
            offers.total.value += offers.moves[row]
            offers.tail[row] = self.numbers[number + TAIL]
            offers.least[row] = self.numbers[number + LEAST]
            offers.most[row] = self.numbers[number + MOST]
            offers.pool[row] = self.sets[cards]
            for position in range(offers.width):
                offers.numbers[offers.at(row, position)] = self.numbers[number + ARGUMENTS + position]
                offers.sets[offers.at(row, position)] = self.sets[cards + 1 + position]
