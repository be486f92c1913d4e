"""Lowers a whole game, for one way of running it."""

import os
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import Type
from ...language.diagnostics import Mistake
from ..ir import nodes
from ..ir.builder import Builder
from ..ir.nodes import Array, Function, Program, Var
from ..ir.operations import ONE, ZERO, const, load, op
from ..ir.suspension import make_suspendable
from ..kernel import digests, following, games, search, subsets, worlds
from ..kernel.codes import KEYS, Mode, Status
from ..kernel.guide import GuidedMachine
from ..kernel.machine import Machine, audience_of
from .asks import argument_kinds
from .context import Context, Frame, OptionInfo, Site
from .routines import lower_routine


@dataclass(frozen=True)
class Lowered:
    program: Program
    machine: Any  # a Machine, with its arrays seen as arrays
    sites: list[Site]  # by number, less one
    options: list[OptionInfo]
    sayings: list[list[str | Type]]


def lower(game: typed.CheckedGame, mode: Mode, entry: typed.Routine | None = None, traced: bool = False) -> Lowered:
    rules = [node for routine in game.routines for node in typed.walk(routine.body)]
    reads_faces = any(is_operation(node, Operator.FACE_UP) for node in rules)
    options = [option for node in rules if isinstance(node, typed.Ask) for option in node.options]
    arguments = max((len(option.bindings) for option in options), default=0)
    machine: Any = (
        GuidedMachine(game, reads_faces, arguments)
        if mode == Mode.GUIDED
        else Machine(game, mode == Mode.WATCHED, reads_faces, arguments)
    )
    context = Context(game, machine, traced)
    context.callee = partial(lower_routine, context)
    _allocate_counters(context)
    # It is called from the rules, but can only be written once their options are known.
    machine.guide_choice = Function("guide_choice", [Var(False, 0, KEYS, "argument")] * 2, None, [])
    machine.play, machine.score = _play(context, entry), _score(context)
    entries = _ENTRIES[mode](context)
    functions = nodes.called_from(list(entries.values()))
    frames = make_suspendable(functions)
    arrays = [*machine.arrays, *frames, *_constants(functions)]
    if mode != Mode.GUIDED:
        _check_sizes(arrays, game)
    program = Program(entries, functions, arrays, machine.fault, machine.cards, "RULESRUN_CHECKED" in os.environ)
    return Lowered(program, machine, list(context.sites), context.options, context.sayings)


def _bulk_entries(context: Context) -> dict[str, Function]:
    return {"play_games": context.kernel.function(games.play_games, context.machine)}


def _watched_entries(context: Context) -> dict[str, Function]:
    machine: Any = context.machine
    return {
        "prepare": context.kernel.function(games.prepare, machine),
        "play": machine.play,
        "score": machine.score,
        "nth_subset": context.kernel.function(subsets.nth_subset, machine, True),
    }


def _guided_entries(context: Context) -> dict[str, Function]:
    """The kernel itself does what a watching host would."""
    machine: Any = context.machine
    machine.option_kinds = context.table(tuple(argument_kinds(option.types) for option in context.options))
    machine.secret_counts = _secret_counts(context)
    for supplied, source in (
        (machine.emit, digests.notice),
        (machine.settle_number, following.follow_number),
        (machine.settle_card, following.follow_card),
        (machine.guide_choice, search.guide_choice),
    ):
        written = context.kernel.function(source, machine)
        supplied.parameters, supplied.body = written.parameters, written.body
    walking = worlds.learn, worlds.start_later, worlds.forget_proposal, worlds.repair, worlds.mix
    return {
        source.__name__: context.kernel.function(source, machine)
        for source in (*walking, search.plant, search.grow, search.list_root)
    }


_ENTRIES = {Mode.BULK: _bulk_entries, Mode.WATCHED: _watched_entries, Mode.GUIDED: _guided_entries}


def _allocate_counters(context: Context) -> None:
    for counter, kind in context.game.counter_types.items():
        like = context.example(kind)
        low, high = (
            (like.low if counter.least is None else counter.least),
            (like.high if counter.most is None else counter.most),
        )
        context.machine.counters[counter] = context.machine.array(
            counter.name, "state", counter.size, low=low, high=high
        )


def _play(context: Context, entry: typed.Routine | None) -> Function:
    game, builder = context.game, Builder()
    frame = Frame(context, builder)
    for counter, kind in game.counter_types.items():
        array = context.machine.counters[counter]
        builder.add(nodes.Fill(array, const(array.low if kind.can_be_nothing else min(max(0, array.low), array.high))))
    builder.call(context.callee(game.setup).function)
    builder.call(context.callee(entry or game.game).function)
    if entry:
        builder.store(frame.machine.status, 0, const(Status.STOPPED))
    else:
        frame.fail_if(
            ONE,
            game.game.span,
            "`game` finishes without saying who won.",
            "Add a line such as `end with highest points`.",
        )
    return Function("play", [], None, builder.block)


def _score(context: Context) -> Function:
    """Without a counter that decides the game, a win scores 1."""
    machine: Any = context.machine
    counter, seat = context.game.score, Var(False, 0, machine.seats - 1, "seat")
    if counter:
        score = load(machine.counters[counter], op("%", seat, counter.owners))
    else:
        score = op("has", load(machine.winners, 0), seat)
    return Function("score", [seat], score, [nodes.Return(score)])


def _secret_counts(context: Context) -> Function:
    """Mixes into a digest the hidden counters that a seat sees."""
    machine: Any = context.machine
    seat, digest, builder = Var(False, 0, machine.seats - 1, "seat"), Var(False, 0, KEYS, "digest"), Builder()
    for counter, array in machine.counters.items():
        if counter.seen_by not in ("everyone", "nobody"):
            seers = context.table(tuple(audience_of(counter, owner, machine.seating) for owner, _ in counter.cells()))
            with (
                builder.counting(ZERO, const(counter.size - 1)) as cell,
                builder.when(op("has", load(seers, cell), seat)),
            ):
                builder.assign(digest, op("mixed", digest, load(array, cell)))
    return Function("secret_counts", [seat, digest], digest, [*builder.block, nodes.Return(digest)])


def _constants(functions: list[Function]) -> list[Array]:
    statements = (statement for function in functions for statement in nodes.statements_in(function.body or []))
    parts = (part for statement in statements for operand in statement.operands for part in operand.parts())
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
