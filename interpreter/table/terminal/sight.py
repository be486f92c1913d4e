"""A view gives only the name of a card that a counter holds. This adds which copy it is, as far as the viewer sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...engine.copies import place_of
from ...engine.game import State, Viewer, position_of
from ...engine.stepping import Position
from ...engine.views import cards_seen
from ...language.files.holders import Counter, Holder
from ..faces import is_a_hand, is_in_play, spoken


@dataclass(frozen=True)
class Held:
    """A card as a counter's value. It has only what sets it apart from its copies in sight."""

    name: str
    seat: int | None = None
    number: int | None = None  # from 1, as the copies came to its pile
    where: str = ""


def sight_of(state: State, viewer: Viewer) -> dict[str, Any]:
    """The view, in which a card's state may also have its `place` among its copies, and `is_held`."""
    view, position = state.view(viewer), position_of(state)
    table = position.stepper.table
    if table.card_state.exists:
        number = table.spectator if viewer is None else table.referee if isinstance(viewer, str) else viewer
        _Sight(position, number).add_to(view)
    return view


class _Sight:
    def __init__(self, position: Position, viewer: int) -> None:
        self.position, self.viewer = position, viewer
        self.table, self.game = position.stepper.table, position.stepper.game
        self.states: dict[int, dict[str, Any]] = {}  # of the cards that are seen
        self.piles: dict[int, int] = {}  # of those whose whole pile is seen

    def add_to(self, view: dict[str, Any]) -> None:
        definition, position = self.game.definition, self.position
        for zone in (zone for zone in definition.zones.values() if not zone.bookkeeping):
            for cell, (within, key) in enumerate(_cells(zone, view["zones"])):
                self._note(self.table.first_pile[zone] + cell, within[key])
        for counter in definition.counters.values():
            for cell, (within, key) in enumerate(_cells(counter, view["counters"])):
                if self._holds_a_card(counter, within[key]):
                    within[key] = self._held(position.counter(counter, cell))
        for card, state in self.states.items():
            for cells in self.table.card_state.counters:
                if self._holds_a_card(cells.counter, state.get("counters", {}).get(cells.counter.name)):
                    state["counters"][cells.counter.name] = self._held(position.read(cells.array, card))

    def _note(self, pile: int, shown: dict[str, Any]) -> None:
        is_open = self.position.audience(pile) >> self.viewer & 1
        for card, state in zip(cards_seen(self.position, self.viewer, pile)[0], shown["states"], strict=True):
            self.states[card] = state
            if is_open:
                self.piles[card] = pile
                if place := place_of(self.table, self.position.read, card):
                    state["place"] = place
            for name, load in state.get("zones", {}).items():
                if not (zone := self.game.definition.card_zones[name]).bookkeeping:
                    self._note(self.table.first_pile[zone] + card, load)

    def _holds_a_card(self, counter: Counter, value: Any) -> bool:
        kind = self.game.counter_types[counter].kind
        return kind in ("card", "target") and isinstance(value, str) and not counter.bookkeeping

    def _held(self, card: int) -> Held:
        names = self.game.definition.deck.names
        if card not in self.piles:
            return Held(names[card])
        own, state = self.piles[card], self.states[card]
        piles = [pile for other, pile in self.piles.items() if names[other] == names[card] and other != card]
        if own in piles:
            state["is_held"] = True
        zone, owner, slot = self.table.pile_names[own]
        others = [self.table.pile_names[pile] for pile in piles if pile != own]
        # Nobody takes a card on the table for its copy in a hand.
        others = [other for other in others if is_a_hand(zone) or not is_a_hand(other[0])]
        seat = owner if zone.per == "player" and any(other[1] != owner for other in others) else None
        where = ""
        if zone.per == "card":
            where = f"on {names[owner or 0]}" * bool(others)
        elif any(
            (zone.per != "player" or other[1] == owner) and (is_in_play(other[0]) or not is_in_play(zone))
            for other in others
        ):
            where = f"in {spoken(zone.name)}" + f" {slot}" * (slot is not None)
        return Held(names[card], seat, state.get("place", 0) + 1 if own in piles else None, where)


def _cells(holder: Holder, shown: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Where a view keeps each of them: a list or a dict, and the key in it."""
    owners: list[tuple[Any, Any]] = [(shown, holder.name)]
    if holder.per != "table":
        owners = [(shown[holder.name], owner) for owner in range(holder.owners)]
    for within, key in owners:
        yield from ((within[key], slot) for slot in within[key]) if holder.slots else [(within, key)]
