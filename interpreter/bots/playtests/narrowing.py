"""Takes moves off the offers, so that a player is made to do something or kept from it. It is kernel code."""

from enum import IntEnum

from ...compiler.kernel.offers import Offers
from ...compiler.kernel.primitives import count
from .tallies import Tallies


class Keep(IntEnum):
    """The first three are about a card move, and the others about an option."""

    THE_CARD = 0
    OTHER_CARDS = 1  # and other options
    OTHER_VERBS = 2
    THE_OPTION = 3
    OTHER_OPTIONS = 4


class Narrowing:
    def __init__(self, offers: Offers, tallies: Tallies) -> None:
        self.offers, self.card_moves, self.key_of = offers, tallies.card_moves, tallies.key_of
        self.columns = offers.option, offers.moves, offers.tail, offers.least, offers.most

    def narrow(self, about: int, keep: int) -> int:
        """Unless no move would be left. Gives whether any is."""
        offers = self.offers
        total = 0
        for row in range(offers.rows.value):
            total += self._moves_kept(row, about, keep)
        rows = 0
        for row in range(offers.rows.value if total else 0):
            moves = self._moves_kept(row, about, keep)
            if moves and moves < offers.moves[row]:
                fitting = self.card_moves.of_move(row, about)
                offers.pool[row] = fitting if keep == Keep.THE_CARD else offers.pool[row] & ~fitting
            if moves:
                offers.moves[row] = moves
                self._copy_row(row, rows)
                rows += 1
        if total:
            offers.rows.value = rows
            offers.total.value = total
        return total > 0

    def _moves_kept(self, row: int, about: int, keep: int) -> int:
        moves = self.offers.moves[row]
        if keep >= Keep.THE_OPTION:
            return moves * ((self.key_of[self.offers.option[row]] == about) == (keep == Keep.THE_OPTION))
        if keep == Keep.OTHER_VERBS:
            return 0 if self.card_moves.has_the_verb(row, about) else moves
        fitting = count(self.card_moves.of_move(row, about)) * (1 if self.card_moves.is_a_tail(row) else moves)
        return fitting if keep == Keep.THE_CARD else moves - fitting

    def _copy_row(self, row: int, to: int) -> None:
        offers = self.offers
        for column in self.columns:
            column[to] = column[row]
        offers.pool[to] = offers.pool[row]
        offers.with_copies[to] = offers.with_copies[row]
        for position in range(offers.width):
            offers.numbers[offers.at(to, position)] = offers.numbers[offers.at(row, position)]
            offers.sets[offers.at(to, position)] = offers.sets[offers.at(row, position)]
