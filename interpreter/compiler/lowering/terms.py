"""Calls routines. A small term is written out where it is used, so that what is constant there can be worked out."""

from __future__ import annotations

from dataclasses import replace

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ..ir.nodes import Expr, Fail, Var
from ..ir.operations import ZERO, const, may_fail, op
from . import lists, values
from .context import Context, Frame, Listed

_MOST_INLINED = 150  # nodes, with those of the terms that it uses
_MOST_SUBSTITUTED = 40
_WORDS_IN_A_STEP = 16


def formula_of(context: Context, routine: typed.Routine) -> typed.Value | None:
    """The routine as one small expression, if it is one."""
    if routine not in context.formulas:
        formula = typed.as_formula(routine.body) if routine.pure else None
        weight = sum(_weight(context, node) for node in typed.walk(formula))
        context.formulas[routine] = (formula, weight) if formula and weight <= _MOST_INLINED else None
    found = context.formulas[routine]
    return found[0] if found else None


def _weight(context: Context, node: object) -> int:
    if isinstance(node, typed.Invoke) and formula_of(context, node.routine):
        return (context.formulas[node.routine] or (None, 1))[1]
    return 1


def steps_for(context: Context, rules: object) -> int:
    """What one turn through these rules costs: a step for every few words, and more for what takes longer."""
    table, words = context.table, 0
    for node in typed.walk(rules):
        words += _weight(context, node)
        if isinstance(node, typed.Deal):
            words += 8 * table.cards
        elif isinstance(node, typed.Gather | typed.Reveal | typed.SwapPiles) or (
            isinstance(node, typed.Move) and node.cards.type.is_group
        ):
            words += table.cards + table.piles
        elif isinstance(node, typed.Say):
            words += 20 * _WORDS_IN_A_STEP + 8 * sum(len(part) for part in node.parts if isinstance(part, str))
    return 1 + words // _WORDS_IN_A_STEP


def bind(frame: Frame, inner: Frame, variable: typed.Variable, argument: typed.Value) -> None:
    if argument.type.kind == "list":
        inner.lists[variable] = lists.listed(frame, argument)
        return
    value = values.value(frame, argument)
    stays = frame.substituting and not may_fail(value) and sum(1 for _ in value.parts()) <= _MOST_SUBSTITUTED
    inner.values[variable] = value if stays else frame.builder.fixed(value, variable.name)


def written_out(frame: Frame, node: typed.Value) -> tuple[Frame, typed.Value]:
    """What a value comes to once the small terms at its top are replaced by their formulas."""
    while True:
        if is_operation(node, Operator.CAST):
            node = node.operands[0]
        elif isinstance(node, typed.Let):
            bind(frame, frame, node.variable, node.value)
            node = node.body
        elif isinstance(node, typed.Invoke) and (formula := formula_of(frame.context, node.routine)):
            routine = node.routine
            inner = Frame(
                frame.context, frame.builder, routine.span if routine.in_library else None, frame.substituting
            )
            for parameter, argument in zip(routine.parameters, node.arguments, strict=True):
                bind(frame, inner, parameter, argument)
            frame, node = inner, formula
        else:
            return frame, node


def call(frame: Frame, node: typed.Invoke) -> Expr:
    callee, given = frame.context.callee(node.routine), Frame(frame.context, frame.builder)
    parameters = node.routine.parameters
    for parameter, argument in zip(parameters, node.arguments, strict=True):
        bind(frame, given, parameter, argument)
    level = _level_of(frame, node)
    for parameter, memory in callee.lists.items():
        memory = replace(memory, level=level[0]) if level else memory
        given.values[parameter] = lists.copy(frame, given.lists[parameter], memory, node.span)
    frame.spend(const(callee.cost), node.span)
    return frame.builder.call(callee.function, *(given.values[parameter] for parameter in parameters), *level)


def _level_of(frame: Frame, node: typed.Invoke) -> list[Expr]:
    """The last argument, if the routine may run inside itself."""
    if node.routine not in frame.cycle:
        return [ZERO] if node.routine.cycle else []
    if node.routine.is_a_link:
        message = f"This chain never ends: it passes the limit of {limits.CHAIN} effects that run inside one another."
        site = frame.site(node.span, message, "Let one of them leave the others out, or stop at some point.", "chain")
        with frame.builder.when(op("==", frame.level, limits.CHAIN)):
            frame.builder.add(Fail(site, ZERO))
    return [op("+", frame.level, int(node.routine.is_a_link))]


def call_for_list(frame: Frame, node: typed.Invoke) -> Listed:
    """The list is the callee's, so it must be copied before the routine runs again."""
    length, memory = call(frame, node), frame.context.callee(node.routine).result
    assert memory and isinstance(length, Var)
    return memory.holding(length)
