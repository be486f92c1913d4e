"""Lets a program stop for a move and go on later, with nothing kept but its state arrays.

Before a function waits, or calls one that may, it saves which point it is at and the variables that it will
still need. To go on, the host calls the entry again: each function reloads its variables and skips ahead
to its point. Each has one frame, or one for each level if it may run inside itself.
"""

from dataclasses import dataclass, field

from . import nodes
from .nodes import Array, Assign, Block, Call, Expr, Function, Halt, If, Stmt, Store, Var, Wait, While
from .operations import ONE, ZERO, const, load, nonzero, op, select

Live = frozenset[Var]


def make_suspendable(functions: list[Function]) -> list[Array]:
    """Rewrites the functions that may wait, and gives the arrays of their frames."""
    waiting: set[Function] = set()

    def points_in(function: Function) -> list[Stmt]:
        return [statement for statement in nodes.statements_in(function.body) if _waits(statement, waiting)]

    is_recursive, known = any(function.level for function in functions), -1
    while known < len(waiting):
        known = len(waiting) if is_recursive else len(functions)
        for function in functions:
            if function not in waiting and points_in(function):
                waiting.add(function)
    rewrites = [_Rewrite(function, points_in(function)) for function in functions if function in waiting]
    return [frame for rewrite in rewrites for frame in rewrite.frames]


def _waits(statement: Stmt, waiting: set[Function]) -> bool:
    return isinstance(statement, Wait) or (
        isinstance(statement, Call) and statement.function in waiting and not statement.catches
    )


@dataclass
class _Liveness:
    after: dict[Stmt, Live] = field(default_factory=dict)
    at_head: dict[Stmt, Live] = field(default_factory=dict)  # of each loop so far, so that nested ones settle quickly

    def before(self, block: Block, live: Live, exits: tuple[Live, Live]) -> Live:
        """`exits` is what is live after `break` and after `continue`."""
        for statement in reversed(block):
            self.after[statement] = live
            match statement:
                case nodes.Break() | nodes.Continue():
                    live = exits[isinstance(statement, nodes.Continue)]
                case nodes.Return() | Halt() | nodes.Fail():
                    live = frozenset()
                case Assign() | Call():
                    live -= {statement.target}
                case If():
                    live = self.before(statement.then, live, exits) | self.before(statement.otherwise, live, exits)
                case While():
                    head = live | _read(statement) | self.at_head.get(statement, live)
                    while not (needed := self.before(statement.body, head, (live, head))) <= head:
                        head |= needed
                    live = self.at_head[statement] = head
            live |= _read(statement)
        return live


def _read(statement: Stmt) -> Live:
    return frozenset(part for operand in statement.operands for part in operand.parts() if isinstance(part, Var))


class _Rewrite:
    def __init__(self, function: Function, points: list[Stmt]) -> None:
        self.points = {point: number for number, point in enumerate(points, 1)}
        liveness = _Liveness()
        unset = liveness.before(function.body, frozenset(), (frozenset(), frozenset())) - set(function.parameters)
        assigned = (s.target for s in nodes.statements_in(function.body) if isinstance(s, Assign | Call) and s.target)
        in_order = list(dict.fromkeys([*function.parameters, *assigned]))
        self.kept = {
            point: [v for v in in_order if v in liveness.after[point] and v is not getattr(point, "target", None)]
            for point in points
        }
        widest = [max(sum(v.wide == wide for v in kept) for kept in self.kept.values()) for wide in (False, True)]
        level = function.level or ZERO
        self.numbers = Array(f"{function.name} frame", "state", (widest[0] + 1) * (level.high + 1))
        self.sets = Array(f"{function.name} cards", "state", widest[1] * (level.high + 1), wide=True)
        self.first_number, self.first_set = op("*", level, widest[0] + 1), op("*", level, widest[1])
        self.frames = [self.numbers, self.sets]
        self.at = Var(False, 0, len(points), "resume_at")
        function.body = [
            Assign(self.at, load(self.numbers, self.first_number)),
            *(Assign(variable, const(0, variable.wide)) for variable in in_order if variable in unset),
            *self.block(function.body),
        ]

    def last_point(self, block: Block) -> int:
        return max((self.points.get(statement, 0) for statement in nodes.statements_in(block)), default=0)

    def block(self, block: Block) -> Block:
        rewritten: Block = []
        skipped: Block = []
        last_of_all = self.last_point(block)
        for statement in block:
            if last := self.last_point([statement]):
                rewritten += [If(op("not", self.at), skipped, [])] if skipped else []
                inner = self.statement(statement)
                rewritten += inner if last == last_of_all else [If(op("<=", self.at, last), inner, [])]
                skipped = []
            else:
                skipped.append(statement)
        return rewritten + skipped

    def statement(self, statement: Stmt) -> Block:
        if isinstance(statement, If):
            test = select(self.at, op("<=", self.at, self.last_point(statement.then)), nonzero(statement.test))
            return [If(test, self.block(statement.then), self.block(statement.otherwise))]
        if isinstance(statement, While):
            return [While(select(self.at, ONE, nonzero(statement.test)), self.block(statement.body))]
        slots = self.slots(self.kept[statement])
        save: Block = [Store(array, index, variable) for variable, array, index in slots]
        save.append(Store(self.numbers, self.first_number, const(self.points[statement])))
        reload: Block = [Assign(variable, load(array, index)) for variable, array, index in slots]
        reload.append(Assign(self.at, ZERO))
        if isinstance(statement, Call):
            callee = statement.function
            given = zip(callee.parameters, statement.arguments, strict=True)
            only_the_level = tuple(value if name is callee.level else const(0, name.wide) for name, value in given)
            reload.append(Call(statement.target, callee, only_the_level))
        going_on = statement if isinstance(statement, Call) else Halt()
        return [If(self.at, reload, [*save, going_on]), Store(self.numbers, self.first_number, ZERO)]

    def slots(self, kept: list[Var]) -> list[tuple[Var, Array, Expr]]:
        narrow, wide = [v for v in kept if not v.wide], [v for v in kept if v.wide]
        return [
            *((variable, self.numbers, op("+", self.first_number, index)) for index, variable in enumerate(narrow, 1)),
            *((variable, self.sets, op("+", self.first_set, index)) for index, variable in enumerate(wide)),
        ]
