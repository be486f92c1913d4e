"""Reads an outcome table, and says it again as plain statements."""

import re
from dataclasses import dataclass

from ..diagnostics import Mistake, Problems, Span, counted, suggest
from ..nodes import Node
from . import tree
from .parser import Signature, parse_expression, parse_inline

_COLUMNS = ("row", "when", "whenever", "then", "value", "seen_by")
_OTHER_WORDS_FOR = {"name": "row", "if": "when", "condition": "when", "do": "then", "effect": "then", "result": "then"}
_CELL = re.compile(r"""\|((?:"[^"]*"|“[^”]*”|\|\|(?= )|[^|])*)""")
_HEADER_HINT = "The first line names the columns: | row | when | then |\nTo give a number, put `value` for `then`."


@dataclass
class _Cell:
    text: str
    span: Span


def parse_table(signature: Signature, node: Node, problems: Problems) -> tuple[tree.Routine, list[tree.Row]]:
    name, parameters = signature
    errors, routine = problems.errors, tree.Routine(name, "table", parameters, None, pure=False)
    rows: dict[str, tree.Row] = {}
    with problems.catching():
        lines = [(text, span) for text, span in node.lines() if not re.fullmatch(r"[-|:\s]*(#.*)?", text)]
        if len(lines) < 2 or node.folded:
            message = f"The table `{name.name}` needs `|` after its colon, a header and rows."
            raise Mistake(name.span, message, _HEADER_HINT)
        columns = _header(_cells(*lines[0]))
        routine.pure = "value" in columns
        branches: list[tuple[tree.Expression | None, tree.Block]] = []
        for text, span in lines[1:]:
            with problems.catching():
                cells = _cells(text, span)
                if len(cells) != len(columns):
                    message = f"This row has {counted(len(cells), 'cell')}, but the table has {len(columns)} columns."
                    raise Mistake(span, message, f"Put `|` between the cells: | {' | '.join(columns)} |")
                if branches and branches[-1][0] is None and "when" in columns:
                    raise Mistake(span, "This row can never run.", "The `otherwise` row must be the last one.")
                branches.append(_row(name.name, dict(zip(columns, cells, strict=True)), rows, problems))
        if problems.errors == errors:
            routine.body = _statements(name, columns, branches)
    return routine, list(rows.values())


def _cells(text: str, span: Span) -> list[_Cell]:
    if not text.lstrip().startswith("|"):
        raise Mistake(span, "A row of a table starts with `|`.", 'For example: | tie | otherwise | say "A tie." |')
    cells = []
    for match in _CELL.finditer(text):
        content = match[1].strip()
        cells.append(_Cell(content, span.part(match.start(1) + match[1].find(content), len(content))))
    return cells[:-1] if cells[-1].text[:1] in ("", "#") else cells


def _header(cells: list[_Cell]) -> list[str]:
    columns = [cell.text.lower().replace(" ", "_") for cell in cells]
    for column, cell in zip(columns, cells, strict=True):
        if column not in _COLUMNS:
            hint = suggest(_OTHER_WORDS_FOR.get(column, column), _COLUMNS, _HEADER_HINT)
            raise Mistake(cell.span, f"A table has no column `{cell.text}`.", hint)
    for choice in (["row"], ["when", "whenever"], ["then", "value"]):
        if sum(map(columns.count, choice)) != 1:
            raise Mistake(cells[0].span, f"A table needs one column headed `{'` or `'.join(choice)}`.", _HEADER_HINT)
    return columns


def _row(
    table: str, cells: dict[str, _Cell], rows: dict[str, tree.Row], problems: Problems
) -> tuple[tree.Expression | None, tree.Block]:
    def expression(cell: _Cell) -> tree.Expression:
        return parse_expression(cell.text, cell.span, problems)

    name, when, audience = cells["row"], cells.get("when") or cells["whenever"], cells.get("seen_by")
    if not name.text or name.text in rows:
        message = f"Two rows are named `{name.text}`." if name.text else "This row has no name."
        raise Mistake(name.span, message, "Reports count rows by name, so give each its own.")
    row = rows[name.text] = tree.Row(name.span, table, name.text, when.text, "then" in cells, "whenever" in cells)
    if when.text in ("else", "default", ""):
        raise Mistake(when.span, "This row needs a test.", "Write `otherwise` for a row that takes whatever is left.")
    test = None if when.text in ("otherwise", "always") else expression(when)
    if isinstance(test, tree.Number) or (isinstance(test, tree.Binary) and test.operator == ".."):
        hint = f"Say what is compared, as in `n {'==' if isinstance(test, tree.Number) else 'in'} {when.text}`."
        raise Mistake(when.span, f"`{when.text}` alone is not a test.", hint)
    seen_by = expression(audience) if audience and audience.text not in ("", "everyone") else None
    body: tree.Block = [tree.RowRuns(name.span, row, seen_by)]
    if then := cells.get("then"):
        return test, body + parse_inline(then.text, then.span, problems)
    span, value = cells["value"].span, expression(cells["value"])
    return test, [*body, tree.Return(span, value) if "when" in cells else tree.Assign(span, _total(span), "+", value)]


def _statements(
    name: tree.Name, columns: list[str], branches: list[tuple[tree.Expression | None, tree.Block]]
) -> tree.Block:
    span = name.span
    if "when" in columns:
        falls_through = "value" in columns and branches[-1][0] is not None
        return [tree.If(span, branches), *([tree.NoRowMatches(span, name.name)] if falls_through else [])]
    each: tree.Block = [tree.If(span, [branch]) for branch in branches]
    if "then" in columns:
        return each
    return [tree.Assign(span, _total(span), "", tree.Number(span, 0)), *each, tree.Return(span, _total(span))]


def _total(span: Span) -> tree.Name:
    return tree.Name(span, "the table's total")
