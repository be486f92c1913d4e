"""Turns, rounds and moments, and the pauses in which triggers run."""

from collections.abc import Callable

from ..diagnostics import Mistake, Span, suggest
from ..files.built_in import ROUND_NUMBER, TURN_NUMBER, TURN_PLAYER
from ..files.holders import UNTIL_NEXT_TURN, Counter
from ..syntax import tree
from . import typed, types
from .conversions import kept, number, operation
from .expressions import Expressions
from .scope import During
from .typed import Block, Cells, Constant, Operator, Value
from .types import CARD, CARDS, NUMBER, PLAYER

BUILT_IN_MOMENTS = {"turn_start": 1, "turn_end": 1, "round_start": 0, "round_end": 0}  # with how many values each gives


class Timing:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions, self.env, self.scope = expressions, expressions.env, expressions.scope
        self.definition = self.env.definition

    def pause(self, span: Span) -> Block:
        """One that comes of itself, and so not in the midst of a move or an effect."""
        return self.run_triggers(span) if self.scope.setting.during is During.PLAY else []

    def run_triggers(self, span: Span) -> Block:
        may_run = self.env.has_pauses and self.scope.setting.during is not During.TRIGGER
        return [typed.RunTriggers(span, self.env.trigger_calls)] if may_run and not self.scope.only_reads else []

    def asked_for(self, span: Span) -> Block:
        """A `run triggers` that can run none is kept, for a warning."""
        is_in_vain = self.scope.setting.during is During.TRIGGER
        return [typed.RunTriggers(span, [])] if is_in_vain else self.run_triggers(span)

    def announce(self, node: tree.Announce) -> Block:
        name = node.moment.name
        if name in BUILT_IN_MOMENTS:
            raise Mistake(
                node.moment.span, f"`{name}` is announced by each {name.split('_')[0]} itself.", "Remove this."
            )
        if name not in self.env.moments:
            hint = suggest(name, self.env.moments, f"Add one under `triggers`, such as `at {name}: ...`")
            raise Mistake(node.moment.span, f"No trigger runs at `{name}`.", hint, name)
        given = [self.expressions.value(argument) for argument in node.arguments]
        held = [kept(value, "what is announced") for value in given]
        return [*(keeps for keeps, _ in held), *self._moment(name, [value for _, value in held], node.span)]

    def _moment(self, name: str, given: list[Value], span: Span) -> Block:
        """A trigger may leave the last values unnamed."""
        block: Block = []
        for routine in self.env.moments.get(name, []):
            with self.scope.problems.catching():
                arguments = given[: len(routine.parameters)]
                call = self.expressions.invoke(routine, arguments, span, may_act=True)
                block.append(typed.Do(span, call))
        return block

    def turn(self, who: Value, body: Callable[[], Block], span: Span) -> Block:
        keeps, player = kept(who, "the player of the turn")
        whose = Cells(span, PLAYER.or_nothing(), self.definition.counters[TURN_PLAYER], number(0, span), "one")
        start: Block = [keeps, typed.Assign(span, whose, player), self._count(TURN_NUMBER, span)]
        start += self._expiry(UNTIL_NEXT_TURN, span, player)
        return self._period("turn", start, [player], body, span)

    def round(self, body: Callable[[], Block], span: Span) -> Block:
        return self._period("round", [self._count(ROUND_NUMBER, span)], [], body, span)

    def _count(self, name: str, span: Span) -> typed.Assign:
        cell = Cells(span, NUMBER, self.definition.counters[name], number(0, span), "one")
        return typed.Assign(span, cell, operation(Operator.ADD, NUMBER, span, cell, number(1, span)), adds=True)

    def _period(self, name: str, start: Block, given: list[Value], body: Callable[[], Block], span: Span) -> Block:
        def paused(block: Block) -> Block:
            return block and [*block, *pause]

        pause = self.run_triggers(span)
        opening = [*pause, *start, *self._moment(f"{name}_start", given, span), *pause]
        closing = [*pause, *paused(self._moment(f"{name}_end", given, span)), *paused(self._expiry(name, span))]
        with self.scope.inside(During.PLAY, closing):
            return [*opening, *body(), *closing]

    def _expiry(self, period: str, span: Span, player: Value | None = None) -> Block:
        """With a player, only of their counters and of the cards that they hold."""
        block: Block = []
        for counter in self.definition.all_counters.values():
            if counter.lasts == period and counter in self.env.inferred.types:
                with self.scope.problems.catching():
                    block.append(self._afresh(counter, span, player))
        return block

    def _afresh(self, counter: Counter, span: Span, player: Value | None) -> typed.Statement:
        kind = self.env.inferred.types[counter]
        if counter.per == "card":
            card = typed.Local(span, CARD, typed.Variable("marked card", CARD))
            start = typed.Lookup(span, kind, self.env.card_starts.get(counter, ()), card)
            reset: typed.Statement = typed.Assign(span, Cells(span, kind, counter, card, "one"), start)
            if player:
                holder = operation(Operator.OWNER, PLAYER.or_nothing(), span, card)
                reset = typed.If(span, [(operation(Operator.EQUAL, types.FLAG, span, holder, player), [reset])])
            return typed.For(span, card.variable, operation(Operator.MARKED, CARDS, span), [reset])
        cells = self.expressions.names.cells(counter, number(0, span), types.whole_reach(counter), span)
        if player:
            first = operation(Operator.MULTIPLY, NUMBER, span, player, number(counter.width, span))
            cells = self.expressions.names.cells(counter, first, "slots" if counter.slots else "one", span)
        if formula := self.definition.starts.get(counter):
            outside = Expressions(self.env, self.scope.without_variables())
            return typed.Assign(span, cells, outside.convert.to(kind, outside.value(formula)))
        return typed.Assign(span, cells, Constant(span, kind, -1 if kind.can_be_nothing else 0))
