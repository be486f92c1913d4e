"""Tells the offers apart by their option's name and their first card, and narrows them by that. It is kernel code."""

from enum import IntEnum

from ...compiler.kernel.codes import Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, singleton
from .played import CardMove


class Keep(IntEnum):
    THE_CARD = 0
    OTHER_CARDS = 1  # and other options
    OTHER_OPTIONS = 2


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
        self.columns = self.offers.option, self.offers.moves, self.offers.tail, self.offers.least, self.offers.most
        numbers = {name: number for number, name in enumerate(deck.copies)}
        self.name_of = constant("name of", (numbers[name] for name in deck.names))
        self.copies = constant("named", (sum(1 << card for card in cards) for cards in deck.copies.values()), True)

    def _is_a_tail(self, row: int) -> int:
        option = self.offers.option[row]
        return self.offers.tail[row] == Tail.CARD and self.position[option] == self.offers.listed[option]

    def cards_in(self, row: int) -> Cards:
        position = self.position[self.offers.option[row]]
        if not self.exist or position < 0:
            return NO_CARDS
        return self.offers.pool[row] if self._is_a_tail(row) else self.offers.argument_cards(row, position)

    def taken_card(self) -> Cards:
        row = self.offers.taken.value
        return singleton(self.offers.taken_card.value) if self._is_a_tail(row) else self.cards_in(row)

    def number(self, row: int, card: int) -> int:
        return self.first[self.offers.option[row]] + self.name_of[card]

    def of_move(self, row: int, move: int) -> Cards:
        """The cards of a row that make this move."""
        is_its_option = self.first[self.offers.option[row]] == move - move % self.names
        return self.cards_in(row) & self.copies[move % self.names] if is_its_option else NO_CARDS

    def _moves_kept(self, row: int, move: int, keep: int) -> int:
        offers = self.offers
        if keep == Keep.OTHER_OPTIONS:
            return offers.moves[row] * (self.first[offers.option[row]] != move - move % self.names)
        fitting = count(self.of_move(row, move)) * (1 if self._is_a_tail(row) else offers.moves[row])
        return fitting if keep == Keep.THE_CARD else offers.moves[row] - fitting

    def narrow(self, move: int, keep: int) -> int:
        """Unless no move would be left. Gives whether any is."""
        offers = self.offers
        total = 0
        for row in range(offers.rows.value):
            total += self._moves_kept(row, move, keep)
        rows = 0
        for row in range(offers.rows.value if total else 0):
            moves = self._moves_kept(row, move, keep)
            if moves and moves < offers.moves[row]:
                fitting = self.of_move(row, move)
                offers.pool[row] = fitting if keep == Keep.THE_CARD else offers.pool[row] & ~fitting
            if moves:
                offers.moves[row] = moves
                self._copy_row(row, rows)
                rows += 1
        if total:
            offers.rows.value = rows
            offers.total.value = total
        return total > 0

    def _copy_row(self, row: int, to: int) -> None:
        offers = self.offers
        for column in self.columns:
            column[to] = column[row]
        offers.pool[to] = offers.pool[row]
        offers.with_copies[to] = offers.with_copies[row]
        for position in range(offers.width):
            offers.numbers[offers.at(to, position)] = offers.numbers[offers.at(row, position)]
            offers.sets[offers.at(to, position)] = offers.sets[offers.at(row, position)]
