"""Finds what is wrong with a game file: first by reading it, then by playing a little of each variant."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ..engine.faults import PlayFault
from ..engine.inner import Status
from ..engine.moves import after_move, random_move
from ..engine.narrating import Narrating
from ..engine.random_play import RandomPlay, play_at_random, seed_of_game, work_of_last_game
from ..engine.rules import Rules
from ..engine.scenarios import check_scenarios
from ..engine.stepping import Stepper
from ..language.analysis import check
from ..language.checking.typed import CheckedGame
from ..language.definition import Document
from ..language.diagnostics import Diagnostic, GameError, Problems, diagnose, listing
from ..language.explaining.repairs import pinpointed
from ..language.files.params import SettingError, written
from ..language.files.sources import GameFiles, NoSuchGame, open_game
from ..language.syntax import tree
from ..quoting import command_line

_TRIAL_GAMES, _TRIAL_MOVES = 30, 1_000  # whichever is reached first
_EXPLAINED_MOVES = 300
# Budgets for all setups together. They count work, not time, so that every machine gives the same answer.
_MOST_MOVES, _MOST_STEPS = 15_000, 2_000_000  # after either, each setup plays only its first game
_MOST_STEPS_OF_FIRST_GAMES = 5_000_000  # after these, the other setups are left out
_MOST_PARTS = 15_000  # parts of rules and cards, counted once for each setup
Setup = tuple[str | None, Mapping[str, object]]


def reproducing_command(
    game: str, variant: str | None, params: Mapping[str, object], players: list[str], seed: int
) -> str:
    words = ["rulesrun", "play", game, *(["--variant", variant] if variant else [])]
    words += [word for name, value in params.items() for word in ("--set", f"{name}={written(value)}")]
    return command_line(
        *words, "--players", players[0] if len(set(players)) == 1 else ",".join(players), "--seed", str(seed)
    )


def with_command(diagnostic: Diagnostic, command: str) -> Diagnostic:
    return replace(diagnostic, hint=f"{diagnostic.hint}\nTo see it happen: {command}".strip())


def validate(game: str, variant: str | None = None, params: Mapping[str, object] | None = None) -> list[Diagnostic]:
    """Raises only for a wrong call: a game, variant or param that does not exist."""
    return findings_and_summary(game, variant, params or {})[0]


def findings_and_summary(
    game: str, variant: str | None, params: Mapping[str, object]
) -> tuple[list[Diagnostic], list[str]]:
    """The summary says how its card sheets were read."""
    try:
        loaded, problems = pinpointed(open_game(game), lambda files: _read(files, variant, params))
    except (NoSuchGame, SettingError):
        raise
    except GameError as error:
        return error.diagnostics, []
    with problems.catching():
        # A game that stops for moves keeps more than random play does, and so meets limits of its own.
        Stepper(loaded[0][1])
    trials = _Trials(game)
    for index, (setup, each) in enumerate(loaded):
        if trials.steps > _MOST_STEPS_OF_FIRST_GAMES:
            _warn_of_left_out([_name(setup) for setup, _ in loaded[index:]], each.definition.document, problems)
            break
        with problems.catching():
            problems.add(trials.try_out(each, setup))
    if loaded[0][1].explained and not problems.errors:
        with problems.catching():
            _try_the_explanations(loaded[0][1])
    return problems.in_order(), loaded[0][1].definition.summary_of_sheets()


def _try_the_explanations(game: CheckedGame) -> None:
    """Only a game that people follow works them out."""
    stepper = Stepper(game, driver=Narrating)
    with stepper.without_compiling():
        position = stepper.begin(0)
        while position.move_count and position.turn.number < _EXPLAINED_MOVES:
            position = after_move(position, random_move(position))


def _read(
    files: GameFiles, variant: str | None, params: Mapping[str, object]
) -> tuple[list[tuple[Setup, CheckedGame]], Problems]:
    """The game in each of its setups, and the warnings. Raises GameError for all that can be found without playing."""
    document, problems = Document(files), Problems()
    asked = _load(document, (variant, params), problems)
    if asked is None:
        raise GameError(problems.in_order())
    room, others = _MOST_PARTS // _size(asked), [] if variant else list(_other_setups(document, params))
    loaded = [(setup, game) for setup in others[:room] if (game := _load(document, setup, problems))]
    left_out = [_name(setup) for setup in others[room:]]
    checked = set()
    for _, game_of_scenario, _ in check_scenarios(document, variant, params, problems) if not problems.errors else ():
        checked.add(game_of_scenario)
        if len(checked) > 4 * (room + 1):  # these are only checked, which costs less than playing
            left_out.append("scenarios")
            break
    if left_out:
        _warn_of_left_out(left_out, document, problems)
    problems.stop_on_errors()
    return [((variant, params), asked), *loaded], problems


def _name(setup: Setup) -> str:
    return setup[0] or f"{setup[1]['players']} players"


def _warn_of_left_out(names: list[str], document: Document, problems: Problems) -> None:
    message = f"The game is too large to check in every setup at once. Left out: {listing(names)}."
    problems.warn(document.defaults.span, message, "Check them with `--variant`, `--set` or `rulesrun test`.")


def _size(game: CheckedGame) -> int:
    definition = game.definition
    return len(definition.deck.names) + sum(1 for _ in tree.walk([routine.body for routine in definition.routines]))


def _other_setups(document: Document, params: Mapping[str, object]) -> Iterator[Setup]:
    """Each variant, and the fewest and most players."""
    yield from ((name, params) for name in document.defaults.variants)
    seats = document.defaults.params["players"]
    ends = {min(seats.choices or [seats.least]), max(seats.choices or [seats.most])} - {seats.default}
    yield from ((None, {**params, "players": end}) for end in sorted(ends) if "players" not in params)


def _load(document: Document, setup: Setup, problems: Problems) -> CheckedGame | None:
    warnings = Problems()
    try:
        game = check(document.define(*setup, warnings), warnings)
    except SettingError:
        raise
    except GameError as error:
        variant, seats = setup[0], setup[1].get("players")
        under = f"This is in the variant `{variant}`." if variant else f"This is with {seats} players." if seats else ""
        problems.add(replace(found, hint=f"{found.hint}\n{under}".strip()) for found in error.diagnostics)
        return None
    problems.add(warnings.in_order())
    return game


@dataclass
class _Trials:
    """Plays a few random games of each setup, and counts the work that they take."""

    name: str
    moves: int = 0
    steps: int = 0  # beyond those that every move is allowed

    def try_out(self, game: CheckedGame, setup: Setup) -> list[Diagnostic]:
        bulk, moves_before, most_moves = Rules(game).compiled(RandomPlay), self.moves, game.definition.max_moves
        states_a_limit = game.definition.document.root.get("max_moves")
        for number in range(_TRIAL_GAMES):
            command = reproducing_command(self.name, *setup, ["random"], seed_of_game(0, number))
            try:
                tally = play_at_random(bulk, 0, number, 1)
            except PlayFault as fault:
                return [with_command(fault.diagnostics[0], command)]
            finally:
                moves, steps = work_of_last_game(bulk)
                self.moves, self.steps = self.moves + moves, self.steps + steps
            if tally.outcomes[Status.UNFINISHED] and moves == most_moves and not states_a_limit:
                message = f"A game of random moves had not ended after {most_moves:,} moves."
                hint = (
                    "Can play reach an `end`? If random players are just slow to get there, set `max_moves:` to say so."
                )
                return [with_command(diagnose(game.game.span, message, hint, "warning"), command)]
            if self.moves - moves_before >= _TRIAL_MOVES or self.moves > _MOST_MOVES or self.steps > _MOST_STEPS:
                break
        return []
