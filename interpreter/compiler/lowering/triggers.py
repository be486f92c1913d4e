"""Runs the triggers that wait: first those whose conditions have become true, then those of cards that moved."""

from __future__ import annotations

from collections.abc import Sequence

from ...language import limits
from ...language.checking import typed
from ...language.checking.types import CARD, CARDS, FLAG
from ..ir import nodes
from ..ir.builder import Builder
from ..ir.nodes import HIGHEST, Expr, Function
from ..ir.operations import NO_CARDS, ONE, ZERO, const, load, op
from ..kernel.memory import constant
from . import card_sets, lists, terms, verbs
from .context import Context, Frame
from .values import value

_STEPS_FOR_A_TRIGGER = 20
_RUNS_OF_AN_ENDLESS_CHAIN = 100  # fewer, and the steps were spent by something else


def note_link(frame: Frame, routine: typed.Routine, arguments: Sequence[Expr]) -> None:
    triggers, has_a_card = frame.table.triggers, routine.parameters and routine.parameters[0].type == CARD
    triggers.links.append((routine.name, routine.span))
    frame.kernel(triggers.note_link, len(triggers.links) - 1, arguments[0] if has_a_card else -1)


def lower_triggers(context: Context) -> Function:
    return _Running(context).lower()


class _Running:
    def __init__(self, context: Context) -> None:
        self.context, self.builder, self.table = context, Builder(), context.table
        self.frame, self.triggers = Frame(context, self.builder), context.table.triggers
        self.runs = self.builder.variable("runs", ZERO, like=const(HIGHEST // 2))

    def lower(self) -> Function:
        builder, triggers, game = self.builder, self.triggers, self.context.game
        with builder.loop():
            with builder.when(load(triggers.is_due, 0)):
                for number, trigger in enumerate(triggers.conditions):
                    self._condition(number, trigger)
                builder.store(triggers.is_due, 0, ZERO)
            if triggers.watch_moves:
                with builder.when(op("<", load(triggers.handled, 0), load(triggers.noted, 0))):
                    self._move([trigger for trigger in game.triggers if not trigger.test])
                    builder.add(nodes.Continue())
            if game.vanishing:
                builder.call(self.context.callee(game.vanishing).function)
            builder.branch(load(triggers.is_due, 0), [], [nodes.Break()])
        return Function("run triggers", [], None, builder.block, is_rule=True)

    def _condition(self, number: int, trigger: typed.Trigger) -> None:
        """It runs once each time that it becomes true, of the game or of a card or player."""
        assert trigger.test
        frame, builder, triggers = self.frame, self.builder, self.triggers
        test = typed.Invoke(trigger.test.span, trigger.test.result, trigger.test, [])
        is_of_cards = trigger in triggers.of_cards
        memory, at = (
            (triggers.held_of_cards, triggers.of_cards.index(trigger))
            if is_of_cards
            else (triggers.held_of_others, number)
        )
        if test.type in (FLAG, CARDS):
            now = builder.fixed(value(frame, test))
        elif is_of_cards:
            now = cards = builder.variable("cards", NO_CARDS, like=self.context.range_of(CARDS))
            lists.each(frame, test, lambda card: builder.assign(cards, op("|", cards, op("singleton", card))))
        else:
            now = verbs.seats_in(frame, test)
        new = builder.fixed(op("without", now, load(memory, at)))
        builder.store(memory, at, op("&", load(memory, at), now))
        with builder.when(new):
            member = card_sets.first_of(frame, new) if is_of_cards else builder.fixed(op("lowest", new))
            bit = op("singleton", member) if is_of_cards else op("<<", 1, member)
            builder.store(memory, at, op("|", load(memory, at), bit))
            self._run(trigger.routine, [member] if trigger.routine.parameters else [])
            builder.add(nodes.Continue())

    def _move(self, triggers: list[typed.Trigger]) -> None:
        frame, builder, table = self.frame, self.builder, self.table
        message = "More than the limit of {} moves of cards wait for their triggers."
        hint = "If they are not an endless chain, write `run triggers` between them."
        self.triggers.full_site = frame.site(triggers[0].routine.span, message, hint, "chain").low
        move = frame.kernel(self.triggers.next_move)
        card = frame.narrowed(op("//", move, table.piles**2), CARD)
        ends = [builder.fixed(op("%", each, table.piles)) for each in (op("//", move, table.piles), move)]
        owner_of = constant("owner of pile", (owner or 0 for _, owner, _ in table.pile_names))
        for trigger in triggers:
            fits: Expr = ONE
            for zone, pile in zip((trigger.source, trigger.target), ends, strict=True):
                fits = op("&", fits, op("==", load(table.zone_of, pile), table.first_pile[zone])) if zone else fits
            arguments = [card]
            for at_source, at_target in trigger.owners:
                source, target = (load(owner_of, pile) for pile in ends)
                fits = op("&", fits, op("==", source, target)) if at_source and at_target else fits
                arguments.append(source if at_source else target)
            with builder.when(fits):
                self._run(trigger.routine, arguments)

    def _run(self, routine: typed.Routine, arguments: list[Expr]) -> None:
        frame, builder = self.frame, self.builder
        note_link(frame, routine, arguments)
        builder.assign(self.runs, op("+", self.runs, 1))
        is_long = op(">", load(frame.machine.steps, 0), limits.LOOP_STEPS)
        with builder.when(is_long), builder.when(op(">", self.runs, _RUNS_OF_AN_ENDLESS_CHAIN)):
            message = "This chain never ends: its triggers keep setting each other off."
            hint = "Give one of them an `if` that stops it."
            builder.add(nodes.Fail(frame.site(routine.span, message, hint, "chain"), ZERO))
        frame.spend(const(_STEPS_FOR_A_TRIGGER), routine.span)
        given: list[typed.Value] = []
        for parameter, argument in zip(routine.parameters, arguments, strict=True):
            variable = typed.Variable(parameter.name, parameter.type)
            frame.values[variable] = frame.narrowed(argument, parameter.type)
            given.append(typed.Local(routine.span, variable.type, variable))
        terms.call(frame, typed.Invoke(routine.span, routine.result, routine, given))
