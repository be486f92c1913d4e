"""A routine's variables and flow of control."""

from __future__ import annotations

from functools import partial
from itertools import pairwise

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARDS, PLAYER, VOID, list_of
from ...language.deductions.voids import Lacks
from ...language.diagnostics import Mistake, Span
from ..ir import nodes
from ..ir.builder import MOST_BLOCKS, MOST_LOOPS, Builder, TooDeep
from ..ir.nodes import Const, Expr, Function, Var
from ..ir.operations import ONE, ZERO, const, load, op
from ..kernel import progress
from ..kernel.codes import CauseKind, EventKind, Status
from . import deductions, lists, terms, verbs
from .asks import Asking, Branches
from .causes import Causes
from .context import Callee, Context, Frame, ListMemory
from .triggers import note_link
from .values import index_in, value

_LONGEST_NESTED_CHAIN = 6
_TURNS_OF_AN_ENDLESS_LOOP = 100  # fewer, and the steps were spent by something inside it
_NEVER_CHANGE = (
    *map(Operator, ("+", "-", "*", "==", "!=", "not")),
    *(Operator.RANGE, Operator.SEAT_AFTER, Operator.COUNT, Operator.CAST, Operator.NOT_NOTHING),
)


def lower_routine(context: Context, routine: typed.Routine) -> Callee:
    if routine not in context.callees:
        _Routine(context, routine).lower()
    return context.callees[routine]


