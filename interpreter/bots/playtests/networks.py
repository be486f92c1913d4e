"""A playtest with networks in some seats, in which one side's use of one card can be overruled. It is kernel code."""

from enum import IntEnum

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import NO_CARDS, Cards, hash_combine, lowest, random_below
from ...engine.actions.drafts import Draft
from ...engine.actions.tokens import Actions
from ..learning.network import Network
from ..learning.self_play import FRACTIONS, LEAST_SHARE
from .card_moves import Keep
from .driver import Playtest
from .leads import NOBODY


class Overrule(IntEnum):
    """To do without a card of one's own is never to use it again. One from the table is just not replaced."""

    NOTHING = 0
    TAKE_AT_AN_OFFER = 1
    DO_WITHOUT_AT_AN_OFFER = 2
    DO_WITHOUT_WHEN_TAKING = 3


class NetworkPlaytest(Playtest):
    """Each network reads its seat's observation alone. Until it is overruled, a seed gives the same game."""

    purpose = "its trained players"
    hears_deductions = True

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        scratch = machine.scratch
        self.network_of = scratch.array("network of", machine.table.seats)  # `NOBODY` for a random player
        # How, for which side and which of the card moves, and at which of its offers or takings, counted from 1.
        self.experiment = scratch.array("experiment", 4)
        self.times, self.is_forbidden = scratch.register("times so far"), scratch.register("is forbidden")

    def complete(self) -> None:
        super().complete()
        self.draft = Draft(self.machine, Actions(self.machine), self.machine.scratch)
        self.network = Network(self.machine, self.draft, 1)

    def begin(self) -> None:
        self.tallies.begin()
        self.network.observer.start()
        self.times.value = 0
        self.is_forbidden.value = 0

    def take_a_move(self, seat: int, has_subsets: bool) -> None:
        self.network.observer.pause()
        if self.network_of[seat] == NOBODY:
            Playtest.take_a_move(self, seat, has_subsets)
            return
        self._draw(seat)
        is_its_side = self.tallies.card_moves.exist and seat % self.tallies.sides == self.experiment[1]
        if is_its_side and self.experiment[0] != Overrule.NOTHING and self._overrule():
            self._draw(seat)

    def _draw(self, seat: int) -> None:
        draft = self.draft
        network = self.network
        key = hash_combine(self.machine.choice_key.value, self.machine.moves.value)
        draft.begin(seat)
        while draft.branches.value > 1:
            network.inputs.listed.value = 0
            network.judge(0, seat, self.network_of[seat] * network.rows)
            fraction = random_below(key, draft.length.value, FRACTIONS) / FRACTIONS
            draft.add(draft.legal[network.pick(0, fraction, LEAST_SHARE)])

    def _overrule(self) -> int:
        """Gives whether the offers were narrowed."""
        offers = self.machine.offers
        table = self.machine.table
        moves = self.tallies.card_moves
        move = self.experiment[2]
        on_offer = NO_CARDS
        for row in range(offers.rows.value):
            on_offer |= moves.of_move(row, move)
        is_taken = moves.of_move(offers.taken.value, move) & moves.taken_card() != NO_CARDS
        if self.is_forbidden.value:
            return is_taken and moves.narrow(move, Keep.OTHER_CARDS)
        if not (is_taken if self.experiment[0] == Overrule.DO_WITHOUT_WHEN_TAKING else on_offer != NO_CARDS):
            return 0
        self.times.value += 1
        if self.times.value != self.experiment[3]:
            return 0
        if self.experiment[0] == Overrule.TAKE_AT_AN_OFFER:
            return moves.narrow(move, Keep.THE_CARD)
        if self.tallies.owner[table.pile_of[lowest(on_offer)]] != NOBODY:
            self.is_forbidden.value = 1
            return is_taken and moves.narrow(move, Keep.OTHER_CARDS)
        return moves.narrow(move, Keep.OTHER_OPTIONS) or moves.narrow(move, Keep.OTHER_CARDS)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.tallies.event(kind, audience, a, b, cards)
        self.network.observer.event(kind, audience, a, b, c, cards)

    def lacks(self, pile: int, cards: Cards) -> None:
        self.network.observer.lacks(pile, cards)
