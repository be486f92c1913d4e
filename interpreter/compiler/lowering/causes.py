"""Tells a narrating driver what each statement runs because of: a choice, a row, a saying, an effect or a trigger."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...language.checking import typed
from ..ir.nodes import Expr
from ..ir.operations import NO_CARDS, ZERO, load, op
from ..kernel.codes import ASIDE, CauseKind, EventKind
from .context import Frame
from .verbs import emit

_SAID_IN_OTHER_WORDS = (typed.Assign, typed.Say, typed.Move, typed.Deal, typed.Reveal, typed.Gather, typed.Shuffle)


class Causes:
    """Those of one routine. A cause has a number, which a variable keeps until the end of the cause's block."""

    def __init__(self, frame: Frame, routine: typed.Routine) -> None:
        self.frame, self.routine = frame, routine
        self.are_heard = frame.table.driver.hears_causes and not routine.pure
        self.current: Expr = ZERO

    def begin(self, parameters: Sequence[Expr]) -> None:
        if not self.are_heard:
            return
        frame, game = self.frame, self.frame.context.game
        self.current = frame.builder.variable("cause", load(frame.context.cause, 0))
        if self.routine.is_a_link and self.routine.name in game.definition.effects:
            seers = load(frame.table.audience, load(frame.table.pile_of, parameters[0]))
            self.open(CauseKind.EFFECT, op("<<", seers, ASIDE), op("singleton", parameters[0]))
        elif self.routine.is_a_link or any(each.routine is self.routine for each in game.triggers):
            self.open(CauseKind.TRIGGER)

    def with_explanations(self, block: typed.Block) -> typed.Block:
        return self.frame.context.game.explained.get(id(block), block) if self.are_heard else block

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self.current
        yield
        self.current = outer

    def before(self, node: typed.Statement, previous: typed.Statement | None) -> None:
        if not self.are_heard:
            return
        self.frame.builder.store(self.frame.context.cause, 0, self.current)
        is_explained = isinstance(previous, typed.Explain) and isinstance(node, _SAID_IN_OTHER_WORDS)
        emit(self.frame, EventKind.STEP, 0, self.current, int(is_explained and not typed.phase_calls(node)))
        if isinstance(node, typed.Say | typed.RowRuns):
            self.open(CauseKind.NEXT_EVENT)

    def open(self, kind: CauseKind, audience: Expr = ZERO, cards: Expr = NO_CARDS) -> None:
        if self.are_heard:
            builder, last = self.frame.builder, self.frame.context.last_cause
            number = builder.variable("cause", op("+", load(last, 0), 1))
            builder.store(last, 0, number)
            emit(self.frame, EventKind.CAUSE, audience, number, self.current, kind, cards=cards)
            self.current = number
