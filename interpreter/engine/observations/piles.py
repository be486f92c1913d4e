"""What a viewer sees of the piles, for the parts that both tensors have. It is kernel code."""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, has
from ..seen_cards import UNKNOWN_DEPTH, SeenCards
from .tensors import Names, PileRows, Tensor


class Piles:
    """A view adds up the piles of a zone on cards. Such a zone has one row, after those of `rows`."""

    def __init__(self, machine: Machine, tensor: Tensor, relative: bool) -> None:
        self.table, self.tensor, self.seen = machine.table, tensor, SeenCards(machine)
        self.names, self.rows = (
            Names(self.table),
            PileRows(self.table, [*machine.game.definition.zones.values()], relative),
        )
        self.size = self.rows.size + len(self.table.card_state.piles)

    def count_on_cards(self, first_pile: int) -> int:
        return count(self.table.card_state.lying_on(first_pile, self.table.all_cards))

    def seen_on_cards(self, viewer: int, first_pile: int) -> Cards:
        cards = NO_CARDS
        for host in each(self.table.card_state.laden.value):
            cards |= self.seen.in_pile(viewer, first_pile + host)
        return cards

    def write_order(self, viewer: int, pile: int, at: int) -> None:
        """For each name, 1 over the depth of its first copy."""
        self.seen.begin()
        self.seen.add_pile(viewer, pile)
        written = NO_CARDS
        for index in range(self.seen.size.value):
            card = self.seen.cards[index]
            if not has(written, card) and self.seen.depth[card] != UNKNOWN_DEPTH:
                self.tensor.put(at + self.names.column(card), 1 / (1 + self.seen.depth[card]))
                written |= self.table.copies[card]
