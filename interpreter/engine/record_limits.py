"""Bounds the time and memory that opening a stranger's record can take."""

from typing import Any

from ..compiler.kernel.codes import ASIDE, Tail
from ..language import limits
from ..language.diagnostics import Mistake, Span
from .events import Cause, Said, Step
from .stepping import Position, Stepper

# What takes about as long as one step of the rules, or as telling one event.
_STEPS_TO_LIST_A_MOVE = 10
_NUMBERS_COPIED_IN_A_STEP = 50
_LETTERS_IN_AN_EVENT = 40
_STACKED_CARDS = 10_000


def check_record_sizes(saved: dict[str, Any], whole_file: Span) -> None:
    """Runs before the schema, which would go through every item. So nothing can be assumed of the shapes."""

    def size(value: object) -> int:
        return len(value) if isinstance(value, str | list | dict) else 0

    game = saved["game"] if isinstance(saved.get("game"), dict) else {}
    sheets = game["included"] if isinstance(game.get("included"), dict) else {}
    for found, most, what in (
        (size(saved.get("log")) - 1, limits.RECORD_MOVES, "moves"),
        (size(saved.get("params")) - 1, limits.PARAMS, "params"),  # `players` is among them
        (size(saved.get("stack")), _STACKED_CARDS, "stacked cards"),
        (max(size(saved.get("players")), size(saved.get("names"))), limits.SEATS, "seats"),
        (len(sheets), limits.SHEETS, "card sheets"),
        (size(game.get("source")), limits.FILE_BYTES, "bytes of rules"),
        (sum(map(size, sheets.values())), limits.FILE_BYTES, "bytes of card sheets"),
    ):
        _require(found, most, what, whole_file)


class Effort:
    """What a replay has cost so far."""

    def __init__(self, stepper: Stepper, whole_file: Span) -> None:
        self.whole_file = whole_file
        self.steps = self.events = 0
        self.block_size = stepper.lowered.program.block_size
        self.letters = [sum(len(part) for part in said if isinstance(part, str)) for said in stepper.machine.sayings]

    def add(self, position: Position) -> None:
        """Call it right after the move that led to the position."""
        events = position.turn.events
        listed = sum(1 if offer.tail in (Tail.SUBSET, Tail.RANGE) else offer.moves for offer in position.offers)
        self.steps += position.steps + self.block_size // _NUMBERS_COPIED_IN_A_STEP
        self.steps += (len(position.offers) + listed) * _STEPS_TO_LIST_A_MOVE
        said = sum(self.letters[event.saying] // _LETTERS_IN_AN_EVENT for event in events if isinstance(event, Said))
        self.events += len(events) + said
        _require(self.events, limits.RECORD_EVENTS, "events", self.whole_file)
        _require(self.steps, limits.RECORD_STEPS, "steps", self.whole_file)


def _require(found: int, most: int, what: str, whole_file: Span) -> None:
    if found > most:
        raise Mistake(whole_file, f"The record has more than the limit of {most:,} {what}.")


def is_too_long_to_open(position: Position) -> bool:
    turns = position.turn.since()
    events = (event for turn in turns for event in turn.events)
    heard = sum(not (isinstance(event, Step | Cause) or event.audience >> ASIDE) for event in events)
    return len(turns) - 1 > limits.RECORD_MOVES or heard > limits.RECORD_EVENTS
