"""What all findings share. A claim must hold on an interval widened for every figure in the report."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...language.diagnostics import counted
from ..statistics import Estimate
from .tallies import Figures

Level = Literal["problem", "note", "good"]

CLOSE_TO_FAIR, UNFAIR = 0.07, 0.03  # as shares of the games
_MOST_NAMED = 3


class Finding(NamedTuple):
    level: Level
    topic: str
    kind: str
    weight: float  # problems come first, and otherwise the heaviest
    text: str
    subject: str | None = None  # a card, an option, a deck or a strategy
    detail: object = None  # what else must be the same, for two players to agree

    @property
    def claim(self) -> tuple[object, ...]:
        return self.kind, self.subject, self.detail


def in_order(findings: Iterable[Finding]) -> list[Figures]:
    return [
        {"level": found.level, "topic": found.topic, "kind": found.kind}
        | ({"subject": found.subject} if found.subject else {})
        | {"text": found.text}
        for found in sorted(findings, key=lambda found: (found.level != "problem", -found.weight))
    ]


class Judge:
    def __init__(self, figures: Figures, z: float) -> None:
        self.figures, self.z = figures, z
        self.par = 1 / figures["sides"]
        # Skilled play says more about a game, so it is heard first.
        self.samples = [(name, figures[name]) for name in ("skilled", "random") if figures[name]]
        self.has_choices = bool(figures["random"]["length"]["decisions"].value)

    def above(self, estimate: Estimate | None, bar: float) -> bool:
        return estimate is not None and estimate.interval(self.z)[0] > bar

    def below(self, estimate: Estimate | None, bar: float) -> bool:
        return estimate is not None and estimate.interval(self.z)[1] < bar

    def is_near(self, estimate: Estimate | None, par: float) -> bool:
        return self.above(estimate, par - CLOSE_TO_FAIR) and self.below(estimate, par + CLOSE_TO_FAIR)

    def games(self, estimate: Estimate, players: str, kind: str = "") -> str:
        return counted(estimate.games, f"{kind}game") + f" between {players} players" * self.has_choices


def first_few(phrases: list[str]) -> str:
    more = len(phrases) - _MOST_NAMED
    *most, last = [*phrases[:_MOST_NAMED], f"{more} more"] if more > 0 else phrases
    return f"{', '.join(most)} and {last}" if most else last
