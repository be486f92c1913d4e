"""Gives each move on offer one number, by which the host finds it without reading the offers.

It does so where the moves are few and simple, as they mostly are. A move has the same code in every position.
"""

from collections.abc import Sequence
from functools import cached_property

from ..compiler.ir.nodes import Array
from ..compiler.kernel.codes import Tail
from ..compiler.kernel.memory import constant
from ..compiler.kernel.offers import Offers, Option
from ..compiler.kernel.primitives import each
from .offers import Choice

MOST_CODES = 500
_BASE, _DIGITS = 1024, 4  # a digit is an argument plus one, since `nothing` is -1
_AN_OPTION = _BASE**_DIGITS


class MoveCodes:
    def __init__(self, offers: Offers, codes: Array) -> None:
        self.offers, self.codes = offers, codes

    @cached_property
    def is_simple(self) -> Array:
        kinds = ([kind.kind for kind in option.types] for option in self.offers.options)
        return constant("is simple", (len(each) <= _DIGITS and "cards" not in each for each in kinds))

    def write(self) -> int:
        """Kernel code. It gives the number of codes, which is 0 unless every move has one."""
        offers = self.offers
        if offers.total.value > MOST_CODES:
            return 0
        written = 0
        for row in range(offers.rows.value):
            option = offers.option[row]
            if not self.is_simple[option] or offers.is_a_range(row):
                return 0
            digits = 0
            for position in range(offers.listed[option]):
                digit = offers.numbers[offers.at(row, position)] + 1
                if digit < 0 or digit >= _BASE:
                    return 0
                digits = digits * _BASE + digit
            if offers.tail[row] == Tail.CARD:
                for card in each(offers.pool[row]):
                    self.codes[written] = option * _AN_OPTION + digits * _BASE + card + 1
                    written += 1
            else:
                self.codes[written] = option * _AN_OPTION + digits
                written += 1
        return written


def choice_of_code(options: Sequence[Option], code: int) -> Choice:
    option = code // _AN_OPTION
    places = reversed(range(len(options[option].types)))
    return Choice(option, tuple(code // _BASE**place % _BASE - 1 for place in places))
