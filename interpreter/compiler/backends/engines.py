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
    def get(self, array: Array, start: int = 0, count: int | None = None) -> list[int]: ...
    def put(self, array: Array, values: Sequence[int], start: int = 0) -> None: ...
    def supply(self, supplied: Function, function: Callable[..., object]) -> None: ...
    def dump(self, array: Array | None, count: int) -> Any:
        """The first items of a scratch array, or with None the first snapshots, in a form that only `load` reads."""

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
