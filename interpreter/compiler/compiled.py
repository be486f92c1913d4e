"""A game lowered for one driver, and the engine that runs it. The choice of engine changes only the time taken."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic

from ..language.checking.typed import CheckedGame, Routine
from .backends.engines import Engine, EngineName, has_native_engine
from .backends.python_engine import PythonEngine
from .kernel.machine import Machine
from .lowering.program import D, lower

if TYPE_CHECKING:
    from .backends.native_engine import NativeCode

_SECONDS_TO_LOOK_IN_THE_CACHE = 0.15
_log = logging.getLogger("rulesrun")


class Compiled(Generic[D]):
    """Gives each thread an engine: the Python one, until compiling would pay."""

    def __init__(
        self,
        game: CheckedGame,
        make_driver: Callable[[Machine], D],
        starts: Sequence[Routine] | None = None,
        traced: bool = False,
        is_quiet: bool = False,
    ) -> None:
        self.lowered = lower(game, make_driver, starts, traced)
        self._is_quiet = is_quiet
        self.program, self.driver = self.lowered.program, self.lowered.driver
        self.name: EngineName = "python"
        self._code: NativeCode | None = None
        self._threads = threading.local()
        self._lock = threading.Lock()
        self._python_seconds = 0.0
        self._is_settled = False

    def engine(self) -> Engine:
        engine: Engine | None = getattr(self._threads, self.name, None)
        if engine is None:
            engine = self.new_engine()
            setattr(self._threads, engine.name, engine)
        return engine

    def new_engine(self) -> Engine:
        if self.name == "python":
            return PythonEngine(self.program)
        from .backends.native_engine import NativeEngine

        return NativeEngine(self.native_code())

    def native_code(self) -> NativeCode:
        from .backends.native_engine import NativeCode

        with self._lock:
            self._code = self._code or NativeCode(self.program)
            return self._code

    def go_native(self) -> None:
        if self.name == "python" and not self._is_quiet and self.native_code().seconds_to_compile:
            _log.info("Compiling the game for %s. This happens once.", self.driver.purpose)
        self.native_code().entries()
        self.name = "native"

    def insist_on(self, name: EngineName) -> None:
        self._is_settled = True
        if name == "native":
            self.go_native()
        self.name = name

    def expect(self, python_seconds: float) -> None:
        """Work is coming that would take the Python engine about this long."""
        self._python_seconds += python_seconds
        if self._is_settled or self.name == "native" or self._python_seconds < _SECONDS_TO_LOOK_IN_THE_CACHE:
            return
        if has_native_engine() and self._python_seconds > self.native_code().seconds_to_compile:
            self.go_native()
