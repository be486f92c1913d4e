"""Where each value lies in a native engine's memory, and in how many bytes.

The host and the generated code both take every size from here. LLVM is never asked for one, since it pads some
integer types: it would give 32 bytes to a set of 192 cards.
"""

import itertools
import struct
import sys
from collections.abc import Sequence

from ..ir.nodes import Array, Expr, Program


def format_of(array: Array) -> str:
    """Of an item that is not a set of cards, as `struct` writes it."""
    if array.real:
        return "f" if array.is_single_precision else "d"
    largest = max(array.high, ~array.low)
    return "b" if largest < 2**7 else "h" if largest < 2**15 else "q"


class Layout:
    """The block comes first, so that a snapshot is one copy."""

    def __init__(self, program: Program) -> None:
        self.wide_size = -(-program.cards // 64) * 8
        self.item_size = {array: self._item_size(array) for array in program.arrays}
        self.offsets: dict[object, int] = {}
        self.size = 0
        arrays = sorted(program.arrays, key=lambda array: array.size)  # small ones together, in few cache lines
        for array in arrays:
            if array.storage == "state":
                self._place(array, array.size * self.item_size[array])
        self.block_size = self.size
        for array in arrays:
            if array.storage == "scratch":
                self._place(array, array.size * self.item_size[array])
        for outside in ("snapshots", *(array for array in arrays if array.storage == "buffer")):
            self._place(outside, 16)  # its address, and how many items it has
        self._place("bad access", 8)

    def _place(self, thing: object, size: int) -> None:
        self.offsets[thing] = self.size
        self.size += -(-size // 8) * 8

    def _item_size(self, array: Array) -> int:
        return self.wide_size if array.wide else struct.calcsize(format_of(array))

    def value_size(self, value: Expr | None) -> int:
        return self.wide_size if value and value.wide else 8

    def argument_offsets(self, parameters: Sequence[Expr]) -> list[int]:
        """Of each argument in the buffer of a call from the host, and last of the buffer's end."""
        return [0, *itertools.accumulate(map(self.value_size, parameters))]

    def encode(self, array: Array, values: Sequence[int]) -> bytes:
        if array.wide:
            return b"".join([value.to_bytes(self.wide_size, sys.byteorder) for value in values])
        return struct.pack(f"{len(values)}{format_of(array)}", *values)

    def decode(self, array: Array, data: memoryview) -> list[int]:
        size = self.item_size[array]
        if array.wide:
            return [int.from_bytes(data[at : at + size], sys.byteorder) for at in range(0, len(data), size)]
        return list(struct.unpack(f"{len(data) // size}{format_of(array)}", data))
