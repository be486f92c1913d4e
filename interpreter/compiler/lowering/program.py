"""Lowers a whole game, for the driver that will run it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS
from ...language.deductions.voids import deductions_in
from ...language.diagnostics import Mistake
from ..ir import nodes
from ..ir.builder import Builder
from ..ir.nodes import Array, Function, Program, Var
from ..ir.operations import ONE, const, load, op
from ..ir.suspension import make_suspendable
from ..ir.verifier import verify
from ..kernel import arranging, chance
from ..kernel.codes import Status
from ..kernel.driver import Driver
from ..kernel.machine import Formula, Machine
from .context import Context, Frame, Site
from .routines import lower_routine
from .triggers import lower_triggers
from .values import value

D = TypeVar("D", bound=Driver, covariant=True)


@dataclass(frozen=True)
class Lowered(Generic[D]):
    program: Program
    machine: Machine
    driver: D
    sites: list[Site]  # by number, less one
    widest_draw: int  # the most outcomes that a `random` among numbers or words can have


def lower(
    game: typed.CheckedGame,
    make_driver: Callable[[Machine], D],
    starts: Sequence[typed.Routine] | None = None,
    traced: bool = False,
) -> Lowered[D]:
    """One of `starts`, picked by `machine.start`, runs in place of the `game` phase.

    If `traced`, each line of the rules tells the referee when it runs.
    """
    rules = [node for routine in game.routines for node in typed.walk(routine.body)]
    options = [option for node in rules if isinstance(node, typed.Ask) for option in node.options]
    machine = Machine(game, max((len(option.bindings) for option in options), default=0))
    context, table = Context(game, machine, traced), machine.table
    context.callee = partial(lower_routine, context)
    of_the_game = {*machine.state.arrays, *machine.scratch.arrays}
    table.driver = driver = make_driver(machine)
    of_the_driver = {*machine.state.arrays, *machine.scratch.arrays} - of_the_game
    reads_faces = any(is_operation(node, Operator.FACE_UP) for node in rules)
    table.first_viewer = 0 if driver.hears_events else table.spectator if reads_faces else table.referee
    context.deductions = deductions_in(game) if driver.hears_deductions else {}

    context.run_triggers = lower_triggers(context) if table.triggers.exist else Function("no triggers", [], None, [])
    machine.play, machine.score, machine.show = _play(context, starts), _score(context), _show(context)
    if driver.reads_strategies:
        machine.formula = Formula(machine.scratch)
        machine.work_out = _work_out(context)
    of_the_game = {*machine.state.arrays, *machine.scratch.arrays} - of_the_driver
    driver.complete()
    of_the_driver = {*machine.state.arrays, *machine.scratch.arrays} - of_the_game
    entries = {source.__name__: context.kernel.function(source) for source in driver.entries()}
    draw = context.kernel.function(chance.number_below, table)
    context.kernel.finish()
    functions = nodes.called_from(list(entries.values()))
    calls = (each for each in nodes.statements_of(functions) if isinstance(each, nodes.Call) and each.function is draw)
    widest_draw = max((call.arguments[0].high for call in calls), default=0)

    arrays = [*machine.state.arrays, *machine.scratch.arrays, *make_suspendable(functions), *_constants(functions)]
    _check_sizes([array for array in arrays if array not in of_the_driver], game)
    arrays += machine.buffers.arrays
    is_checked = "RULESRUN_CHECKED" in os.environ
    program = Program(entries, functions, arrays, machine.fault, table.cards, driver.snapshots, is_checked)
    if is_checked:
        verify(program)
    return Lowered(program, machine, driver, list(context.sites), widest_draw)


def _play(context: Context, starts: Sequence[typed.Routine] | None) -> Function:
    game, builder = context.game, Builder()
    for counter in game.definition.counters.values():
        array, kind = context.table.counters[counter], game.counter_types[counter]
        builder.add(nodes.Fill(array, const(array.low if kind.can_be_nothing else min(max(0, array.low), array.high))))
    builder.call(context.callee(game.setup).function)
    if context.table.has_top_piles:
        Frame(context, builder).kernel(arranging.tidy, context.table)
    if starts:
        for number, start in enumerate(starts):
            with builder.when(op("==", load(context.machine.start, 0), number)):
                builder.call(context.callee(start).function)
        builder.store(context.machine.status, 0, const(Status.STOPPED))
    else:
        builder.call(context.callee(game.game).function)
        hint = "Add a line such as `end with highest points`."
        Frame(context, builder).fail_if(ONE, game.game.span, "`game` finishes without saying who won.", hint)
    return Function("play", [], None, builder.block)


def _score(context: Context) -> Function:
    """Without a counter that decides the game, a win scores 1."""
    counter, seat = context.game.score, Var(False, 0, context.table.seats - 1, "seat")
    if counter:
        score = load(context.table.counters[counter], op("%", seat, counter.owners))
    else:
        score = op("has", load(context.machine.winners, 0), seat)
    return Function("score", [seat], score, [nodes.Return(score)])


def _show(context: Context) -> Function:
    m, frame = context.machine, Frame(context, Builder())
    card = typed.Variable("card", CARD)
    frame.values[card] = frame.narrowed(load(m.shown_card, 0), CARD)
    for index, shown in enumerate(context.game.shown):
        term = shown.routine
        with frame.builder.when(op("==", load(m.shown_index, 0), index)):
            call = typed.Invoke(term.span, term.result, term, [typed.Local(term.span, CARD, card)])
            frame.builder.store(m.shown_value, 0, value(frame, call))
    return Function("show", [], None, frame.builder.block)


def _work_out(context: Context) -> Function:
    strategies, memory, frame = context.game.strategies, context.machine.formula, Frame(context, Builder())
    variables = strategies.seat, strategies.cards, strategies.least, strategies.most
    for variable, register in zip(variables, (memory.seat, memory.cards, memory.least, memory.most), strict=True):
        frame.values[variable] = frame.narrowed(load(register, 0), variable.type)
    for index, formula in enumerate(strategies.formulas):
        with frame.builder.when(op("==", load(memory.index, 0), index)):
            frame.builder.store(memory.cards if formula.type == CARDS else memory.number, 0, value(frame, formula))
    return Function("work_out", [], None, frame.builder.block)


def _constants(functions: list[Function]) -> list[Array]:
    parts = (part for each in nodes.statements_of(functions) for operand in each.operands for part in operand.parts())
    return list(
        dict.fromkeys(part.array for part in parts if isinstance(part, nodes.Load) and part.array.storage == "constant")
    )


def _check_sizes(arrays: list[Array], game: typed.CheckedGame) -> None:
    for storage, most, what in (
        ("state", limits.STATE_SIZE, "remember"),
        ("scratch", limits.SCRATCH_SIZE, "work with"),
    ):
        if sum(array.size for array in arrays if array.storage == storage) > most:
            message = f"The rules need to {what} more than the limit of {most:,} numbers."
            raise Mistake(game.game.span, message, "Use fewer lists, slots or counters.")
