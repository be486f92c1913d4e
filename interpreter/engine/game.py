"""A game, and a game in progress."""

from __future__ import annotations

import operator
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ..compiler.kernel.codes import Status
from ..language.analysis import check
from ..language.definition import Document
from ..language.diagnostics import Problems, Source, suggest
from ..language.explaining.repairs import pinpointed
from ..language.files.formulas import ParamValue
from ..language.files.sources import FIRST_READING, GameFiles, open_game
from .histories import Entry, history_of
from .moves import IllegalMove, Move, after_move, listed_moves, moves_of
from .narrating import Narrating
from .rules import Rules
from .sampling.worlds import sample_position
from .stepping import Choice, Position, Stepper
from .views import view_of

Viewer = int | None | Literal["all"]
Log = list[tuple[Choice | None, str, list[int]]]  # for each turn: the move, its text, and the chance that followed


def load(game: str | os.PathLike[str], variant: str | None = None, params: Mapping[str, object] | None = None) -> Game:
    """Loads a game file, or a bundled game by its name. Raises GameError."""
    if not isinstance(variant, str | None):
        raise TypeError("`variant` is a name. Give params as `params={...}`.")
    return pinpointed(open_game(game), lambda files: Game(Document(files), variant, params or {}))


class Game:
    """The rules of a game under one choice of params. `load` makes one."""

    def __init__(self, document: Document, variant: str | None, params: Mapping[str, object]) -> None:
        problems = Problems()
        definition = document.define(variant, params, problems)
        self._rules = Rules(check(definition, problems), problems.in_order())
        self.name: str = document.name
        self.about: str = document.about
        self.rules: str = definition.rules
        self.players: int = definition.seating.seats
        self.variant = variant
        self.params: dict[str, ParamValue] = dict(definition.settings.values)

    def start(self, seed: int | None = None, stack: Iterable[str] | None = None) -> State:
        """A new game. `stack` names the cards that the shuffles put on top, in the order drawn."""
        seed = secrets.randbelow(1_000_000_000) if seed is None else operator.index(seed)
        if isinstance(stack, str):
            raise TypeError(f"`stack` is a list of names, such as [{stack!r}].")
        names = tuple(map(str, stack or ()))
        return State(self, Origin(names), self._rules.stepper.begin(seed, stacked(self, names)))

    def resample(
        self, view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move], seed: int | None = None
    ) -> State:
        """A game that fits one seat's view, history and moves, with fresh chance to come. Raises NoWorldFound."""
        seed = secrets.randbelow(1_000_000_000) if seed is None else operator.index(seed)
        return State(self, Origin(), sample_position(self._rules, view, history, moves, seed))

    def __reduce__(self) -> tuple[Any, ...]:
        definition = self._rules.definition
        files, params = definition.document.files, tuple(definition.settings.values.items())
        texts = files.main.name, files.main.text, tuple(files.included.items())
        return game_from_text, (*texts, self.variant, params, files.reading)

    def __deepcopy__(self, _: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name}, {self.players} players>"


@lru_cache(maxsize=8)
def game_from_text(
    file: str,
    text: str,
    included: tuple[tuple[str, str], ...],
    variant: str | None,
    params: tuple[tuple[str, ParamValue], ...],
    reading: int = FIRST_READING,  # which a pickle of the first release does not give
) -> Game:
    return Game(Document(GameFiles(Source(file, text), None, dict(included), reading)), variant, dict(params))


class Origin(NamedTuple):
    """What a record of a game keeps besides its seed and log."""

    stack: tuple[str, ...] = ()
    players: Sequence[str] = ()
    names: Sequence[str] = ()


