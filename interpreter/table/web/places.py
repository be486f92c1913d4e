"""Says which drawn card is meant: by its pile, its name and its place in the view, and never by its number."""

from typing import Any

from ...engine.stepping import Position
from ...engine.views import cards_seen

Rank = tuple[int, int, str, int]


def cell_key(zone: str, owner: object, slot: object) -> str:
    return f"{zone}/{'' if owner is None else owner}/{'' if slot is None else slot}"


class Places:
    """For the seat that is asked."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.table = position.stepper.table
        self.deck = position.stepper.game.definition.deck
        self._seen: dict[int, list[int]] = {}

    def of(self, card: int) -> dict[str, Any]:
        """Where cards have state, `copies` are those of its pile that look like it, so that any may be tapped."""
        place = {"name": self.deck.names[card], "at": self._key(self.position.pile_of(card))}
        return place | {"copies": self._copies(card)} if self.table.card_state.exists else place

    def rank(self, card: int) -> Rank:
        """An order in which copies that look alike are equal."""
        pile, state = self.position.pile_of(card), self.table.card_state
        first = self.deck.copies[self.deck.names[card]][0]
        if not state.exists:
            return first, pile, "", 0
        return first, state.public_pile.values[pile], self._key(pile), min(self._copies(card), default=-1)

    def _in_view(self, pile: int) -> list[int]:
        if pile not in self._seen:
            self._seen[pile] = cards_seen(self.position, self.position.asked, pile)[0]
        return self._seen[pile]

    def _key(self, pile: int) -> str:
        zone, owner, slot = self.table.pile_names[pile]
        if zone.per != "card" or owner is None:
            return cell_key(zone.name, owner, slot)
        below = self.position.pile_of(owner)
        if owner not in self._in_view(below):
            return cell_key(zone.name, None, None)
        return cell_key(zone.name, None, f"{self._key(below)}#{self._in_view(below).index(owner)}")

    def _copies(self, card: int) -> list[int]:
        read, state, names = self.position.read, self.table.card_state, self.deck.names
        stale = read(state.stale)  # the engine has compared those that this card stands for
        return [
            index
            for index, other in enumerate(self._in_view(self.position.pile_of(card)))
            if other == card
            or (
                names[other] == names[card]
                and not stale >> other & 1
                and read(state.look, other) == read(state.look, card)
            )
        ]
