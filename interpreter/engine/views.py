"""What a viewer sees now. A viewer is a seat, or after them the spectator and then the referee."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..compiler.kernel.codes import Status
from ..compiler.kernel.primitives import each
from ..language.files.holders import Counter, Holder
from .plain import card_names, plain_value
from .stepping import Position


def view_of(position: Position, viewer: int) -> dict[str, Any]:
    table, definition = position.stepper.table, position.stepper.game.definition
    playing = position.status == Status.PLAYING
    return {
        "seat": viewer if viewer < table.seats else None,
        "player": position.asked if playing else None,
        "outcome": None if playing else position.status.name.lower(),
        "winners": position.winners,
        "zones": {
            name: _nested(zone, partial(_pile, position, viewer, table.first_pile[zone]))
            for name, zone in definition.zones.items()
        },
        "counters": {
            name: _nested(counter, partial(_count, position, viewer, counter))
            for name, counter in definition.counters.items()
        },
    }


def _nested(holder: Holder, cell: Callable[[int], Any]) -> Any:
    """By owner if it has owners, then by slot if it has slots."""
    by_owner = [
        {str(slot): cell(owner * holder.width + index) for index, slot in enumerate(holder.slots)}
        if holder.slots
        else cell(owner)
        for owner in range(holder.owners)
    ]
    return by_owner[0] if holder.per == "table" else by_owner


def _pile(position: Position, viewer: int, first_pile: int, cell: int) -> dict[str, Any]:
    table, game, pile = position.stepper.table, position.stepper.game, first_pile + cell
    held = position.held(pile)
    count, names = held.bit_count(), game.definition.deck.names
    if table.audience.values[pile] >> viewer & 1:
        return {"count": count, "cards": [names[card] for card in from_the_top(position, pile)]}
    known = held & position.read(table.shown, viewer)
    is_in_a_stack = known and count > 1 and table.is_face_down_stack.values[pile]
    if not is_in_a_stack or known & position.read(table.loose):
        return {"count": count, "cards": card_names(game, known)}
    found = {depth: names[card] for depth, card in enumerate(from_the_top(position, pile)) if known >> card & 1}
    return {"count": count, "cards": list(found.values()), "depths": list(found)}


def from_the_top(position: Position, pile: int) -> list[int]:
    """Cards whose order is unsettled, or does not matter, stand in deck order."""
    table = position.stepper.table
    held, head = position.held(pile), table.head(pile)
    if pile >= table.ordered:
        return list(each(held))
    cards: list[int] = []
    node = head
    while (node := position.read(table.below, node)) != head:
        cards += each(held & position.read(table.loose)) if node == table.marker(pile) else [node]
    return cards


def _count(position: Position, viewer: int, counter: Counter, cell: int) -> Any:
    table, game = position.stepper.table, position.stepper.game
    if not table.audience_of(counter, cell // counter.width) >> viewer & 1:
        return None
    return plain_value(game, game.counter_types[counter], position.counter(counter, cell))
