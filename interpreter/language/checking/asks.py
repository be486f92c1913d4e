"""Checks an `ask` and its options."""

import itertools
from collections.abc import Callable
from contextlib import ExitStack

from .. import limits
from ..diagnostics import Span
from ..syntax import tree
from . import typed
from .conversions import kept, operation
from .expressions import Expressions
from .scope import During, on_every_path
from .timing import Timing
from .typed import Operator, Variable
from .types import CARD, CARDS, PLAYER, TARGET, UNKNOWN, Type, list_of
from .verbs import Verbs


class Asks:
    def __init__(self, expressions: Expressions, timing: Timing, block: Callable[[tree.Block], typed.Block]) -> None:
        self.expressions, self.timing, self.block = expressions, timing, block
        self.scope, self.convert = expressions.scope, expressions.convert

    def ask(self, node: tree.Ask) -> typed.Block:
        scope, convert = self.scope, self.convert
        as_asked = convert.players if node.each else lambda who: convert.to(PLAYER, who)
        who = self.expressions.attempt(lambda: as_asked(self.expressions.value(node.who)), node.span)
        each = Variable(node.each.name, PLAYER) if node.each else None
        before, pause = scope.assigned, self.timing.pause(node.span)
        question: typed.Block = []
        if node.question and who.type != UNKNOWN:
            keeps, who = kept(who, "those who are asked")
            with scope.problems.catching():
                question = [
                    keeps,
                    Verbs(self.expressions.env, self.expressions).say(node.question, convert.players(who)),
                ]
        options: list[typed.Option] = []
        after = [before] if each else []
        with ExitStack() as stack:
            stack.enter_context(scope.inside(During.ACTION, pause))
            if each:
                stack.enter_context(scope.binding(each))
                stack.enter_context(scope.without_loops())
            for option in node.options:
                forms = self._forms(option, before)
                for earlier, form in itertools.product(options, forms):
                    self._check_told_apart(earlier, form, option.name.span)
                options += forms
                after.append(scope.assigned)
        scope.assigned = on_every_path(after)
        return [*pause, *question, typed.Ask(node.span, who, each, node.secret, options), *pause]

    def _check_told_apart(self, earlier: typed.Option, option: typed.Option, span: Span) -> None:
        """Options may share a name. Where both offer a move, it is the first one's."""
        if earlier.name != option.name:
            return
        kinds, others = ([clause.variable.type.kind for clause in each.bindings] for each in (earlier, option))
        sources = {each.bindings[-1].source.type == CARDS for each in (earlier, option) if each.bindings}
        read_alike = kinds == others and earlier.joiners == option.joiners
        if read_alike and ("cards" in kinds or len(sources) > 1 or not (earlier.guard or kinds)):
            self.scope.problems.error(span, f"Two options are named `{option.name}`.", "Rename one of them.")

    def _forms(self, node: tree.Option, assigned: set[str] | None) -> list[typed.Option]:
        """An argument that may be a card or a player makes two options, one for each."""
        span, targets = node.name.span, list[int]()
        if len(node.bindings) > limits.ARGUMENTS:
            self.scope.problems.error(span, f"An option is limited to {limits.ARGUMENTS} arguments.", "Ask twice.")
        self.scope.assigned = assigned
        forms = [self._option(node, {}, targets)]
        if len(targets) > limits.TARGETS:
            message = f"An option is limited to {limits.TARGETS} arguments that may be a card or a player."
            self.scope.problems.error(span, message, "Ask twice.")
            return forms
        for kinds in list(itertools.product((CARD, PLAYER), repeat=len(targets)))[1:]:
            self.scope.assigned = assigned
            forms.append(self._option(node, dict(zip(targets, kinds, strict=True)), []))
            forms[-1].is_another_form = True
        return forms

    def _option(self, node: tree.Option, kinds: dict[int, Type], targets: list[int]) -> typed.Option:
        """Notes in `targets` which arguments are such. They are cards, unless `kinds` says otherwise."""
        span, test, bindings = node.name.span, node.guard, []
        with ExitStack() as stack:
            with self.scope.reading_only("what an option offers"):
                for position, clause in enumerate(node.bindings):
                    bindings.append(self.expressions.bind(clause, stack))
                    if bindings[-1].variable.type == TARGET:
                        targets.append(position)
                        self._keep_only(kinds.get(position, CARD), bindings[-1])
                guard = self.expressions.attempt(lambda: self.expressions.test(test), span) if test else None
            joiners = [clause.joiner for clause in node.bindings]
            body = self.block(node.body)
            return typed.Option(span, node.name.name, bindings, joiners, guard, body, node.is_last_resort)

    def _keep_only(self, kind: Type, clause: typed.Clause) -> None:
        operator, group = (Operator.CARDS_AMONG, CARDS) if kind == CARD else (Operator.PLAYERS_AMONG, list_of(PLAYER))
        clause.source, clause.variable.type = operation(operator, group, clause.source.span, clause.source), kind
        self.scope.as_targets.add(clause.variable)
