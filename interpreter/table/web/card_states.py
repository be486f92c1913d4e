"""What the page draws on a card beyond its print: current values, counters, and the cards that lie on it."""

from typing import Any

from ...engine.plain import plain_value, spelled
from ...language.checking.typed import CheckedGame
from ...language.checking.types import Type
from ...language.files.holders import Zone
from ..faces import spoken


class CardStates:
    def __init__(self, game: CheckedGame, names: list[str]) -> None:
        self.game = game
        self.definition = game.definition
        self.names = names
        self.shown_types = {(shown.zone, shown.label): shown.routine.result for shown in game.shown}

    def pile(self, zone: Zone, pile: dict[str, Any]) -> dict[str, Any]:
        """A pile of a view, with its `states` as a player reads them."""
        if "states" not in pile:
            return pile
        pairs = zip(pile["cards"], pile["states"], strict=True)
        return pile | {"states": [self._state(zone, name, state) for name, state in pairs]}

    def _state(self, zone: Zone, name: str, state: dict[str, Any]) -> dict[str, Any]:
        on_cards = self.definition.card_zones
        parts = {
            "turned": state.get("turned"),
            "shows": [
                [spoken(label), self._value(self.shown_types[zone, label], value)]
                for label, value in state.get("shows", {}).items()
            ],
            "counters": self._counters(zone, name, state.get("counters", {})),
            "zones": {
                key: self.pile(on_cards[key], pile)
                for key, pile in state.get("zones", {}).items()
                if not on_cards[key].bookkeeping
            },
            "whose": self.names[state["whose"]] if "whose" in state and zone.per == "player" else None,
        }
        return {key: part for key, part in parts.items() if part}

    def _counters(self, zone: Zone, name: str, changed: dict[str, Any]) -> list[list[Any]]:
        """Those that the card does not already show in another way."""
        shown = {node.text for node in (*zone.shows.values(), zone.turned) if node}
        card, chips = self.definition.deck.copies[name][0], []
        for key, counter in self.definition.card_counters.items():
            kind, start = self.game.counter_types[counter], self.game.card_starts[counter][card]
            if not counter.bookkeeping and key not in shown and (key in changed or (kind.kind == "number" and start)):
                chips.append([spoken(key), self._value(kind, changed.get(key, plain_value(self.game, kind, start)))])
        return chips

    def _value(self, kind: Type, value: Any) -> Any:
        if kind.kind in ("number", "flag"):
            return value
        return self.names[value] if kind.kind == "player" and value is not None else spoken(spelled(kind, value))
