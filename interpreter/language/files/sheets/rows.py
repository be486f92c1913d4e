"""Splits the text of a sheet into rows and cells, each with its place."""

import csv
import itertools
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ... import limits
from ...diagnostics import Mistake, Source, Span, printable
from ...nodes import Node

_MOST_COLUMNS = 4 * limits.ATTRIBUTES  # that are filled. Some of them may be left out.


@dataclass
class Row:
    number: int  # as a spreadsheet counts
    span: Span
    cells: dict[int, Node]  # the filled ones, by column
    width: int
    lines: int = 1  # of the file


def read_rows(source: Source, delimiter: str, line: int = 1, number: int = 1, strict: bool = True) -> Iterator[Row]:
    """Those that have a filled cell, from this line on, where the row of this number starts."""
    skipped, lines = line - 1, (text.rstrip(" ") + "\n" for text in source.lines[line - 1 :])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    for row in itertools.count(number):
        span = Span(source, skipped + reader.line_num + 1)
        try:
            texts = next(reader, None)
        except csv.Error as error:
            if not strict:
                return
            if "field limit" in str(error):
                message = f"A cell is longer than the limit of {limits.ATTRIBUTE_LENGTH:,} characters."
                raise Mistake(span, message, 'Is a `"` never closed?') from None
            hint = 'A cell that starts with `"` must end with one, and doubles each `"` inside it.'
            raise Mistake(span, "The quotes in this row do not pair up.", hint) from None
        if texts is None:
            return
        if cells := dict(itertools.islice(_cells(texts, source, span.line), _MOST_COLUMNS)):
            yield Row(row, span, cells, len(texts), skipped + reader.line_num + 1 - span.line)


def _cells(texts: list[str], source: Source, line: int) -> Iterator[tuple[int, Node]]:
    column = 0
    for index, text in enumerate(texts):
        first, *more = text.replace('"', '""').split("\n")
        if text.strip() and line <= len(source.lines):
            column = max(source.lines[line - 1].find(first.strip(), column), column)
            yield index, Node("text", Span(source, line, column + 1, len(first.strip())), printable(text.strip()))
        line, column = line + len(more), len(more[-1]) if more else column + len(first.strip())


def letters_of(column: int) -> str:
    """A, B and so on, from 0."""
    return (letters_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_of(letters: str) -> int | None:
    if not re.fullmatch("[A-Z]{1,2}", letters):
        return None
    return sum(26**place * (ord(letter) - ord("A") + 1) for place, letter in enumerate(reversed(letters))) - 1


class Worksheet(Source):
    """A workbook's sheet as CSV. Its author never sees that text, so a message names the row and the column."""

    @cached_property
    def _cells(self) -> list[tuple[int, int, int, int]]:
        rows = read_rows(self, ",", strict=False)
        return [(c.span.line, c.span.column, row.number, index) for row in rows for index, c in row.cells.items()]

    def place_of(self, line: int, column: int) -> tuple[int, int, str]:
        after = bisect_right(self._cells, (line, column + 1))
        starts_a_row = after < len(self._cells) and self._cells[after][0] == line and column == 1
        if not (after or starts_a_row):
            return line, 1, ""
        _, _, row, index = self._cells[after if starts_a_row and self._cells[after - 1][0] != line else after - 1]
        return row, index + 1, f"This is the cell {letters_of(index)}{row}."
