"""Finds a row that can never run, and a table that may match nothing, by trying every case that its tests tell apart.

A case gives a value to each thing that the tests ask about, and params are among those things. They are taken to be
independent, which allows more cases than play can reach. So a row that wins no case can truly never run.
"""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from ..checking import typed
from ..diagnostics import Finding, Span
from ..files.formulas import COMPARISONS, evaluate
from ..nodes import as_number
from ..syntax import tree

Case = dict[str, Any]
Test = Callable[[Case], bool]
_MOST_WORK = 20_000  # cases times rows, over the whole game


def faulty_rows(game: typed.CheckedGame) -> Iterator[Finding]:
    work = 0
    for table in game.definition.document.routines:
        branching = [node for node in table.body or [] if isinstance(node, tree.If)] if table.kind == "table" else []
        for node in branching:
            questions = _Questions(game)
            tests = [questions.test(test) for test, _ in node.branches]
            work += (size := math.prod(map(len, questions.answers.values())) * questions.parts)
            if work > _MOST_WORK:
                work -= size
                continue
            cases = [dict(zip(questions.answers, each, strict=True)) for each in product(*questions.answers.values())]
            winners = [next((index for index, test in enumerate(tests) if test(case)), None) for case in cases]
            yield from _dead_rows(node, tests, cases, winners)
            # A word may be `nothing` for all that is known here, but a table that names every word has done enough.
            unmatched = (case for case, winner in zip(cases, winners, strict=True) if winner is None)
            if (gap := next((case for case in unmatched if None not in case.values()), None)) is not None:
                yield from _gap(table, node, questions, gap)


def _dead_rows(node: tree.If, tests: list[Test], cases: list[Case], winners: list[int | None]) -> Iterator[Finding]:
    rows = [body[0].row for _, body in node.branches if isinstance(body[0], tree.RowRuns)]
    for index, ((written, _), row) in enumerate(zip(node.branches, rows, strict=True)):
        if written is None or index in winners:
            continue
        ahead = {winner for at, winner in enumerate(winners) if winner is not None and tests[index](cases[at])}
        names = " or ".join(f"`{rows[winner].name}`" for winner in sorted(ahead))
        hint = f"Only the first row that matches runs, and {names} comes first. Move this row up, or change a test."
        yield row.span, f"The row `{row.name}` can never run.", hint if ahead else "Its test is never true."


def _gap(table: tree.Routine, node: tree.If, questions: "_Questions", unmatched: Case) -> Iterator[Finding]:
    """A table of values must give one. Any other may well do nothing, so only a forgotten tie is worth a word."""
    name, tests = table.name, [test for test, _ in node.branches]
    if any(isinstance(statement, tree.NoRowMatches) for statement in table.body or []):
        hint = "Then it has no value to give, and the game stops. End it with an `otherwise` row."
        yield name.span, f"It may be that no row of `{name.name}` matches.", hint
    elif len(tests) > 1 and len(questions.pairs) == 1 and list(unmatched.values()) == [0]:
        left, right = questions.pairs[0]
        hint = "Add a row for the tie. If nothing happens then, leave its `then` empty."
        if sum(isinstance(test, tree.Comparison) for test in tests) == len(tests):
            yield name.span, f"No row of `{name.name}` matches when `{left}` equals `{right}`.", hint


