"""A game, and a game in progress."""

from __future__ import annotations

import operator
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal

from ..language import limits
from ..language.analysis import check
from ..language.definition import Document
from ..language.diagnostics import Problems, Source, suggest
from ..language.explaining.repairs import pinpointed
from ..language.files.formulas import ParamValue
from ..language.files.sources import GameFiles, open_game
from .bulk import Bulk
from .guided import Guide, Walk
from .histories import history_of
from .ir.operations import scaled
from .kernel.codes import KEYS, SEEDS, Status
from .moves import IllegalMove, Move, Moves
from .stepping import Choice, Position, Stepper, bits_of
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
        self._checked = check(definition, problems)
        self._warnings = problems.in_order()
        self.name: str = document.name
        self.about: str = document.about
        self.rules: str = definition.rules
        self.players: int = definition.seating.seats
        self.variant = variant
        self.params: dict[str, ParamValue] = dict(definition.settings.values)

    @cached_property
    def _stepper(self) -> Stepper:
        return Stepper(self._checked)

    @cached_property
    def _bulk(self) -> Bulk:
        return Bulk(self._checked)

    @cached_property
    def _guide(self) -> Guide:
        return Guide(self._checked)

    def start(self, seed: int | None = None, stack: Iterable[str] | None = None) -> State:
        """A new game. `stack` names the cards that the shuffles put on top, in the order drawn."""
        seed = secrets.randbelow(1_000_000_000) if seed is None else operator.index(seed)
        if isinstance(stack, str):
            raise TypeError(f"`stack` is a list of names, such as [{stack!r}].")
        names = tuple(map(str, stack or ()))
        return State(self, names, self._stepper.begin(seed, self._stacked(names)))

    def _traced(self) -> Game:
        """The same game, whose whole history also tells each line of the rules as it runs."""
        traced = object.__new__(Game)
        traced.__dict__ = self.__dict__ | {"_stepper": Stepper(self._checked, traced=True)}
        return traced

    def _stacked(self, names: Sequence[str]) -> tuple[int, ...]:
        copies = self._checked.definition.deck.copies
        for name in names:
            if name not in copies:
                raise ValueError(f"There is no card `{name}`. {suggest(name, copies)}")
        return tuple(sum(1 << card for card in copies[name]) for name in names)

    def __reduce__(self) -> tuple[Any, ...]:
        definition = self._checked.definition
        main, included = definition.document.files.main, definition.document.files.included
        return game_from_text, (
            main.name,
            main.text,
            tuple(included.items()),
            self.variant,
            tuple(definition.settings.values.items()),
        )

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
) -> Game:
    return Game(Document(GameFiles(Source(file, text), None, dict(included))), variant, dict(params))


class State:
    """A game in progress. Seats count from 0."""

    def __init__(self, game: Game, stack: tuple[str, ...], position: Position) -> None:
        self.game = game
        self._stack = stack
        self._position = position
        self._sitters: tuple[Sequence[str], Sequence[str]] = (), ()  # the players and names of its record, if any

    @property
    def seed(self) -> int:
        return self._position.seed

    @property
    def over(self) -> bool:
        return not self._position.offers

    @property
    def player(self) -> int | None:
        """The seat that must move, or None once the game is over."""
        return None if self.over else self._position.read(self._position.stepper.machine.asked)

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
        return list(bits_of(self._position.read(self._position.stepper.machine.winners)))

    @property
    def scores(self) -> list[int]:
        return [self._position.stepper.ask(self._position, "score", seat) for seat in range(self.game.players)]

    def moves(self) -> Sequence[Move]:
        """A list, or for more than 5,000 moves a sequence that makes each when it is asked for."""
        moves = Moves(self._position)
        return list(moves) if len(moves) <= limits.LISTED_MOVES else moves

    def play(self, move: Move | str) -> None:
        """Raises IllegalMove, or GameError if the rules fail. Either way nothing changes."""
        found = Moves(self._position).find(move)
        self._position = self._position.stepper.advance(self._position, found._choice, str(found))

    def undo(self, moves: int = 1) -> None:
        """Takes moves back. Played again, they meet the same chance."""
        if not 0 <= moves <= self.moves_played:
            raise IllegalMove(f"{moves} moves cannot be taken back: {self.moves_played} have been played.")
        self._position = replay(
            self.game, self.seed, self._stack, self._log()[: self.moves_played + 1 - moves]
        )._position

    def view(self, seat: Viewer) -> dict[str, Any]:
        """What a seat sees now. None is a spectator, and "all" sees everything."""
        return view_of(self._position, self._viewer(seat))

    def history(self, seat: Viewer, since: int = 0) -> list[dict[str, Any]]:
        """Every event as the seat saw it; with `since`, from that move on, where the first move is 1."""
        return history_of(self._position, self._viewer(seat), since)

    def copy(self) -> State:
        copy = State(self.game, self._stack, self._position)
        copy._sitters = self._sitters
        return copy

    def resample(self, seat: int, seed: int | None = None) -> State:
        """A game that the seat cannot tell from this one, with fresh chance to come. The true one is not favoured."""
        seed = secrets.randbelow(1_000_000_000) if seed is None else operator.index(seed)
        if seat is None or isinstance(seat, str):
            raise TypeError("A game is resampled for one seat, given by its number.")
        # Given this game's own seed, the new one must still not meet the same chance.
        seed, stepper = scaled(scaled(seed, 4, KEYS), self.seed, SEEDS), self._position.stepper
        walk = Walk(self.game._guide, self._position, self._viewer(operator.index(seat)), scaled(seed, 3, KEYS))
        (_, first_chance), *turns = walk.world()
        position = stepper.begin(seed, (), first_chance)
        for choice, outcomes in turns:
            assert choice
            position = stepper.advance(position, choice, str(Moves(position).of_choice(choice)), outcomes)
        return State(self.game, (), position)

    def _viewer(self, seat: Viewer) -> int:
        if seat is None or seat == "all":
            return self.game.players + (seat == "all")
        if not 0 <= operator.index(seat) < self.game.players:
            raise ValueError(f"There is no seat {seat}: they count from 0 to {self.game.players - 1}.")
        return operator.index(seat)

    def _log(self) -> Log:
        return [(turn.choice, turn.text, turn.outcomes) for turn in self._position.turn.since()]

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, _: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (self.game, self.seed, self._stack, self._log())

    def __repr__(self) -> str:
        return f"<State of {self.game.name} after {self.moves_played} moves>"


def replay(game: Game, seed: int, stack: tuple[str, ...], log: Log) -> State:
    position = game._stepper.begin(seed, game._stacked(stack), log[0][2])
    for choice, text, outcomes in log[1:]:
        assert choice
        position = game._stepper.advance(position, choice, text, outcomes)
    return State(game, stack, position)
