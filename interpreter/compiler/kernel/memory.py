"""Allocates the arrays that kernel code works on."""

from collections.abc import Callable, Iterable
from typing import Literal

from ..ir.nodes import HIGHEST, LOWEST, UNBOUNDED, Array, RealArray, RowFunction, Var
from ..ir.operations import constants


class Register(Array):
    """An array of one item, which kernel code reads and sets as `value`."""

    value: int


class Memory:
    """State is the game in progress, which a snapshot copies. Scratch is all else that changes.

    Buffers are scratch whose size the host sets, with `Engine.resize` or `Engine.lend`. Until then they are empty.
    """

    def __init__(self, storage: Literal["state", "scratch", "buffer"]) -> None:
        self.storage = storage
        self.arrays: list[Array] = []

    def array(self, name: str, size: int = 0, wide: bool = False, low: int = LOWEST, high: int = HIGHEST) -> Array:
        """The items of a `wide` array are sets of cards."""
        self.arrays.append(Array(name, self.storage, size, wide, low, high))
        return self.arrays[-1]

    def reals(self, name: str, size: int = 0, single_precision: bool = False) -> RealArray:
        """Only a buffer that is lent can have single precision."""
        self.arrays.append(array := RealArray(name, self.storage, size, False, -UNBOUNDED, UNBOUNDED))
        array.is_single_precision = single_precision
        return array

    def register(self, name: str, wide: bool = False) -> Register:
        self.arrays.append(register := Register(name, self.storage, 1, wide))
        return register


def constant(name: str, values: Iterable[int], wide: bool = False) -> Array:
    return constants(name, tuple(map(int, values)), wide)


def row_adder(target: RealArray, source: RealArray, width: int) -> Callable[..., object]:
    """`add(at, start, factor)` adds a multiple of a row of the source to a row of the target, in single precision."""
    parameters = [_index(), _index(), Var(False, -UNBOUNDED, UNBOUNDED, "factor")]
    return RowFunction("add row", parameters, None, [], operation="add", arrays=(target, source), width=width)


def row_gate(target: RealArray, source: RealArray, width: int) -> Callable[[int, int], object]:
    """`gate(at, start)` clears the items of a row of the target where those of the source are not above 0."""
    return RowFunction("gate", [_index(), _index()], None, [], operation="gate", arrays=(target, source), width=width)


def row_multiplier(one: RealArray, other: RealArray, width: int) -> Callable[[int, int], float]:
    """`dot(at, start)` is the dot product of a row of each. The width is a power of two."""
    result = Var(False, -UNBOUNDED, UNBOUNDED, "product")
    return RowFunction("dot", [_index(), _index()], result, [], operation="dot", arrays=(one, other), width=width)


def _index() -> Var:
    return Var(False, LOWEST, HIGHEST, "index")
