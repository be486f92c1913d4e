"""Which outcomes of a draw of a card are alike, so that the tree needs one branch for them all. It is kernel code."""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, each, hash_combine, lowest, singleton
from ...language.checking import typed


def _named_one_by_one(game: typed.CheckedGame) -> int:
    """The cards of which the rules name one copy, as `card(NAME)` does."""
    cards = 0
    for node in typed.walk([routine.body for routine in game.routines]):
        if isinstance(node, typed.Constant) and node.type.kind == "card" and node.value >= 0:
            cards |= 1 << node.value
    return cards


class Outcomes:
    """Copies are alike while all that has happened to one has happened to the others in the same event.

    After that a variable may hold one of them, or a seat may have been shown only one.
    """

    def __init__(self, machine: Machine) -> None:
        self.table = table = machine.table
        named = _named_one_by_one(machine.game)
        self.first_past = constant("first past", ((named >> card & 1) * (card + 1) for card in range(table.cards)))
        self.past = machine.state.array("past", table.cards if table.has_copies else 0)
        self.clock = machine.state.register("events with cards")

    def begin(self) -> None:
        for card in range(self.past.size):
            self.past[card] = self.first_past[card]

    def note(self, cards: Cards) -> None:
        if self.table.has_copies:
            self.clock.value += 1
            for card in each(cards):
                self.past[card] = hash_combine(self.past[card], self.clock.value)

    def like(self, card: int, pool: Cards) -> Cards:
        if not self.table.has_copies:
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
