"""An option with two arguments, as two lettered lists. Five attackers and six targets are 11 entries, and not 30."""

import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rich.text import Text

from ...engine.moves import Move
from ..faces import spoken
from .tiles import flowed

LETTERS = [first + second for first in ["", *string.ascii_lowercase] for second in string.ascii_lowercase]
_MOST_LISTED = 6


@dataclass(frozen=True)
class Pairs:
    headings: list[str]
    sides: list[dict[str, Text]]  # by letter
    moves: dict[tuple[str, ...], Move]  # by two letters

    def lines(self, width: int) -> Iterator[Text]:
        margin = max(map(len, self.headings)) + 2
        for heading, side in zip(self.headings, self.sides, strict=True):
            entries = [Text.assemble((f"{letter}) ", "cyan"), text) for letter, text in side.items()]
            yield from flowed([Text(heading.rjust(margin)), *entries], width, margin + 2)


def pairs_among(moves: list[Move], arguments_of: Callable[[Move], list[tuple[str, Text]]]) -> list[Pairs]:
    """The options of which every first argument goes with every second, where that makes the menu shorter."""
    by_name: dict[str, list[Move]] = {}
    for move in moves:
        by_name.setdefault(move.name, []).append(move)
    found, free = [], LETTERS
    for name, own in by_name.items():
        if len(own) <= _MOST_LISTED or any(len(move.arguments) != 2 for move in own):
            continue
        arguments = [arguments_of(move) for move in own]
        firsts, seconds = ({each[at][1].plain: each[at][1] for each in arguments} for at in range(2))
        by_texts = {
            (first.plain, second.plain): move for ((_, first), (_, second)), move in zip(arguments, own, strict=True)
        }
        joiners = {(first, second) for (first, _), (second, _) in arguments}
        is_a_grid = len(own) == len(by_texts) == len(firsts) * len(seconds) and len(joiners) == 1
        if not is_a_grid or len(firsts) + len(seconds) > min(len(own), len(free)):
            continue
        rows, free = dict(zip(free, firsts.values(), strict=False)), free[len(firsts) :]
        columns, free = dict(zip(free, seconds.values(), strict=False)), free[len(seconds) :]
        before, between = joiners.pop()
        lettered: dict[tuple[str, ...], Move] = {
            (a, b): by_texts[row.plain, column.plain] for a, row in rows.items() for b, column in columns.items()
        }
        found.append(Pairs([f"{spoken(name)} {before}".strip(), between or "and"], [rows, columns], lettered))
    return found
