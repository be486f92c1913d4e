"""The cards that a viewer sees, in the order in which a view lists them. It is kernel code."""

from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import Cards, count, has, singleton

UNKNOWN_DEPTH = -1


class SeenCards:
    def __init__(self, machine: Machine) -> None:
        self.table, scratch = machine.table, machine.scratch
        self.cards, self.size = scratch.array("seen cards", self.table.cards), scratch.register("seen")
        self.depth = scratch.array("depth", self.table.cards)  # by card, from 0 for the top of its pile

    def in_pile(self, viewer: int, pile: int) -> Cards:
        table = self.table
        return table.held[pile] if has(table.audience[pile], viewer) else table.held[pile] & table.shown[viewer]

    def begin(self) -> None:
        self.size.value = 0

    def add_pile(self, viewer: int, pile: int) -> None:
        self._insert_pile(viewer, pile, self.size.value)

    def add_with_loads(self, viewer: int, pile: int) -> None:
        """Each card is followed by all that lies on it."""
        state = self.table.card_state
        index = self.size.value
        self.add_pile(viewer, pile)
        while state.has_piles and index < self.size.value:
            host = self.cards[index]
            index += 1
            if has(state.laden.value, host):
                at = index
                for piles in state.piles:
                    at = self._insert_pile(viewer, piles.first + host, at)

    def _insert_pile(self, viewer: int, pile: int, at: int) -> int:
        """Gives the index after its cards."""
        table = self.table
        cards = self.in_pile(viewer, pile)
        is_placed_in_a_stack = table.is_face_down_stack[pile] and not cards & table.loose.value
        if not cards or pile >= table.ordered or not (has(table.audience[pile], viewer) or is_placed_in_a_stack):
            return self._insert(cards, at, UNKNOWN_DEPTH)
        depth = 0
        node = table.below[table.head(pile)]
        while node != table.head(pile):
            here = table.held[pile] & table.loose.value if node == table.marker(pile) else singleton(node)
            at = self._insert(here & cards, at, depth)
            depth += count(here)
            node = table.below[node]
        return at

    def _insert(self, cards: Cards, at: int, depth: int) -> int:
        while cards:
            card = self.table.card_state.first(cards)
            cards &= ~singleton(card)
            for later in range(self.size.value - at):
                self.cards[self.size.value - later] = self.cards[self.size.value - later - 1]
            self.cards[at] = card
            self.depth[card] = depth
            self.size.value += 1
            at += 1
            depth += depth != UNKNOWN_DEPTH
        return at
