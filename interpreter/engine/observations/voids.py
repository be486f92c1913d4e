"""The cards that everyone knows a hidden pile to lack. It is kernel code."""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, fill
from ...language.files.holders import Zone


class Voids:
    def __init__(self, machine: Machine, zones: list[Zone]) -> None:
        self.table = table = machine.table
        piles = [table.first_pile[zone] + cell for zone in zones for cell in range(zone.size)]
        indices = {pile: index for index, pile in enumerate(piles, 1)}
        self.exist, self.index = bool(piles), constant("void", (indices.get(pile, 0) for pile in range(table.piles)))
        self.cards = machine.state.array("voids", 1 + len(piles), wide=True)  # the first, for other piles, stays empty

    def of(self, pile: int) -> Cards:
        return self.cards[self.index[pile]]

    def add(self, pile: int, cards: Cards) -> None:
        self.cards[self.index[pile]] |= cards

    def move(self, source: int, target: int, moved: int, seen: Cards) -> None:
        """As the spectator saw it. The source's voids are not passed on: when they were deduced may be a secret."""
        if self.of(target) and source != target:
            for card in each(seen):
                self.cards[self.index[target]] &= ~self.table.copies[card]
            if moved > count(seen):
                self.cards[self.index[target]] = NO_CARDS

    def forget(self) -> None:
        fill(self.cards, NO_CARDS)
