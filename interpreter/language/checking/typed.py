"""The checked tree: every name resolved, every value typed, and every conversion spelled out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import cache
from typing import Any, Literal, TypeGuard

from ..definition import Definition
from ..diagnostics import Misfit, Span
from ..files.holders import Counter, Zone
from ..syntax.tree import Row
from .types import CARDS, NUMBER, PLAYER, Reach, Type, list_of
from .vocabulary import Vocabulary


class Operator(Enum):
    """What an `Operation` does. Where a rule spells it with one sign or word, that is its value."""

    ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER = "+", "-", "*", "//", "%"
    EQUAL, UNEQUAL, BELOW, AT_MOST, ABOVE, AT_LEAST = "==", "!=", "<", "<=", ">", ">="
    NOT, EITHER = "not", "or"
    GREATEST, LEAST = "max of numbers", "min of numbers"
    CAST = "the same value as another type"
    NOT_NOTHING = "the same value, which must not be `nothing`"
    SLOT = "the same number, which must be a slot's"
    SEAT_AFTER = "next"
    # Piles
    CONTENTS, TOP, BOTTOM, TOP_CARDS = "the cards in a zone", "top", "bottom", "the top few cards"
    # Cards, and sets of them
    OWNER, FACE_UP, SUBSETS, PILE_OF = "owner", "face_up", "subsets", "the pile in which a card lies"
    SINGLETON, ONE_OF, HOLDS = "the set of one card", "a card of a set", "whether a set holds a card"
    UNION, UNION_OF_ALL, WITHOUT, COMMON = "union", "union of a list", "difference", "intersection"
    MARKED, ON_CARDS = "the cards whose counters may have changed", "all that lies in a zone on these cards"
    AS_CARD, AS_PLAYER = "a target that must be a card", "a target that must be a player"
    CARDS_AMONG, PLAYERS_AMONG = "the cards in a list of targets", "the players in one, each once"
    # Lists and other groups
    ORDER = "-1, 0 or 1, as one list comes before, with or after another"
    RANGE, JOINED, ITEM, SORTED = "..", "two lists joined", "an item of a list", "sorted"
    COUNT, NONEMPTY, ANY, SUM = "count", "not empty", "any", "sum"
    MAX, MIN, FIRST, RANDOM = "max", "min", "first", "random"


@dataclass(eq=False)
class Variable:
    name: str
    type: Type


@dataclass(eq=False)
class Value:
    span: Span
    type: Type

    @property
    def misfit(self) -> Misfit:
        return Misfit(str(self.type), self.span.text)


@dataclass(eq=False)
class Constant(Value):
    value: int  # a number, a flag, a seat, a card, a word's id, -1 for nothing, or a group of cards as bits


@dataclass(eq=False)
class Local(Value):
    variable: Variable


@dataclass(eq=False)
class WholeZone(Value):
    zone: Zone


@dataclass(eq=False)
class Cells(Value):
    """One cell of a counter, or a run of them as a list."""

    counter: Counter
    offset: Value
    reach: Reach


@dataclass(eq=False)
class Lookup(Value):
    """A fact that never changes, such as the suit of each card."""

    table: tuple[int, ...]
    key: Value


@dataclass(eq=False)
class Operation(Value):
    operator: Operator
    operands: list[Value]
    may_be_empty: bool = False  # of MAX, MIN and FIRST before an `or`: an empty group gives a blank, and is no error


@dataclass(eq=False)
class Conditional(Value):
    test: Value
    then: Value
    otherwise: Value


@dataclass(eq=False)
class Let(Value):
    """Works `value` out once, for a body that uses it several times."""

    variable: Variable
    value: Value
    body: Value


@dataclass(eq=False)
class Items(Value):
    items: list[Value]


@dataclass(eq=False)
class Clause:
    variable: Variable
    source: Value
    test: Value | None = None


@dataclass(eq=False)
class Comprehension(Value):
    item: Value
    clauses: list[Clause]
    key: Value | None = None

    def giving(self, item: Value) -> Comprehension:
        return replace(self, item=item, type=list_of(item.type))


@dataclass(eq=False)
class Invoke(Value):
    routine: Routine
    arguments: list[Value]


@dataclass(eq=False)
class Statement:
    span: Span


Block = list[Statement]


@dataclass(eq=False)
class Assign(Statement):
    target: Local | Cells
    value: Value
    adds: bool = False  # it was written as a change, so players are told by how much


@dataclass(eq=False)
class SetItem(Statement):
    target: Local
    index: Value
    value: Value


@dataclass(eq=False)
class Do(Statement):
    value: Value


@dataclass(eq=False)
class Return(Statement):
    value: Value | None


@dataclass(eq=False)
class Jump(Statement):
    word: Literal["break", "continue"]


@dataclass(eq=False)
class If(Statement):
    branches: list[tuple[Value, Block]]


@dataclass(eq=False)
class Explain(If):
    """Its one branch always runs, and says the words."""


@dataclass(eq=False)
class While(Statement):
    test: Value
    body: Block


@dataclass(eq=False)
class For(Statement):
    variable: Variable
    source: Value
    body: Block


@dataclass(eq=False)
class Option:
    span: Span
    name: str
    bindings: list[Clause]
    joiners: list[str]
    guard: Value | None
    body: Block
    is_last_resort: bool
    is_another_form: bool = False  # of the option before it, with a player where that has a card


@dataclass(eq=False)
class Ask(Statement):
    who: Value
    each: Variable | None
    secret: bool
    options: list[Option]


@dataclass(eq=False)
class Gather(Statement):
    zone: Value


@dataclass(eq=False)
class Shuffle(Statement):
    zone: Value


@dataclass(eq=False)
class Deal(Statement):
    count: Value | None  # None deals them all
    source: Value
    target: Value
    first: Value | None  # the owner who is dealt to first


@dataclass(eq=False)
class Move(Statement):
    cards: Value
    target: Value
    under: bool


@dataclass(eq=False)
class SwapPiles(Statement):
    one: Value
    other: Value


@dataclass(eq=False)
class RunTriggers(Statement):
    calls: list[Invoke]  # of the triggers' routines, for whoever follows calls; their arguments have only types


@dataclass(eq=False)
class ForgetMoves(Statement):
    pass


@dataclass(eq=False)
class Reveal(Statement):
    cards: Value
    audience: Value | None


@dataclass(eq=False)
class Say(Statement):
    parts: list[str | Value]
    audience: Value | None


@dataclass(eq=False)
class End(Statement):
    how: Literal["winners", "won", "drawn", "lost", "unfinished", "scored"]
    winners: Value | None = None
    decided_by: tuple[Counter, bool] | None = None  # with whether the lowest wins


@dataclass(eq=False)
class RowRuns(Statement):
    row: Row
    audience: Value | None


@dataclass(eq=False)
class Fault(Statement):
    message: str
    hint: str


@dataclass(eq=False, repr=False)
class Routine:
    """A term, table or phase, for one mix of argument types."""

    name: str
    span: Span  # for a routine of the library, the place in the game that uses it
    parameters: list[Variable]
    result: Type
    body: Block
    pure: bool
    in_library: bool
    comes_back: bool = True  # false if it always ends the game
    is_a_link: bool = False  # an effect or a moment's trigger, which may run inside itself
    cycle: frozenset[Routine] = frozenset()  # the routines that it may run and be run by


@dataclass(eq=False)
class Trigger:
    """One that waits for a pause. It has a `test`, or else watches cards that move."""

    routine: Routine
    test: Routine | None = None  # gives a flag, or the cards or players of which the condition holds
    source: Zone | None = None
    target: Zone | None = None
    owners: tuple[tuple[bool, bool], ...] = ()  # for each later parameter: whether it owns the source, and the target


@dataclass(eq=False)
class Shown:
    """A value that the cards in a zone show."""

    zone: Zone
    label: str | None  # None for whether the card is turned
    routine: Routine


@dataclass(eq=False)
class Preference:
    """A line of a strategy."""

    span: Span
    option: str
    arguments: list[Value | None]  # None for any
    test: Value | None


class Strategies:
    """Their formulas read these variables: the seat, and the cards or the range of numbers on offer."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[Preference]] = {}
        self.seat, self.cards = Variable("seat", PLAYER), Variable("offered", CARDS)
        self.least, self.most = Variable("least", NUMBER), Variable("most", NUMBER)

    @property
    def formulas(self) -> list[Value]:
        lines = (line for strategy in self.by_name.values() for line in strategy)
        return [formula for line in lines for formula in (*line.arguments, line.test) if formula]


