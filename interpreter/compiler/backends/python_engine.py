"""Runs a program as Python."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

from ..ir.nodes import Array, BadAccess, Program
from ..ir.operations import hash_combine, lowest, nth, random_below
from .blocks import Block, Blocks
from .layout import format_of
from .to_python import Source

_written: WeakKeyDictionary[Program, tuple[Source, CodeType]] = WeakKeyDictionary()


def _code_of(program: Program) -> tuple[Source, CodeType]:
    """Written once, for all the threads and batches that have an engine of their own."""
    if program not in _written:
        source = Source(program)
        for array in program.arrays:
            source.name(array)  # now, so that threads only read the names
        _written[program] = source, compile(source.text, "<rules>", "exec")
    return _written[program]


class _Halt(Exception):
    pass


def _clear(buffer: list[int] | memoryview, start: int, count: int) -> None:
    if isinstance(buffer, list):
        buffer[start : start + count] = [0] * count
    else:
        buffer[start : start + count].cast("B")[:] = bytes(count * buffer.itemsize)


def _row(buffer: memoryview, start: int, width: int) -> Any:
    import numpy as np

    return np.frombuffer(buffer, np.float32, width, 4 * start)


def _add(target: memoryview, source: memoryview, at: int, start: int, factor: float, width: int) -> None:
    _row(target, at, width)[:] += factor * _row(source, start, width)


def _gate(target: memoryview, source: memoryview, at: int, start: int, width: int) -> None:
    _row(target, at, width)[~(_row(source, start, width) > 0)] = 0


def _dot(one: memoryview, other: memoryview, at: int, start: int, width: int) -> float:
    """In the order of the native engine, so that both give the very same number."""
    products = _row(one, at, width) * _row(other, start, width)
    while (width := width // 2) > 0:
        products = products[:width] + products[width:]
    return float(products[0])


class PythonEngine:
    name = "python"

    def __init__(self, program: Program) -> None:
        source, code = _code_of(program)
        self._program = program
        self._offsets = program.offsets
        self._arrays: dict[Array, Any] = {
            array: [0] * array.size for array in program.arrays if array.storage in ("scratch", "buffer")
        }
        self._block, self._blocks = [0] * program.block_size, Blocks(program)
        self._fault = self._arrays[program.fault]
        self._names: dict[str, Any] = {"__builtins__": {}, "Halt": _Halt, "fail": self._fail, "within": self._within}
        self._names |= {"block": self._block, "snapshots": [[]] * program.snapshots}
        functions = min, max, int, len, lowest, hash_combine, nth, random_below, math.isqrt, math.sqrt
        self._names |= {function.__name__: function for function in functions} | {
            "clear": _clear,
            "add": _add,
            "gate": _gate,
            "dot": _dot,
        }
        self._names |= {source.name(a): self._arrays.get(a, a.values) for a in program.arrays if a.storage != "state"}
        exec(code, self._names)
        self._entries = {name: self._names[source.name(function)] for name, function in program.entries.items()}
        self._name_of = source.name

    def _fail(self, site: int, detail: int) -> None:
        self._fault[:] = site, detail
        raise _Halt

    def _within(self, value: int, low: int, high: int, array: int) -> int:
        if not low <= value <= high:
            raise BadAccess(self._program.arrays[array].name)
        return value

    def call(self, entry: Callable[..., object], *arguments: int) -> int:
        try:
            return int(self._entries[entry.__name__](*arguments) or 0)
        except _Halt:
            return 0

    def caller(self, entry: Callable[..., object], keeps_the_gil: bool = False) -> Callable[..., int]:
        return partial(self.call, entry)

    def share(self, buffer: Array, size: int) -> list[int]:
        items = self._arrays[buffer] = self._names[self._name_of(buffer)] = [0] * size
        return items

    def resize(self, buffer: Array, size: int) -> None:
        items = self._arrays[buffer]
        items[size:] = [0] * (size - len(items))

    def lend(self, buffer: Array, memory: Any) -> None:
        items: Any = memoryview(memory).cast("B")
        self._arrays[buffer] = self._names[self._name_of(buffer)] = items.cast(format_of(buffer))

    def reserve_snapshots(self, count: int) -> None:
        self._names["snapshots"] += [[]] * (count - len(self._names["snapshots"]))

    def get(self, array: Array, start: int = 0, count: int | None = None) -> list[int]:
        items, first = self._arrays.get(array, self._block), self._offsets.get(array, 0) + start
        size = len(items) if array.storage == "buffer" else array.size
        found: list[int] = items[first : first + (size - start if count is None else count)]
        return found

    def put(self, array: Array, values: Sequence[int], start: int = 0) -> None:
        first = self._offsets.get(array, 0) + start
        self._arrays.get(array, self._block)[first : first + len(values)] = values

    def dump(self, array: Array | None, count: int) -> Any:
        return (self._arrays[array] if array else self._names["snapshots"])[:count]

    def load(self, array: Array | None, dumped: Any) -> None:
        (self._arrays[array] if array else self._names["snapshots"])[: len(dumped)] = dumped

    def block(self) -> Block:
        return self._block.copy()

    def use_block(self, block: Block) -> None:
        self._block[:] = block if isinstance(block, list) else self._blocks.as_list(block)
