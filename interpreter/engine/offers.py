"""Offers and choices, as the host sees them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..compiler.backends.engines import Engine
from ..compiler.kernel.codes import Tail
from ..compiler.kernel.offers import Offers
from .packed_offers import ARGUMENTS, LEAST, MOST, MOVES, OPTION, PackedOffers


class Offer(NamedTuple):
    option: int
    arguments: tuple[int, ...]  # without the tail
    moves: int
    pool: int
    least: int
    most: int
    tail: Tail


class Choice(NamedTuple):
    option: int
    arguments: tuple[int, ...]


Choice.__module__ = "rulesrun.engine.stepping"  # where pickles have always named it


def choice_with(option: int, arguments: tuple[int, ...], tail: int | None) -> Choice:
    return Choice(option, arguments if tail is None else (*arguments, tail))


class OfferReader:
    """Reads packed offers."""

    def __init__(self, offers: Offers) -> None:
        self._number_width, self._set_width = PackedOffers.widths(offers)
        self._forms = []  # for each option: its tail, and the position of each argument before it with its kind
        for option in offers.options:
            listed = option.types[:-1] if option.tail else option.types
            self._forms.append((option.tail, [(at, kind.kind == "cards") for at, kind in enumerate(listed)]))

    def read(self, numbers: Sequence[int], sets: Sequence[int]) -> list[Offer]:
        found, first, first_set = [], 0, 0
        while first < len(numbers):
            option, moves = numbers[first + OPTION], numbers[first + MOVES]
            tail, listed = self._forms[option]
            pool = sets[first_set] if tail else 0
            if moves > 1 and not tail:
                tail, listed = Tail.RANGE, listed[:-1]
            arguments: tuple[int, ...] = ()
            for at, is_a_group in listed:
                arguments += (sets[first_set + 1 + at] if is_a_group else numbers[first + ARGUMENTS + at],)
            found.append(Offer(option, arguments, moves, pool, numbers[first + LEAST], numbers[first + MOST], tail))
            first += self._number_width
            first_set += self._set_width
        return found


def offers_in(engine: Engine, offers: Offers) -> list[Offer]:
    """Those that the rules made last, for a driver that does not pack them."""
    rows, width = engine.get(offers.rows)[0], offers.width
    columns = {OPTION: offers.option, MOVES: offers.moves, LEAST: offers.least, MOST: offers.most}
    number_width, set_width = PackedOffers.widths(offers)
    numbers, sets = [0] * (rows * number_width), [0] * (rows * set_width)
    for place, column in columns.items():
        numbers[place::number_width] = engine.get(column, 0, rows)
    sets[::set_width] = engine.get(offers.pool, 0, rows)
    for at in range(width):
        numbers[ARGUMENTS + at :: number_width] = engine.get(offers.numbers, 0, rows * width)[at::width]
        sets[1 + at :: set_width] = engine.get(offers.sets, 0, rows * width)[at::width]
    return OfferReader(offers).read(numbers, sets)
