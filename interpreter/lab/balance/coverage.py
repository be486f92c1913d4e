"""Has every branch, loop and option counted as a table's rows are, so that rules which never run can be named."""

import os
import re
from dataclasses import dataclass, field
from typing import Literal

from ...language.checking import typed
from ...language.diagnostics import Span
from ...language.syntax.tree import Row

Kind = Literal["row", "option", "line", "routine"]
_LONGEST_QUOTE = 70


@dataclass
class Rule:
    kind: Kind
    name: str
    span: Span
    table: str = ""
    within: set[int] = field(default_factory=set)  # the rules that must run for this one to be reached
    params: set[str] = field(default_factory=set)  # those that may switch it off


def add_counting(game: typed.CheckedGame) -> list[Rule]:
    """Changes the game, but not how it plays: the rows that it gains are told to nobody."""
    marker = _Marker(game)
    for routine in game.routines:
        if not routine.in_library and routine is not game.setup:
            marker.counts = not routine.pure  # a term is cheap only while it does nothing
            marker.block(routine.body, "routine", routine.name, routine.span, None, set())
    return marker.rules


def place_of(span: Span, game: typed.CheckedGame) -> str:
    in_sheet = span.source.name != game.definition.document.files.main.name
    return f"line {span.line}" + (f" of {os.path.basename(span.source.name)}" if in_sheet else "")


class _Marker:
    def __init__(self, game: typed.CheckedGame) -> None:
        self.rows = game.definition.document.rows
        self.params = game.definition.settings.values
        self.rules = [Rule("row", row.name, row.span, row.table) for row in self.rows]
        self.numbers: dict[object, int] = {row: number for number, row in enumerate(self.rows)}
        self.counts = True
        self.marked: set[typed.Statement] = set()

    def block(
        self, block: typed.Block, kind: Kind, name: str, span: Span, within: int | None, params: set[str]
    ) -> None:
        statements = list(block)
        if kind == "line" and isinstance(block[0], typed.RowRuns):
            number: int | None = self.numbers[block[0].row]
        elif self.counts and not (kind == "line" and _is_a_safety_net(block)):
            # A routine is checked once for each mix of types, and its copies count together.
            number = self.numbers.setdefault((kind, span.source.name, span.line, span.column), len(self.rules))
            if number == len(self.rules):
                self.rules.append(Rule(kind, name, span))
                self.rows.append(Row(span, "", name, "", announced=False))
            block.insert(0, typed.RowRuns(span, self.rows[number], None))
        else:
            number = None
        if number is not None:
            self.rules[number].within |= set() if within is None else {within}
            self.rules[number].params |= params
        for statement in statements:
            self._statement(statement, within if number is None else number)

    def _statement(self, node: typed.Statement, within: int | None) -> None:
        if node in self.marked:  # what closes a turn stands at each way out of it
            return
        self.marked.add(node)
        match node:
            case typed.If():
                earlier: set[str] = set()
                for test, body in node.branches:
                    own = self._switches(test)
                    self._lines(body, within, own or earlier)
                    earlier |= own if isinstance(test, typed.Constant) or len(node.branches) == 2 else set()
            case typed.While():
                self._lines(node.body, within, self._switches(node.test))
            case typed.For() if not typed.is_operation(node.source, typed.Operator.MARKED):  # no line of the file
                self._lines(node.body, within, self._switches(node.source))
            case typed.Ask():
                for option in node.options:
                    if option.is_last_resort and not option.body:  # a safety net, for when nothing is on offer
                        continue
                    switches = self._switches(option.guard) if option.guard else set()
                    self.block(option.body, "option", option.name, option.span, within, switches)

    def _lines(self, body: typed.Block, within: int | None, params: set[str]) -> None:
        if body:
            text = " ".join(body[0].span.source_line.split())
            quote = text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
            self.block(body, "line", quote, body[0].span, within, params)

    def _switches(self, test: typed.Value) -> set[str]:
        """The params in a test that are flags, words or 0, or any that settle it before play."""
        named = self.params.keys() & set(re.findall(r"\w+", test.span.text))
        if isinstance(test, typed.Constant):
            return named
        return {name for name in named if isinstance(self.params[name], bool | str) or not self.params[name]}


def _is_a_safety_net(block: typed.Block) -> bool:
    last = block[-1]
    return isinstance(last, typed.Fault) or (isinstance(last, typed.End) and last.how == "unfinished")
