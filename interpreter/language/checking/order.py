"""Finds the zones whose order can matter. The others are kept as plain sets of cards, which is faster."""

from collections.abc import Iterable

from ..files.holders import Zone
from . import typed
from .typed import Operator


def ordered_zones(routines: list[typed.Routine], zones: Iterable[Zone]) -> tuple[set[Zone], set[Zone]]:
    """Those whose order the rules use, and those whose order must be kept."""
    ordered = {zone for zone in zones if zone.shows_top}
    flows: list[tuple[frozenset[Zone], frozenset[Zone]]] = []
    for node in typed.walk([routine.body for routine in routines]):
        match node:
            case typed.Operation(operator=Operator.TOP | Operator.BOTTOM | Operator.TOP_CARDS):
                ordered |= node.operands[0].type.zones
            case typed.Shuffle():
                ordered |= node.zone.type.zones
            case typed.Deal():
                ordered |= node.source.type.zones
            case typed.Move():
                flows.append((node.cards.type.zones, node.target.type.zones))
            case typed.SwapPiles():
                flows += [(node.one.type.zones, node.other.type.zones), (node.other.type.zones, node.one.type.zones)]
    stacks = set(ordered)
    # A pile that is moved whole keeps its order, so that matters wherever the pile may go.
    while reached := {zone for sources, targets in flows if targets & ordered for zone in sources - ordered}:
        ordered |= reached
    return stacks, ordered
