"""The syntax tree: rules as they were written, before any name is looked up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..diagnostics import Span


@dataclass(eq=False)
class Expression:
    span: Span


@dataclass(eq=False)
class Number(Expression):
    value: int


@dataclass(eq=False)
class Text(Expression):
    value: str


@dataclass(eq=False)
class Name(Expression):
    name: str


@dataclass(eq=False)
class Numbered(Expression):
    """`player 1` or `team 2`."""

    noun: Name
    number: int


@dataclass(eq=False)
class ExactCard(Expression):
    """One copy of a card, as a scenario places it."""

    card: int


@dataclass(eq=False)
class Attribute(Expression):
    owner: Expression
    name: Name


@dataclass(eq=False)
class Index(Expression):
    group: Expression
    index: Expression


@dataclass(eq=False)
class Call(Expression):
    callee: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(eq=False)
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False)
class Comparison(Expression):
    operators: list[str]
    operands: list[Expression]


@dataclass(eq=False)
class Conditional(Expression):
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False)
class ListOf(Expression):
    items: list[Expression]


@dataclass(eq=False)
class Clause:
    name: Name
    source: Expression
    test: Expression | None = None
    joiner: str = ""  # in an option, a word before this argument: `request 7 from player 2`


@dataclass(eq=False)
class Comprehension(Expression):
    item: Expression
    clauses: list[Clause]
    key: Expression | None


@dataclass(eq=False)
class WouldOffer(Expression):
    """Whether the `ask` with which a call begins would offer a move. `can` is made of these."""

    call: Expression


@dataclass(eq=False)
class Statement:
    span: Span


Block = list[Statement]


@dataclass(eq=False)
class Assign(Statement):
    target: Expression
    operator: str
    value: Expression


@dataclass(eq=False)
class Do(Statement):
    call: Expression


@dataclass(eq=False)
class Return(Statement):
    value: Expression | None


@dataclass(eq=False)
class Jump(Statement):
    word: Literal["break", "continue"]


@dataclass(eq=False)
class If(Statement):
    branches: list[tuple[Expression | None, Block]]  # the test of an `else` is None


@dataclass(eq=False)
class While(Statement):
    test: Expression | None
    body: Block


@dataclass(eq=False)
class Repeat(Statement):
    times: Expression
    body: Block


@dataclass(eq=False)
class For(Statement):
    name: Name
    source: Expression
    body: Block


@dataclass(eq=False)
class Option:
    name: Name
    bindings: list[Clause]
    guard: Expression | None
    body: Block
    is_last_resort: bool  # offered only if nothing above it is


@dataclass(eq=False)
class Ask(Statement):
    who: Expression
    each: Name | None  # set when all of `who` choose together
    secret: bool
    options: list[Option]
    question: Say | None = None


@dataclass(eq=False)
class Gather(Statement):
    zone: Expression


@dataclass(eq=False)
class Shuffle(Statement):
    zone: Expression


@dataclass(eq=False)
class Deal(Statement):
    count: Expression
    source: Expression | None
    target: Expression
    first: Expression | None


@dataclass(eq=False)
class Move(Statement):
    cards: Expression
    target: Expression
    under: bool
    source: Expression | None = None


@dataclass(eq=False)
class Reveal(Statement):
    cards: Expression
    audience: Expression | None


@dataclass(eq=False)
class Say(Statement):
    parts: list[str | Expression]
    audience: Expression | None


@dataclass(eq=False)
class Explain(Say):
    pass


@dataclass(eq=False)
class End(Statement):
    how: Name
    value: Expression | None
    tie_breaks: list[tuple[Name, Expression]]


@dataclass(eq=False)
class Create(Statement):
    count: Expression | None
    token: Expression
    target: Expression


@dataclass(eq=False)
class Swap(Statement):
    one: Expression
    other: Expression


@dataclass(eq=False)
class Announce(Statement):
    moment: Name
    arguments: list[Expression]


@dataclass(eq=False)
class RunTriggers(Statement):
    pass


@dataclass(eq=False)
class ForgetMoves(Statement):
    """The cards that a scenario has placed set off no triggers."""


@dataclass(eq=False)
class Turn(Statement):
    who: Expression
    body: Block


@dataclass(eq=False)
class Round(Statement):
    body: Block


@dataclass(eq=False)
class TakeTurns(Statement):
    name: Name
    source: Expression
    test: Expression | None
    body: Block


@dataclass(eq=False)
class Row:
    span: Span
    table: str
    name: str
    when: str
    announced: bool  # a row that only gives a value is counted, but nobody is told
    is_one_of_many: bool = False  # of a `whenever` table, in which several may run


@dataclass(eq=False)
class RowRuns(Statement):
    row: Row
    audience: Expression | None


@dataclass(eq=False)
class NoRowMatches(Statement):
    table: str


@dataclass(eq=False)
class Routine:
    """A term, a table, a phase, or the rules written on a card."""

    name: Name
    kind: Literal["term", "table", "phase", "trigger", "strategy"]
    parameters: list[Name]
    body: Block | None  # None if it could not be parsed
    pure: bool  # it only works something out, and changes nothing


@dataclass(eq=False)
class Trigger:
    """Its routine takes the card, then the owners that its heading names. At a moment, it takes what is announced."""

    kind: Literal["condition", "move", "moment"]
    routine: Routine
    test: Routine | None = None  # gives a flag, or the cards or players of which the condition holds
    source: Expression | None = None  # `board` or `p.board`
    target: Expression | None = None


Part = Expression | Statement


def walk(node: object) -> Iterator[Part]:
    """Every expression and statement under a node."""
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, Part):
            yield node
            pending += reversed(vars(node).values())
        elif isinstance(node, (list, tuple)):
            pending += reversed(node)
        elif isinstance(node, (Clause, Option)):
            pending += reversed(vars(node).values())