@dataclass(eq=False)
class CheckedGame:
    definition: Definition
    vocabulary: Vocabulary
    counter_types: dict[Counter, Type]
    setup: Routine
    game: Routine
    score: Counter | None
    lowest_wins: bool
    routines: list[Routine]  # all that play can reach
    entries: list[Routine]  # where scenarios start
    triggers: list[Trigger] = field(default_factory=list)
    vanishing: Routine | None = None  # takes tokens back to the reserve
    shown: list[Shown] = field(default_factory=list)
    card_starts: dict[Counter, tuple[int, ...]] = field(default_factory=dict)  # for each card
    tells_whose: bool = False  # the rules ask whose a card is, so two seats' copies differ
    stacks: set[Zone] = field(default_factory=set)  # the zones whose order the rules use
    ordered: set[Zone] = field(default_factory=set)  # those, and the zones whose order can reach them
    strategies: Strategies = field(default_factory=Strategies)
    explained: dict[int, Block] = field(default_factory=dict)  # by a block's `id`, that block with its `explain` lines


def walk(node: object) -> Iterator[Value | Statement]:
    """Every value and statement under a node, short of the routines that it calls."""
    pending: list[Any] = [node]
    while pending:
        part = pending.pop()
        kind: type = type(part)
        is_found, children = _shape_of(kind)
        if is_found:
            yield part
        if children is None:
            pending += reversed(part)
        else:
            for name in children:
                pending.append(getattr(part, name))


