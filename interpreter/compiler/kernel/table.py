"""All that lies on the table in one game, and the driver that is told what happens there."""

from ...language.checking import typed
from .card_state import CardState
from .driver import Driver
from .holders import Holders
from .memory import Memory
from .primitives import Cards
from .triggers import Triggers


class Table(Holders):
    driver: Driver
    first_viewer: int  # of those for whom `shown` is kept up; past the spectator if nothing reads it

    def __init__(self, game: typed.CheckedGame, state: Memory) -> None:
        super().__init__(game, state)
        self.card_state, self.triggers = CardState(self, game, state), Triggers(self, game, state)
        self.is_tidied = self.card_state.has_piles or self.has_top_piles

    def group(self, card: int) -> Cards:
        """The copies of a card in its pile, which nobody can tell from it."""
        return (
            self.card_state.alike(card)
            if self.card_state.orders_copies
            else self.copies[card] & self.held[self.pile_of[card]]
        )