class _Questions:
    """Turns tests into functions of a case, and gathers the answers worth trying for each thing that they ask about."""

    def __init__(self, game: typed.CheckedGame) -> None:
        self.answers: dict[str, list[Any]] = {}
        self.asked: dict[tree.Expression, list[Test]] = {}
        self.pairs: list[tuple[str, str]] = []
        self.parts = 1
        self.vocabulary = game.vocabulary
        self.declared = {*game.definition.counters, *game.definition.settings.params}
        deck = game.definition.deck
        numerals = [n for rank in sorted(deck.strengths, key=deck.strengths.__getitem__) if (n := as_number(rank))]
        self.ranks_are_in_order = numerals == sorted(numerals)

    def test(self, node: tree.Expression | None) -> Test:
        self._split(node)
        return lambda case: node is None or bool(evaluate(node, lambda part: self._answer(part, case)))

    def _answer(self, part: tree.Expression, case: Case) -> bool | None:
        return all(test(case) for test in self.asked[part]) if part in self.asked else None

    def _split(self, node: tree.Expression | None) -> None:
        """Finds the questions under the `and`, `or` and `not` of a test."""
        self.parts += 1
        match node:
            case tree.Name(name="true" | "false"):
                self.asked[node] = [lambda _: node.span.text == "true"]
            case tree.Unary(operator="not"):
                self._split(node.operand)
            case tree.Binary(operator="and" | "or"):
                self._split(node.left)
                self._split(node.right)
            case tree.Comparison() if not _is_random(node):
                self.asked[node] = list(map(self._comparison, node.operators, node.operands, node.operands[1:]))
            case tree.Expression():
                self.asked[node] = [self._flag(f"{id(node)}" if _is_random(node) else _key(node))]

    def _ask(self, key: str, answers: list[Any]) -> None:
        self.answers[key] = list(dict.fromkeys([*self.answers.get(key, ()), *answers]))

    def _flag(self, key: str, wanted: bool = True) -> Test:
        self._ask(key, [True, False])
        return lambda case: case[key] is wanted

    def _domain(self, subject: tree.Expression, words: list[str]) -> list[str]:
        """All the words that the subject can be, if it is compared with some of them."""
        attribute = subject.name.name if isinstance(subject, tree.Attribute) else ""
        if attribute not in self.vocabulary.domains:
            attribute = self.vocabulary.attribute_of(words[0]) if words and not words[0].isdigit() else ""
        domain = self.vocabulary.domains.get(attribute, [])
        return domain if set(words) <= set(domain) - self.declared else []

    def _comparison(self, sign: str, left: tree.Expression, right: tree.Expression) -> Test:
        a, b = _key(left), _key(right)
        words = [item.span.text.strip("\"'") for item in (right.items if isinstance(right, tree.ListOf) else [right])]
        domain = self._domain(left, words)
        if domain and sign not in ("<", "<=", ">", ">=") and ("in" in sign) == isinstance(right, tree.ListOf):
            self._ask(f"word {a}", [*domain, None])
            return lambda case: (case[f"word {a}"] in words) == (sign in ("==", "is", "in"))
        if sign not in COMPARISONS:
            return self._flag(f"{a} {sign.replace('not', '').strip()} {b}", "not" not in sign)
        compare = COMPARISONS[sign]
        if isinstance(left, tree.Number) and not isinstance(right, tree.Number):
            left, right, a, b, compare = right, left, b, a, lambda x, y: COMPARISONS[sign](y, x)
        if isinstance(right, tree.Number) and self.ranks_are_in_order:
            value = right.value
            self._ask(f"number {a}", [value - 1, value, value + 1])
            return lambda case: bool(compare(case[f"number {a}"], value))
        key, way = f"{min(a, b)} against {max(a, b)}", 1 if a < b else -1
        if key not in self.answers:
            self.pairs.append((left.span.text, right.span.text))
        self._ask(key, [-1, 0, 1])
        return lambda case: bool(compare(case[key] * way, 0))


def _is_random(node: tree.Expression) -> bool:
    return any(isinstance(part, tree.Name) and part.name == "random" for part in tree.walk(node))


def _key(node: object) -> str:
    """The same for two formulas that differ only in spaces and spare brackets."""
    if isinstance(node, tree.Expression | tree.Clause):
        return f"{type(node).__name__}({_key([part for part in vars(node).values() if not isinstance(part, Span)])})"
    return ",".join(map(_key, node)) if isinstance(node, list) else repr(node)
