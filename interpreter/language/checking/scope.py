"""What is known at one point in one routine: its variables, and what may happen there."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from ..diagnostics import GameError, Problems, Span
from ..syntax import tree
from .typed import Block, Variable
from .types import Type, join


class Undetermined(GameError):
    """Abandons an expression that rests on an earlier fault, or on a type that a later pass will know."""

    def __init__(self) -> None:
        super().__init__([])


@dataclass(frozen=True)
class RoutineCheck:
    """One check of a routine, for one mix of argument types."""

    routine: tree.Routine
    given: list[Type]
    variables: dict[Variable, Span]  # each with the value that gave it its type
    problems: Problems
    caller: tuple[Span, Problems] | None


class Inferred:
    """The types of variables, counters and results. They only widen, and the game is checked again until none does."""

    def __init__(self) -> None:
        self.types: dict[Hashable, Type] = {}
        self.origins: dict[Hashable, Span] = {}
        self.changed = False

    def widen(self, key: Hashable, given: Type, span: Span) -> Type | None:
        known = self.types.get(key)
        widened = join(known, given) if known else given
        if widened and widened != known:
            self.types[key], self.changed = widened, True
            if known is None or known.kind == "nothing":
                self.origins[key] = span
        return widened


class During(Enum):
    """What the rules are in the midst of. Triggers wait for a pause, and only plain play has those of itself."""

    PLAY = "plain play"
    ACTION = "a move, an effect or a moment"
    TRIGGER = "a trigger that waited for a pause"


class Setting(NamedTuple):
    """What a routine's meaning depends on, besides the types of its arguments."""

    during: During = During.PLAY
    previews: int = 0  # how many uses of `can` it is inside


@dataclass
class Loop:
    exits: list[set[str] | None]  # what is sure to have a value at each way out
    closings: int  # how many were open where it starts
    on_break: Block = field(default_factory=list)


@dataclass
class Scope:
    key: Hashable  # names this routine and its argument types
    problems: Problems
    only_reads: str  # if nothing may change here, what "here" is: "a term"
    library_site: Span | None = None  # in the library, the place in the game that led here
    setting: Setting = field(default_factory=Setting)
    variables: dict[str, Variable] = field(default_factory=dict)
    parameters: list[Variable] = field(default_factory=list)
    bound: set[Variable] = field(default_factory=set)  # by a loop or an option, and so not to be set
    assigned: set[str] | None = field(default_factory=set)  # sure to have a value; None where play cannot reach
    loops: list[Loop] = field(default_factory=list)
    closings: list[Block] = field(default_factory=list)  # what must run when each open move, turn or round is left
    as_targets: set[Variable] = field(default_factory=set)  # a card or a player that the rules see as either

    @contextmanager
    def binding(self, variable: Variable) -> Iterator[None]:
        shadowed = self.variables.get(variable.name)
        self.variables[variable.name] = variable
        self.bound.add(variable)
        try:
            yield
        finally:
            del self.variables[variable.name]
            if shadowed:
                self.variables[variable.name] = shadowed

    @contextmanager
    def reading_only(self, where: str) -> Iterator[None]:
        before, self.only_reads = self.only_reads, self.only_reads or where
        try:
            yield
        finally:
            self.only_reads = before

    @contextmanager
    def without_loops(self) -> Iterator[None]:
        outer, self.loops = self.loops, []
        try:
            yield
        finally:
            self.loops = outer

    @contextmanager
    def inside(self, during: During, closing: Block) -> Iterator[None]:
        before = self.setting
        self.setting = before if before.during is During.TRIGGER else before._replace(during=during)
        self.closings.append(closing)
        try:
            yield
        finally:
            self.setting = before
            self.closings.pop()

    def closings_from(self, first: int) -> Block:
        return [statement for closing in reversed(self.closings[first:]) for statement in closing]

    def without_variables(self) -> "Scope":
        """For a formula from among the nouns."""
        return Scope(self.key, self.problems, self.only_reads, setting=self.setting)

    def has_value(self, variable: Variable) -> bool:
        return variable in self.bound or self.assigned is None or variable.name in self.assigned


def on_every_path(paths: list[set[str] | None]) -> set[str] | None:
    reached = [assigned for assigned in paths if assigned is not None]
    return set.intersection(*reached) if reached else None
