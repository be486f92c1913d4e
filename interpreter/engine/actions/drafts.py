"""A move that is made one action at a time. It is kernel code.

A seat picks a token only where the moves on offer part ways, so that most moves take one action. Each offer is spelled
for as long as it agrees with the tokens so far, and the token that it would have next is legal. The subsets of a hand
and the numbers of a long range are never listed.
"""

from ...compiler.kernel.codes import Argument, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import Memory
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, singleton
from .qualifiers import Qualifiers
from .tokens import DIGITS, NO_TOKEN, SMALL_NUMBERS, Actions

_FIRST_DIGIT = 10 ** (DIGITS - 1)


class Draft:
    def __init__(self, machine: Machine, actions: Actions, memory: Memory) -> None:
        """`memory` holds the draft from one action to the next."""
        self.table, self.offers, self.actions, scratch = machine.table, machine.offers, actions, machine.scratch
        self.qualifiers = Qualifiers(machine, actions)
        self.has_subsets = any(option.tail == Tail.SUBSET for option in self.offers.options)
        # The actions so far, with the tokens that had no rival.
        self.tokens = memory.array("tokens", actions.most_in_a_move, low=0, high=len(actions.names))
        self.length, self.is_forced = memory.register("draft length"), memory.register("is forced")
        self.legal = scratch.array("legal", len(actions.names), low=0, high=len(actions.names))
        self.branches = scratch.register("branches")  # how many are legal
        self.is_legal = scratch.array("is legal", len(actions.names), low=0, high=1)
        self.matched = scratch.register("matched")  # of the tokens, by the offer that is being spelled
        self.is_whole = scratch.register("is whole")

    def begin(self, seat: int) -> None:
        """A forced move is one action: the one that names its last card or value."""
        self.resume(seat)
        self.length.value = 0
        self.fill_in()
        self.is_forced.value = not self.branches.value
        if self.is_forced.value:
            while self.actions.is_a_mark[self.tokens[self.length.value - 1]]:
                self.length.value -= 1
            self._allow(self.tokens[self.length.value - 1])
            self.length.value = 0

    def resume(self, seat: int) -> None:
        """Once the offers are back in memory."""
        if self.table.has_copies:
            self.qualifiers.prepare(seat)

    def add(self, action: int) -> int:
        """Takes a legal action. If that completes the move, the move is taken from the offers and this is true."""
        if not self.is_forced.value:
            self._append(action)
        self.fill_in()
        return not self.branches.value

    def spell_taken(self, seat: int) -> None:
        """Makes the draft the whole move that was taken from the offers. For that, its row offers no other."""
        offers = self.offers
        row = offers.taken.value
        pool = offers.pool[row]
        least = offers.least[row]
        most = offers.most[row]
        self.resume(seat)
        if offers.tail[row] == Tail.CARD:
            offers.pool[row] = singleton(offers.taken_card.value)
        elif offers.tail[row] == Tail.SUBSET:
            offers.pool[row] = offers.taken_subset.value
            offers.least[row] = count(offers.taken_subset.value)
        elif offers.is_a_range(row):
            offers.least[row] = offers.numbers[offers.at(row, offers.listed[offers.option[row]] - 1)]
        offers.most[row] = offers.least[row]
        self.length.value = 0
        self._fill_in_from(row, row + 1)
        offers.pool[row] = pool
        offers.least[row] = least
        offers.most[row] = most

    def _append(self, token: int) -> None:
        self.tokens[self.length.value] = token
        self.length.value += 1

    def fill_in(self) -> None:
        """Adds the tokens that have no rival, and lists those that are legal after them."""
        self._fill_in_from(0, self.offers.rows.value)

    def _fill_in_from(self, first_row: int, end: int) -> None:
        while 1:
            for index in range(self.branches.value):
                self.is_legal[self.legal[index]] = 0
            self.branches.value = 0
            self.is_whole.value = 0
            for row in range(first_row, end):
                self._spell(row)
            if self.branches.value != 1:
                return
            self._append(self.legal[0])

    def _allow(self, token: int) -> None:
        if not self.is_legal[token]:
            self.is_legal[token] = 1
            self.legal[self.branches.value] = token
            self.branches.value += 1

    # Each of these spells a part of a move, and is true if the draft has that part.

    def _token(self, token: int) -> int:
        if self.matched.value == self.length.value:
            self._allow(token)
            return 0
        self.matched.value += 1
        return self.tokens[self.matched.value - 1] == token

    def _token_if_any(self, token: int) -> int:
        return token == NO_TOKEN or self._token(token)

    def _card(self, card: int, rivals: Cards) -> int:
        if not self._token(self.actions.of_card[card]):
            return 0
        return not self.table.has_copies or (
            self._token_if_any(self.qualifiers.pile(card, rivals))
            and self._token_if_any(self.qualifiers.place(card, rivals))
        )

    def _group(self, cards: Cards, rivals: Cards) -> int:
        while cards:
            card = self.qualifiers.first(cards, rivals)
            cards &= ~singleton(card)
            if not self._card(card, rivals):
                return 0
        return self._token(self.actions.done)

    def _number(self, row: int, least: int, most: int) -> int:
        """Any one of these. If it is the row's counted range, the row is given that number."""
        start = self.matched.value
        for number in range(max(least, 0), min(most + 1, SMALL_NUMBERS)):
            self.matched.value = start
            if self._token(self.actions.of_small_number[number]):
                return self._settle(row, least < most, number)
        self.matched.value = start
        if least < 0 and self._token(self.actions.minus):
            size = self._digits(max(-most, 1), -least)
            return size and self._settle(row, least < most, -size)
        self.matched.value = start
        if most >= SMALL_NUMBERS and self._token(self.actions.plus):
            size = self._digits(max(least, SMALL_NUMBERS), most)
            return size and self._settle(row, least < most, size)
        return 0

    def _settle(self, row: int, is_counted: int, number: int) -> int:
        if is_counted:
            self.offers.set_number(row, number)
        return 1

    def _digits(self, least: int, most: int) -> int:
        """Gives the number, which is above 0."""
        number = 0
        worth = _FIRST_DIGIT
        while worth:
            start = self.matched.value
            digit = max(least - number, 0) // worth
            while not self._token(self.actions.of_digit[digit]):
                self.matched.value = start
                digit += 1
                if digit > 9 or number + digit * worth > most:
                    return 0
            number += digit * worth
            worth //= 10
        return number

    def _argument(self, row: int, position: int) -> int:
        offers = self.offers
        argument = offers.at(offers.option[row], position)
        value = offers.numbers[offers.at(row, position)]
        if offers.kind[argument] == Argument.CARDS:
            return self._group(offers.sets[offers.at(row, position)], self.qualifiers.rivals_at(argument))
        if offers.kind[argument] == Argument.CARD and value >= 0:
            return self._card(value, self.qualifiers.rivals_at(argument))
        if not (self.actions.takes_numbers and self.actions.is_a_number[argument]):
            return self._token(self.actions.of_value(argument, value))
        is_counted = offers.is_a_range(row) and position + 1 == offers.listed[offers.option[row]]
        return self._number(row, offers.least[row] if is_counted else value, offers.most[row] if is_counted else value)

    # Whole offers

    def _spell(self, row: int) -> None:
        offers = self.offers
        option = offers.option[row]
        self.matched.value = 0
        if not self._token(self.actions.of_option[option]):
            return
        for position in range(offers.listed[option] if offers.width else 0):
            if not self._argument(row, position):
                return
        if offers.tail[row] == Tail.NONE:
            self._ends(row)
            return
        rivals = self.qualifiers.rivals_at(offers.at(option, offers.listed[option]))
        if self.has_subsets and offers.tail[row] == Tail.SUBSET:
            self._spell_subset(row, rivals)
            return
        start = self.matched.value
        for card in each(offers.pool[row]):
            self.matched.value = start
            if self._card(card, rivals) and self._ends(row):
                offers.taken_card.value = card

    def _spell_subset(self, row: int, rivals: Cards) -> None:
        """It is closed, or takes a later card that leaves enough after it."""
        offers = self.offers
        taken = NO_CARDS
        later = offers.pool[row]
        while 1:
            start = self.matched.value
            if count(taken) >= offers.least[row] and self._token(self.actions.done):
                if self._ends(row):
                    offers.taken_subset.value = taken
                return
            card = -1
            while card < 0 or not self._card(card, rivals):
                if not later or count(taken) >= offers.most[row] or count(taken | later) < offers.least[row]:
                    return
                self.matched.value = start
                card = self.qualifiers.first(later, rivals)
                later &= ~singleton(card)
            taken |= singleton(card)

    def _ends(self, row: int) -> int:
        """Whether this is the first move that the draft spells in full. If so, its row is taken."""
        is_spelled = self._token_if_any(self.actions.closing[self.offers.option[row]])
        if not is_spelled or self.matched.value < self.length.value or self.is_whole.value:
            return 0
        self.is_whole.value = 1
        self.offers.taken.value = row
        return 1
