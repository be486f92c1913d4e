"""Tells a driver what everyone can deduce that a hidden pile lacks."""

from __future__ import annotations

from ...language.checking import typed
from ...language.deductions.voids import Deduced, Void
from ..ir.builder import Builder, TooDeep
from ..ir.nodes import Expr, Function
from ..ir.operations import NO_CARDS, ZERO, load
from .context import Frame
from .values import value


def marked_body(frame: Frame, deduced: Deduced) -> typed.Block:
    """Works the voids out, for the marks in the body that it gives."""
    for void in deduced.voids:
        frame.voids[void] = _worked_out(frame, void)
    return deduced.body


def tell(frame: Frame, void: Void) -> None:
    pile, cards = frame.voids[void]
    with frame.builder.when(cards):
        frame.kernel(frame.table.driver.lacks, pile, cards)


def _worked_out(frame: Frame, void: Void) -> tuple[Expr, Expr]:
    """Its steps are not counted. If it fails, where the rules themselves never looked, the void has no cards."""
    context, builder, machine = frame.context, frame.builder, frame.machine
    pile, cards = machine.scratch.register("void pile"), machine.scratch.register("void", wide=True)
    read = (node.variable for node in typed.walk([void.pile, void.cards]) if isinstance(node, typed.Local))
    parameters = {name: context.range_of(name.type, name.name) for name in read if name in frame.values}
    for parameter in parameters.values():
        parameter.fixed = True
    inner = Frame(context, Builder(), values=dict(parameters))
    try:
        inner.builder.store(pile, 0, value(inner, void.pile))
        inner.builder.store(cards, 0, value(inner, void.cards))
    except TooDeep:
        return ZERO, NO_CARDS
    steps = builder.fixed(load(machine.steps, 0))
    builder.store(machine.steps, 0, ZERO)
    builder.store(cards, 0, NO_CARDS)
    function = Function("void", list(parameters.values()), None, inner.builder.block)
    builder.call(function, *(frame.values[name] for name in parameters), catches=True)
    builder.store(machine.fault, 0, ZERO)
    builder.store(machine.steps, 0, steps)
    return builder.fixed(load(pile, 0)), builder.fixed(load(cards, 0))
