"""A copy of the block, in the form of either engine: a list of numbers, or the bytes of the native engine's memory."""

import struct
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

from ..ir.nodes import Array, Program
from .layout import Layout, format_of

Block: TypeAlias = list[int] | bytes


class Blocks:
    """Reads one program's blocks, and changes their form."""

    def __init__(self, program: Program) -> None:
        self._program, self._offsets = program, program.offsets

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self._program)

    @cached_property
    def _places(self) -> dict[Array, tuple[int, int, Any, Any]]:
        """For each array: its offset, an item's size and format, and what unpacks one unless it takes several words."""
        places = {}
        for array in self._offsets:
            size, form = self._layout.item_size[array], "Q" if array.wide else format_of(array)
            unpack = struct.Struct(form).unpack_from if size <= 8 else None
            places[array] = self._layout.offsets[array], size, form, unpack
        return places

    def read(self, block: Block, array: Array, index: int) -> int:
        if isinstance(block, list):
            return block[self._offsets[array] + index]
        first, size, _, unpack = self._places[array]
        at = first + index * size
        return unpack(block, at)[0] if unpack else int.from_bytes(block[at : at + size], sys.byteorder)

    def read_all(self, block: Block, array: Array) -> Sequence[int]:
        if isinstance(block, list):
            return block[self._offsets[array] : self._offsets[array] + array.size]
        first, size, form, _ = self._places[array]
        memory = memoryview(block)[first : first + array.size * size]
        return memory.cast(form) if size <= 8 else self._layout.decode(array, memory)

    def as_list(self, block: Block) -> list[int]:
        """A new one."""
        if isinstance(block, list):
            return block.copy()
        return [number for array in self._offsets for number in self.read_all(block, array)]

    def as_bytes(self, block: list[int]) -> bytes:
        memory = bytearray(self._layout.block_size)
        for array, offset in self._offsets.items() if any(block) else ():
            data, first = self._layout.encode(array, block[offset : offset + array.size]), self._layout.offsets[array]
            memory[first : first + len(data)] = data
        return bytes(memory)
