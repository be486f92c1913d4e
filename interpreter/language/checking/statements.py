"""Checks the statements of one routine. A fault costs only its own line, so the next is still checked."""

from collections.abc import Callable
from contextlib import ExitStack

from ..diagnostics import Code, Mistake, Span
from ..syntax import tree
from . import typed
from .asks import Asks
from .assignments import Assignments
from .conversions import kept, negation, number, number_range
from .endings import Endings
from .environment import Environment
from .expressions import Expressions
from .scope import Loop, Scope, on_every_path
from .timing import Timing
from .typed import Block, Cells, Constant, Operator, Value, Variable
from .types import FLAG, NOTHING, NUMBER, PLAYER, UNKNOWN, VOID, Type
from .verbs import Verbs


class Statements:
    def __init__(self, env: Environment, scope: Scope) -> None:
        self.env = env
        self.scope = scope
        self.convert = env.convert
        self.expressions = Expressions(env, scope)
        self.verbs, self.assignments = Verbs(env, self.expressions), Assignments(self.expressions)
        self.timing = Timing(self.expressions)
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
        block: Block = []
        for node in nodes:
            with self.scope.problems.catching():
                checked = self._statement(node)
                block += checked if isinstance(checked, list) else [checked]
        return block

    def _test(self, node: tree.Expression | None, span: Span) -> Value:
        if node is None:
            return Constant(span, FLAG, 1)
        return self.expressions.attempt(lambda: self.expressions.test(node, may_act=True), span)

    def _statement(self, node: tree.Statement) -> typed.Statement | Block:
        match node:
            case tree.Assign():
                return self.assignments.assign(node)
            case tree.Do():
                return self._do(node)
            case tree.Return():
                return self._return(node)
            case tree.Jump():
                return self._jump(node)
            case tree.If():
                return self._if(node)
            case tree.While():
                return self._while(node)
            case tree.Swap() if not self._swaps_places(node):
                return self.assignments.swap(node)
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
        return self._action(node)

    def _action(self, node: tree.Statement) -> typed.Statement | Block:
        span, timing, value = node.span, self.timing, self.expressions.value
        match node:
            case tree.Ask():
                return Asks(self.expressions, timing, self.block).ask(node)
            case tree.End():
                try:
                    return [*timing.pause(span), Endings(self.expressions).end(node)]
                finally:
                    self.scope.assigned = None
            case tree.Swap():
                return self.verbs.swap_cards(value(node.one), value(node.other), span)
            case tree.Announce():
                return timing.announce(node)
            case tree.RunTriggers():
                return timing.asked_for(span)
            case tree.ForgetMoves():
                return typed.ForgetMoves(span)
            case tree.Turn():
                who = self.expressions.attempt(lambda: self.convert.to(PLAYER, value(node.who)), span)
                return timing.turn(who, lambda: self.block(node.body), span)
            case tree.Round():
                return timing.round(lambda: self.block(node.body), span)
            case tree.TakeTurns():
                return self._take_turns(node)
        return self.verbs.verb(node)

    def _swaps_places(self, node: tree.Swap) -> bool:
        """Cards and piles change places. What counters and lists hold changes hands, even if that is a card."""
        sides = [self.expressions.value(side) for side in (node.one, node.other)]
        are_holders = all(isinstance(side, Cells) or typed.is_operation(side, Operator.ITEM) for side in sides)
        return not are_holders and any(side.type.kind in ("card", "zone") for side in sides)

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

    def _return(self, node: tree.Return) -> Block:
        closings = self.scope.closings_from(0)
        if node.value is None:
            return [*closings, self._return_nothing(node.span, "This `return` needs a value, like the others.")]
        self.comes_back = True
        known_before, self.result_is_known = self.result_is_known, False
        try:
            value = self.expressions.value(node.value, may_act=True)
            if value.type == VOID:
                hint = "Run it, and `return` on the next line."
                raise Mistake(value.span, f"`{value.span.text}` gives no value.", hint)
            value = self.assignments.hold(self.result_key, "The answer", value)
        finally:
            self.scope.assigned = None
        self.result_is_known = known_before
        if not closings:
            return [typed.Return(node.span, value)]
        keeps, answer = kept(value, "the answer")
        return [keeps, *closings, typed.Return(node.span, answer)]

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
        return typed.Return(span, self.assignments.hold(self.result_key, "The answer", Constant(span, NOTHING, -1)))

    def _jump(self, node: tree.Jump) -> Block:
        if not self.scope.loops:
            hint = "To leave a phase, or a choice made `together`, write `return`."
            raise Mistake(node.span, f"`{node.word}` is not inside a loop.", hint, code=Code.OUTSIDE_A_LOOP)
        loop = self.scope.loops[-1]
        if node.word == "break":
            loop.exits.append(self.scope.assigned)
        self.scope.assigned = None
        leaving = loop.on_break if node.word == "break" else []
        return [*self.scope.closings_from(loop.closings), *leaving, typed.Jump(node.span, node.word)]

    def _if(self, node: tree.If) -> typed.If:
        scope, before = self.scope, self.scope.assigned
        branches, after = [], [before] if not node.branches or node.branches[-1][0] else []
        for test, body in node.branches:
            scope.assigned = before
            branches.append((self._test(test, node.span), self.block(body)))
            after.append(scope.assigned)
        scope.assigned = on_every_path(after)
        return typed.If(node.span, branches)

    def _loop(self, body: Callable[[], Block], forever: bool = False, on_break: Block | None = None) -> Block:
        scope = self.scope
        scope.loops.append(Loop([] if forever else [scope.assigned], len(scope.closings), on_break or []))
        block = body()
        scope.assigned = on_every_path(scope.loops.pop().exits)
        return block

    def _while(self, node: tree.While) -> typed.While:
        span, pause = node.span, self.timing.pause(node.span)
        test = self._test(node.test, span)
        body = self._loop(lambda: self.block(node.body), forever=node.test is None)
        if not pause:
            return typed.While(span, test, body)
        leaves = typed.If(span, [(negation(test, test.span), [typed.Jump(span, "break")])])
        return typed.While(span, Constant(span, FLAG, 1), [*pause, leaves, *body])

    def _take_turns(self, node: tree.TakeTurns) -> Block:
        """Round after round, until a `break`. `continue` ends only the turn."""
        span, expressions = node.span, self.expressions
        begins, goes_on = kept(Constant(span, FLAG, 1), "the turns go on")

        def turn(player: Value) -> Block:
            is_known = player.type != UNKNOWN
            who = expressions.attempt(lambda: self.convert.to(PLAYER, player), span) if is_known else player
            test = self._test(node.test, span)
            return [typed.If(span, [(test, self.timing.turn(who, lambda: self.block(node.body), span))])]

        def turns() -> Block:
            with ExitStack() as stack:
                clause = expressions.bind(tree.Clause(node.name, node.source), stack)
                player = typed.Local(node.source.span, clause.variable.type, clause.variable)
                stops: Block = [typed.Assign(span, goes_on, Constant(span, FLAG, 0))]
                body = self._loop(lambda: turn(player), True, stops)
                return [typed.For(span, clause.variable, clause.source, body)]

        return [begins, typed.While(span, goes_on, self.timing.round(turns, span))]

    def _repeat(self, node: tree.Repeat) -> typed.For:
        times = self.expressions.attempt(lambda: self.convert.to(NUMBER, self.expressions.value(node.times)), node.span)
        turns = number_range(number(1, node.span), times, node.span)
        return typed.For(node.span, Variable("turn", NUMBER), turns, self._loop(lambda: self.block(node.body)))

    def _for(self, node: tree.For) -> typed.For:
        with ExitStack() as stack:
            clause = self.expressions.bind(tree.Clause(node.name, node.source), stack)
            return typed.For(node.span, clause.variable, clause.source, self._loop(lambda: self.block(node.body)))
