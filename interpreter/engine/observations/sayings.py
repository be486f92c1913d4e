"""When each seat last heard each `say` of the rules, and the values in it. It is kernel code."""

from typing import NamedTuple

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import each
from ...language.checking.types import CARDS, Type
from .choices import VALUES, Choices
from .encodings import Encoding, relative_encoding
from .names import NameCounts
from .tensors import Tensor

Template = tuple[str | Type, ...]


class _Value(NamedTuple):
    number: int  # among those of all sayings
    at: int
    is_cards: bool
    encoding: Encoding


class _Saying(NamedTuple):
    number: int
    at: int
    values: tuple[_Value, ...]


def _has_a_list(template: Template) -> bool:
    return any(isinstance(piece, Type) and piece.kind == "list" for piece in template)


def _may_read_alike(one: Template, other: Template) -> bool:
    if _has_a_list(one) or _has_a_list(other):
        one, other = one[:1] + one[-1:], other[:1] + other[-1:]
    return len(one) == len(other) and all(
        a == b or isinstance(a, Type) or isinstance(b, Type) for a, b in zip(one, other, strict=True)
    )


class Sayings:
    """A history does not tell which `say` spoke. Equal ones count as one, and any that may read alike not at all."""

    def __init__(self, machine: Machine, tensor: Tensor, choices: Choices, names: NameCounts) -> None:
        self.tensor, self.choices, self.names = tensor, choices, names
        templates = [tuple(p if isinstance(p, str) else p.or_nothing() for p in said) for said in machine.sayings]
        distinct = dict.fromkeys(templates)
        kept = [one for one in distinct if sum(_may_read_alike(one, other) for other in distinct) == 1]
        sayings, width, firsts = [], 0, [0]
        for number, template in enumerate(kept):
            values, at, width = [], width, width + 1
            kinds = [] if _has_a_list(template) else [piece for piece in template if isinstance(piece, Type)]
            for index, kind in enumerate(kinds[:VALUES], firsts[-1]):
                values.append(_Value(index, width, kind == CARDS, encoding := relative_encoding(machine.game, kind)))
                width += names.size if kind == CARDS else encoding.width
            sayings.append(_Saying(number, at, tuple(values)))
            firsts.append(firsts[-1] + len(values))
        self.sayings, self.at = tuple(sayings), tensor.part("said", width)
        numbers = {template: number for number, template in enumerate(kept)}
        self.number = constant("saying", (numbers.get(template, -1) for template in templates))
        self.first_value, self.count, self.values = constant("first value", firsts), len(kept), firsts[-1]
        self.has_cards = any(value.is_cards for saying in sayings for value in saying.values)
        seats, state = machine.table.seats, machine.state
        self.when = state.array("said when", seats * self.count)  # one more than the choices heard by then
        self.numbers = state.array("said numbers", seats * self.values)
        self.cards = state.array("said cards", seats * self.values * self.has_cards, wide=True)

    def hear(self, seats: int, said: int) -> None:
        told = self.choices.told
        number = self.number[said] if self.count else -1
        for seat in each(seats if number >= 0 else 0):
            self.when[seat * self.count + number] = self.choices.heard[seat] + 1
            for value in range(self.first_value[number], self.first_value[number + 1]):
                part = seat * VALUES + value - self.first_value[number]
                self.numbers[seat * self.values + value] = told.numbers[part]
                if self.has_cards:
                    self.cards[seat * self.values + value] = told.cards[part]

    def write(self, seat: int) -> None:
        for saying in self.sayings:
            when = self.when[seat * self.count + saying.number]
            if when:
                self.tensor.put(self.at + saying.at, 1 / (self.choices.heard[seat] + 2 - when))
                for value in saying.values:
                    index = seat * self.values + value.number
                    if value.is_cards:
                        self.names.write(self.at + value.at, self.cards[index])
                    else:
                        value.encoding.put(self.tensor, self.at + value.at, self.numbers[index], seat)
