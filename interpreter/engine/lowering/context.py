"""What lowering one game shares: the machine, and the numbered things that its host will look up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from ...language import limits
from ...language.checking import typed
from ...language.checking.types import Type
from ...language.diagnostics import Span
from ..ir.builder import Builder
from ..ir.nodes import HIGHEST, Array, Expr, Fail, Function, Var
from ..ir.operations import ZERO, checked, const, constants, load, op
from ..kernel.codes import Tail
from ..kernel.machine import Machine
from ..kernel.translate import Kernel

OF_THE_GAME = "rules: "  # starts the name of a function that is not the kernel's


@dataclass(frozen=True)
class Site:
    """Where play can fail. `{}` in the message stands for the fault's number, read as `detail` says."""

    span: Span
    message: str
    hint: str = ""
    detail: Literal["number", "place", "seat"] = "number"


@dataclass(frozen=True)
class OptionInfo:
    name: str
    span: Span
    types: tuple[Type, ...]
    joiners: tuple[str, ...]  # the word before each argument, if any
    tail: Tail


@dataclass(frozen=True)
class Listed:
    """A list that can be read at any index."""

    length: Expr
    item: Callable[[Expr], Expr]


@dataclass
class Callee:
    """A lowered routine. A list goes in and out through an array, with its length as the argument or result."""

    function: Function
    lists: dict[typed.Variable, Array]
    result: Array | None
    cost: int  # in steps


class Context:
    def __init__(self, game: typed.CheckedGame, machine: Machine, traced: bool) -> None:
        self.traced = traced  # each line says when it runs
        self.game = game
        self.machine = machine
        self.kernel = Kernel(machine.cards)
        self.sites: dict[Site, int] = {}
        self.options: list[OptionInfo] = []
        self.sayings: list[list[str | Type]] = []
        self.rows = {row: index for index, row in enumerate(game.definition.document.rows)}
        self.callees: dict[typed.Routine, Callee] = {}
        self.formulas: dict[typed.Routine, tuple[typed.Value, int] | None] = {}
        self.open_attempts = 0  # to work a test on cards out ahead, one inside another
        self._tables: dict[tuple[tuple[int, ...], bool], Array] = {}
        self.callee: Callable[[typed.Routine], Callee]

    def table(self, values: tuple[int, ...], wide: bool = False) -> Array:
        if (values, wide) not in self._tables:
            self._tables[values, wide] = constants("table", values, wide)
        return self._tables[values, wide]

    def example(self, kind: Type | None, name: str = "value") -> Var:
        """A variable whose width and range hold any value of this type."""
        machine = self.machine
        if kind is None or kind.kind == "nothing":
            return Var(False, -1, -1, name)
        if kind.kind == "cards":
            return Var(True, 0, HIGHEST, name)
        if kind.kind == "word":
            ids = self.game.vocabulary.ids_of(kind.attribute) or [0]
            low, high = min(ids), max(ids)
        elif kind.kind == "zone":
            low = min(machine.first_place[zone] for zone in kind.zones)
            high = max(machine.first_place[zone] + zone.size for zone in kind.zones) - 1
        else:
            sizes = {"flag": 2, "player": machine.seats, "team": machine.sides, "card": machine.cards}
            low, high = (0, sizes[kind.kind] - 1) if kind.kind in sizes else (-limits.NUMBER, limits.NUMBER)
        return Var(False, -1 if kind.maybe else low, high, name)

    def list_array(self, item: Type | None, kept: bool) -> Array:
        """A list that is `kept` lasts from one move to the next."""
        like, size = self.example(item), max(limits.KEPT_LIST_ITEMS, self.machine.cards) if kept else limits.LIST_ITEMS
        array: Array = self.machine.array("list", "state" if kept else "scratch", size, like.wide, like.low, like.high)
        return array


@dataclass
class Frame:
    """The variables of one routine, or of one use of a term that is written out in place."""

    context: Context
    builder: Builder
    library_site: Span | None = None
    substituting: bool = False  # arguments stay expressions, so that a test on a card can be tabulated
    values: dict[typed.Variable, Expr] = field(default_factory=dict)
    lists: dict[typed.Variable, Listed] = field(default_factory=dict)

    @property
    def machine(self) -> Any:
        """Lowering sees the machine's arrays as what they are."""
        return self.context.machine

    def site(
        self, span: Span, message: str, hint: str = "", detail: Literal["number", "place", "seat"] = "number"
    ) -> Expr:
        sites = self.context.sites
        return const(sites.setdefault(Site(self.library_site or span, message, hint, detail), len(sites) + 1))

    def quote(self, node: typed.Value) -> str:
        return f"What `{self.library_site.text}` looks for" if self.library_site else f"`{node.span.text}`"

    def kernel(self, function: Callable[..., Any], *arguments: Expr | int) -> Expr:
        return self.context.kernel.call(self.builder, function, self.machine, *arguments)

    def narrowed(self, value: Expr, kind: Type | None) -> Expr:
        """A value that the kernel is known to give within this type's range."""
        variable = self.context.example(kind)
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
