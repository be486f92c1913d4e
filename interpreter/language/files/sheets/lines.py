"""A row of a sheet, once its columns are known."""

import re
from dataclasses import dataclass

from ...diagnostics import Span
from ...nodes import Node, as_flag
from ..roles import is_for_the_author
from .cells import is_nothing
from .options import Value, rows_named

SUMS = r"(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|итого|合计|合計"
MEANS = r"averages?|avg|mean|median|durchschnitt|moyenne|promedio"
SUMMARY_WORD = re.compile(rf"\b(?:{SUMS}|{MEANS}|count|deck size|min|max|minimum|maximum)\b", re.IGNORECASE)
OF_ANY_DECK = {"card", "cards", "deck", "of", "in", "all", "the", "number", "no", "per", "copies", "quantity", "qty"}
DECORATED = re.compile(r"(?://|#+ |[-=*_~]{2}|[—–]).*|\[.*\]|.*:", re.DOTALL)
LONGEST_REFERENCE = 40
_NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d{1,20})?(?= ?%?$)")


@dataclass(eq=False)
class Line:
    """A row of a sheet, by the keys of its columns. The names are under `name`, and the quantities under `""`."""

    number: int
    span: Span
    cells: dict[str, Node]
    written: int  # how many it had before those that stand for a blank were dropped

    def __post_init__(self) -> None:
        found = {key: _NUMBER.match(cell.text) for key, cell in self.cells.items()}
        self.numbers = {key: float(match[0].replace(",", ".")) for key, match in found.items() if match}
        shown = {key: cell for key, cell in self.cells.items() if not is_for_the_author(key)}
        self.filled = {key: cell for key, cell in shown.items() if not is_nothing(cell.text, "name" in self.cells)}
        self.words = [
            cell for key, cell in self.filled.items() if key not in self.numbers and as_flag(cell.text) is None
        ]
        self.label = " ".join((self.cells.get("name") or next(iter(self.words or self.cells.values()))).text.split())

    @property
    def reference(self) -> Value:
        """Its text, which stays right when rows are put in above it."""
        has_one = "name" in self.cells or len(self.filled) == len(self.words) == 1 or SUMMARY_WORD.search(self.label)
        return self.label if has_one and len(self.label) <= LONGEST_REFERENCE else self.number

    def is_named_by(self, node: Node) -> bool:
        rows = rows_named(node)
        return self.number in rows if rows is not None else self.label.casefold() == node.text.casefold()
