"""What lowering one game shares: the machine, and the numbered things that its host will look up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ...language import limits
from ...language.checking import typed
from ...language.checking.types import Type
from ...language.deductions.voids import Deduced, Void
from ...language.diagnostics import Span
from ..ir.builder import Builder
from ..ir.nodes import HIGHEST, Array, Expr, Fail, Function, Var
from ..ir.operations import ZERO, checked, const, constants, load, op
from ..kernel.machine import Machine
from ..kernel.offers import Offers
from ..kernel.table import Table
from ..kernel.translate import Kernel

Detail = Literal["number", "pile", "seat", "chain"]


@dataclass(frozen=True)
class Site:
    """Where play can fail. `{}` in the message stands for the fault's number, read as `detail` says."""

    span: Span
    message: str
    hint: str = ""
    detail: Detail = "number"


@dataclass(frozen=True)
class Listed:
    """A list that can be read at any index."""

    length: Expr
    item: Callable[[Expr], Expr]


@dataclass(frozen=True)
class ListMemory:
    """Room for one list. A routine that may run inside itself has that much for each level."""

    array: Array
    size: int
    level: Expr = ZERO

    def index(self, position: Expr) -> Expr:
        return op("+", position, op("*", self.level, self.size))

    def holding(self, length: Expr) -> Listed:
        return Listed(length, lambda position: load(self.array, self.index(position)))


@dataclass
class Callee:
    """A lowered routine. A list goes in and out through an array, with its length as the argument or result."""

    function: Function
    lists: dict[typed.Variable, ListMemory]
    result: ListMemory | None
    cost: int  # in steps


class Context:
    def __init__(self, game: typed.CheckedGame, machine: Machine, traced: bool) -> None:
        self.traced = traced  # each line says when it runs
        self.game = game
        self.machine, self.table = machine, machine.table
        self.kernel = Kernel(self.table.cards)
        self.sites: dict[Site, int] = {}
        self.rows = {row: index for index, row in enumerate(game.definition.document.rows)}
        self.callees: dict[typed.Routine, Callee] = {}
        self.formulas: dict[typed.Routine, tuple[typed.Value, int] | None] = {}
        self.deductions: dict[typed.Option, Deduced] = {}
        self.moved_at_once: set[typed.Value] = set()  # the `top` and `bottom` cards that need no place in their pile
        self.open_attempts = 0  # to work a test on cards out ahead, one inside another
        self._constants: dict[tuple[tuple[int, ...], bool], Array] = {}
        self.run_triggers: Function
        self.callee: Callable[[typed.Routine], Callee]

    @cached_property
    def cause(self) -> Array:
        """The number of what the running statement runs because of, which a phase takes over from its caller."""
        return self.machine.state.array("cause", 1, False, 0, HIGHEST // 2)

    @cached_property
    def last_cause(self) -> Array:
        return self.machine.state.array("last cause", 1, False, 0, HIGHEST // 2)

    def constant(self, values: tuple[int, ...], wide: bool = False) -> Array:
        if (values, wide) not in self._constants:
            self._constants[values, wide] = constants("table", values, wide)
        return self._constants[values, wide]

    def range_of(self, kind: Type | None, name: str = "value") -> Var:
        """A variable whose width and range hold any value of this type."""
        if kind and kind.kind == "cards":
            return Var(True, 0, HIGHEST, name)
        values = self.table.values_of(kind)
        return Var(False, values.start, values.stop - 1, name)

    def list_memory(self, item: Type | None, kept: bool, level: Expr = ZERO) -> ListMemory:
        """A list that is `kept` lasts from one move to the next."""
        like, size = self.range_of(item), max(limits.KEPT_LIST_ITEMS, self.table.cards) if kept else limits.LIST_ITEMS
        memory, level = (self.machine.state, level) if kept else (self.machine.scratch, ZERO)
        return ListMemory(memory.array("list", size * (level.high + 1), like.wide, like.low, like.high), size, level)


@dataclass
class Frame:
    """The variables of one routine, or of one use of a term that is written out in place."""

    context: Context
    builder: Builder
    library_site: Span | None = None
    substituting: bool = False  # arguments stay expressions, so that a test on a card can be tabulated
    values: dict[typed.Variable, Expr] = field(default_factory=dict)
    lists: dict[typed.Variable, Listed] = field(default_factory=dict)
    voids: dict[Void, tuple[Expr, Expr]] = field(default_factory=dict)  # the pile and the cards of each
    likely_piles: dict[typed.Variable, Expr] = field(default_factory=dict)  # where chosen cards mostly lie
    cycle: frozenset[typed.Routine] = frozenset()
    is_explaining: bool = False
    level: Expr = ZERO  # how many effects and moments of that cycle are under way outside this one

    @property
    def machine(self) -> Machine:
        return self.context.machine

    @property
    def table(self) -> Table:
        return self.context.table

    @property
    def offers(self) -> Offers:
        return self.context.machine.offers

    def site(self, span: Span, message: str, hint: str = "", detail: Detail = "number") -> Expr:
        sites = self.context.sites
        return const(sites.setdefault(Site(self.library_site or span, message, hint, detail), len(sites) + 1))

    def quote(self, node: typed.Value) -> str:
        return f"What `{self.library_site.text}` looks for" if self.library_site else f"`{node.span.text}`"

    def kernel(self, function: Callable[..., Any], *arguments: object) -> Expr:
        return self.context.kernel.call(self.builder, function, *arguments)

    def narrowed(self, value: Expr, kind: Type | None) -> Expr:
        """A value that the kernel is known to give within this type's range."""
        variable = self.context.range_of(kind)
        variable.fixed = True
        self.builder.assign(variable, value)
        return variable

    def check(self, value: Expr, least: int, most: int, span: Span, message: str, hint: str = "") -> Expr:
        return checked(value, least, most, lambda: self.site(span, message, hint))

    def fail_if(self, test: Expr, span: Span, message: str, hint: str = "") -> None:
        with self.builder.when(test):
            self.builder.add(Fail(self.site(span, message, hint), ZERO))

    def spend(self, steps: Expr, span: Span) -> None:
        """Loops pay for all their turns when they start."""
        message = f"The rules take more than the limit of {limits.STEPS:,} steps between two moves."
        total = op("+", load(self.machine.steps, 0), steps)
        spent = self.check(total, total.low, limits.STEPS, span, message, "Let this go through fewer values.")
        self.builder.store(self.machine.steps, 0, spent)
