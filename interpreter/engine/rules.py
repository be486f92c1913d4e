"""A checked game, and the code that has been made for it so far."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from ..compiler.compiled import Compiled
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.machine import Machine
from ..language.checking.typed import CheckedGame
from ..language.diagnostics import Diagnostic
from .stepping import Stepper
from .stepping_driver import Stepping

D = TypeVar("D", bound=Driver)


class Rules:
    def __init__(
        self,
        checked: CheckedGame,
        warnings: Sequence[Diagnostic] = (),
        traced: bool = False,
        driver: Callable[[Machine], Stepping] = Stepping,
    ) -> None:
        self.checked, self.definition = checked, checked.definition
        self.warnings = warnings
        self._traced, self._driver = traced, driver
        self._compiled: dict[object, Compiled[Any]] = {}

    @cached_property
    def stepper(self) -> Stepper:
        return Stepper(self.checked, traced=self._traced, driver=self._driver)

    def compiled(self, driver: Callable[[Machine], D]) -> Compiled[D]:
        """The game lowered for this driver, once."""
        return self._compiled.get(driver) or self._compiled.setdefault(driver, Compiled(self.checked, driver))