class _Routine:
    def __init__(self, context: Context, routine: typed.Routine) -> None:
        self.context = context
        self.routine = routine
        self.builder = Builder()
        self.level = Var(False, 0, limits.CHAIN, "level", fixed=True) if routine.cycle else None
        site = routine.span if routine.in_library else None
        self.frame = Frame(context, self.builder, site, cycle=routine.cycle, level=self.level or ZERO)
        self.causes = Causes(self.frame, routine)
        self.lists: dict[typed.Variable, tuple[ListMemory, Var]] = {}
        self.result = context.list_memory(routine.result.item, kept=False) if routine.result.kind == "list" else None

    def lower(self) -> None:
        """It is known to callers before its body is lowered, since that may call it."""
        routine, context = self.routine, self.context
        assigned = [node.target for node in typed.walk(routine.body) if isinstance(node, typed.Assign)]
        changing = [target.variable for target in assigned if isinstance(target, typed.Local)]
        parameters = [self._declare(variable, fixed=variable not in changing) for variable in routine.parameters]
        for variable in dict.fromkeys(changing):
            if variable not in routine.parameters:
                self._declare(variable, fixed=False)
        result = None if routine.result == VOID else context.range_of(routine.result)
        result = Var(False, 0, self.result.size, "length") if self.result else result
        parameters += [self.level] if self.level else []
        function = Function(routine.name, parameters, result, self.builder.block, is_rule=True, level=self.level)
        given = {p: self.lists[p][0] for p in routine.parameters if p in self.lists}
        context.callees[routine] = Callee(function, given, self.result, terms.steps_for(context, routine.body))
        if routine.cycle and routine.is_a_link:
            note_link(self.frame, routine, parameters)
        self.causes.begin(parameters)
        self.block(routine.body)

    def _declare(self, variable: typed.Variable, fixed: bool) -> Var:
        if variable.type.kind == "list":
            memory = self.context.list_memory(variable.type.item, not self.routine.pure, self.frame.level)
            length = Var(False, 0, memory.size, variable.name)
            self.lists[variable] = memory, length
            self.frame.lists[variable] = memory.holding(length)
            return length
        self.frame.values[variable] = declared = self.context.range_of(variable.type, variable.name)
        declared.fixed = fixed
        return declared

    def block(self, block: typed.Block, is_of_an_option: bool = False) -> None:
        if not self.context.table.driver.hears_events:
            self.context.moved_at_once.update(verbs.moved_at_once(block))
        with self.causes.scope():
            self._statements(self.causes.with_explanations(block), is_of_an_option)

    def _statements(self, block: typed.Block, is_of_an_option: bool) -> None:
        told = None  # a line may have become several statements
        for previous, node in pairwise([None, *block]):
            assert node
            try:
                if not self.frame.is_explaining:
                    self.causes.before(node, previous)
                if isinstance(node, typed.Explain):
                    self._explain(node, is_for_a_choice=is_of_an_option and not previous)
                elif isinstance(node, typed.If | typed.RunTriggers | typed.ForgetMoves) or node.span == told:
                    self._statement(node)
                else:
                    told = node.span
                    self._traced(node)
            except TooDeep:
                hint = "Move the inner part into a phase or a term of its own."
                raise Mistake(
                    self.frame.library_site or node.span,
                    f"Loops are nested deeper than the limit of {MOST_LOOPS}, or tests deeper than {MOST_BLOCKS}.",
                    hint,
                ) from None

    def _explain(self, node: typed.Explain, is_for_a_choice: bool) -> None:
        self.causes.open(CauseKind.WORDS_FOR_A_CHOICE if is_for_a_choice else CauseKind.EXPLANATION)
        self.frame.is_explaining = True
        self._statement(node)
        self.frame.is_explaining = False

    def _traced(self, node: typed.Statement) -> None:
        if node.span != self.routine.span:  # else it is the `return` that the phase leaves unsaid
            self._trace_line(node.span)
        self._statement(node)
        if isinstance(node, typed.Assign) and isinstance(node.target, typed.Local):
            self._trace_variable(node.target.variable, node.span)

    def _trace(self, span: Span, *parts: str | typed.Value) -> None:
        """A trace is said to no seat, so only the referee hears it."""
        game = self.context.game
        if self.context.traced and not self.routine.pure and self.routine not in (game.setup, game.vanishing):
            verbs.verb(self.frame, typed.Say(span, list(parts), typed.Items(span, list_of(PLAYER), [])))

    def _trace_line(self, span: Span) -> None:
        is_in_a_sheet = span.source is not self.context.game.game.span.source
        self._trace(span, f"{span.line:>4} | {' '.join((span.text if is_in_a_sheet else span.source_line).split())}")

    def _trace_variable(self, variable: typed.Variable, span: Span) -> None:
        if (variable.type.item or variable.type).kind not in ("zone", "target") and variable.name in span.source_line:
            self._trace(span, f"{'':4} |   {variable.name} is ", typed.Local(span, variable.type, variable))

    def _test(self, test: typed.Value, is_written: bool) -> Expr:
        if is_written and not isinstance(test, typed.Constant):
            self._trace_line(test.span)
        return value(self.frame, test)

    def _statement(self, node: typed.Statement) -> None:
        frame, builder = self.frame, self.builder
        match node:
            case typed.Assign():
                self._assign(node)
            case typed.SetItem():
                memory, new = self.lists[node.target.variable][0], builder.fixed(value(frame, node.value))
                index = index_in(frame, frame.lists[node.target.variable], node.index, node.span)
                builder.store(memory.array, memory.index(index), new)
            case typed.RunTriggers(calls=[_, *_]):
                with builder.when(load(frame.table.triggers.is_due, 0)):
                    builder.call(self.context.run_triggers)
            case typed.Do():
                _ = (
                    lists.listed(frame, node.value)
                    if node.value.type.kind == "list"
                    else builder.fixed(value(frame, node.value))
                )
            case typed.Return(value=typed.Value() as result) if self.result:
                builder.add(nodes.Return(lists.stored(frame, result, self.result)))
            case typed.Return():
                builder.add(nodes.Return(value(frame, node.value) if node.value else None))
            case typed.Jump():
                builder.add(nodes.Break() if node.word == "break" else nodes.Continue())
            case typed.If():
                # An effect begins by finding its card, which nobody wrote.
                is_written = self.routine.span != node.span
                self.chain(
                    [(partial(self._test, test, is_written), partial(self.block, body)) for test, body in node.branches]
                )
            case typed.While():
                self._while(node)
            case typed.For():
                self._for(node)
            case typed.Ask():
                Asking(frame, node, partial(self.block, is_of_an_option=True), self.chain, self.causes).lower()
            case Lacks():
                deductions.tell(frame, node.void)
            case typed.Fault():
                frame.fail_if(ONE, node.span, node.message, node.hint)
            case _:
                verbs.verb(frame, node)

    def _assign(self, node: typed.Assign) -> None:
        frame, target, new = self.frame, node.target, node.value
        if isinstance(target, typed.Cells):
            event = (
                None if self.routine is self.context.game.setup else EventKind.CHANGED if node.adds else EventKind.SET
            )
            verbs.set_counter(frame, target, value(frame, new), event)
        elif target.variable in self.lists:
            memory, length = self.lists[target.variable]
            self.builder.assign(length, lists.copy(frame, lists.listed(frame, new), memory, new.span))
        else:
            variable = frame.values[target.variable]
            assert isinstance(variable, Var)
            self.builder.assign(variable, value(frame, new))

    def chain(self, branches: Branches) -> None:
        """Runs the body of the first branch whose test holds."""
        builder = self.builder
        if len(branches) > _LONGEST_NESTED_CHAIN:
            pending = builder.variable("pending", ONE, like=ZERO)
            for test, body in branches:
                with builder.when(pending), builder.when(test()):
                    builder.assign(pending, ZERO)
                    body()
        elif branches:
            (test, body), *rest = branches
            condition = test()
            if isinstance(condition, Const):
                body() if condition.value else self.chain(rest)
                return
            with builder.sub_block() as then:
                body()
            with builder.sub_block() as otherwise:
                self.chain(rest)
            builder.branch(condition, then, otherwise)

    def _while(self, node: typed.While) -> None:
        frame, builder = self.frame, self.builder
        turns = builder.variable("turns", ZERO, like=const(limits.GAME_MOVES * limits.STEPS))
        with builder.loop_while(lambda: value(frame, node.test)):
            builder.assign(turns, op("+", turns, 1))
            with builder.when(op(">", load(frame.machine.steps, 0), limits.LOOP_STEPS)):
                message = f"This loop never ends: nobody moved within the limit of {limits.LOOP_STEPS:,} steps."
                hint = "Something inside it must change what it tests, or `break` or `end`."
                hint += "\nIf play can really go in circles, count such games with `endless_loops: unfinished`."
                if self.context.game.definition.loops_may_be_endless and not self.routine.pure:
                    with builder.when(op(">", turns, _TURNS_OF_AN_ENDLESS_LOOP)):
                        frame.kernel(progress.finish, frame.machine, Status.UNFINISHED, 0)
                frame.fail_if(op(">", turns, _TURNS_OF_AN_ENDLESS_LOOP), node.span, message, hint)
            frame.spend(const(terms.steps_for(self.context, [node.test, node.body])), node.span)
            self.block(node.body)

    def _for(self, node: typed.For) -> None:
        """The loop goes through what its source holds when it starts, whatever the body then changes."""
        frame, source = self.frame, node.source

        def body(item: Expr) -> None:
            frame.values[node.variable] = self.builder.fixed(item, node.variable.name)
            self._trace_variable(node.variable, node.span)
            self.block(node.body)

        if not self._is_steady(source):
            may_wait = any(
                isinstance(part, typed.Ask) or (isinstance(part, typed.Invoke) and not part.routine.pure)
                for part in typed.walk(node.body)
            )
            memory = self.context.list_memory(source.type.item, may_wait, frame.level)
            snapshot = typed.Variable("snapshot", source.type)
            frame.lists[snapshot] = memory.holding(lists.stored(frame, source, memory))
            source = typed.Local(source.span, source.type, snapshot)
        lists.each(frame, source, body, cost=terms.steps_for(self.context, node.body))

    def _is_steady(self, source: typed.Value) -> bool:
        """Whether it is one loop that reads nothing after its start."""
        if source.type == CARDS or is_operation(source, Operator.RANGE, Operator.SUBSETS):
            return True
        if isinstance(source, typed.Items):
            return all(isinstance(item, typed.Constant) for item in source.items)
        if not isinstance(source, typed.Invoke) or any(argument.type.kind == "list" for argument in source.arguments):
            return False
        formula = terms.formula_of(self.context, source.routine)
        return (
            isinstance(formula, typed.Comprehension)
            and len(formula.clauses) == 1
            and all(
                isinstance(part, typed.Comprehension | typed.Constant | typed.Local | typed.Lookup)
                or is_operation(part, *_NEVER_CHANGE)
                for part in typed.walk(formula)
            )
        )
