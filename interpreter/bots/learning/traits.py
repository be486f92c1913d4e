"""Lets what is learned of one card carry over to those like it.

The row of a card is its own weights, plus weights for each of its traits, such as its suit or its cost. Only the sum is
kept, so the traits cost nothing in play.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...language.files.deck import Deck
from .network import Network
from .rows import parts_of
from .shards import Weights

_MOST_TRAITS = 64


class Block(NamedTuple):
    """Rows that are some runs of cards or actions."""

    rows: slice
    traits: Weights  # for each place in a run, how much it has of each


def _traits_of(deck: Deck) -> Iterator[list[float]]:
    """Each has a value for each name."""
    cards = [copies[0] for copies in deck.copies.values()]
    columns = {name: [attribute.values[card] for card in cards] for name, attribute in deck.attributes.items()}
    yield [1] * len(cards)
    sizes = [column for name, column in columns.items() if deck.attributes[name].kind == "number"]
    sizes += [[deck.strengths.get(str(rank), 0) for rank in columns[deck.ranked_by]]] if deck.ranked_by else []
    for column in sizes:
        numbers = [float(value or 0) for value in column]
        yield [number / (max(map(abs, numbers)) or 1) for number in numbers]
    for column in columns.values():
        for value in dict.fromkeys(column):
            if 1 < column.count(value) < len(cards):
                yield [each == value for each in column]


def blocks_of(network: Network) -> Iterator[Block]:
    deck, row = network.observer.table.game.definition.deck, 0
    traits = list(dict.fromkeys(map(tuple, _traits_of(deck))))[:_MOST_TRAITS]
    by_name: dict[object, tuple[float, ...]] = dict(zip(deck.copies, zip(*traits, strict=True), strict=True))
    for part, axes in parts_of(network):
        size = math.prod(map(len, axes))
        if size and part != "relations" and any(label in by_name for label in axes[-1]):
            matrix = [by_name.get(label, (0,) * len(traits)) for label in axes[-1]]
            yield Block(slice(row, row + size), np.array(matrix, np.float32))
        row += size
