"""Turns a test on one card into sets of cards, worked out ahead of play.

`c.suit == hearts` becomes one set. `c.suit == led` becomes a table of sets, with one for each suit.
"""

import itertools
import math
from collections.abc import Callable

from .nodes import Array, Checked, Const, Expr, Load, Op, Select, Var
from .operations import MEANINGS, ZERO, const, is_defined, load, may_fail, op, select

_MOST_CELLS = 12_000


class _CannotTabulate(Exception):
    pass


def values_by_card(expr: Expr, card: Var, cards: int) -> list[int] | None:
    """The value for each card, if it depends on nothing else."""
    try:
        return None if _inputs(expr, card) else _column(expr, {card: list(range(cards))}, cards)
    except _CannotTabulate:
        return None


def cards_passing(test: Expr, card: Var, cards: int, table_of: Callable[[tuple[int, ...]], Array]) -> Expr | None:
    """The set of cards for which the test holds, if its other inputs take few values."""
    itself: list[Expr] = [card]
    test = _with_bounded_thresholds(test, card)
    try:
        inputs = _inputs(test, card)
        if math.prod(same[0].high - same[0].low + 1 for same in inputs) * cards > _MOST_CELLS:
            return None
        grid = list(itertools.product(*(range(same[0].low, same[0].high + 1) for same in inputs), range(cards)))
        columns = {part: [row[index] for row in grid] for index, same in enumerate([*inputs, itself]) for part in same}
        passing = _column(test, columns, len(grid))
    except _CannotTabulate:
        return None
    if not inputs:
        return const(sum(1 << c for c in range(cards) if passing[c]), wide=True)
    sets = tuple(sum(1 << c for c in range(cards) if passing[start + c]) for start in range(0, len(grid), cards))
    index: Expr = ZERO
    for first, *_ in inputs:
        index = op("+", op("*", index, first.high - first.low + 1), op("-", first, first.low))
    return load(table_of(sets), index)


def _with_bounded_thresholds(expr: Expr, card: Var) -> Expr:
    """In `c.cost <= mana`, any mana beyond the costs is as good as the next, which leaves few values."""
    if isinstance(expr, Select) and card in expr.parts():
        return select(*(_with_bounded_thresholds(operand, card) for operand in expr.operands))
    if not isinstance(expr, Op) or expr.name not in ("<", "<=", ">", ">=", "==", "!=") or expr.operands[0].wide:
        return expr
    sides = list(expr.operands)
    for own, other in (0, 1), (1, 0):
        least, most = sides[own].low - 1, sides[own].high + 1
        is_wider = sides[other].low < least or sides[other].high > most
        if is_wider and most - least < _MOST_CELLS and card in sides[own].parts() and card not in sides[other].parts():
            sides[other] = op("min", op("max", sides[other], least), most)
            return op(expr.name, *sides)
    return expr


def _inputs(expr: Expr, card: Var) -> list[list[Expr]]:
    """The largest parts that do not depend on the card, with equal ones grouped."""
    found: dict[object, list[Expr]] = {}

    def visit(part: Expr, sure_to_run: bool) -> None:
        if isinstance(part, Const) or part is card:
            return
        if card in part.parts():
            for index, operand in enumerate(part.operands):
                visit(operand, sure_to_run and not (index and isinstance(part, Select)))
        elif part.wide or (not sure_to_run and may_fail(part)):
            raise _CannotTabulate
        else:
            found.setdefault(_shape(part), []).append(part)

    visit(expr, True)
    return list(found.values())


def _shape(expr: Expr) -> object:
    if isinstance(expr, Const):
        return expr.value
    detail = expr.name if isinstance(expr, Op) else expr.array if isinstance(expr, Load) else None
    return (detail, *map(_shape, expr.operands)) if detail else expr


def _column(expr: Expr, known: dict[Expr, list[int]], rows: int) -> list[int]:
    """The value in every row of the grid. Gives up where any row would fail."""
    if expr in known:
        return known[expr]
    if isinstance(expr, Const):
        return [expr.value] * rows
    operands = [_column(operand, known, rows) for operand in expr.operands]
    if isinstance(expr, Load) and expr.array.storage == "constant":
        return list(map(expr.array.values.__getitem__, operands[0]))
    if isinstance(expr, Op) and all(is_defined(expr.name, last) for last in set(operands[-1])):
        return list(map(MEANINGS[expr.name], *operands))
    if isinstance(expr, Select):
        return [then if test else otherwise for test, then, otherwise in zip(*operands, strict=True)]
    if isinstance(expr, Checked) and expr.least <= min(operands[0]) and max(operands[0]) <= expr.most:
        return operands[0]
    raise _CannotTabulate
