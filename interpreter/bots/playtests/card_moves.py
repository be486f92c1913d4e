"""Tells the offers apart by their option's name and their first card. It is kernel code."""

from ...compiler.kernel.codes import Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, singleton
from .played import CardMove


class CardMoves:
    """Their numbers go by the option, and then by the card."""

    def __init__(self, machine: Machine) -> None:
        self.offers, deck, options = machine.offers, machine.game.definition.deck, machine.offers.options
        firsts = [next((at for at, kind in enumerate(each.types) if kind.kind == "card"), -1) for each in options]
        names = list(dict.fromkeys(option.name for option, first in zip(options, firsts, strict=True) if first >= 0))
        self.all, self.names = [CardMove(name, card) for name in names for card in deck.copies], len(deck.copies)
        self.exist, self.position = bool(names), constant("first card", firsts)
        self.first = constant(
            "first card move", (names.index(each.name) * self.names if each.name in names else -1 for each in options)
        )
        numbers = {name: number for number, name in enumerate(deck.copies)}
        self.name_of = constant("name of", (numbers[name] for name in deck.names))
        self.copies = constant("named", (sum(1 << card for card in cards) for cards in deck.copies.values()), True)

    def is_a_tail(self, row: int) -> int:
        option = self.offers.option[row]
        return self.offers.tail[row] == Tail.CARD and self.position[option] == self.offers.listed[option]

    def cards_in(self, row: int) -> Cards:
        position = self.position[self.offers.option[row]]
        if not self.exist or position < 0:
            return NO_CARDS
        return self.offers.pool[row] if self.is_a_tail(row) else self.offers.argument_cards(row, position)

    def taken_card(self) -> Cards:
        row = self.offers.taken.value
        return singleton(self.offers.taken_card.value) if self.is_a_tail(row) else self.cards_in(row)

    def number(self, row: int, card: int) -> int:
        return self.first[self.offers.option[row]] + self.name_of[card]

    def has_the_verb(self, row: int, move: int) -> int:
        return self.first[self.offers.option[row]] == move - move % self.names

    def of_move(self, row: int, move: int) -> Cards:
        """The cards of a row that make this move."""
        return self.cards_in(row) & self.copies[move % self.names] if self.has_the_verb(row, move) else NO_CARDS
