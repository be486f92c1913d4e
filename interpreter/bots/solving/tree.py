"""A whole game in sequence form."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...engine.game import Game
from .paths import Numbers, Paths

Reals = NDArray[np.float64]
Progress = Callable[[str, float], None]  # what is being done, and how much of it is done


@dataclass(frozen=True)
class Tree:
    """`driver.py` says what a sequence is. The states of the first side come first."""

    game: Game
    total: int  # of the two sides' payoffs
    unfinished: int  # of the ends
    # For each end.
    sides: tuple[Numbers, Numbers]
    chance: Reals
    worth: Reals
    # For each information state.
    seat: NDArray[np.int8]
    parent: Numbers
    first: Numbers
    stop: Numbers
    link: Numbers
    # For each sequence. Those of a state that was merged into another are left over, with a key of -1.
    key: Numbers
    has_exact_keys: bool
    paths: Paths
