"""One value as entries of a tensor. Each `put` is kernel code."""

from ...compiler.kernel.memory import constant
from ...language.checking.typed import CheckedGame
from ...language.checking.types import Type
from ..actions.tokens import values_of
from ..plain import plain_value
from .tensors import Tensor

_SMALL, _MOST_ONE_HOT = range(16), 32
_UNITS = 8, 64, 1024  # for a number of unknown size


class Encoding:
    width = 1

    def put(self, tensor: Tensor, at: int, value: int, viewer: int) -> None:
        raise NotImplementedError


class Unscaled(Encoding):
    def put(self, tensor: Tensor, at: int, value: int, viewer: int) -> None:
        tensor.put(at, value)


def scaled(number: int, unit: int) -> float:
    """It is 1 at `unit`, and beyond that grows ever more slowly, towards 2."""
    if number > unit:
        return 2 - unit / number
    return -2 - unit / number if number < -unit else number / unit


class Scaled(Encoding):
    """The number at each of some scales, and then one-hot if it is among `small`."""

    def __init__(self, units: tuple[int, ...], small: range = range(0)) -> None:
        self.units, self.least, self.end, self.width = units, small.start, small.stop, len(units) + len(small)

    def put(self, tensor: Tensor, at: int, value: int, viewer: int) -> None:
        column = at
        for unit in self.units:
            tensor.put(column, scaled(value, unit))
            column += 1
        if value >= self.least and value < self.end:
            tensor.put(column + value - self.least, 1)


class OneHot(Encoding):
    """Copies share a column, and `nothing` has none. If `relative`, seats and teams count from the viewer's."""

    def __init__(self, game: CheckedGame, kind: Type, relative: bool) -> None:
        values, cards = values_of(game, kind), len(game.definition.deck.names)
        plain = dict.fromkeys(plain_value(game, kind, value) for value in values)
        columns = {value: column for column, value in enumerate(plain)}
        self.width, self.least = len(columns), values.start
        self.columns = constant("column", (columns[plain_value(game, kind, value)] for value in values))
        owners = {"player": len(values), "team": len(values), "target": len(values) - cards}
        self.owners = owners.get(kind.kind, 0) * relative  # they are the last values

    def put(self, tensor: Tensor, at: int, value: int, viewer: int) -> None:
        if self.width and value >= self.least:
            column = self.columns[value - self.least]
            first_owner = self.width - self.owners
            if self.owners and column >= first_owner:
                column = first_owner + (column - first_owner - viewer) % self.owners
            tensor.put(at + column, 1)


def plain_encoding(game: CheckedGame, kind: Type) -> Encoding:
    return Unscaled() if kind.kind in ("number", "flag") else OneHot(game, kind, False)


def relative_encoding(game: CheckedGame, kind: Type, least: int | None = None, most: int | None = None) -> Encoding:
    if kind.kind != "number":
        return Unscaled() if kind.kind == "flag" else OneHot(game, kind, True)
    if least is not None and most is not None and most - least < _MOST_ONE_HOT:
        return Scaled((max(most, -least, 1),), range(least, most + 1))
    return Scaled(_UNITS, _SMALL)
