"""Counts of which one game touches few, so that reading them costs no more in a large deck. It is kernel code."""

from collections.abc import Hashable, Iterable

from ...compiler.kernel.memory import Memory


class Counts:
    def __init__(self, scratch: Memory) -> None:
        self._scratch = scratch
        self.meanings: list[tuple[str, Hashable]] = []  # of each cell: a field of `Played`, and the key in it

    def part(self, name: str, keys: Iterable[Hashable]) -> int:
        """Gives its first cell."""
        first = len(self.meanings)
        self.meanings += ((name, key) for key in keys)
        return first

    def complete(self) -> None:
        self.counts, self.cells, self.values = (
            self._scratch.array(name, len(self.meanings) + 1) for name in ("counts", "cells counted", "their counts")
        )
        self.touched = self._scratch.register("cells touched")

    def add(self, cell: int, amount: int) -> None:
        """The amount is above 0."""
        if not self.counts[cell]:
            self.cells[self.touched.value] = cell
            self.touched.value += 1
        self.counts[cell] += amount

    def hand_over(self) -> None:
        """Moves the count of each of `cells` to `values`."""
        for index in range(self.touched.value):
            self.values[index] = self.counts[self.cells[index]]
            self.counts[self.cells[index]] = 0
