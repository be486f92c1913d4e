"""What is stored of a table."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Literal

from ...language.files.formulas import ParamValue
from ...language.files.sources import FIRST_READING

HOST, SPECTATOR = -2, -1  # the links that are not a seat's
Ended = Literal["ended", "dealt again"]  # by the host


@dataclass(frozen=True)
class Seating:
    """The host's change to a seat, or to the spectators' link."""

    role: int
    player: str
    name: str
    has_a_new_link: bool  # or none, for a bot


@dataclass(frozen=True)
class Plan:
    """A table as the form asked for it. A rematch asks for the same."""

    game: str
    variant: str | None
    params: dict[str, ParamValue]  # only those changed in the form, so that the others follow the file
    players: list[str]  # `human` or a bot, for each seat
    names: list[str]

    def after(self, change: Seating) -> "Plan":
        players, names = list(self.players), list(self.names)
        if change.role != SPECTATOR:
            players[change.role], names[change.role] = change.player, change.name
        return replace(self, players=players, names=names)


@dataclass(frozen=True)
class Rules:
    """All that makes a Game."""

    file: str
    source: str
    included: dict[str, str]
    variant: str | None
    params: dict[str, ParamValue]
    reading: int = FIRST_READING  # which a table of the first release does not give

    def as_text(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)


@dataclass(frozen=True)
class Saved:
    plan: Plan  # with the host's changes
    rules: Rules
    seed: int
    turns: list[tuple[str, list[int]]]  # the first is the deal, which has no move
    pictures: dict[str, str]  # digests, by the name of the file
    fault: str | None
    failing_move: str | None
    ended: Ended | None
