"""The states of the cards that a viewer sees, as a row of a tensor for each card of the deck. It is kernel code.

The rows of a name go to the copies that are seen, in the order of the view. A card's own number would tell secrets.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...compiler.ir.nodes import Array
from ...compiler.kernel.faces import BLANK, shown_value
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import count, fill
from ...language.checking.typed import CheckedGame, Shown
from ...language.checking.types import FLAG, NUMBER, PLAYER, Type
from ..seen_cards import SeenCards
from .encodings import Encoding
from .tensors import PileRows, Tensor

Key = tuple[object, ...]


class _Field(NamedTuple):
    at: int
    encoding: Encoding


class _Face(NamedTuple):
    number: int  # in the game's `shown`
    first_pile: int  # of the zone that shows it
    field: _Field


class _CardCounter(NamedTuple):
    array: Array
    field: _Field


class _Load(NamedTuple):
    first_pile: int
    column: int
    field: _Field


def has_card_rows(machine: Machine) -> bool:
    return machine.table.card_state.exists or bool(machine.game.shown)


def _key_of(shown: Shown) -> Key:
    """A label may show another kind of value in each zone."""
    return ("turned",) if shown.label is None else ("shows", shown.label, shown.routine.result.or_nothing(False))


def _kinds(game: CheckedGame) -> Iterator[tuple[Key, Type]]:
    definition = game.definition
    yield ("turned",), FLAG
    labelled = (shown for shown in game.shown if shown.label is not None)
    yield from ((_key_of(shown), shown.routine.result.or_nothing(False)) for shown in labelled)
    yield from ((("counter", name), game.counter_types[each]) for name, each in definition.card_counters.items())
    yield from ((("zone", name), NUMBER) for name in definition.card_zones)
    if definition.card_zones:
        yield ("host",), NUMBER
    if game.tells_whose:
        yield ("whose",), PLAYER


class CardRows:
    def __init__(self, machine: Machine, tensor: Tensor, piles: PileRows, encode: Callable[[Type], Encoding]) -> None:
        game, table, state = machine.game, machine.table, machine.table.card_state
        self.machine, self.tensor, self.piles, self.seen = machine, tensor, piles, SeenCards(machine)
        fields: dict[Key, _Field] = {}
        self.width = 0
        for key, kind in dict(_kinds(game)).items():
            fields[key] = _Field(self.width, encode(kind))
            self.width += fields[key].encoding.width
        self.faces = tuple(_Face(n, table.first_pile[s.zone], fields[_key_of(s)]) for n, s in enumerate(game.shown))
        self.counters = tuple(_CardCounter(c.array, fields["counter", c.counter.name]) for c in state.counters)
        self.loads = tuple(
            _Load(p.first, n, fields["zone", p.zone.name]) for n, p in enumerate(state.piles, piles.size)
        )
        self.host, self.whose = (fields.get((name,), fields[("turned",)]) for name in ("host", "whose"))
        self.columns = piles.size + len(self.loads)
        self.places_at = tensor.part("places", table.cards, self.columns)
        self.states_at = tensor.part("states", table.cards, self.width)
        self.rows_taken, self.row = (machine.scratch.array(name, table.cards) for name in ("rows taken", "row"))

    def write(self, viewer: int) -> None:
        state = self.machine.table.card_state
        fill(self.rows_taken, 0)
        for column in range(self.piles.size):
            self.seen.begin()
            self.seen.add_with_loads(viewer, self.piles.pile(viewer, column))
            for index in range(self.seen.size.value):
                card = self.seen.cards[index]
                self.row[card] = state.name[card] + self.rows_taken[state.name[card]]
                self.rows_taken[state.name[card]] += 1
                self._write_card(viewer, card, column)

    def _write_card(self, viewer: int, card: int, column: int) -> None:
        table = self.machine.table
        state = table.card_state
        pile = table.pile_of[card]
        for face in self.faces:
            if table.zone_of[pile] == face.first_pile:
                value = shown_value(self.machine, face.number, card)
                if value != BLANK:
                    self._put(face.field, viewer, card, value)
        for counter in self.counters:
            self._put(counter.field, viewer, card, counter.array[card])
        for load in self.loads:
            self._put(load.field, viewer, card, count(table.held[load.first_pile + card]))
            if table.zone_of[pile] == load.first_pile:
                column = load.column
                self._put(self.host, viewer, card, self.row[state.host[pile]] + 1)
        if state.tells_whose:
            self._put(
                self.whose, viewer, card, state.whose[card] if state.whose[card] >= 0 else table.first_owner[pile]
            )
        self.tensor.put(self.places_at + self.row[card] * self.columns + column, 1)

    def _put(self, field: _Field, viewer: int, card: int, value: int) -> None:
        field.encoding.put(self.tensor, self.states_at + self.row[card] * self.width + field.at, value, viewer)
