"""Finds what is wrong with a game file: first by reading it, then by playing a little of each variant."""

import shlex
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..engine.bulk import Bulk, seed_of_game
from ..engine.faults import PlayFault
from ..engine.game import Game
from ..engine.kernel.codes import Mode, Status
from ..engine.lowering.program import lower
from ..engine.scenarios import check_scenarios
from ..language.definition import Document
from ..language.diagnostics import Diagnostic, GameError, Problems, diagnose, listing
from ..language.explaining.repairs import pinpointed
from ..language.files.params import SettingError, written
from ..language.files.sources import GameFiles, NoSuchGame, open_game
from ..language.syntax import tree

_TRIAL_GAMES, _TRIAL_MOVES = 30, 1_000  # whichever is reached first
_TRIAL_SECONDS = 2  # of processor time, after which each setup plays only its first game
_MOST_WORK = 15_000  # parts of rules and cards, counted once for each setup
Setup = tuple[str | None, Mapping[str, object]]


def reproducing_command(
    game: str, variant: str | None, params: Mapping[str, object], players: list[str], seed: int
) -> str:
    words = ["rulesrun", "play", game, *(["--variant", variant] if variant else [])]
    words += [word for name, value in params.items() for word in ("--set", f"{name}={written(value)}")]
    return shlex.join(
        [*words, "--players", players[0] if len(set(players)) == 1 else ",".join(players), "--seed", str(seed)]
    )


def with_command(diagnostic: Diagnostic, command: str) -> Diagnostic:
    return replace(diagnostic, hint=f"{diagnostic.hint}\nTo see it happen: {command}".strip())


def validate(game: str, variant: str | None = None, params: Mapping[str, object] | None = None) -> list[Diagnostic]:
    """Raises only for a wrong call: a game, variant or param that does not exist."""
    try:
        loaded, problems = pinpointed(open_game(game), lambda files: _read(files, variant, params or {}))
    except (NoSuchGame, SettingError):
        raise
    except GameError as error:
        return error.diagnostics
    with problems.catching():
        # A game that stops for moves keeps more than random play does, and so meets limits of its own.
        lower(loaded[0][1]._checked, Mode.WATCHED)
    deadline = time.process_time() + _TRIAL_SECONDS
    for setup, each in loaded:
        with problems.catching():
            problems.add(_try_out(each, game, setup, deadline))
    return problems.in_order()


def _read(
    files: GameFiles, variant: str | None, params: Mapping[str, object]
) -> tuple[list[tuple[Setup, Game]], Problems]:
    """The game in each of its setups, and the warnings. Raises GameError for all that can be found without playing."""
    document, problems = Document(files), Problems()
    asked = _load(document, (variant, params), problems)
    if asked is None:
        raise GameError(problems.in_order())
    room, others = _MOST_WORK // _size(asked), [] if variant else list(_other_setups(document, params))
    loaded = [(setup, game) for setup in others[:room] if (game := _load(document, setup, problems))]
    left_out = [name or f"{changes['players']} players" for name, changes in others[room:]]
    checked = set()
    for _, game_of_scenario, _ in check_scenarios(document, variant, params, problems) if not problems.errors else ():
        checked.add(game_of_scenario)
        if len(checked) > 4 * (room + 1):  # these are only checked, which costs less than playing
            left_out.append("scenarios")
            break
    if left_out:
        message = f"The game is too large to check in every setup at once. Left out: {listing(left_out)}."
        problems.warn(document.defaults.span, message, "Check them with `--variant`, `--set` or `rulesrun test`.")
    problems.stop_on_errors()
    return [((variant, params), asked), *loaded], problems


def _size(game: Game) -> int:
    definition = game._checked.definition
    routines = [*definition.document.routines, *definition.effects.values()]
    return len(definition.deck.names) + sum(1 for _ in tree.walk([routine.body for routine in routines]))


def _other_setups(document: Document, params: Mapping[str, object]) -> Iterator[Setup]:
    """Each variant, and the fewest and most players."""
    yield from ((name, params) for name in document.defaults.variants)
    seats = document.defaults.params["players"]
    ends = {min(seats.choices or [seats.least]), max(seats.choices or [seats.most])} - {seats.default}
    yield from ((None, {**params, "players": end}) for end in sorted(ends) if "players" not in params)


def _load(document: Document, setup: Setup, problems: Problems) -> Game | None:
    try:
        game = Game(document, *setup)
    except SettingError:
        raise
    except GameError as error:
        variant, seats = setup[0], setup[1].get("players")
        under = f"This is in the variant `{variant}`." if variant else f"This is with {seats} players." if seats else ""
        problems.add(replace(found, hint=f"{found.hint}\n{under}".strip()) for found in error.diagnostics)
        return None
    problems.add(game._warnings)
    return game


def _try_out(game: Game, name: str, setup: Setup, deadline: float) -> list[Diagnostic]:
    bulk, moves, most_moves = Bulk(game._checked), 0, game._checked.definition.max_moves
    for number in range(_TRIAL_GAMES):
        command = reproducing_command(name, *setup, ["random"], seed_of_game(0, number))
        try:
            tally = bulk.play(0, number, 1)
        except PlayFault as fault:
            return [with_command(fault.diagnostics[0], command)]
        states_a_limit = game._checked.definition.document.root.get("max_moves")
        if tally.outcomes[Status.UNFINISHED] and bulk.moves_in_last_game == most_moves and not states_a_limit:
            message = f"A game of random moves had not ended after {most_moves:,} moves."
            hint = "Can play reach an `end`? If random players are just slow to get there, set `max_moves:` to say so."
            return [with_command(diagnose(game._checked.game.span, message, hint, "warning"), command)]
        moves += bulk.moves_in_last_game
        if moves >= _TRIAL_MOVES or time.process_time() > deadline:
            break
    return []
