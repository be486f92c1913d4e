"""Works out the formulas of a strategy, in a world from the sampler. It is kernel code."""

from collections.abc import Callable, Sequence

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, attempt, each, singleton
from ...engine.sampling.replay import NEVER
from ...engine.sampling.worlds import Sampler


class Reading(Sampler):
    purpose = "its strategies"
    reads_strategies = True

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.is_reading = machine.scratch.register("is reading")

    def entries(self) -> Sequence[Callable[..., object]]:
        return *super().entries(), self.go_to_the_offers, self.work_out, self.add_copies

    def go_to_the_offers(self) -> int:
        """Of the world that was just mended. Gives whether it could."""
        if not self.run(1, NEVER):
            return 0
        if self.machine.table.card_state.orders_copies:  # Python names the moves by their looks
            self.machine.table.card_state.refresh_looks(self.machine.offers.cards())
        return 1

    def work_out(self, formula: int) -> int:
        """Gives whether it has a value, which the highest of no cards has not."""
        m = self.machine
        m.fault[0] = 0
        m.steps.value = 0
        m.formula.index.value = formula
        m.formula.seat.value = self.asked.value
        self.is_reading.value = 1
        attempt(m.work_out)
        self.is_reading.value = 0
        return not m.fault[0]

    def add_copies(self) -> None:
        """To the formula's cards, those on offer that stand for one of them."""
        cards = self.machine.formula.cards
        for card in each(self.machine.offers.cards()):
            if self.machine.table.has_copies and self.machine.table.group(card) & cards.value:
                cards.value |= singleton(card)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if not self.is_reading.value:
            Sampler.event(self, kind, audience, a, b, c, cards)
