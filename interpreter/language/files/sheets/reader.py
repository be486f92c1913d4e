"""Reads the cards of a sheet. It gathers every fault and question, so that all come in one run."""

import itertools
from dataclasses import dataclass, field, replace

from ... import limits
from ...diagnostics import Diagnostic, GameError, Mistake, Source, Span, diagnose
from ...nodes import Node, as_flag, as_number
from ..roles import COLOUR_CODE, Role, is_a_cost, is_private, role_of
from ..sources import FIRST_READING, GameFiles
from . import shapes
from .cells import DASHES, amounts_of_money, count_in_a_name, flags_among, quantity_in, unformatted
from .columns import Column, Columns
from .headings import find_header
from .lines import Line
from .mentions import Mentions
from .options import Options, rows_named
from .other_rows import RowSorter, is_refused
from .released import rows_as_released
from .rows import Row, read_rows
from .telling_columns import ask_about_counts_in_names, ask_about_pictures, ask_about_switches
from .texts import texts_of

_MOST_ROWS = 2 * limits.CARDS  # some may be no cards


@dataclass
class SheetCard:
    cells: dict[str, Node]  # the filled ones, by attribute
    quantity: Node | None
    span: Span


@dataclass
class Sheet:
    source: Source
    options: Options
    cards: list[SheetCard]
    worksheet: str = ""  # if it was guessed
    name: str | None = None  # this and the next are headings
    quantity: str | None = None
    headings: dict[str, str] = field(default_factory=dict)  # by attribute
    roles: dict[str, Role] = field(default_factory=dict)  # where the values alone would not tell
    columns_left_out: list[str] = field(default_factory=list)
    rows_left_out: list[int] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def read_sheets(entry: Node, root: Node, files: GameFiles) -> list[Sheet]:
    """Those of an entry of `deck`. Every variant of a game needs them, so they are kept with its files."""
    if entry.span not in files.sheets:
        options = Options(entry, entry is root.entries["deck"])
        if files.reading == FIRST_READING:
            sheets = [_as_released(files.include(options.file.text, options.file.span), options)]
        else:
            sheets = [_read(source, worksheet, options, root, files) for source, worksheet in texts_of(options, files)]
        files.sheets[entry.span] = sheets
    found: list[Sheet] = files.sheets[entry.span]
    return found


def _as_released(source: Source, options: Options) -> Sheet:
    rows = rows_as_released(source)
    return Sheet(source, options, [SheetCard(row.entries, row.entries.pop("copies", None), row.span) for row in rows])


def _read(source: Source, worksheet: str, options: Options, root: Node, files: GameFiles) -> Sheet:
    mentions, (header, rows) = Mentions(root, source.text), _header_and_rows(source, options)
    rows, lower_table = shapes.parted(rows, options)
    columns = Columns(header, rows, options, mentions)
    shapes.ask_about_a_table_beside(columns.meant, columns.every, options)
    lines = _lines(rows, columns, options)
    if below := shapes.second_table_below(rows, lines, options):
        is_unsound = is_refused(below, lines, options)
        shapes.ask_about_the_table_below(below, is_unsound, options)
        lines = [line for line in lines if line.number < below.number or not is_unsound]
    sorter = RowSorter(lines, bool(columns.name), options, mentions)
    if not sorter.cards:
        raise Mistake(header.span, "The sheet has no cards below its headings.")
    attributes = columns.attributes
    for column in attributes:
        column.cells = {line.number: line.cells[column.key] for line in sorter.cards if column.key in line.cells}
        if column.key not in mentions.effects:
            _respell(column, mentions.compares_with_a_word(column.key), options)
    ask_about_counts_in_names(columns, sorter.cards, options)
    ask_about_switches(columns, sorter.cards, options)
    ask_about_pictures(columns, files, options)
    columns.settle_the_roles(len(sorter.cards))
    _add_the_folder(columns, options.text("picture_folder"))
    return Sheet(
        source,
        options,
        [_card(line, attributes) for line in sorter.cards],
        worksheet,
        name=columns.name.named if columns.name else None,
        quantity=columns.quantity.named if columns.quantity else None,
        headings={column.key: column.named for column in columns.attributes},
        roles={column.key: role for column, role in columns.roles.items()},
        columns_left_out=[column.named for column in columns.left_out],
        rows_left_out=[line.number for line in sorter.left_out] + [row.number for row in lower_table],
        diagnostics=[
            diagnose(n.span, f"No row of the sheet is `{n.text}`.", "", "warning") for n in sorter.unmatched()
        ],
    )


