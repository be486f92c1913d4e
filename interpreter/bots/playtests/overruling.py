"""The one thing that an experiment changes in a game: a side's choice, or a card that it draws. It is kernel code."""

from enum import IntEnum

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import NO_CARDS, Cards, each, lowest
from .leads import NOBODY
from .narrowing import Keep, Narrowing
from .tallies import Tallies

MOST_DRAWS = 512  # that are noted of a game


class Overrule(IntEnum):
    """To do without a card of one's own is never to use it again. One from the table is just not replaced."""

    NOTHING = 0
    GIVE_A_CARD = 1
    FORBID_AN_OPTION = 2
    FORCE_AN_OPTION = 3
    TAKE_AT_AN_OFFER = 4
    DO_WITHOUT_AT_AN_OFFER = 5
    DO_WITHOUT_WHEN_TAKING = 6
    FORBID_A_CARD = 7


class Overruling:
    """`about` is the number of a card move, an option or a card's name. `time` says at which chance, counted from 1."""

    def __init__(self, machine: Machine, tallies: Tallies) -> None:
        self.machine, self.tallies, self.narrowing = machine, tallies, Narrowing(machine.offers, tallies)
        register, array = machine.scratch.register, machine.scratch.array
        self.how, self.side, self.about, self.time = map(register, ("overrule", "its side", "about", "its time"))
        self.times, self.is_forbidden, self.draws = map(register, ("times so far", "is forbidden", "draws so far"))
        self.pools, self.takers = array("pools", MOST_DRAWS, wide=True), array("takers", MOST_DRAWS)
        self.cards = len(machine.game.definition.deck.names)
        self.draw_of, self.first_draw = array("draw of", self.cards), register("first draw since a move")

    def begin(self) -> None:
        self.times.value = 0
        self.is_forbidden.value = self.how.value == Overrule.FORBID_A_CARD
        self.draws.value = 0
        self.first_draw.value = 1
        for card in range(self.cards):
            self.draw_of[card] = 0

    # Cards that are drawn

    def card_drawn(self, pool: Cards, drawn: int) -> int:
        self.draws.value += 1
        if self.how.value == Overrule.GIVE_A_CARD and self.draws.value == self.time.value:
            drawn = lowest(pool & self.tallies.card_moves.copies[self.about.value])
        if self.draws.value <= MOST_DRAWS:
            self.pools[self.draws.value - 1] = pool
            self.takers[self.draws.value - 1] = NOBODY
            self.draw_of[drawn] = self.draws.value
        return drawn

    def note_move(self, source: int, target: int, cards: Cards) -> None:
        """A card that chance settled before the last move may have been seen and chosen, so it does not count."""
        for card in each(cards if self.tallies.is_a_draw(source, target) else NO_CARDS):
            if self.draw_of[card] >= self.first_draw.value:
                self.takers[self.draw_of[card] - 1] = self.tallies.owner[target] % self.tallies.sides

    # Choices

    def narrows(self, seat: int) -> int:
        """After the seat's choice. If so, it must choose again."""
        self.first_draw.value = self.draws.value + 1
        if self.how.value < Overrule.FORBID_AN_OPTION or seat % self.tallies.sides != self.side.value:
            return 0
        if self.how.value <= Overrule.FORCE_AN_OPTION:
            return self._narrows_options()
        return self.tallies.card_moves.exist and self._narrows_cards()

    def _is_the_time(self) -> int:
        self.times.value += 1
        return self.times.value == self.time.value

    def _narrows_options(self) -> int:
        offers = self.machine.offers
        about = self.about.value
        is_taken = self.tallies.key_of[offers.option[offers.taken.value]] == about
        if self.how.value == Overrule.FORBID_AN_OPTION:
            return is_taken and self.narrowing.narrow(about, Keep.OTHER_OPTIONS)
        is_open = 0
        for row in range(offers.rows.value):
            is_open |= self.tallies.key_of[offers.option[row]] == about
        return is_open and not is_taken and self._is_the_time() and self.narrowing.narrow(about, Keep.THE_OPTION)

    def _narrows_cards(self) -> int:
        offers = self.machine.offers
        moves = self.tallies.card_moves
        narrowing = self.narrowing
        move = self.about.value
        on_offer = NO_CARDS
        for row in range(offers.rows.value):
            on_offer |= moves.of_move(row, move)
        is_taken = moves.of_move(offers.taken.value, move) & moves.taken_card() != NO_CARDS
        if self.is_forbidden.value:
            return is_taken and narrowing.narrow(move, Keep.OTHER_CARDS)
        is_a_chance = is_taken if self.how.value == Overrule.DO_WITHOUT_WHEN_TAKING else on_offer != NO_CARDS
        if not (is_a_chance and self._is_the_time()):
            return 0
        if self.how.value == Overrule.TAKE_AT_AN_OFFER:
            return narrowing.narrow(move, Keep.THE_CARD)
        if self.tallies.owner[self.machine.table.pile_of[lowest(on_offer)]] != NOBODY:
            self.is_forbidden.value = 1
            return is_taken and narrowing.narrow(move, Keep.OTHER_CARDS)
        return narrowing.narrow(move, Keep.OTHER_VERBS) or narrowing.narrow(move, Keep.OTHER_CARDS)
