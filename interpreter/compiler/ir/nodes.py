"""Structured statements over integers and arrays of integers.

A value is narrow (a 64-bit number) or wide (a set of cards, one bit for each). A narrow expression carries
the range of its value, so that checks which cannot fail are dropped as it is built. Drivers may also use real
numbers, which are the narrow values whose range is `UNBOUNDED`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

LOWEST, HIGHEST = -(2**63), 2**63 - 1
UNBOUNDED = 2**64


@dataclass(eq=False)
class Array:
    """State arrays make up the block that is a game in progress. Scratch arrays mean nothing between two moves.

    A buffer has no size of its own. The host gives it one, or lends it memory.
    """

    name: str
    storage: Literal["state", "scratch", "buffer", "constant"]
    size: int
    wide: bool = False
    low: int = LOWEST
    high: int = HIGHEST
    values: tuple[int, ...] = field(default=(), repr=False)
    is_single_precision: bool = False

    @property
    def real(self) -> bool:
        return self.high == UNBOUNDED and not self.wide

    if TYPE_CHECKING:  # as kernel code uses it

        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...


class RealArray(Array):
    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> float: ...  # type: ignore[override]
        def __setitem__(self, index: int, value: float) -> None: ...


@dataclass(eq=False, slots=True)
class Expr:
    wide: bool
    low: int
    high: int

    @property
    def real(self) -> bool:
        return self.high == UNBOUNDED and not self.wide

    @property
    def operands(self) -> tuple[Expr, ...]:
        return ()

    def parts(self) -> Iterator[Expr]:
        pending = [self]
        while pending:
            yield (part := pending.pop())
            pending += part.operands


@dataclass(eq=False, slots=True)
class Const(Expr):
    value: int


@dataclass(eq=False, slots=True)
class RealConst(Expr):
    value: float


@dataclass(eq=False, slots=True)
class Var(Expr):
    name: str
    fixed: bool = False  # it is set once, and keeps that value wherever it is read


@dataclass(eq=False, slots=True)
class Load(Expr):
    array: Array
    index: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.index,)


@dataclass(eq=False, slots=True)
class Op(Expr):
    name: str  # one of operations.MEANINGS
    arguments: tuple[Expr, ...]

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.arguments


@dataclass(eq=False, slots=True)
class Select(Expr):
    """Works out only the branch that it takes."""

    test: Expr
    then: Expr
    otherwise: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.test, self.then, self.otherwise


@dataclass(eq=False, slots=True)
class Checked(Expr):
    """Its value, or a fault at `site` if that lies outside `least..most`."""

    value: Expr
    least: int
    most: int
    site: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.value, self.site


@dataclass(eq=False)
class Stmt:
    @property
    def operands(self) -> tuple[Expr, ...]:
        return ()

    @property
    def blocks(self) -> tuple[Block, ...]:
        return ()


Block = list[Stmt]


@dataclass(eq=False)
class Assign(Stmt):
    target: Var
    value: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.value,)


@dataclass(eq=False)
class Store(Stmt):
    """The value is worked out before the index."""

    array: Array
    index: Expr
    value: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.value, self.index


@dataclass(eq=False)
class Fill(Stmt):
    array: Array
    value: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.value,)


@dataclass(eq=False)
class Clear(Stmt):
    """Sets some items of a buffer to 0."""

    array: Array
    start: Expr
    count: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.start, self.count


@dataclass(eq=False)
class If(Stmt):
    test: Expr
    then: Block
    otherwise: Block

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.test,)

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.then, self.otherwise


@dataclass(eq=False)
class While(Stmt):
    test: Expr
    body: Block

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.test,)

    @property
    def blocks(self) -> tuple[Block, ...]:
        return (self.body,)


class Break(Stmt):
    pass


class Continue(Stmt):
    pass


@dataclass(eq=False)
class Call(Stmt):
    target: Var | None
    function: Function
    arguments: tuple[Expr, ...]
    catches: bool = False  # a halt inside the call stops here

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.arguments


@dataclass(eq=False)
class Return(Stmt):
    value: Expr | None

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.value,) if self.value else ()


class Halt(Stmt):
    """Leaves every function, up to a call that catches it or to the host."""


@dataclass(eq=False)
class Fail(Stmt):
    """Notes a fault in the program's `fault` array, and halts."""

    site: Expr
    detail: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.site, self.detail


@dataclass(eq=False)
class Save(Stmt):
    """Copies the whole block to a snapshot."""

    snapshot: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.snapshot,)


class Restore(Save):
    """Copies it back."""


class Wait(Stmt):
    """Stops for a move. suspension.py turns this into statements that the engines know."""


@dataclass(eq=False, repr=False)
class Function:
    name: str
    parameters: list[Var]
    result: Expr | None  # an example of what it gives: its width and range
    body: Block
    is_rule: bool = False  # it is the game's own, and not the kernel's
    level: Var | None = None  # the last parameter of one that may run inside itself: it differs for each such run

    if TYPE_CHECKING:  # as kernel code uses it

        def __call__(self, *arguments: int) -> int: ...


@dataclass(eq=False, repr=False, kw_only=True)
class RowFunction(Function):
    """Works on a row of `width` reals in each of two buffers at once. Each backend has its own body for it."""

    operation: Literal["add", "gate", "dot"]
    arrays: tuple[Array, Array]
    width: int


class BadAccess(Exception):
    """The compiler or a driver is at fault, never a game."""


@dataclass(eq=False)
class Program:
    entries: dict[str, Function]  # what the host may call
    functions: list[Function]  # as `called_from` orders them
    arrays: list[Array]
    fault: Array  # the site of the fault, or 0; then a number that its message may use
    cards: int  # the bits of a wide value
    snapshots: int = 0
    checks_accesses: bool = False  # an index or a stored value out of its array's range raises BadAccess

    def __post_init__(self) -> None:
        self.offsets: dict[Array, int] = {}  # of each state array in the block
        self.block_size = 0
        for array in self.arrays:
            if array.storage == "state":
                self.offsets[array] = self.block_size
                self.block_size += array.size


def statements_in(block: Block) -> Iterator[Stmt]:
    pending = block[::-1]
    while pending:
        yield (statement := pending.pop())
        for inner in reversed(statement.blocks):
            pending += reversed(inner)


def statements_of(functions: list[Function]) -> Iterator[Stmt]:
    return (statement for function in functions for statement in statements_in(function.body))


def called_from(entries: list[Function]) -> list[Function]:
    """Every function that these need, each after all that it calls, except where they call each other."""
    found: dict[Function, None] = {}
    entered: set[Function] = set()

    def visit(function: Function) -> None:
        if function not in entered:
            entered.add(function)
            for statement in statements_in(function.body):
                if isinstance(statement, Call):
                    visit(statement.function)
            found[function] = None

    for entry in entries:
        visit(entry)
    return list(found)
