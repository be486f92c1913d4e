"""Writes a value out in full, with each term that is one formula replaced by it."""

from dataclasses import fields, replace
from itertools import islice
from typing import Any

from ..checking import typed

_MOST_NODES = 1500


class TooLarge(Exception):
    pass


def inlined(value: typed.Value) -> typed.Value:
    """The rows of a table of values are no longer counted or announced in it."""
    written: typed.Value = _Inliner().copy(value, {})
    check_size(written)
    return written


def check_size(value: typed.Value) -> None:
    """Parts may be shared, so a value can be far larger than the work that made it."""
    if next(islice(typed.walk(value), _MOST_NODES, None), None):
        raise TooLarge


def _without_rows(block: typed.Block) -> typed.Block:
    return [
        replace(node, branches=[(test, _without_rows(body)) for test, body in node.branches])
        if isinstance(node, typed.If)
        else node
        for node in block
        if not isinstance(node, typed.RowRuns)
    ]


def _formula_of(routine: typed.Routine) -> typed.Value | None:
    return typed.as_formula(_without_rows(routine.body)) if routine.pure and not routine.cycle else None


class _Inliner:
    def __init__(self) -> None:
        self.nodes = 0

    def copy(self, node: Any, given: dict[typed.Variable, typed.Value]) -> Any:
        self.nodes += isinstance(node, typed.Value)
        if self.nodes > _MOST_NODES:
            raise TooLarge
        match node:
            case list():
                return [self.copy(each, given) for each in node]
            case typed.Local():
                return given.get(node.variable, node)
            case typed.Let():
                return self.copy(node.body, given | {node.variable: self.copy(node.value, given)})
            case typed.Invoke() if formula := _formula_of(node.routine):
                arguments = self.copy(node.arguments, given)
                return self.copy(formula, dict(zip(node.routine.parameters, arguments, strict=True)))
            case typed.Comprehension():
                return self._comprehension(node, dict(given))
            case typed.Value():
                return replace(node, **{part.name: self.copy(getattr(node, part.name), given) for part in fields(node)})
        return node

    def _comprehension(self, node: typed.Comprehension, given: dict[typed.Variable, typed.Value]) -> typed.Value:
        """Its variables are new, as one use of a term may end up inside another."""
        clauses = []
        for clause in node.clauses:
            source, variable = self.copy(clause.source, given), replace(clause.variable)
            given[clause.variable] = typed.Local(node.span, variable.type, variable)
            clauses.append(typed.Clause(variable, source, self.copy(clause.test, given)))
        return replace(node, clauses=clauses, item=self.copy(node.item, given), key=self.copy(node.key, given))