@cache
def _shape_of(kind: Any) -> tuple[bool, list[str] | None]:
    """Whether `walk` gives such a node, and the names of its children from the last. A sequence has None."""
    if not issubclass(kind, (Value, Statement, Clause, Option)):
        return False, None if issubclass(kind, (list, tuple)) else []
    names = [part.name for part in reversed(fields(kind)) if part.name not in ("span", "type", "table")]
    return issubclass(kind, (Value, Statement)), names


def phase_calls(node: object) -> list[Invoke]:
    return [part for part in walk(node) if isinstance(part, Invoke) and not part.routine.pure]


def calls_in(routine: Routine) -> list[Routine]:
    return [part.routine for part in walk(routine.body) if isinstance(part, Invoke)]


def reached_from(start: Routine, calls: Callable[[Routine], list[Routine]] = calls_in) -> list[Routine]:
    """The routine itself, and all that it may run."""
    found, pending = {start: None}, [start]
    while pending:
        new = [routine for routine in calls(pending.pop()) if routine not in found]
        found.update(dict.fromkeys(new))
        pending += dict.fromkeys(new)
    return list(found)


def is_operation(node: object, *operators: Operator) -> TypeGuard[Operation]:
    return isinstance(node, Operation) and node.operator in operators


def is_repeatable(node: Value) -> bool:
    return not any(is_operation(part, Operator.RANDOM) for part in walk(node))


def counts_rows(rules: object) -> bool:
    """A table's rows are counted each time that it is worked out, so that must happen as often as it is written."""
    calls = (part for part in walk(rules) if isinstance(part, Invoke))
    bodies = [routine.body for call in calls for routine in reached_from(call.routine)]
    return any(isinstance(part, RowRuns) for part in walk(bodies))


def as_formula(block: Block) -> Value | None:
    """The body of a term as one expression, if it only tests and returns."""
    if block and isinstance(block[0], Return):
        return block[0].value
    if not block or not isinstance(block[0], If) or len(block) + len(block[0].branches) > 20:
        return None
    formula = as_formula(block[1:])
    for test, body in reversed(block[0].branches):
        then = as_formula(body)
        always = isinstance(test, Constant) and test.value
        if then is None or (formula is None and not always):
            return None
        formula = then if always or formula is None else Conditional(test.span, then.type, test, then, formula)
    return formula
