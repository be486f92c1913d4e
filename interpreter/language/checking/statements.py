"""Checks the statements of one routine. A fault costs only its own line, so the next is still checked."""

from collections.abc import Callable, Hashable
from contextlib import ExitStack

from .. import limits
from ..diagnostics import Code, Misfit, Mistake, Span
from ..syntax import tree
from . import typed, types
from .conversions import number, number_range, operation
from .environment import Environment
from .expressions import Expressions
from .scope import Scope, Undetermined, on_every_path
from .typed import Block, Cells, Constant, Operator, Value, Variable
from .types import CARDS, FLAG, NOTHING, NUMBER, PLAYER, UNKNOWN, VOID, Type
from .verbs import Verbs, in_sequence


class Statements:
    def __init__(self, env: Environment, scope: Scope) -> None:
        self.env = env
        self.scope = scope
        self.convert = env.convert
        self.expressions = Expressions(env, scope)
        self.verbs = Verbs(env, self.expressions)
        self.result_key = scope.key, "return"
        self.comes_back = False
        self.result_is_known = True

    def body(self, nodes: tree.Block, name: tree.Name) -> tuple[Block, Type]:
        block = self.block(nodes)
        if self.scope.assigned is not None:
            with self.scope.problems.catching():
                block.append(self._return_nothing(name.span, f"`{name.name}` can finish without giving a value."))
        return block, self.env.inferred.types.get(self.result_key, VOID if self.result_is_known else UNKNOWN)

    def block(self, nodes: tree.Block) -> Block:
        block = []
        for node in nodes:
            with self.scope.problems.catching():
                block.append(self._statement(node))
        return block

    def _attempt(self, check: Callable[[], Value], span: Span) -> Value:
        """For the head of a block, whose lines are checked whatever becomes of it."""
        with self.scope.problems.catching():
            return check()
        return Value(span, UNKNOWN)

    def _test(self, node: tree.Expression | None, span: Span) -> Value:
        if node is None:
            return Constant(span, FLAG, 1)
        return self._attempt(lambda: self.expressions.test(node, may_act=True), span)

    def _statement(self, node: tree.Statement) -> typed.Statement:
        match node:
            case tree.Assign():
                return self.assign(node)
            case tree.Do():
                return self._do(node)
            case tree.Return():
                return self._return(node)
            case tree.Jump():
                return self._jump(node)
            case tree.If():
                return self._if(node)
            case tree.While():
                test = self._test(node.test, node.span)
                return typed.While(node.span, test, self._loop(node.body, forever=node.test is None))
            case tree.Repeat():
                return self._repeat(node)
            case tree.For():
                return self._for(node)
            case tree.RowRuns():
                return typed.RowRuns(node.span, node.row, self.verbs.audience(node.audience))
            case tree.NoRowMatches():
                self.scope.assigned = None
                hint = "End it with an `otherwise` row."
                return typed.Fault(node.span, f"No row of the table `{node.table}` matches.", hint)
        if self.scope.only_reads:
            message = f"This changes the game, which cannot happen in {self.scope.only_reads}."
            raise Mistake(node.span, message, "Move it to a phase.")
        if isinstance(node, tree.End):
            self.scope.assigned = None
        return self._ask(node) if isinstance(node, tree.Ask) else self.verbs.verb(node)

    # Setting things

    def assign(self, node: tree.Assign) -> typed.Statement:
        target = node.target
        if isinstance(target, tree.Name) and (target.name in self.scope.variables or self._is_free(target.name)):
            return self._set_variable(target, node)
        may_be_a_counter = not isinstance(target, tree.Name) or target.name in self.env.definition.counters
        cells = self.expressions.holder_or_value(target) if may_be_a_counter else None
        if not isinstance(cells, Cells):
            raise self._cannot_set(target, cells)
        if self.scope.only_reads:
            raise Mistake(node.span, f"A counter cannot change in {self.scope.only_reads}.", "Move this to a phase.")
        counter = cells.counter
        if node.operator:
            self._hold(counter, counter.name, number(0, node.span))
            return self._change(cells, node)
        value = self._new_value(node)
        if not value.type.is_single:
            hint = "Cards lie in `zones`. A counter holds one number, flag, player, suit or card."
            message = f"The counter `{counter.name}` cannot hold {value.type}."
            raise Mistake(value.span, message, hint).about(Misfit(str(value.type)))
        if counter.start is None and value.type.can_be_nothing:
            self.env.inferred.widen(counter, NOTHING, value.span)
        return typed.Assign(node.span, cells, self._hold(counter, counter.name, value))

    def _change(self, cells: Cells, node: tree.Assign) -> typed.Statement:
        """`+=` and the like. Which cells, and by how much, are each worked out once."""
        span, amount = node.span, self.convert.to(NUMBER, self._right_side(node))

        def change(offset: Value, by: Value) -> typed.Assign:
            cell = Cells(cells.span, NUMBER, cells.counter, offset, "one")
            return typed.Assign(span, cell, operation(Operator(node.operator), NUMBER, span, cell, by), adds=True)

        if cells.reach == "one" and typed.is_repeatable(cells):
            return change(cells.offset, amount)
        by, first, step = (typed.Local(span, NUMBER, Variable(name, NUMBER)) for name in ("by", "first", "step"))
        last = number(types.cells_in(cells.counter, cells.reach) - 1, span)
        steps = number_range(number(0, span), last, span)
        each = typed.For(span, step.variable, steps, [change(operation(Operator.ADD, NUMBER, span, first, step), by)])
        return in_sequence(span, [typed.Assign(span, by, amount), typed.Assign(span, first, cells.offset), each])

    def _is_free(self, name: str) -> bool:
        return self.scope.library_site is not None or name not in self.env.declared

    def _right_side(self, node: tree.Assign) -> Value:
        value = self.expressions.value(node.value, may_act=True)
        if value.type == VOID:
            raise Mistake(value.span, f"`{value.span.text}` gives no value.", "A phase gives a value with `return`.")
        if node.operator and isinstance(value, typed.Invoke) and not value.routine.pure:
            hint = f"Keep its answer first: `result = {value.span.text}`"
            raise Mistake(value.span, f"A phase cannot run in the middle of `{node.operator}=`.", hint)
        return value

    def _new_value(self, node: tree.Assign) -> Value:
        value = self._right_side(node)
        binary = self.expressions.operators.binary
        return binary(node.operator, self.expressions.value(node.target), value, node.span) if node.operator else value

    def _set_variable(self, target: tree.Name, node: tree.Assign) -> typed.Assign:
        scope, name = self.scope, target.name
        if scope.variables.get(name) in scope.bound:
            hint = "Use another name."
            raise Mistake(target.span, f"`{name}` is set by its loop or option, and cannot be changed.", hint)
        try:
            value = self._new_value(node)
            value = self.convert.to(CARDS, value) if value.type.kind == "zone" else value
            value = self._hold((scope.key, name), name, value)
        finally:
            variable = scope.variables.setdefault(name, Variable(name, UNKNOWN))
            variable.type = self.env.inferred.types.get((scope.key, name), UNKNOWN)
            if scope.assigned is not None:
                scope.assigned = scope.assigned | {name}
        return typed.Assign(node.span, typed.Local(target.span, variable.type, variable), value)

    def _hold(self, key: Hashable, name: str, value: Value) -> Value:
        """Widens what `key` holds to take this value too."""
        inferred = self.env.inferred
        known = inferred.types.get(key)
        if known and isinstance(value, Constant | typed.Items) and (converted := self.convert.attempt(known, value)):
            return converted
        if known and known.kind in ("number", "cards") and (converted := self.convert.attempt(known, value)):
            return converted
        if widened := inferred.widen(key, value.type, value.span):
            return self.convert.to(widened, value)
        origin = inferred.origins[key]
        hint = f"Line {origin.line} makes it {known}: {origin.source_line.strip()[:80]}"
        if NUMBER in (known, value.type) and NOTHING in (known, value.type):
            hint = "A number cannot be `nothing`. Use 0 or -1 for that."
        elif known and known.kind in ("player", "team") and isinstance(value, Constant) and value.type == NUMBER:
            hint = f"Write `{known.kind} {max(value.value, 1)}`.\n{hint}"
        what = name if " " in name else f"`{name}`"
        message = f"{what} is {known} elsewhere, but {value.type} here."
        misfits = Misfit(str(known), name), Misfit(str(value.type))
        raise Mistake(value.span, message, hint, f"{name} {origin.line}").about(*misfits)

    def _cannot_set(self, target: tree.Expression, found: Value | None) -> Exception:
        text = target.span.text
        if found and found.type == UNKNOWN:
            return Undetermined()
        if text in self.env.definition.zones or (found and found.type.kind == "zone"):
            return Mistake(target.span, f"`{text}` is a zone, which cannot be set.", f"Write `move CARDS to {text}`.")
        if text in self.env.declared:
            message = f"`{text}` is {self.env.declared[text]}, which cannot be set."
            is_param = text in self.env.definition.settings.params
            hint = f"For a number that changes, add a counter with `start: {text}`." if is_param else ""
            return Mistake(target.span, message, hint or "Give the variable another name.")
        hint = "Only variables and counters can. To compare, write `==`."
        return Mistake(target.span, f"`{text}` cannot be set.", hint)

    # Flow

    def _do(self, node: tree.Do) -> typed.Statement:
        head = node.call.callee if isinstance(node.call, tree.Call) else node.call
        head = head.noun if isinstance(head, tree.Numbered) and head.noun.name not in ("player", "team") else head
        if isinstance(head, tree.Name):
            self.expressions.names.require_phase(head)
        value = self.expressions.value(node.call, may_act=True)
        if not typed.phase_calls(value):
            hint = "Keep it, as in `x = ...`, or test it with `if`."
            if isinstance(node.call, tree.Comparison) and node.call.operators == ["=="]:
                hint = "To set a value, write a single `=`."
            if isinstance(node.call, tree.Binary) and node.call.operator in ("+", "-"):
                hint = f"To change `{node.call.left.span.text}`, write `{node.call.operator}=`."
            raise Mistake(node.span, "This works something out, but does nothing with it.", hint)
        if isinstance(value, typed.Invoke) and not value.routine.comes_back:
            self.scope.assigned = None
        return typed.Do(node.span, value)

    def _return(self, node: tree.Return) -> typed.Return:
        if node.value is None:
            return self._return_nothing(node.span, "This `return` needs a value, like the others.")
        self.comes_back = True
        known_before, self.result_is_known = self.result_is_known, False
        try:
            value = self.expressions.value(node.value, may_act=True)
            if value.type == VOID:
                hint = "Run it, and `return` on the next line."
                raise Mistake(value.span, f"`{value.span.text}` gives no value.", hint)
            value = self._hold(self.result_key, "The answer", value)
        finally:
            self.scope.assigned = None
        self.result_is_known = known_before
        return typed.Return(node.span, value)

    def _return_nothing(self, span: Span, complaint: str) -> typed.Return:
        self.comes_back, self.scope.assigned = True, None
        result = self.env.inferred.types.get(self.result_key)
        if result is None:
            return typed.Return(span, None)
        if result == FLAG:
            return typed.Return(span, Constant(span, FLAG, 0))
        if not result.can_be_nothing:
            hint = f"Elsewhere it gives {result}. Let every way through it end in `return VALUE`."
            raise Mistake(span, complaint, hint)
        return typed.Return(span, self._hold(self.result_key, "The answer", Constant(span, NOTHING, -1)))

    def _jump(self, node: tree.Jump) -> typed.Jump:
        if not self.scope.loop_exits:
            hint = "To leave a phase, or a choice made `together`, write `return`."
            raise Mistake(node.span, f"`{node.word}` is not inside a loop.", hint, code=Code.OUTSIDE_A_LOOP)
        if node.word == "break":
            self.scope.loop_exits[-1].append(self.scope.assigned)
        self.scope.assigned = None
        return typed.Jump(node.span, node.word)

    def _if(self, node: tree.If) -> typed.If:
        scope, before = self.scope, self.scope.assigned
        branches, after = [], [before] if not node.branches or node.branches[-1][0] else []
        for test, body in node.branches:
            scope.assigned = before
            branches.append((self._test(test, node.span), self.block(body)))
            after.append(scope.assigned)
        scope.assigned = on_every_path(after)
        return typed.If(node.span, branches)

    def _loop(self, nodes: tree.Block, forever: bool = False) -> Block:
        scope, before = self.scope, self.scope.assigned
        scope.loop_exits.append([] if forever else [before])
        body = self.block(nodes)
        scope.assigned = on_every_path(scope.loop_exits.pop())
        return body

    def _repeat(self, node: tree.Repeat) -> typed.For:
        times = self._attempt(lambda: self.convert.to(NUMBER, self.expressions.value(node.times)), node.span)
        turns = number_range(number(1, node.span), times, node.span)
        return typed.For(node.span, Variable("turn", NUMBER), turns, self._loop(node.body))

    def _bind(self, clause: tree.Clause, stack: ExitStack) -> typed.Clause:
        with self.scope.problems.catching():
            return stack.enter_context(self.expressions.clause(clause))
        variable = Variable(clause.name.name, UNKNOWN)
        stack.enter_context(self.scope.binding(variable))
        return typed.Clause(variable, Value(clause.name.span, UNKNOWN))

    def _for(self, node: tree.For) -> typed.For:
        with ExitStack() as stack:
            clause = self._bind(tree.Clause(node.name, node.source), stack)
            return typed.For(node.span, clause.variable, clause.source, self._loop(node.body))

    def _ask(self, node: tree.Ask) -> typed.Ask:
        scope, convert = self.scope, self.convert
        as_asked = convert.players if node.each else lambda who: convert.to(PLAYER, who)
        who = self._attempt(lambda: as_asked(self.expressions.value(node.who)), node.span)
        each = Variable(node.each.name, PLAYER) if node.each else None
        before = scope.assigned
        options: list[typed.Option] = []
        after = [before] if each else []
        with ExitStack() as stack:
            if each:
                stack.enter_context(scope.binding(each))
                stack.enter_context(scope.without_loops())
            for option in node.options:
                scope.assigned = before
                if any(other.name.name == option.name.name for other in node.options[: len(options)]):
                    hint = "Rename one of them."
                    scope.problems.error(option.name.span, f"Two options are named `{option.name.name}`.", hint)
                options.append(self._option(option))
                after.append(scope.assigned)
        scope.assigned = on_every_path(after)
        return typed.Ask(node.span, who, each, node.secret, options)

    def _option(self, node: tree.Option) -> typed.Option:
        span, test = node.name.span, node.guard
        if len(node.bindings) > limits.ARGUMENTS:
            self.scope.problems.error(span, f"An option is limited to {limits.ARGUMENTS} arguments.", "Ask twice.")
        with ExitStack() as stack:
            with self.scope.reading_only("what an option offers"):
                bindings = [self._bind(clause, stack) for clause in node.bindings]
                guard = self._attempt(lambda: self.expressions.test(test), span) if test else None
            joiners = [clause.joiner for clause in node.bindings]
            body = self.block(node.body)
            return typed.Option(span, node.name.name, bindings, joiners, guard, body, node.is_last_resort)
