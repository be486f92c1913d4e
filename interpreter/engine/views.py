"""What a viewer sees now. A viewer is a seat, or after them the spectator and then the referee."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..language.files.holders import Counter, Holder
from .kernel.codes import Status
from .kernel.machine import audience_of
from .plain import card_names, plain_value
from .stepping import Position, bits_of


def view_of(position: Position, viewer: int) -> dict[str, Any]:
    machine, definition = position.stepper.machine, position.stepper.game.definition
    playing = position.status == Status.PLAYING
    return {
        "seat": viewer if viewer < machine.seats else None,
        "player": position.read(machine.asked) if playing else None,
        "outcome": None if playing else position.status.name.lower(),
        "winners": list(bits_of(position.read(machine.winners))),
        "zones": {
            name: _nested(zone, partial(_pile, position, viewer, machine.first_place[zone]))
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


def _pile(position: Position, viewer: int, first_place: int, cell: int) -> dict[str, Any]:
    machine, game, place = position.stepper.machine, position.stepper.game, first_place + cell
    held = position.read(machine.held, place)
    count, names = held.bit_count(), game.definition.deck.names
    if machine.seers.values[place] >> viewer & 1:
        return {"count": count, "cards": [names[card] for card in from_the_top(position, place)]}
    known = held & position.read(machine.shown, viewer)
    is_in_a_stack = known and count > 1 and machine.place_names[place][0] in machine.face_down_stacks
    if not is_in_a_stack or known & position.read(machine.loose):
        return {"count": count, "cards": card_names(game, known)}
    found = {depth: names[card] for depth, card in enumerate(from_the_top(position, place)) if known >> card & 1}
    return {"count": count, "cards": list(found.values()), "depths": list(found)}


def from_the_top(position: Position, place: int) -> list[int]:
    """Cards whose order is unsettled, or does not matter, stand in deck order."""
    machine = position.stepper.machine
    held, head = position.read(machine.held, place), machine.cards + 2 * place
    if place >= machine.ordered:
        return list(bits_of(held))
    cards: list[int] = []
    node = head
    while (node := position.read(machine.below, node)) != head:
        cards += bits_of(held & position.read(machine.loose)) if node == head + 1 else [node]
    return cards


def _count(position: Position, viewer: int, counter: Counter, cell: int) -> Any:
    machine, game = position.stepper.machine, position.stepper.game
    if not audience_of(counter, cell // counter.width, machine.seating) >> viewer & 1:
        return None
    return plain_value(game, game.counter_types[counter], position.read(machine.counters[counter], cell))
