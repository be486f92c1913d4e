"""Chooses by the network, in a world from the sampler. It is kernel code.

An observation is the same in every world that fits what a seat has seen, so any one will do.
"""

from collections.abc import Callable, Sequence

from ...compiler.kernel.primitives import Cards, random_below
from ...engine.actions.drafts import Draft
from ...engine.actions.tokens import Actions
from ...engine.sampling.replay import NEVER
from ...engine.sampling.worlds import Sampler
from .network import Network
from .self_play import FRACTIONS, LEAST_SHARE


class Playing(Sampler):
    purpose = "its trained bots"
    hears_deductions = True

    def complete(self) -> None:
        self.spelling = Draft(self.machine, Actions(self.machine), self.machine.scratch)
        self.network = Network(self.machine, self.spelling, 1)
        scratch, actions = self.machine.scratch, self.spelling.actions  # the path is the actions of the viewer's move
        self.path = scratch.array("path", actions.most_in_a_move, low=0, high=len(actions.names))
        self.path_length = scratch.register("path length")

    def entries(self) -> Sequence[Callable[..., object]]:
        return *super().entries(), self.decide

    def start(self) -> None:
        Sampler.start(self)
        self.network.observer.start()
        self.checkpoints.begin()

    def decide(self, key: int) -> int:
        """Takes a move from the offers of the world that was just mended. Gives whether it could."""
        if not self.run(1, NEVER):
            return 0
        draft = self.spelling
        draft.begin(self.asked.value)
        self.path_length.value = 0
        while draft.branches.value > 1:
            self.network.judge_alone(self.asked.value)
            self.path_length.value += 1
            self.path[self.path_length.value - 1] = self.draw_an_action(key, self.path_length.value)
        self.name_the_copies()
        return 1

    def draw_an_action(self, key: int, number: int) -> int:
        """By the odds that were just worked out. It is added to the draft."""
        action = self.spelling.legal[
            self.network.pick(0, random_below(key, number, FRACTIONS) / FRACTIONS, LEAST_SHARE)
        ]
        self.spelling.add(action)
        return action

    def name_the_copies(self) -> None:
        """Python names the moves by their looks."""
        if self.machine.table.card_state.orders_copies:
            self.machine.table.card_state.refresh_looks(self.machine.offers.cards())

    def before_offers(self, seat: int) -> None:
        self.network.observer.pause()
        Sampler.before_offers(self, seat)
        self.network.observer.choices.told.forget(self.listeners())  # a replay may have stopped midway

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        Sampler.event(self, kind, audience, a, b, c, cards)
        self.network.observer.event(
            kind, audience & (self.listeners() | 1 << self.machine.table.spectator), a, b, c, cards
        )

    def listeners(self) -> int:
        """The seats whose observations are kept up."""
        return 1 << self.matcher.viewer.value

    def lacks(self, pile: int, cards: Cards) -> None:
        self.network.observer.lacks(pile, cards)
