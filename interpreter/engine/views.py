"""What a viewer sees now. A viewer is a seat, or after them the spectator and then the referee."""

from collections.abc import Callable
from typing import Any

from ..compiler.kernel.codes import Status
from ..compiler.kernel.primitives import each
from ..language.files.holders import Counter, Holder, Zone
from .plain import card_names, cards_in, plain_value
from .stepping import Position


def view_of(position: Position, viewer: int) -> dict[str, Any]:
    table, definition = position.stepper.table, position.stepper.game.definition
    status, piles = position.status, _declared_piles(position, viewer)
    playing = status == Status.PLAYING
    return {
        "seat": viewer if viewer < table.seats else None,
        "player": position.asked if playing else None,
        "outcome": None if playing else status.name.lower(),
        "winners": position.winners,
        "zones": {name: _nested(zone, piles(zone)) for name, zone in definition.zones.items()}
        | {name: _on_all_cards(position, viewer, zone) for name, zone in definition.card_zones.items()},
        "counters": {
            name: _nested(counter, _counts(position, viewer, counter)) for name, counter in definition.counters.items()
        },
    }


def _nested(holder: Holder, cells: list[Any]) -> Any:
    """By owner if it has owners, then by slot if it has slots."""
    if holder.slots:
        slots, width = list(map(str, holder.slots)), holder.width
        cells = [dict(zip(slots, cells[at : at + width], strict=True)) for at in range(0, len(cells), width)]
    return cells[0] if holder.per == "table" else cells


def _declared_piles(position: Position, viewer: int) -> Callable[[Zone], list[dict[str, Any]]]:
    """Gives the views of a zone's piles. Most need no order and no states, and those take a short cut."""
    table, game = position.stepper.table, position.stepper.game
    has_states, held = table.card_state.exists or game.shown, position.read_all(table.held)
    audiences = table.audience.values if table.audience.storage == "constant" else position.read_all(table.audience)
    known = position.read(table.shown, viewer) if viewer != table.referee else 0

    def piles(zone: Zone) -> list[dict[str, Any]]:
        views = []
        for pile in range(first := table.first_pile[zone], first + zone.owners * zone.width):
            cards, is_open = held[pile], audiences[pile] >> viewer & 1
            if not has_states and not (cards if is_open else cards & known):
                views.append({"count": cards.bit_count(), "cards": []})
            elif not has_states and is_open and pile >= table.ordered:
                views.append({"count": cards.bit_count(), "cards": card_names(game, cards)})
            else:
                views.append(view_of_pile(position, viewer, pile))
        return views

    return piles


def view_of_pile(position: Position, viewer: int, pile: int) -> dict[str, Any]:
    table, game = position.stepper.table, position.stepper.game
    cards, depths = cards_seen(position, viewer, pile)
    shown = {"count": position.held(pile).bit_count(), "cards": [game.definition.deck.names[card] for card in cards]}
    if depths:
        shown["depths"] = depths
    if table.card_state.exists or game.shown:
        shown["states"] = _states(position, viewer, pile, cards)
    return shown


def cards_seen(position: Position, viewer: int, pile: int) -> tuple[list[int], list[int]]:
    """In the order of a view. For those that are known to lie in a face-down stack, it also gives how deep."""
    table, held = position.stepper.table, position.held(pile)
    if position.audience(pile) >> viewer & 1:
        return from_the_top(position, pile), []
    known = held & position.read(table.shown, viewer)
    is_in_a_stack = known and held.bit_count() > 1 and table.is_face_down_stack.values[pile]
    if not is_in_a_stack or known & position.read(table.loose):
        return _in_deck_order(position, known), []
    found = {depth: card for depth, card in enumerate(from_the_top(position, pile)) if known >> card & 1}
    return list(found.values()), list(found)


def _states(position: Position, viewer: int, pile: int, cards: list[int]) -> list[dict[str, Any]]:
    """For each card, all that is not printed on it. What is as it starts is left out."""
    game, table, state = position.stepper.game, position.stepper.table, position.stepper.table.card_state
    zone, owner, _ = table.pile_names[pile]
    faces = [(index, shown) for index, shown in enumerate(game.shown) if shown.zone is zone]
    values = iter(position.shown_values([(index, card) for card in cards for index, _ in faces]))
    states = []
    for card in cards:
        shows = {
            shown.label: plain_value(game, shown.routine.result, value)
            for _, shown in faces
            if (value := next(values)) is not None
        }
        counters = {
            cells.counter.name: plain_value(game, game.counter_types[cells.counter], position.read(cells.array, card))
            for cells in state.counters
            if position.read(cells.array, card) != cells.start.values[card]
        }
        zones = {
            p.zone.name: view_of_pile(position, viewer, p.first + card)
            for p in state.piles
            if position.held(p.first + card)
        }
        parts = {"turned": shows.pop(None, False), "shows": shows, "counters": counters, "zones": zones}
        states.append({name: part for name, part in parts.items() if part})
        if state.tells_whose and state.whose.values[card] not in (-1, owner if zone.per == "player" else -1):
            states[-1]["whose"] = state.whose.values[card]
    return states


def _on_all_cards(position: Position, viewer: int, zone: Zone) -> dict[str, Any]:
    """So that `zones` counts every card. Each card's own part is among its `states`."""
    table = position.stepper.table
    piles = [table.first_pile[zone] + host for host in each(position.read(table.card_state.laden))]
    seen = sum(1 << card for pile in piles for card in cards_seen(position, viewer, pile)[0])
    return {
        "count": sum(position.held(pile).bit_count() for pile in piles),
        "cards": card_names(position.stepper.game, seen),
    }


def from_the_top(position: Position, pile: int) -> list[int]:
    """Cards whose order is unsettled, or does not matter, stand in deck order."""
    table = position.stepper.table
    held, head = position.held(pile), table.head(pile)
    if pile >= table.ordered:
        return _in_deck_order(position, held)
    cards: list[int] = []
    node = head
    while (node := position.read(table.below, node)) != head:
        cards += _in_deck_order(position, held & position.read(table.loose)) if node == table.marker(pile) else [node]
    return cards


def _in_deck_order(position: Position, cards: int) -> list[int]:
    state = position.stepper.table.card_state
    if not state.orders_copies:
        return cards_in(cards)
    return sorted(cards_in(cards), key=lambda card: (state.name.values[card], position.read(state.arrival, card)))


def _counts(position: Position, viewer: int, counter: Counter) -> list[Any]:
    table, game = position.stepper.table, position.stepper.game
    kind, audiences = game.counter_types[counter], table.cell_audience.values
    return [
        plain_value(game, kind, value) if audiences[cell] >> viewer & 1 else None
        for cell, value in enumerate(position.read_all(table.counters[counter]), table.first_cell[counter])
    ]