class State:
    """A game in progress. Seats count from 0."""

    def __init__(self, game: Game, origin: Origin, position: Position) -> None:
        self.game = game
        self._origin = origin
        self._position = position

    @property
    def seed(self) -> int:
        return self._position.seed

    @property
    def over(self) -> bool:
        return not self._position.move_count

    @property
    def player(self) -> int | None:
        """The seat that must move, or None once the game is over."""
        return self._position.asked if self._position.move_count else None

    @property
    def moves_played(self) -> int:
        return self._position.turn.number

    @property
    def outcome(self) -> str | None:
        """`won`, `drawn`, `lost` (by all) or `unfinished`; None until the game is over."""
        status = self._position.status
        return None if status == Status.PLAYING else status.name.lower()

    @property
    def winners(self) -> list[int]:
        return self._position.winners

    @property
    def scores(self) -> list[int]:
        return self._position.scores

    def moves(self) -> Sequence[Move]:
        """A list, or for more than 5,000 moves a sequence that makes each when it is asked for."""
        return listed_moves(self._position)

    def play(self, move: Move | str) -> None:
        """Raises IllegalMove, or GameError if the rules fail. Either way nothing changes."""
        self._position = after_move(self._position, move)

    def undo(self, moves: int = 1) -> None:
        """Takes moves back. Played again, they meet the same chance."""
        if not 0 <= moves <= self.moves_played:
            raise IllegalMove(f"{moves} moves cannot be taken back: {self.moves_played} have been played.")
        log = log_of(self)[: self.moves_played + 1 - moves]
        self._position = position_of(replay(self.game, self.seed, self._origin.stack, log))

    def view(self, seat: Viewer) -> dict[str, Any]:
        """What a seat sees now. None is a spectator, and "all" sees everything."""
        return view_of(self._position, viewer_number(self, seat))

    def history(self, seat: Viewer, since: int = 0) -> list[dict[str, Any]]:
        """Every event as the seat saw it; with `since`, from that move on, where the first move is 1."""
        return history_of(self._position, viewer_number(self, seat), since)

    def copy(self) -> State:
        return State(self.game, self._origin, self._position)

    def resample(self, seat: int, seed: int | None = None) -> State:
        """A game that the seat cannot tell from this one, made from what it knows alone. Raises NoWorldFound."""
        if seat is None or isinstance(seat, str):
            raise TypeError("A game is resampled for one seat, given by its number.")
        moves = moves_of(self._position) if seat == self.player else ()
        return self.game.resample(self.view(seat), self.history(seat), moves, seed)

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, _: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (self.game, self.seed, self._origin.stack, log_of(self))

    def __repr__(self) -> str:
        return f"<State of {self.game.name} after {self.moves_played} moves>"


def rules_of(game: Game) -> Rules:
    return game._rules


def position_of(state: State) -> Position:
    return state._position


def viewer_number(state: State, seat: Viewer) -> int:
    if seat is None or seat == "all":
        table = position_of(state).stepper.table
        return table.referee if seat == "all" else table.spectator
    if not 0 <= operator.index(seat) < state.game.players:
        raise ValueError(f"There is no seat {seat}: they count from 0 to {state.game.players - 1}.")
    return operator.index(seat)


def origin_of(state: State) -> Origin:
    return state._origin


def log_of(state: State) -> Log:
    return [(turn.choice, turn.text, turn.outcomes) for turn in position_of(state).turn.since()]


def traced(game: Game) -> Game:
    """The same game, whose whole history also tells each line of the rules as it runs."""
    return _twin(game, Rules(rules_of(game).checked, traced=True))


def narrated(game: Game) -> Game:
    """The same game, whose turns `story_of` can tell."""
    return _twin(game, Rules(rules_of(game).checked, rules_of(game).warnings, driver=Narrating))


def _twin(game: Game, rules: Rules) -> Game:
    twin = object.__new__(Game)
    twin.__dict__ = game.__dict__ | {"_rules": rules}
    return twin


def in_the_twin(state: State, twin: Game) -> State:
    with rules_of(twin).stepper.without_compiling():
        return State(
            twin, origin_of(state), position_of(replay(twin, state.seed, origin_of(state).stack, log_of(state)))
        )


def stacked(game: Game, names: Sequence[str]) -> tuple[int, ...]:
    copies = rules_of(game).definition.deck.copies
    for name in names:
        if name not in copies:
            raise ValueError(f"There is no card `{name}`. {suggest(name, copies)}")
    return tuple(sum(1 << card for card in copies[name]) for name in names)


def replay(game: Game, seed: int, stack: tuple[str, ...], log: Log) -> State:
    """Released pickles name this function and `game_from_text` in this module."""
    return State(game, Origin(stack), replayed(rules_of(game).stepper, seed, stacked(game, stack), log))


def replayed(stepper: Stepper, seed: int, stack: tuple[int, ...], log: Log) -> Position:
    position = stepper.begin(seed, stack, log[0][2])
    for choice, text, outcomes in log[1:]:
        assert choice
        position = stepper.advance(position, choice, outcomes, text)
    return position
