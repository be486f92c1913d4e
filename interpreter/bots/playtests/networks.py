"""A playtest with networks in some seats, in which an experiment can overrule one side. It is kernel code."""

from ...compiler.kernel.codes import EventKind
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, has, hash_combine, random_below
from ...engine.actions.drafts import Draft
from ...engine.actions.tokens import Actions
from ..learning.network import Network
from ..learning.self_play import FRACTIONS, LEAST_SHARE
from .driver import Playtest
from .leads import NOBODY
from .overruling import Overruling


class NetworkPlaytest(Playtest):
    """Each network reads its seat's observation alone. Until it is overruled, a seed gives the same game."""

    purpose = "its trained players"
    hears_deductions = True

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.network_of = machine.scratch.array("network of", machine.table.seats)  # `NOBODY` for a random player

    def complete(self) -> None:
        super().complete()
        self.draft = Draft(self.machine, Actions(self.machine), self.machine.scratch)
        self.network = Network(self.machine, self.draft, 1)
        self.overruling = Overruling(self.machine, self.tallies)

    def begin(self) -> None:
        self.tallies.begin()
        self.network.observer.start()
        self.overruling.begin()

    def take_a_move(self, seat: int, has_subsets: bool) -> None:
        self.network.observer.pause()
        if self.network_of[seat] == NOBODY:
            Playtest.take_a_move(self, seat, has_subsets)
            return
        self._pick(seat)
        if self.overruling.narrows(seat):
            self._pick(seat)

    def _pick(self, seat: int) -> None:
        draft = self.draft
        network = self.network
        key = hash_combine(self.machine.choice_key.value, self.machine.moves.value)
        draft.begin(seat)
        while draft.branches.value > 1:
            network.inputs.listed.value = 0
            network.judge(0, seat, self.network_of[seat] * network.rows)
            fraction = random_below(key, draft.length.value, FRACTIONS) / FRACTIONS
            draft.add(draft.legal[network.pick(0, fraction, LEAST_SHARE)])

    def draw_card(self, pool: Cards, drawn: int) -> int:
        return self.overruling.card_drawn(pool, drawn)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.tallies.event(kind, audience, a, b, cards)
        if kind == EventKind.MOVED and has(audience, self.machine.table.referee) and a != b:
            self.overruling.note_move(a, b, cards)
        self.network.observer.event(kind, audience, a, b, c, cards)

    def lacks(self, pile: int, cards: Cards) -> None:
        self.network.observer.lacks(pile, cards)
