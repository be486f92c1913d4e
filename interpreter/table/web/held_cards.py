"""Says which copy a counter holds, among those that everyone sees: by its owner, its zone and its place there."""

from ...engine.copies import place_of
from ...engine.inner import bits_of
from ...engine.stepping import Position
from ..faces import spoken


class HeldCards:
    def __init__(self, position: Position, names: list[str]) -> None:
        self.position = position
        self.names = names
        self.table = position.stepper.table
        self.deck = position.stepper.game.definition.deck
        self._held: set[int] = set()

    def name(self, card: int) -> str:
        """As in `Ann's Wolf #2`. From now on, `numbering` tells the card from those beside it."""
        name = self.deck.names[card]
        if not self.table.card_state.exists or not self._is_open(self.position.pile_of(card)):
            return name
        self._held.add(card)
        pile = self.position.pile_of(card)
        elsewhere = {self.position.pile_of(copy) for copy in self.deck.copies[name]} - {pile}
        seats = {self._seat(other) for other in elsewhere if self._is_open(other)}
        seat, zone = self._seat(pile), self.table.pile_names[pile][0]
        owner = f"{self.names[seat]}'s " if seat is not None and seats - {seat} else ""
        number = f" #{self._number(card)}" if self._beside(card) else ""
        is_unclear = seat in seats or (seat is None and seats)
        return f"{owner}{name}{number}" + (f" in {spoken(zone.name)}" if is_unclear else "")

    def numbering(self, card: int) -> dict[str, int]:
        """Nothing, unless the card or a copy in its pile has been named."""
        beside = self._beside(card) if self._held else []
        if not beside or self._held.isdisjoint([card, *beside]):
            return {}
        return {"number": self._number(card)} | ({"held": True} if card in self._held else {})

    def _number(self, card: int) -> int:
        return place_of(self.table, self.position.read, card) + 1

    def _beside(self, card: int) -> list[int]:
        pile = self.position.held(self.position.pile_of(card))
        return [copy for copy in bits_of(pile & self.table.copies.values[card]) if copy != card]

    def _is_open(self, pile: int) -> bool:
        is_seen_by_a_spectator = self.position.audience(pile) >> self.table.seats & 1
        return bool(is_seen_by_a_spectator) and not self.table.pile_names[pile][0].bookkeeping

    def _seat(self, pile: int) -> int | None:
        zone, owner, _ = self.table.pile_names[pile]
        if zone.per == "card" and owner is not None:
            return self._seat(self.position.pile_of(owner))
        return owner if zone.per == "player" else None
