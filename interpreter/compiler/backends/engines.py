"""What an engine does for the Python code that hosts it."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, Protocol

from ..ir.nodes import Array, Function

EngineName = Literal["python", "native"]


class Engine(Protocol):
    """An engine has one set of arrays, so it takes one caller at a time."""

    name: str

    def call(self, entry: Callable[..., object], *arguments: int) -> int: ...
    def caller(self, entry: Callable[..., object]) -> Callable[..., int]:
        """A quicker `call`, for an entry that takes and gives whole numbers and is soon done. Ctrl-C waits for it."""

    def resize(self, buffer: Array, size: int) -> None:
        """It keeps its items, as far as they fit, and new ones are 0."""

    def lend(self, buffer: Array, memory: Any) -> None:
        """Lets a buffer lie in a NumPy array or the like, which is contiguous and has items of the buffer's size."""

    def reserve_snapshots(self, count: int) -> None:
        """Makes room for at least this many, and keeps those that there are."""

    def get(self, array: Array, start: int = 0, count: int | None = None) -> list[int]: ...
    def put(self, array: Array, values: Sequence[int], start: int = 0) -> None: ...
    def supply(self, supplied: Function, function: Callable[..., object]) -> None: ...
    def dump(self, array: Array | None, count: int) -> Any:
        """The first items of an array, or with None the first snapshots, in a form that only `load` reads."""

    def load(self, array: Array | None, dumped: Any) -> None: ...
    def block(self) -> list[int]: ...
    def use_block(self, block: list[int]) -> None: ...


def has_native_engine_installed() -> bool:
    """Without the wait for LLVM to load."""
    return importlib.util.find_spec("llvmlite") is not None


@cache
def has_native_engine() -> bool:
    try:
        import llvmlite.binding  # noqa: F401
    except (ImportError, OSError):
        return False
    return True
