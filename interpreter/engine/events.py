"""What happens in a game. An event holds only what all of its audience may know, so one deed may give several."""

from collections.abc import Callable
from dataclasses import dataclass

from ..compiler.kernel.codes import CauseKind, EventKind, Role, Status
from ..compiler.kernel.primitives import lowest


@dataclass(slots=True)
class Event:
    audience: int  # a bit for each viewer


@dataclass(slots=True)
class Moved(Event):
    source: int
    target: int
    count: int
    cards: int  # as far as they are known


@dataclass(slots=True)
class Gathered(Event):
    pile: int


@dataclass(slots=True)
class Shuffled(Event):
    pile: int


@dataclass(slots=True)
class Revealed(Event):
    pile: int
    to: int  # a bit for each viewer who is shown them
    count: int
    cards: int


@dataclass(slots=True)
class Counted(Event):
    cell: int
    value: int
    was: int
    is_change: bool  # it was written with `+=` or the like


@dataclass(slots=True)
class Value(Event):
    """One item in a part of the next `Chose` or `Said`."""

    part: int
    number: int  # the value, or for cards their count
    cards: int


@dataclass(slots=True)
class Which(Event):
    """Says which card the next event is about, or on which card its piles lie."""

    pile: int
    place: int  # how many copies came to the pile before it
    role: Role
    card: int


@dataclass(slots=True)
class Chose(Event):
    seat: int
    option: int | None  # None where it is secret


@dataclass(slots=True)
class Said(Event):
    saying: int
    to: int


@dataclass(slots=True)
class RowRan(Event):
    row: int


@dataclass(slots=True)
class Ended(Event):
    status: Status
    winners: int


@dataclass(slots=True)
class Step(Event):
    cause: int
    is_explained: bool


@dataclass(slots=True)
class Cause(Event):
    number: int
    within: int
    kind: CauseKind
    cards: int


# From the audience, the three numbers and the cards that the kernel sends.
DECODERS: dict[int, Callable[[int, int, int, int, int], Event]] = {
    EventKind.MOVED: Moved,
    EventKind.GATHERED: lambda audience, pile, *_: Gathered(audience, pile),
    EventKind.SHUFFLED: lambda audience, pile, *_: Shuffled(audience, pile),
    EventKind.REVEALED: Revealed,
    EventKind.SET: lambda audience, cell, value, was, _: Counted(audience, cell, value, was, False),
    EventKind.CHANGED: lambda audience, cell, value, was, _: Counted(audience, cell, value, was, True),
    EventKind.VALUE: lambda audience, part, number, _, cards: Value(audience, part, number, cards),
    EventKind.WHICH: lambda audience, pile, place, role, cards: Which(audience, pile, place, Role(role), lowest(cards)),
    EventKind.CHOSE: lambda audience, seat, option, *_: Chose(audience, seat, None if option < 0 else option),
    EventKind.SAID: lambda audience, saying, to, *_: Said(audience, saying, to),
    EventKind.ROW: lambda audience, row, *_: RowRan(audience, row),
    EventKind.ENDED: lambda audience, status, winners, *_: Ended(audience, Status(status), winners),
    EventKind.STEP: lambda audience, cause, is_explained, *_: Step(audience, cause, bool(is_explained)),
    EventKind.CAUSE: lambda audience, number, within, kind, cards: Cause(
        audience, number, within, CauseKind(kind), cards
    ),
}
