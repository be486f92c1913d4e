"""Which outcomes of a draw of a card are alike, so that the tree needs one branch for them all. It is kernel code."""

from enum import IntEnum

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import (
    NO_CARDS,
    Cards,
    count,
    each,
    hash_combine,
    highest,
    lowest,
    nth,
    random_below,
    singleton,
)


class Copy(IntEnum):
    """Which of some alike copies a draw takes.

    Rules can depend on the number of a copy, as `max` does in a tie. So a tree that was built with the first copies is
    walked again with others, and if anything differs it is built with a branch for each.
    """

    EACH = 0
    FIRST = 1
    LAST = 2
    ANY = 3


class Outcomes:
    """Copies are alike while all that has happened to one has happened to the others in the same event.

    After that a variable may hold one of them, or a seat may have been shown only one.
    """

    def __init__(self, machine: Machine) -> None:
        self.table = table = machine.table
        self.copy = machine.scratch.register("copy to draw")
        self.past = machine.state.array("past", table.cards if table.has_copies else 0)
        self.clock = machine.state.register("events with cards")

    def note(self, cards: Cards) -> None:
        if self.table.has_copies:
            self.clock.value += 1
            for card in each(cards):
                self.past[card] = hash_combine(self.past[card], self.clock.value)

    def like(self, card: int, pool: Cards) -> Cards:
        if not self.table.has_copies or self.copy.value == Copy.EACH:
            return singleton(card)
        alike = pool & self.table.group(card)
        for other in each(alike):
            if self.past[other] != self.past[card]:
                alike &= ~singleton(other)
        return alike

    def distinct(self, pool: Cards) -> Cards:
        """One card for each different outcome."""
        if not self.table.has_copies:
            return pool
        firsts = NO_CARDS
        while pool:
            firsts |= singleton(lowest(pool))
            pool &= ~self.like(lowest(pool), pool)
        return firsts

    def one_of(self, alike: Cards, key: int) -> int:
        if self.copy.value == Copy.ANY:
            return nth(alike, random_below(key, 1, count(alike)))
        return highest(alike) if self.copy.value == Copy.LAST else lowest(alike)
