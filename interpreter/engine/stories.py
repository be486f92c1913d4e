"""One viewer's history of a turn of a narrated game, with the cause of each entry and the author's explanations.

Besides the keys of a history, an entry has `cause`, the entry that it happened because of, or None; `mark`, the number
of events before its statement; and `is_explained`, if the author gives other words for it. A `say` may be `is_aside`.
There are two more events: `effect`, with its `card` if the viewer sees that, and `trigger`.
"""

from ..compiler.kernel.codes import ASIDE, CauseKind
from . import events
from .histories import Entry, Teller
from .plain import card_names
from .stepping import Stepper, Turn


def story_of(stepper: Stepper, turn: Turn, viewer: int) -> list[Entry]:
    teller = _StoryTeller(stepper, turn, viewer)
    for mark, event in enumerate(turn.events):
        if isinstance(event, events.Step):
            teller.step(event, mark)
        elif isinstance(event, events.Cause):
            teller.open(event)
        elif (event.audience | event.audience >> ASIDE) >> viewer & 1:
            teller.hear(event)
    return teller.told


class _StoryTeller(Teller):
    def __init__(self, stepper: Stepper, turn: Turn, viewer: int) -> None:
        super().__init__(stepper)
        self.stepper, self.turn, self.viewer = stepper, turn, viewer
        self.causes: dict[int, Entry | None] = {}  # one that began in an earlier turn is not known
        self.cause: Entry | None = None
        self.opening: events.Cause | None = None  # the next entry is this cause, if the viewer hears it
        self.mark, self.is_explained = 0, False
        self.explanation: int | None = None  # the last that the viewer heard
        self.early_choice: Entry | None = None

    def step(self, step: events.Step, mark: int) -> None:
        cause, is_explained = self.causes.get(step.cause), step.is_explained and step.cause == self.explanation
        if cause is not self.cause or is_explained != self.is_explained:
            self.run = {}
        self.cause, self.is_explained, self.mark, self.opening = cause, is_explained, mark, None

    def open(self, cause: events.Cause) -> None:
        self.opening, self.run = cause, {}
        self.cause = self.causes[cause.number] = self.causes.get(cause.within)
        is_for_the_viewer = cause.audience >> ASIDE >> self.viewer & 1
        if cause.kind == CauseKind.EFFECT:
            self.tell({"event": "effect", "card": card_names(self.game, cause.cards)[0] if is_for_the_viewer else None})
        elif cause.kind == CauseKind.TRIGGER:
            self.tell({"event": "trigger"})
        elif cause.kind == CauseKind.CHOICE and is_for_the_viewer:
            self.tell(self.early_choice or self._earlier_choice())

    def _earlier_choice(self) -> Entry:
        """Of choices made together, a seat is told its own at once. The story has it where it is carried out."""
        turn = self.turn.previous
        while turn:
            if turn.seat == self.viewer and (first := Teller(self.stepper).entries(turn, self.viewer)[:1]):
                return first[0]
            turn = turn.previous
        raise AssertionError("A choice is carried out that was never made.")

    def tell(self, entry: Entry) -> None:
        super().tell(entry)
        opening, self.opening = self.opening, None
        if entry["event"] == "choice" and opening is None:
            self.early_choice = self.told.pop()
            return
        entry |= {"cause": self.cause, "mark": self.mark, "is_explained": self.is_explained}
        if opening:
            self.causes[opening.number] = entry
        if opening and opening.kind in (CauseKind.EXPLANATION, CauseKind.WORDS_FOR_A_CHOICE):
            entry["is_aside"], self.explanation = True, opening.number
            if self.cause and opening.kind == CauseKind.WORDS_FOR_A_CHOICE:
                self.cause["is_explained"] = True
