"""A digest of the states of the cards that a viewer sees, as `Encoder` makes it from a view. It is kernel code."""

from ...compiler.kernel.faces import BLANK, shown_value
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, has, hash_combine, lowest, singleton
from .tokens import DIGESTS, LOAD, ROW_DIGESTS, SHOWN, WHOSE


class States:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.table, self.state, shown = (
            machine,
            machine.table,
            machine.table.card_state,
            machine.game.shown,
        )
        self.exist, self.faces = self.state.exists or bool(shown), len(shown)
        self.shown_in = constant("shown in", (self.table.first_pile[each.zone] for each in shown))
        names = self.table.pile_names
        self.holder = constant("holder", (o if o is not None and z.per == "player" else -1 for z, o, _ in names))

    def digest(self, viewer: int) -> int:
        digest = 0
        cards = NO_CARDS
        for pile in range(self.table.piles):
            cards |= self._seen(pile, viewer) if self.state.host[pile] < 0 else NO_CARDS
        while cards:
            card = lowest(cards)
            cards &= ~singleton(card)
            digest += self._of_card(card)
            for piles in self.state.piles:
                cards |= self._seen(piles.first + card, viewer)
        return digest % DIGESTS

    def told(self, value: int) -> int:
        """Of a counter that holds cards, and perhaps players. A card is told by its name."""
        return self.state.name[value] if value >= 0 and value < self.table.cards else value

    def _seen(self, pile: int, viewer: int) -> Cards:
        held = self.table.held[pile]
        return held if has(self.table.audience[pile], viewer) else held & self.table.shown[viewer]

    def _of_card(self, card: int) -> int:
        state = self.state
        pile = self.table.pile_of[card]
        digest = 0
        if state.tells_whose and state.whose[card] >= 0 and state.whose[card] != self.holder[pile]:
            digest += self._fact(WHOSE, state.whose[card])
        for cells in state.counters:
            value = cells.array[card]
            if value != cells.start[card]:
                digest += self._fact(cells.cell, self.told(value) if cells.holds_cards else value)
        for index in range(self.faces):
            shown = shown_value(self.machine, index, card) if self.shown_in[index] == self.table.zone_of[pile] else 0
            digest += self._fact(SHOWN + index, shown) if shown and shown != BLANK else 0
        for piles in state.piles:
            load = count(self.table.held[piles.first + card])
            digest += self._fact(LOAD + piles.first, load) if load else 0
        return self._fact(digest, state.public(pile) * self.table.cards + state.name[card]) if digest else 0

    def _fact(self, what: int, value: int) -> int:
        return hash_combine(what, value) % ROW_DIGESTS
