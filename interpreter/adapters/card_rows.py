"""The states of the cards in a view, as a row of a tensor for each card of the deck.

The rows of a name go to the copies that are seen, in the order of the view. A card's own number would tell secrets.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..engine.plain import plain_value
from ..language.checking.typed import CheckedGame
from ..language.checking.types import FLAG, NUMBER, PLAYER, Type
from .encoding import Encoding, Tensor

Key = tuple[object, ...]


class CardRows:
    def __init__(self, game: CheckedGame) -> None:
        definition = game.definition
        self._copies = definition.deck.copies
        self._piles = [(zone, owner) for zone in definition.zones.values() for owner, _ in zone.cells()]
        self._card_zones = {name: column for column, name in enumerate(definition.card_zones, len(self._piles))}
        self._starts = {  # a view leaves these out
            name: {
                counter.name: plain_value(game, game.counter_types[counter], game.card_starts[counter][cards[0]])
                for counter in definition.card_counters.values()
            }
            for name, cards in self._copies.items()
        }
        # A label may show another kind of value in each zone.
        self._shown = {(each.zone.name, each.label): each.routine.result.or_nothing(False) for each in game.shown}
        self._fields: dict[Key, tuple[int, Encoding]] = {}
        width = 0
        for key, kind in dict(self._kinds(game)).items():
            self._fields[key] = width, Encoding(game, kind)
            width += self._fields[key][1].width
        cards = len(definition.deck.names)
        self.shapes = {"places": (cards, len(self._piles) + len(self._card_zones)), "states": (cards, width)}

    def _kinds(self, game: CheckedGame) -> Iterator[tuple[Key, Type]]:
        definition = game.definition
        yield ("turned",), FLAG
        yield from ((("shows", label, kind), kind) for (_, label), kind in self._shown.items() if label is not None)
        yield from ((("counter", name), game.counter_types[each]) for name, each in definition.card_counters.items())
        yield from ((("zone", name), NUMBER) for name in definition.card_zones)
        if definition.card_zones:
            yield ("host",), NUMBER
        if game.tells_whose:
            yield ("whose",), PLAYER

    def fill(self, parts: dict[str, Tensor], piles: list[dict[str, Any]]) -> None:
        """Takes the piles of a view, in order."""
        taken = Counter[str]()

        def enter(pile: dict[str, Any], column: int, zone: str, owner: int | None, host: int | None) -> None:
            for name, state in zip(pile["cards"], pile["states"], strict=True):
                row = self._copies[name][taken[name]]
                taken[name] += 1
                parts["places"][row, column] = 1
                values = self._values(name, state, zone) | {("host",): host, ("whose",): state.get("whose", owner)}
                for key, (start, encoding) in self._fields.items():
                    encoding.put(parts["states"][row], start, values.get(key))
                for name_of_load, load in state.get("zones", {}).items():
                    enter(load, self._card_zones[name_of_load], name_of_load, None, row + 1)

        for column, ((zone, owner), pile) in enumerate(zip(self._piles, piles, strict=False)):
            enter(pile, column, zone.name, owner if zone.per == "player" else None, None)

    def _values(self, name: str, state: dict[str, Any], zone: str) -> dict[Key, Any]:
        counters = self._starts[name] | state.get("counters", {})
        return {
            ("turned",): state.get("turned"),
            **{("shows", label, self._shown[zone, label]): value for label, value in state.get("shows", {}).items()},
            **{("counter", counter): value for counter, value in counters.items()},
            **{("zone", load): pile["count"] for load, pile in state.get("zones", {}).items()},
        }
