"""`validate`, `test` and `list`."""

import json
import os
import shutil
import sys
import textwrap
import time

import click

from ..console import is_terminal
from ..engine.scenarios import run_scenarios
from ..lab import validation
from ..language.definition import Document
from ..language.diagnostics import Diagnostic, GameError, Problems, counted, printable
from ..language.explaining.repairs import pinpointed
from ..language.files.params import SettingError, read_settings
from ..language.files.reader import read_yaml
from ..language.files.sources import NoSuchGame, bundled_games, open_game, read_source
from .common import FAULT, WRONG_CALL, game_options, json_option, show_diagnostics, styled
from .completion import complete_game
from .watching import saves

games_argument = click.argument("games", metavar="GAME...", nargs=-1, required=True, shell_complete=complete_game)


@click.command()
@games_argument
@game_options
@json_option
@click.option("--watch", is_flag=True, help="Check again at each save of a file or its card sheet, until Ctrl-C.")
def validate(games: tuple[str, ...], variant: str | None, params: dict[str, str], as_json: bool, watch: bool) -> None:
    """Find every error and warning in game files.

    Each variant is checked too, and played a little at random.
    """
    if not watch:
        sys.exit(_validate(games, variant, params, as_json))
    for game in games:
        if game not in bundled_games() and not os.path.exists(game):
            open_game(game)  # raises, with a hint, rather than waiting on a misspelt name
    for _ in saves(games):
        if not as_json:
            click.clear()
        try:
            _validate(games, variant, params, as_json)
        except SettingError as error:  # the next save may bring the param back
            show_diagnostics(error.diagnostics, to_error=True)
        click.echo(f"Checked at {time.strftime('%H:%M:%S')}. Save to check again, or press Ctrl-C to stop.", err=True)


def _validate(games: tuple[str, ...], variant: str | None, params: dict[str, str], as_json: bool) -> int:
    everything: list[Diagnostic] = []
    status = 0
    for game in games:
        try:
            found = validation.validate(game, variant, params)
        except NoSuchGame as error:
            found, status = error.diagnostics, WRONG_CALL
        everything += found
        errors = sum(each.severity == "error" for each in found)
        status = max(status, FAULT if errors else 0)
        if not as_json:
            show_diagnostics(found)
            counts = [
                counted(number, noun)
                for number, noun in ((errors, "error"), (len(found) - errors, "warning"))
                if number
            ]
            click.echo(f"{printable(game)}: {', '.join(counts) or styled('ok', 'green')}")
    if as_json:
        click.echo(json.dumps([found.as_json() for found in everything], indent=2))
    return status


@click.command()
@games_argument
@game_options
def test(games: tuple[str, ...], variant: str | None, params: dict[str, str]) -> None:
    """Run the scenarios of game files."""
    failed = False
    for game in games:
        try:
            results = pinpointed(open_game(game), lambda files: run_scenarios(Document(files), variant, params))
        except (NoSuchGame, SettingError):
            raise
        except GameError as error:
            show_diagnostics(error.diagnostics)
            failed = True
            continue
        for result in results:
            click.echo(f"  {styled('FAIL', 'red') if result.failures else styled('ok  ', 'green')}  {result.title}")
        failures = [result for result in results if result.failures]
        if failures:
            click.echo()
        show_diagnostics(found for result in failures for found in result.failures)
        verdict = f"{len(results) - len(failures)} of {counted(len(results), 'scenario')} passed"
        click.echo(f"{printable(game)}: {verdict if results else 'it has no scenarios'}")
        failed = failed or bool(failures)
    sys.exit(FAULT if failed else 0)


@click.command("list")
def list_games() -> None:
    """Show the bundled games."""
    games = bundled_games()
    width = max(map(len, games)) + 2
    click.echo(styled(f"{'game':<{width}}{'players':<9}about", "white"))
    for name, path in games.items():
        root = read_yaml(read_source(path), Problems())
        seats = read_settings(root, Problems()).params["players"]
        players = ",".join(map(str, seats.choices)) or "-".join(map(str, sorted({seats.least, seats.most})))
        columns = shutil.get_terminal_size().columns if is_terminal(sys.stdout) else 1000
        start = f"{name:<{width}}{players:<9}"
        click.echo(
            textwrap.fill(start + root.section("about").text, max(columns, 50), subsequent_indent=" " * len(start))
        )
