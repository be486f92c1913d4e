"""What an engine does for the Python code that hosts it."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, Protocol, overload

from ..ir.nodes import Array
from .blocks import Block

EngineName = Literal["python", "native"]


class Items(Protocol):
    """Those of a buffer."""

    def __iter__(self) -> Iterator[int]: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...
    @overload
    def __getitem__(self, index: int, /) -> int: ...
    @overload
    def __getitem__(self, part: slice, /) -> Sequence[int]:
        """A copy."""


class Engine(Protocol):
    """An engine has one set of arrays, so it takes one caller at a time."""

    name: str

    def call(self, entry: Callable[..., object], *arguments: int) -> int: ...
    def caller(self, entry: Callable[..., object], keeps_the_gil: bool = False) -> Callable[..., int]:
        """A quicker `call`, for an entry that is soon done. Ctrl-C waits for it.

        One that takes microseconds should keep the GIL, which would take far longer to win back from a busy thread.
        """

    def share(self, buffer: Array, size: int) -> Items:
        """Gives a buffer of whole numbers or of sets new items, all 0, which the host reaches with no call."""

    def resize(self, buffer: Array, size: int) -> None:
        """It keeps its items, as far as they fit, and new ones are 0."""

    def lend(self, buffer: Array, memory: Any) -> None:
        """Lets a buffer lie in a NumPy array or the like, which is contiguous and has items of the buffer's size."""

    def reserve_snapshots(self, count: int) -> None:
        """Makes room for at least this many, and keeps those that there are."""

    def get(self, array: Array, start: int = 0, count: int | None = None) -> list[int]: ...
    def put(self, array: Array, values: Sequence[int], start: int = 0) -> None: ...
    def dump(self, array: Array | None, count: int) -> Any:
        """The first items of an array, or with None the first snapshots, in a form that only `load` reads."""

    def load(self, array: Array | None, dumped: Any) -> None: ...
    def block(self) -> Block:
        """A copy, in this engine's form."""

    def use_block(self, block: Block) -> None:
        """Copies it in, from the form of either engine."""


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
