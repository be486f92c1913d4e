"""The policy that `solve` writes: the odds of each move, under the keys of `keys.py`.

Its body is a byte that says whether any keys are exact, then the sorted keys as 64-bit integers, and then their odds as
32-bit floats, all little-endian. A move that is never made is left out.
"""

import math
import sys
from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.histories import Entry
from ...engine.moves import Move
from .keys import exact_keys, quick_keys


def table_bytes(has_exact_keys: bool, keys: bytes, odds: bytes) -> bytes:
    return bytes([has_exact_keys]) + keys + odds


class TablePolicy:
    def __init__(self, body: bytes) -> None:
        """Raises ValueError if the body is not a table."""
        size, rest = divmod(len(body) - 1, 12)
        if rest:
            raise ValueError
        self._has_exact_keys = bool(body[0])
        self.keys, self.weights = array("q", body[1 : 1 + 8 * size]), array("f", body[1 + 8 * size :])
        if sys.byteorder == "big":
            self.keys.byteswap()
            self.weights.byteswap()

    def odds(self, view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move]) -> list[float] | None:
        """None for a choice that it does not know."""
        exact = self._look_up(exact_keys(view, history, moves)) if self._has_exact_keys else None
        return exact or self._look_up(quick_keys(view["seat"], history, moves))

    def _look_up(self, keys: list[int]) -> list[float] | None:
        places = (bisect_left(self.keys, key) for key in keys)
        odds = [
            self.weights[at] if at < len(self.keys) and self.keys[at] == key else 0.0
            for at, key in zip(places, keys, strict=True)
        ]
        return odds if 0 < sum(odds) < math.inf and min(odds) >= 0 else None
