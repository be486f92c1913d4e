"""What each row of a network's weights stands for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .network import UNITS, Network

_PARTS_BY_NAME = "cards", "last_known", "lacks", "order"

Axes = list[Sequence[object]]


def _numbered(names: Sequence[str]) -> list[tuple[str, int]]:
    so_far = Counter[str]()
    return [(name, so_far.update([name]) or so_far[name]) for name in names]


def parts_of(network: Network) -> Iterator[tuple[str, Axes]]:
    """In the order of the rows. An axis of cards or actions goes by their names, and any other by its places."""
    table, tokens = network.observer.table, network.draft.actions.names
    deck = table.game.definition.deck
    last_axes: dict[str, Sequence[object]] = {part: [*deck.copies] for part in _PARTS_BY_NAME}
    last_axes |= {"move": tokens, "chosen": tokens, "choices": [*range(table.seats), *tokens, -1, -2]}
    for part, shape in network.inputs.shapes.items():
        axes: Axes = [range(size) for size in shape]
        axes[-1] = last_axes.get(part) or [(place, shape[-1]) for place in axes[-1]]
        if part in ("places", "states"):
            axes[0] = _numbered(deck.names)
        yield part, axes
    rest: dict[str, Sequence[object]] = {"legal": tokens, "layer": range(UNITS + 1), "score": tokens}
    yield from ((part, [axis]) for part, axis in rest.items())
    yield "relations", [network.relations.groups, network.relations.names]
    yield "value", [[0]]
