"""Makes the states that the walk has found exactly those that a seat can tell apart.

The walk never joins two that differ. Two that it has kept apart can only be the same if they share their quick keys. So
only those, and the states in which two moves share a key, are played again and compared in full.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..policies.keys import exact_keys
from . import refusals
from .paths import Numbers
from .tree import Progress, Tree


def merged(tree: Tree, level: Numbers, progress: Progress) -> Tree:
    """`level` counts the earlier choices of each state's side. It changes the arrays of the tree."""
    doubtful = _with_shared_keys(tree)
    doubtful = doubtful[np.argsort(level[doubtful], kind="stable")]  # so a state comes after those before it
    is_kept = np.ones(len(tree.first), bool)
    if len(doubtful):
        same_as = _compare(tree, doubtful, is_kept, progress)
        for sequences in (*tree.sides, tree.parent):
            sequences[:] = same_as[sequences]
    kept = np.concatenate([np.flatnonzero(is_kept & (tree.seat % 2 == side)) for side in range(2)])
    by_state = {name: getattr(tree, name)[kept] for name in ("seat", "parent", "first", "stop", "link")}
    return replace(tree, has_exact_keys=len(doubtful) > 0, **by_state)


def _with_shared_keys(tree: Tree) -> Numbers:
    keys = np.sort(tree.key[2:])
    shared = keys[1:][keys[1:] == keys[:-1]]
    if not len(shared):
        return np.zeros(0, np.int64)
    return np.unique(np.searchsorted(tree.first, np.flatnonzero(np.isin(tree.key, shared)), "right") - 1)


def _compare(tree: Tree, doubtful: Numbers, is_kept: NDArray[np.bool_], progress: Progress) -> Numbers:
    """Gives these states exact keys. For each sequence it returns the one that stands for it."""
    same_as, known = np.arange(len(tree.key)), dict[int, int]()
    for done, number in enumerate(doubtful):
        state, seat = tree.paths.state(tree.link[number]), int(tree.seat[number])
        moves = list(state.moves())
        keys, own = (
            exact_keys(state.view(seat), state.history(seat), moves),
            slice(tree.first[number], tree.stop[number]),
        )
        twin = known.setdefault(min(keys), number)
        if twin == number:
            tree.key[own] = keys
        elif same_as[tree.parent[twin]] != same_as[tree.parent[number]]:
            raise refusals.forgetful(tree.game, seat, list(map(str, moves)))
        else:
            sequences = range(tree.first[twin], tree.stop[twin])
            by_key = dict(zip(tree.key[sequences].tolist(), sequences, strict=True))
            same_as[own], tree.key[own], is_kept[number] = [by_key[key] for key in keys], -1, False
        progress("Comparing what the players know", done / len(doubtful))
    return same_as
