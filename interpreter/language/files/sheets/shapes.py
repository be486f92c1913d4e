"""Asks about a sheet that may not be one table, with its headings at the top and a card in each row."""

import itertools
import re

from ...diagnostics import Source
from ...nodes import Node, as_number
from ..roles import is_prose
from .columns import Column
from .headings import Header, is_usual
from .lines import SUMMARY_WORD, Line
from .options import Answer, Options, rows_named
from .rows import Row, Worksheet, letters_of, read_rows

_LAST_ROW = 9999  # so that rows may be added
_ROWS_TO_TELL = 60


def without_headings(source: Source, delimiter: str) -> Answer:
    """Lists a heading for each column."""
    columns: dict[int, list[str]] = {}
    for row in itertools.islice(read_rows(source, delimiter, strict=False), _ROWS_TO_TELL):
        for index, cell in row.cells.items():
            columns.setdefault(index, []).append(cell.text)
    headings = {index: f"column_{letters_of(index).lower()}" for index in range(max(columns, default=0) + 1)}
    worded = [at for at, texts in sorted(columns.items()) if 2 * sum(map(_is_a_number, texts)) < len(texts)]
    prose = [at for at in worded if is_prose(columns[at])]
    if names := [at for at in worded if at not in prose]:
        headings[max(names, key=lambda at: len(set(columns[at])))] = "name"
    headings |= dict.fromkeys(prose[:1], "text")
    if len(headings) == 2 and names == worded == [0]:
        headings[1] = "quantity"
    return "If the sheet has none", {"headings": list(headings.values())}


def ask_about_the_headings(source: Source, header: Header, rows: list[Row], options: Options) -> None:
    """`rows` are those below the headings, which were guessed."""
    number, delimiter = header.row.number, header.delimiter
    above = list(itertools.takewhile(lambda row: row.number < number, read_rows(source, delimiter, strict=False)))
    firsts = [cell.text for row in (*above, header.row, *rows) if (cell := row.cells.get(0))]
    earlier = next((row for row in above[:-1] if _looks_like_headings(row)), None)
    if header.known < 2 and sum(map(is_usual, set(firsts))) > max(2, len(firsts) / 2) and header.row.width > 1:
        answers = ("If each column is a card", {"headings": "A"}), ("If each row is", {"headings": number})
        options.ask(header.row.span, "The headings seem to run down column A, but rows are read as cards.", *answers)
    elif earlier:
        options.ask(
            earlier.span,
            f"A table seems to start here, but only the one in row {number} is read.",
            ("To read both", [{"headings": earlier.number, "skip": [range(number, _LAST_ROW)]}, {"headings": number}]),
            ("For the lower one alone", {"headings": number}),
        )
    elif not header.known:
        lost = [row for row in above if 2 * len(row.cells) > len(header.row.cells) > 1]
        if lost or not _stands_over_numbers(header, rows):
            message = f"Row {number} is taken for the headings, but none of them is a usual one."
            both: list[Answer] = [("If so", {"headings": number}), without_headings(source, delimiter)]
            options.ask(
                header.row.span,
                message + " The rows above it are left out." * bool(lost),
                *(reversed(both) if lost or header.numbers else both),
            )


def turned(rows: list[Row]) -> list[Row]:
    """Each column as a row."""
    columns: dict[int, dict[int, Node]] = {}
    for at, row in enumerate(rows):
        for index, cell in row.cells.items():
            columns.setdefault(index, {})[at] = cell
    return [Row(at + 1, cells[min(cells)].span, cells, len(rows)) for at, cells in sorted(columns.items())]


def ask_about_stray_quotes(source: Source, header: Header, rows: list[Row], options: Options) -> None:
    """Two of them make one cell of all that lies between. In a text, a space would follow the separator."""
    separator, least = re.compile(re.escape(header.delimiter) + "(?! )"), max(header.row.width - 1, 1)
    for row in rows if not isinstance(source, Worksheet) else ():
        lines = source.lines[row.span.line - 1 : row.span.line - 1 + row.lines]
        is_suspect = sum(len(separator.findall(line)) >= least for line in lines) > 1
        if is_suspect and not any(str(row.number) == node.text for node in options.many("keep")):
            options.ask(
                row.span.part(max(lines[0].rfind('"'), 0), 1),
                f"These quotes make one cell of what looks like rows, down to line {row.span.line + row.lines - 1}.",
                ("If it is one cell", {"keep": [row.number]}),
                advice='If they are rows, take the `"` out of the sheet, or save it from a spreadsheet program.',
            )


