"""What the page draws on a card beyond its print: current values, counters, and the cards that lie on it."""

from typing import Any

from ...engine.plain import plain_value, spelled
from ...engine.stepping import Position
from ...engine.views import cards_seen
from ...language.checking.types import Type
from ...language.files.holders import Zone
from ..faces import spoken
from .held_cards import HeldCards


class CardStates:
    """For one viewer of one position. `flags` has, by zone, the flags that are worth showing as they start."""

    def __init__(self, position: Position, viewer: int, names: list[str], flags: dict[str, set[str]]) -> None:
        self.position = position
        self.viewer = viewer
        self.names = names
        self.flags = flags
        self.game = position.stepper.game
        self.table = position.stepper.table
        self.held = HeldCards(position, names)
        self.shown_types = {(shown.zone, shown.label): shown.routine.result for shown in self.game.shown}
        self._states: dict[int, dict[str, Any]] = {}

    def pile(self, zone: Zone, cell: int, pile: dict[str, Any]) -> dict[str, Any]:
        """A pile of a view, with its `states` as a player reads them."""
        if not pile.get("states"):
            return pile
        cards, _ = cards_seen(self.position, self.viewer, self.table.first_pile[zone] + cell)
        for card, state in zip(cards, pile["states"], strict=True):
            self._states[card] = self._state(zone, card, state)
        return pile | {"states": [self._states[card] for card in cards]}

    def number_the_copies(self) -> None:
        """Completes the piles that were given out, once all the counters that hold cards have been read."""
        for card, state in self._states.items():
            state.update(self.held.numbering(card))

    def _state(self, zone: Zone, card: int, state: dict[str, Any]) -> dict[str, Any]:
        on_cards = self.game.definition.card_zones
        parts = {
            "turned": state.get("turned"),
            "shows": [
                [spoken(label), self._value(self.shown_types[zone, label], value)]
                for label, value in state.get("shows", {}).items()
            ],
            "counters": self._counters(zone, card, state.get("counters", {})),
            "zones": {
                key: self.pile(on_cards[key], card, pile)
                for key, pile in state.get("zones", {}).items()
                if not on_cards[key].bookkeeping
            },
            "whose": self.names[state["whose"]] if "whose" in state and zone.per == "player" else None,
        }
        return {key: part for key, part in parts.items() if part}

    def _counters(self, zone: Zone, card: int, changed: dict[str, Any]) -> list[list[Any]]:
        """Those that the card does not already show in another way."""
        shown = {node.text for node in (*zone.shows.values(), zone.turned) if node}
        chips = []
        for cells in self.table.card_state.counters:
            key, kind = cells.counter.name, self.game.counter_types[cells.counter]
            number = self.position.read(cells.array, card)
            value = plain_value(self.game, kind, number)
            if kind.kind == "flag":
                is_told = value and (key in changed or key in self.flags.get(zone.name, ()))
            else:
                is_told = key in changed or (kind.kind == "number" and value)
            if is_told and not cells.counter.bookkeeping and key not in shown:
                told = self.held.name(number) if is_a_card(kind, value) else self._value(kind, value)
                chips.append([spoken(key), told])
        return chips

    def _value(self, kind: Type, value: Any) -> Any:
        if kind.kind in ("number", "flag"):
            return value
        if kind.kind in ("player", "target") and isinstance(value, int):
            return self.names[value]
        return spoken(spelled(kind, value))


def is_a_card(kind: Type, value: Any) -> bool:
    return kind.kind in ("card", "target") and isinstance(value, str)
