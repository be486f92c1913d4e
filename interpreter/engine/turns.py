"""The log of a game, which its copies share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .events import DECODERS, Event
from .offers import Choice

NUMBERS_OF_AN_EVENT = 5  # its kind, its audience and three more


@dataclass(eq=False, slots=True, weakref_slot=True)
class Turn:
    """A move, and all that followed until the next was needed. Its text and events are made when first asked for."""

    previous: Turn | None
    number: int  # of moves so far
    seat: int
    choice: Choice | None
    _text: str | Callable[[Choice], str]
    _outcomes: Sequence[int]
    _event_numbers: Sequence[int]
    _event_cards: Sequence[int]
    _events: list[Event] | None = None
    told: dict[int, bytes] | None = None  # the history for each viewer who has asked

    @property
    def text(self) -> str:
        text = self._text
        if not isinstance(text, str):
            assert self.choice
            text = self._text = text(self.choice)
        return text

    @property
    def outcomes(self) -> list[int]:
        """Of chance: a number, or a card as `~card`."""
        return list(self._outcomes)

    @property
    def events(self) -> list[Event]:
        if self._events is None:
            fields = [iter(self._event_numbers)] * NUMBERS_OF_AN_EVENT
            self._events = [
                DECODERS[kind](audience, a, b, c, cards)
                for kind, audience, a, b, c, cards in zip(*fields, self._event_cards, strict=True)
            ]
        return self._events

    def since(self, number: int = 0) -> list[Turn]:
        turns: list[Turn] = []
        turn: Turn | None = self
        while turn and turn.number >= number:
            turns.append(turn)
            turn = turn.previous
        return turns[::-1]
