"""What is noted of one game."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ...language.checking import typed
from ...language.checking.live_endings import endings_of, is_for_a_score
from ...language.diagnostics import Span

STAGES = 10  # the leader is noted after each tenth of a game

OptionKey = tuple[str, str, int]  # its name, file and line


def key_of(name: str, span: Span) -> OptionKey:
    return name, span.source.name, span.line


def sides_of(game: typed.CheckedGame) -> int:
    """A side is a team or a lone player. There is one where all win or lose together."""
    statements = typed.walk([routine.body for routine in game.routines])
    names_winners = any(isinstance(node, typed.End) and node.how == "winners" for node in statements)
    seating = game.definition.seating
    return (seating.teams or seating.seats) if names_winners and not is_for_a_score(endings_of(game)) else 1


def keeps_a_lead(game: typed.CheckedGame) -> bool:
    return game.score is not None and game.score.owners > 1 and sides_of(game) > 1


class CardMove(NamedTuple):
    """The moves of the options with this name whose first card is this one, such as `buy Palace`."""

    option: str
    card: str


@dataclass
class Result:
    outcome: str  # as `State.outcome`, or else `cut_short`
    shares: list[float]  # of the win, by side
    scores: list[int]  # by seat
    moves: int


@dataclass
class Played(Result):
    starter: int | None = None  # the first side to be asked by itself
    decks: list[str] = field(default_factory=list)  # by seat, if there are several
    periods: dict[str, int] = field(default_factory=dict)  # the turns and rounds, where the rules mark them
    went_in_circles: bool = False
    widths: Counter[int] = field(default_factory=Counter)  # turns, by the number of moves on offer
    offered: Counter[OptionKey] = field(default_factory=Counter)
    contested: Counter[tuple[OptionKey, int]] = field(default_factory=Counter)  # offered beside another, by side
    chosen: Counter[OptionKey] = field(default_factory=Counter)
    preferred: Counter[tuple[OptionKey, int]] = field(default_factory=Counter)  # chosen over another, by side
    rules: Counter[int] = field(default_factory=Counter)
    drawn: Counter[tuple[str, int]] = field(default_factory=Counter)  # by card and side
    played: Counter[str] = field(default_factory=Counter)
    cards_offered: Counter[tuple[CardMove, int]] = field(default_factory=Counter)  # by side
    cards_taken: Counter[tuple[CardMove, int]] = field(default_factory=Counter)
    taken_when: Counter[CardMove] = field(default_factory=Counter)  # the sum of the turns, or else of the moves
    lead_changes: int = 0
    leaders: list[int | None] = field(default_factory=list)  # after each stage but the last
    searches: int = 0  # choices that bots searched for
    without_a_world: int = 0  # those of them for which no world was found
    work: float = 0
