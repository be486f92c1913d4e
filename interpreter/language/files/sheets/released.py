"""Reads a sheet as the first release did, for the records, pickles and stored tables that it saved.

Their moves and deals name the cards that it read, so nothing here may change, even where it reads wrongly.
"""

import re

from ...diagnostics import Mistake, Source, Span
from ...nodes import Node, as_number
from .cells import unformatted
from .headings import key_of
from .rows import read_rows

_DELIMITERS = ",;\t"
_SYNONYMS = {"quantity": "copies", "qty": "copies", "count": "copies", "card": "name", "card_name": "name"}
_LINES_ABOVE_HEADER = 50
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)


def rows_as_released(source: Source) -> list[Node]:
    """Each card as keys with values. Its quantity is `copies`."""
    line, delimiter = _find_header(source)
    header, *rows = (row.cells for row in read_rows(source, delimiter, line))
    columns = {index: _column_name(cell.text) for index, cell in header.items() if not cell.text.startswith("_")}
    cards = []
    for cells in rows:
        if cells.keys() == header.keys() and all(cells[index].text == header[index].text for index in cells):
            continue
        if entries := {columns[index]: cell for index, cell in cells.items() if index in columns}:
            for name, cell in entries.items():
                cell.text = cell.text if name == "name" else unformatted(cell.text, keeps_plus=False)
            cards.append(Node("map", Span(source, next(iter(entries.values())).span.line), entries=entries))
    return cards[:-1] if len(cards) > 1 and _is_a_total(cards[-1]) else cards


def _is_a_total(row: Node) -> bool:
    words = [cell.text for cell in row.entries.values() if as_number(cell.text) is None]
    return len(row.entries) > len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


def _column_name(heading: str) -> str:
    return _SYNONYMS.get(key_of(heading), key_of(heading))


def _find_header(source: Source) -> tuple[int, str]:
    """The fullest line with a `name` or `rank` heading."""
    found: list[tuple[int, int, str]] = []
    for number, line in enumerate(source.lines[:_LINES_ABOVE_HEADER], 1):
        if found and line.count('"') % 2:
            break
        cells = re.sub('"[^"]*"', lambda quoted: re.sub(f"[{_DELIMITERS}]", " ", quoted[0]), line)
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            headings = [_column_name(cell) for cell in cells.split(delimiter) if cell]
            if {"name", "rank"} & set(headings):
                found.append((sum(map(bool, headings)), number, delimiter))
                break
    if not found:
        raise Mistake(Span(source), "The sheet has no column headed `name`.")
    return max(found, key=lambda header: header[0])[1:]
