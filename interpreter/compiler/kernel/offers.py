"""The memory for the moves that a seat is offered, and the options that they come from.

An offer is an option with all its arguments, except that a last card or subset, its tail, is counted and not listed.
So is a long range of numbers.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...language import limits
from ...language.checking.types import Type
from ...language.diagnostics import Span
from ..ir.nodes import Array
from .codes import Argument, Tail
from .memory import Memory, constant
from .primitives import NO_CARDS, Cards, singleton
from .table import Table

_LARGEST_SUBSET = 60


@dataclass(frozen=True)
class Option:
    name: str
    span: Span
    types: tuple[Type, ...]
    joiners: tuple[str, ...]  # the word before each argument, if any
    tail: Tail
    ask: int  # the number of the first option of its `ask`
    is_sealed: bool  # the others are not told of it at once
    twin: int  # the first option of its `ask` whose moves read as its own do


class Offers:
    def __init__(self, table: Table, scratch: Memory, width: int) -> None:
        self.table, self._scratch = table, scratch
        self.options: list[Option] = []  # lowering adds them; the tables that are made from them wait until it is done
        self.with_ranges: set[int] = set()  # those whose last argument may be a counted range
        self.width = width  # the most arguments that any option has
        self.subset_width = min(table.cards, _LARGEST_SUBSET) + 1
        rows = limits.LISTED_MOVES + 1
        self.rows = scratch.register("offers")
        self.total = scratch.register("offered moves")
        self.option, self.moves = scratch.array("offer option", rows), scratch.array("offer moves", rows)
        self.tail, self.pool = scratch.array("offer tail", rows), scratch.array("offer pool", rows, wide=True)
        # The pool of a last card has one of each group of copies. This has them all.
        self.with_copies = scratch.array("offer copies", rows, wide=True) if table.has_copies else self.pool
        self.least, self.most = scratch.array("offer least", rows), scratch.array("offer most", rows)
        self.numbers = scratch.array("offer numbers", rows * width)
        self.sets = scratch.array("offer sets", rows * width, wide=True)
        self.taken = scratch.register("taken")  # the row that was chosen
        self.taken_card, self.taken_subset = scratch.register("taken card"), scratch.register("taken subset", wide=True)

    def at(self, row: int, position: int) -> int:
        """Where an argument of a row, or of an option, lies in an array that has `width` items for each."""
        return row * self.width + position

    def argument_cards(self, row: int, position: int) -> Cards:
        """The cards of one argument before the tail."""
        kind = self.kind[self.at(self.option[row], position)]
        number = self.numbers[self.at(row, position)]
        if kind == Argument.CARD and number >= 0:
            return singleton(number)
        return self.sets[self.at(row, position)] if kind == Argument.CARDS else NO_CARDS

    def plain_argument(self, row: int, position: int) -> int:
        """One that has no cards: a number, `nothing` or an empty group."""
        return (
            0
            if self.kind[self.at(self.option[row], position)] == Argument.CARDS
            else self.numbers[self.at(row, position)]
        )

    def cards(self) -> Cards:
        """All that some move takes."""
        cards = NO_CARDS
        for row in range(self.rows.value):
            for position in range(self.listed[self.option[row]]):
                cards |= self.argument_cards(row, position)
            if self.tail[row] == Tail.CARD or (self.tail[row] == Tail.SUBSET and self.most[row] > 0):
                cards |= self.pool[row]
        return cards

    @cached_property
    def listed(self) -> Array:
        """For each option, the number of its arguments before the tail."""
        return constant("listed", (len(option.types) - (option.tail != Tail.NONE) for option in self.options))

    @cached_property
    def kind(self) -> Array:
        """The `Argument` at each position of each option."""
        kinds = {"card": Argument.CARD, "cards": Argument.CARDS}
        return self.by_argument("argument kind", lambda kind: kinds.get(kind.kind, Argument.NUMBER))

    def by_argument(self, name: str, fact: Callable[[Type], int]) -> Array:
        rows = (list(map(fact, option.types)) for option in self.options)
        return constant(name, (each for row in rows for each in row + [0] * (self.width - len(row))))

    @cached_property
    def is_sealed(self) -> Array:
        return constant("is sealed", (option.is_sealed for option in self.options))

    @cached_property
    def twin(self) -> Array:
        return constant("twin", (option.twin for option in self.options))

    @property
    def has_ranges(self) -> bool:
        return bool(self.with_ranges)

    @cached_property
    def may_be_a_range(self) -> Array:
        return constant("may be a range", (number in self.with_ranges for number in range(len(self.options))))

    def is_a_range(self, row: int) -> int:
        return self.has_ranges and self.tail[row] == Tail.NONE and self.moves[row] > 1

    def set_number(self, row: int, number: int) -> None:
        """Picks one from a counted range, or the nearest to it."""
        last = self.listed[self.option[row]] - 1
        self.numbers[self.at(row, last)] = min(max(number, self.least[row]), self.most[row])

    @cached_property
    def pascal(self) -> Array:
        sizes = range(self.subset_width)
        return constant("pascal", (math.comb(n, k) for n in sizes for k in sizes))

    @cached_property
    def ways(self) -> Array:
        return self._scratch.array("ways", (self.table.cards + 1) * self.subset_width)