def parted(rows: list[Row], options: Options) -> tuple[list[Row], list[Row]]:
    """Sets apart a lower table that the game file skips, so that it has no say in what the columns are."""
    ranges = filter(None, map(rows_named, options.many("skip")))
    starts = {each.start for each in ranges if _LAST_ROW in each}
    end = next((at for at, row in enumerate(rows) if row.number in starts and _looks_like_headings(row)), len(rows))
    return rows[:end], rows[end:]


def second_table_below(rows: list[Row], lines: list[Line], options: Options) -> Line | None:
    """A row of headings after a blank one, unless the game file speaks of it."""
    stated = [*options.many("skip"), *options.many("keep")]
    starts = {b.number for a, b in itertools.pairwise(rows) if b.number > a.number + 1 and _looks_like_headings(b)}
    return next((line for line in lines if line.number in starts and not any(map(line.is_named_by, stated))), None)


def ask_about_the_table_below(row: Line, is_refused: bool, options: Options) -> None:
    upper = {"skip": [range(row.number, _LAST_ROW)]}
    options.ask(
        row.span,
        "A second table seems to start here, with headings of its own.",
        ("To read both", [upper, {"headings": row.number}]),
        ("To leave it out", upper),
        *[("If this row is a card", {"keep": [row.number]})] * (not is_refused),
        severity="error" if is_refused else "warning",
    )


def ask_about_a_table_beside(columns: list[Column], every: list[Column], options: Options) -> None:
    """`columns` are those that are read. The question replaces those about the second table's headings."""
    filled = {column.index for column in every}
    for at in range(1, len(columns) - 1):
        left, right = columns[:at], columns[at:]
        repeats = [each.named.casefold() for each in right[:2]] == [each.named.casefold() for each in left[:2]]
        if not (repeats or (right[0].index - 1 not in filled and _is_a_table(right, left))):
            continue
        spans = [each.heading.span for each in right]
        places = {span.source.place_of(span.line, span.column)[:2] for span in spans}
        replaced = [each for each in options.questions if (each.line, each.column) in places]
        options.questions[:] = [each for each in options.questions if each not in replaced]
        only_left, only_right = ({"ignore": [letters_of(each.index) for each in side]} for side in (right, left))
        answers: list[Answer] = [("If it has more cards", [only_left, only_right]), ("To leave it out", only_left)]
        if not repeats:
            answers = [*reversed(answers), ("If it belongs to the cards beside it", {"words": [right[0].reference]})]
        options.ask(
            right[0].heading.span,
            f"A second table seems to start in column {letters_of(right[0].index)}.",
            *answers,
            severity="error" if any(each.severity == "error" for each in replaced) else "warning",
        )
        return


def _is_a_table(right: list[Column], left: list[Column]) -> bool:
    """It has labels of its own, and either totals or a length of its own."""
    labels, rows = right[0], sorted({row for column in left for row in column.cells})
    are_labels = len(set(labels.texts)) == len(labels.texts) > 1 and not (
        labels.holds_numbers or is_prose(labels.texts)
    )
    if labels.is_of_words or not (are_labels and len(left) > 1 and any(each.holds_numbers for each in right)):
        return False
    own = sorted({row for column in right for row in column.cells})
    ends_elsewhere = own != rows and (own == rows[: len(own)] or rows == own[: len(rows)])
    return ends_elsewhere or (len(right) == 2 and bool(SUMMARY_WORD.fullmatch(right[1].named)))


def _looks_like_headings(row: Row) -> bool:
    header = Header(row, "")
    return header.known > max(1, len(row.cells) / 2) and not header.numbers


def _stands_over_numbers(header: Header, rows: list[Row]) -> bool:
    """A word above a column of numbers is a heading in any language."""
    for index, heading in header.row.cells.items() if not header.numbers else ():
        texts = [row.cells[index].text for row in rows if index in row.cells]
        if len(texts) > 1 and all(map(_is_a_number, texts)) and sum(map(str.isalpha, heading.text)) > 2:
            return True
    return False


def _is_a_number(text: str) -> bool:
    return as_number(text) is not None
