"""One value of a view as entries of a tensor."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.plain import plain_value
from ..language.checking.typed import CheckedGame
from ..language.checking.types import Type
from .tokens import values_of

Tensor = NDArray[np.float32]


class Encoding:
    """A number or flag is given as it is, and any other value is one-hot."""

    def __init__(self, game: CheckedGame, kind: Type) -> None:
        values = dict.fromkeys(plain_value(game, kind, value) for value in values_of(game, kind))
        self._is_plain = kind.kind in ("number", "flag")
        self._columns = {value: column for column, value in enumerate(values)}
        self.width = 1 if self._is_plain else len(values)

    def put(self, row: Tensor, start: int, value: Any) -> None:
        if value is not None and self._is_plain:
            row[start] = value
        elif value is not None and self.width:
            row[start + self._columns[value]] = 1
