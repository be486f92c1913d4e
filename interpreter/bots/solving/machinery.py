"""The engine that runs the solver's kernel code."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...compiler.backends.engines import Engine
from ...compiler.backends.layout import format_of
from ...compiler.ir.nodes import Array
from ...compiler.kernel.memory import Register
from ...engine.game import Game, rules_of
from .driver import Solving


class Machinery:
    """The compiled game, and a clock that stands still while it is made."""

    def __init__(self, game: Game) -> None:
        before = time.perf_counter()
        self.compiled = rules_of(game).compiled(Solving)
        self.driver, self.engine = self.compiled.driver, self.compiled.engine()
        self._started = time.perf_counter()
        self.seconds_to_start = self._started - before

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def expect(self, python_seconds: float) -> None:
        """This may change the engine."""
        before = time.perf_counter()
        self.compiled.expect(python_seconds)
        self.engine = self.compiled.engine()
        self._started += time.perf_counter() - before

    def read(self, register: Register) -> int:
        return self.engine.get(register)[0]


@contextmanager
def lent(engine: Engine, buffers: dict[Array, Any]) -> Iterator[None]:
    """An engine lives as long as its game, and must not hold on to the memory."""
    try:
        for buffer, memory in buffers.items():
            engine.lend(buffer, memory if len(memory) else _spare(buffer))
        yield
    finally:
        for buffer in buffers:
            engine.lend(buffer, _spare(buffer))


def _spare(buffer: Array) -> Any:
    return np.zeros(1, format_of(buffer))