def _lines(rows: list[Row], columns: Columns, options: Options) -> list[Line]:
    blanks = {node.text.casefold() for node in options.many("blank")}
    keyed = [(column.key, column) for column in columns.attributes]
    keyed += [(key, column) for key, column in (("name", columns.name), ("", columns.quantity)) if column]
    keyed.sort(key=lambda pair: pair[1].index)
    lines = []
    for row in rows:
        cells = {key: _value(key, cell) for key, column in keyed if (cell := row.cells.get(column.index))}
        if columns.name is columns.quantity and (cell := cells.get("name")) and as_number(cells[""].text) is None:
            count, name = count_in_a_name(cell.text) or ("1", cell.text)
            cells |= {"name": replace(cell, text=name), "": replace(cell, text=count)}
        if kept := {key: cell for key, cell in cells.items() if key == "name" or cell.text.casefold() not in blanks}:
            lines.append(Line(row.number, row.span, kept, sum(not is_private(key) for key in cells)))
    return lines


def _header_and_rows(source: Source, options: Options) -> tuple[Row, list[Row]]:
    stated = options.entry.section("headings")
    number, is_turned = rows_named(stated), stated.text == "A"
    if stated.text and not (is_turned or (number and number.start)):
        hint = "For headings that run down the first column, write `A`."
        message = "`headings` is the number of their row, or a list of them if the sheet has none."
        raise Mistake(stated.span, message, hint)
    header = find_header(source, 1 if stated.items or is_turned else number.start if number else None)
    if header is None and not stated.text and (first := find_header(source, 1)):
        answers = shapes.without_headings(source, first.delimiter), ("If row 1 has them", {"headings": 1})
        options.ask(Span(source), "No row looks like the headings.", *answers, severity="error")
        raise GameError(options.questions)
    if header is None:
        raise Mistake(Span(source), "The sheet has no cards.", "Start it with headings, such as: name,quantity,cost")
    rows = list(
        itertools.islice(read_rows(source, header.delimiter, header.row.span.line, header.row.number), _MOST_ROWS + 1)
    )
    if len(rows) > _MOST_ROWS:
        raise Mistake(rows[-1].span, f"The sheet has more than the limit of {limits.CARDS:,} cards.")
    shapes.ask_about_stray_quotes(source, header, rows, options)
    if stated.items:
        return Row(0, stated.span, dict(enumerate(stated.items)), len(stated.items)), rows
    if is_turned:
        rows = shapes.turned(rows)
    if not stated.text:
        shapes.ask_about_the_headings(source, header, rows[1:], options)
    texts = {index: cell.text.casefold() for index, cell in rows[0].cells.items()}
    # Two sheets may have been pasted together.
    return rows[0], [row for row in rows[1:] if {at: cell.text.casefold() for at, cell in row.cells.items()} != texts]


def _value(key: str, cell: Node) -> Node:
    return cell if key == "name" else replace(cell, text=(unformatted if key else quantity_in)(cell.text))


def _respell(column: Column, is_compared: bool, options: Options) -> None:
    """Gives its flags one spelling, and drops the dashes that stand for no value."""
    texts = set(column.texts)
    for cell in column.cells.values():
        if column.is_of_words or COLOUR_CODE.fullmatch(cell.text):  # which is no error such as `#REF`
            cell.style = '"'
    if column.is_of_words or column.key in ("rank", "suit"):
        return
    if not is_compared and (amounts := amounts_of_money(texts - DASHES)):
        for cell in column.cells.values():
            cell.text = amounts.get(cell.text, cell.text)
        texts = set(column.texts)
    flags = {} if is_compared or is_a_cost(column.key) else flags_among(texts)
    if len(flags) == len(texts):
        for cell in column.cells.values():
            cell.text = str(flags[cell.text]).lower()
        return
    odd = [cell for cell in column.cells.values() if cell.text not in flags]
    if any(flags.values()) and 2 * len(odd) <= len(column.cells) and any(as_flag(text) is None for text in flags):
        message = f"`{column.key}` is yes or no on other cards, but here it is `{odd[0].text[:40]}`. "
        options.ask(
            odd[0].span,
            message + "So its values are read as words, and each counts as yes.",
            ("If that means no", {"blank": list(dict.fromkeys(cell.text for cell in odd))}),
            ("If words are meant", {"words": [column.named]}),
        )
    elif all(as_number(text) is not None or (len(text) > 1 and not is_compared) for text in texts - DASHES):
        column.cells = {row: cell for row, cell in column.cells.items() if cell.text not in DASHES}


def _add_the_folder(columns: Columns, folder: str) -> None:
    for column in columns.attributes if folder else ():
        if columns.roles.get(column, role_of(column.key, column.texts)) is Role.PICTURE:
            for cell in column.cells.values():
                cell.text = folder.replace("*", cell.text, 1) if "*" in folder else f"{folder.rstrip('/')}/{cell.text}"


def _card(line: Line, attributes: list[Column]) -> SheetCard:
    kept = {column.key for column in attributes if line.number in column.cells} | {"name"}
    return SheetCard({key: cell for key, cell in line.cells.items() if key in kept}, line.cells.get(""), line.span)
