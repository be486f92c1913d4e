"""Allocates the arrays that kernel code works on."""

from collections.abc import Iterable
from typing import Literal

from ..ir.nodes import HIGHEST, LOWEST, UNBOUNDED, Array, RealArray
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
