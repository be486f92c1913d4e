"""Reads a card sheet as spreadsheet programs export it: one card to a row, one attribute to a column."""

import csv
import itertools
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from .. import limits
from ..diagnostics import Mistake, Source, Span, printable
from ..nodes import Node, as_number

_DELIMITERS = ",;\t"
_SYNONYMS = {"quantity": "copies", "qty": "copies", "count": "copies", "card": "name", "card_name": "name"}
_LINES_ABOVE_HEADER = 50
_FORMATTED_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]0{1,2}|(?:[.,][0-9]{1,15})?[eE]\+[0-9]{1,2})")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)
# A tick box is exported in the spreadsheet's own language.
_TICK_BOXES = {
    **dict.fromkeys(("WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR"), "true"),
    **dict.fromkeys(("FALSCH", "FAUX", "FALSO", "ONWAAR"), "false"),
}


def read_sheet(source: Source) -> list[Node]:
    """Each row below the header, as keys with values. Blank cells are left out."""
    return _cards_in(source.name, source.text)


@lru_cache(maxsize=limits.SHEETS)  # every variant of a game reads its sheets
def _cards_in(name: str, text: str) -> list[Node]:
    source = Source(name, text)
    header_line, delimiter = _find_header(source)
    rows = _rows(source, header_line, delimiter)
    header = next(rows)
    own = {index for index, cell in header.items() if cell.text.startswith("_")}  # the author's, and not read
    columns = _columns({index: cell for index, cell in header.items() if index not in own})
    cards: list[Node] = []
    for cells in rows:
        if cells.keys() == header.keys() and all(cells[index].text == header[index].text for index in cells):
            continue  # two sheets pasted together
        if cells := {index: cell for index, cell in cells.items() if index not in own}:
            cards.append(_card(cells, columns, delimiter))
        if len(cards) > limits.CARDS + 1:  # one more may be a row of totals
            raise Mistake(cards[-1].span, f"The sheet has more than the limit of {limits.CARDS:,} cards.")
    if not cards:
        raise Mistake(Span(source, header_line + 1), "The sheet has no cards below its headings.")
    return cards[:-1] if _ends_in_totals(cards) else cards


def _columns(header: dict[int, Node]) -> dict[int, str]:
    columns: dict[int, str] = {}
    for index, cell in header.items():
        column = _column_name(cell.text)
        if column in columns.values():
            raise Mistake(cell.span, f"Two columns give `{column}`.", "Rename or remove one of them.")
        if column:
            columns[index] = column
        if len(columns) > limits.ATTRIBUTES + 1:
            raise Mistake(cell.span, f"The cards have more than the limit of {limits.ATTRIBUTES} attributes.")
    return columns


def _card(cells: dict[int, Node], columns: dict[int, str], delimiter: str) -> Node:
    first = next(iter(cells.values())).span
    card = Node("map", Span(first.source, first.line))
    for index, cell in cells.items():
        if index not in columns:
            hint = f"Give the column a heading in words. If a cell holds `{delimiter}`, it needs quotes around it."
            raise Mistake(cell.span, "This cell has no heading above it.", hint)
        if columns[index] != "name":
            cell.text = _unformatted(cell.text)
        card.entries[columns[index]] = cell
    if "name" in columns.values() and "name" not in card.entries:
        raise Mistake(card.span, "This row has no card name.", "Name the card, or remove the row.")
    return card


def _unformatted(text: str) -> str:
    """The value that a cell's format hides: 3 for `3.0` or `3.00E+00`."""
    plain = unicodedata.normalize("NFKC", text) if text.isdecimal() else text
    if _FORMATTED_NUMBER.fullmatch(plain) and (number := Decimal(plain.replace(",", "."))) == int(number):
        return str(int(number))
    return _TICK_BOXES.get(plain, plain)


def _ends_in_totals(cards: list[Node]) -> bool:
    *above, last = cards
    sums = {name: number for name, cell in last.entries.items() if (number := as_number(cell.text)) is not None}
    words = [cell.text for name, cell in last.entries.items() if name not in sums]
    if not (above and sums and len(words) == 1 and _TOTAL.fullmatch(words[0])):
        return False
    if not any(sum(as_number(card.section(name).text) or 0 for card in above) == sums[name] for name in sums):
        hint = "Remove it. If it is a card, move it above the last row."
        raise Mistake(last.span, "This looks like a row of totals, but it does not add up the rows above.", hint)
    return True


def _column_name(heading: str) -> str:
    # Unlike `\w`, this keeps the vowel signs of Indic scripts.
    letters = "".join(sign if f"a{sign}".isidentifier() else " " for sign in heading.lower())
    name = "_".join(letters.split()).strip("_")
    return _SYNONYMS.get(name, name)


def _find_header(source: Source) -> tuple[int, str]:
    """The fullest line with a `name` or `rank` heading. A title, or details such as `Name,My deck`, may stand above."""
    found: list[tuple[int, int, str]] = []
    for index, line in enumerate(source.lines[:_LINES_ABOVE_HEADER]):
        if found and line.count('"') % 2:
            break  # a cell of several lines starts here
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            headings = [_column_name(cell) for cell in re.sub('"[^"]*"', _as_one_cell, line).split(delimiter) if cell]
            if {"name", "rank"} & set(headings):
                found.append((sum(map(bool, headings)), index, delimiter))
                break
    if not found:
        hint = "Start the sheet with a row of headings, such as: name,quantity,cost"
        raise Mistake(Span(source), "The sheet has no column headed `name`.", hint)
    return max(found, key=lambda header: header[0])[1:]


def _as_one_cell(quoted: re.Match[str]) -> str:
    return re.sub(f"[{_DELIMITERS}]", " ", quoted[0])


def _rows(source: Source, skipped: int, delimiter: str) -> Iterator[dict[int, Node]]:
    """The filled cells of each row that has any, by column."""
    lines = (line.rstrip(" ") + "\n" for line in source.lines[skipped:])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = skipped + reader.line_num + 1
        try:
            texts = next(reader, None)
        except csv.Error as error:
            if "field limit" in str(error):
                message = f"A cell is longer than the limit of {limits.ATTRIBUTE_LENGTH:,} characters."
                raise Mistake(Span(source, line), message, 'Is a `"` never closed?') from None
            hint = 'A cell that starts with `"` must end with one, and doubles each `"` inside it.'
            raise Mistake(Span(source, line), "The quotes in this row do not pair up.", hint) from None
        if texts is None:
            return
        # A row with more cells is refused for the first of them that has no heading.
        if cells := dict(itertools.islice(_cells(texts, source, line), 2 * limits.ATTRIBUTES)):
            yield cells


def _cells(texts: list[str], source: Source, line: int) -> Iterator[tuple[int, Node]]:
    column = 0
    for index, text in enumerate(texts):
        first, *more = text.replace('"', '""').split("\n")
        if text.strip():
            column = max(source.lines[line - 1].find(first.strip(), column), column)
            yield index, Node("text", Span(source, line, column + 1, len(first.strip())), printable(text.strip()))
        line, column = line + len(more), len(more[-1]) if more else column + len(first.strip())
