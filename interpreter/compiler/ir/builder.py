"""Writes the statements of one function, leaving out what can never run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .nodes import (
    Array,
    Assign,
    Block,
    Break,
    Call,
    Const,
    Continue,
    Expr,
    Fail,
    Function,
    Halt,
    If,
    Return,
    Stmt,
    Store,
    Var,
    While,
)
from .operations import ONE, ZERO, const, is_constant, nonzero, op, select

MOST_LOOPS, MOST_BLOCKS = 18, 45  # Python's compiler accepts little more
_JUMPS = Break, Continue, Return, Halt, Fail


class TooDeep(Exception):
    pass


class Builder:
    def __init__(self) -> None:
        self.block: Block = []
        self.loops = 0
        self.depth = 0

    def add(self, statement: Stmt) -> None:
        if not (self.block and isinstance(self.block[-1], _JUMPS)):
            self.block.append(statement)

    def extend(self, block: Block) -> None:
        for statement in block:
            self.add(statement)

    def variable(self, name: str, start: Expr, like: Expr | None = None) -> Var:
        """A new variable, whose range also covers that of `like`."""
        like = like or start
        variable = Var(like.wide, min(like.low, start.low), max(like.high, start.high), name)
        self.assign(variable, start)
        return variable

    def fixed(self, value: Expr, name: str = "value") -> Expr:
        """The value as it is now, cheap to use again."""
        if isinstance(value, Const) or (isinstance(value, Var) and value.fixed):
            return value
        variable = Var(value.wide, value.low, value.high, name, fixed=True)
        self.assign(variable, value)
        return variable

    def assign(self, target: Var, value: Expr) -> None:
        self.add(Assign(target, value))

    def store(self, array: Array, index: Expr | int, value: Expr) -> None:
        self.add(Store(array, const(index) if isinstance(index, int) else index, value))

    def call(self, function: Function, *arguments: Expr, catches: bool = False) -> Expr:
        like = function.result
        target = Var(like.wide, like.low, like.high, "result", fixed=True) if like else None
        self.add(Call(target, function, arguments, catches))
        return target or ZERO

    @contextmanager
    def sub_block(self) -> Iterator[Block]:
        """Collects statements in a block of their own, which the caller places."""
        if self.depth >= MOST_BLOCKS:
            raise TooDeep
        outer, self.block = self.block, []
        self.depth += 1
        try:
            yield self.block
        finally:
            self.block = outer
            self.depth -= 1

    def branch(self, test: Expr, then: Block, otherwise: Block) -> None:
        if isinstance(test, Const):
            self.extend(then if test.value else otherwise)
        else:
            self.add(If(test, then, otherwise))

    @contextmanager
    def when(self, test: Expr) -> Iterator[None]:
        with self.sub_block() as block:
            yield
        self.branch(test, block, [])

    @contextmanager
    def loop(self, test: Expr = ONE) -> Iterator[None]:
        if self.loops >= MOST_LOOPS:
            raise TooDeep
        self.loops += 1
        try:
            with self.sub_block() as body:
                yield
        finally:
            self.loops -= 1
        if not is_constant(test, 0):
            self.add(While(test, body))

    @contextmanager
    def loop_while(self, test: Callable[[], Expr]) -> Iterator[None]:
        with self.sub_block() as preparation:
            condition = test()
        with self.loop(ONE if preparation else condition):
            if preparation:
                self.extend(preparation)
                self.branch(op("not", condition), [Break()], [])
            yield

    @contextmanager
    def counting(self, first: Expr, last: Expr, until: Expr = ZERO) -> Iterator[Expr]:
        """The step comes first in the body, so that `continue` needs nothing more."""
        last = self.fixed(last, "last")
        most = max(last.high, first.low)
        upcoming = Var(False, first.low, max(most + 1, first.high), "upcoming")
        self.assign(upcoming, first)
        with self.loop(select(until, ZERO, op("<=", upcoming, last))):
            number = Var(False, first.low, most, "number", fixed=True)
            self.assign(number, upcoming)
            self.assign(upcoming, op("+", upcoming, 1))
            yield number

    @contextmanager
    def each_bit(self, bits: Expr, most: int, until: Expr = ZERO) -> Iterator[Expr]:
        rest = Var(bits.wide, 0, bits.high, "rest")
        self.assign(rest, bits)
        with self.loop(rest if until is ZERO else select(until, ZERO, nonzero(rest))):
            bit = Var(False, 0, most, "card", fixed=True)
            self.assign(bit, op("lowest", rest))
            self.assign(rest, op("rest", rest))
            yield bit

    def choose(self, test: Expr, then: Callable[[], Expr], otherwise: Callable[[], Expr]) -> Expr:
        """One of two values, where working out either may take statements."""
        if isinstance(test, Const):
            return then() if test.value else otherwise()
        with self.sub_block() as first:
            a = then()
        with self.sub_block() as second:
            b = otherwise()
        if not first and not second:
            return select(test, a, b)
        result = Var(a.wide, min(a.low, b.low), max(a.high, b.high), "chosen", fixed=True)
        self.add(If(test, [*first, Assign(result, a)], [*second, Assign(result, b)]))
        return result
