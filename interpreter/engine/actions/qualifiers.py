"""The tokens that tell a card from its copies on offer: its pile, then its place there. It is kernel code."""

from ...compiler.kernel.codes import Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, each, fill, has, lowest, singleton
from ..seen_cards import SeenCards
from .tokens import NO_TOKEN, Actions


class Qualifiers:
    def __init__(self, machine: Machine, actions: Actions) -> None:
        self.table, self.offers, self.actions = machine.table, machine.offers, actions
        self.seen, self.seat = SeenCards(machine), machine.scratch.register("seat that spells")
        # As in a move's text, games that the first release could read count every card on offer as a rival.
        by_argument = self.table.card_state.exists or self.table.has_places
        names, width = [option.name for option in self.offers.options], self.offers.width
        slots = (names.index(name) * width + position for name in names for position in range(width))
        self.slot = constant("rivals slot", (slot * by_argument for slot in slots))
        self.rivals = machine.scratch.array("rivals", max(self.slot.values) + 1, wide=True)
        zones = machine.game.definition.zones.values()
        piles = (self.table.first_pile[zone] + cell for zone in zones for cell in range(zone.size))
        self.piles_of_a_view, self.tokens = constant("piles of a view", piles), len(actions.names)

    def prepare(self, seat: int) -> None:
        """For the offers that this seat now has."""
        offers = self.offers
        self.seat.value = seat
        fill(self.rivals, NO_CARDS)
        for row in range(offers.rows.value):
            option = offers.option[row]
            for position in range(offers.listed[option]):
                self._add(offers.at(option, position), offers.argument_cards(row, position))
            if offers.tail[row] != Tail.NONE:
                self._add(offers.at(option, offers.listed[option]), offers.pool[row])

    def _add(self, argument: int, cards: Cards) -> None:
        self.rivals[self.slot[argument]] |= cards

    def rivals_at(self, argument: int) -> Cards:
        return self.rivals[self.slot[argument]] if self.table.has_copies else NO_CARDS

    def _beside(self, card: int, rivals: Cards) -> Cards:
        """Its copies in piles of the same token."""
        table = self.table
        beside = NO_CARDS
        for copy in each(rivals & table.copies[card]):
            if self.actions.of_pile[table.pile_of[copy]] == self.actions.of_pile[table.pile_of[card]]:
                beside |= singleton(copy)
        return beside

    def pile(self, card: int, rivals: Cards) -> int:
        table = self.table
        copies = rivals & table.copies[card]
        if not copies & ~table.held[table.pile_of[card]] or copies == self._beside(card, rivals):
            return NO_TOKEN
        return self.actions.of_pile[table.pile_of[card]]

    def place(self, card: int, rivals: Cards) -> int:
        """Among the copies that the seat's view lists there, and then those that it is offered unseen."""
        table = self.table
        if not table.card_state.exists or rivals & table.copies[card] == singleton(card):
            return NO_TOKEN
        unseen = self._beside(card, rivals)
        group = unseen & table.group(card)
        if group == unseen:
            return NO_TOKEN
        self._list_around(table.pile_of[card])
        place = 0
        for index in range(self.seen.size.value):
            copy = self.seen.cards[index]
            if has(group, copy):
                return self.actions.of_place[place]
            if self._beside(card, singleton(copy)):
                unseen &= ~singleton(copy)
                place += 1
        while not has(group, table.card_state.first(unseen)):
            unseen &= ~singleton(table.card_state.first(unseen))
            place += 1
        return self.actions.of_place[place]

    def _list_around(self, pile: int) -> None:
        self.seen.begin()
        if self.table.card_state.host[pile] < 0:
            self.seen.add_pile(self.seat.value, pile)
            return
        for index in range(self.piles_of_a_view.size):
            self.seen.add_with_loads(self.seat.value, self.piles_of_a_view[index])

    def first(self, cards: Cards, rivals: Cards) -> int:
        """In deck order. Copies go by their tokens, as nobody may know which copy is which."""
        table = self.table
        if not table.has_copies:
            return lowest(cards)
        first = table.card_state.first(cards)
        others = cards & table.copies[first] & ~table.group(first)
        while others:
            other = table.card_state.first(others)
            others &= ~table.group(other)
            if self._key(other, rivals) < self._key(first, rivals):
                first = other
        return first

    def _key(self, card: int, rivals: Cards) -> int:
        return self.pile(card, rivals) * (self.tokens + 1) + self.place(card, rivals)
