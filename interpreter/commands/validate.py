"""`validate`."""

import json
import os
import sys
import time

import click

from ..lab import validation
from ..language.diagnostics import Diagnostic, counted, printable
from ..language.files.params import SettingError
from ..language.files.sources import NoSuchGame, bundled_games, open_game
from .common import FAULT, WRONG_CALL, game_options, games_argument, json_option, show_diagnostics, styled
from .file_changes import saves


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
            found, read = validation.findings_and_summary(game, variant, params)
        except NoSuchGame as error:
            found, read, status = error.diagnostics, [], WRONG_CALL
        everything += found
        errors = sum(each.severity == "error" for each in found)
        status = max(status, FAULT if errors else 0)
        if not as_json:
            show_diagnostics(found)
            for line in read:
                click.echo(printable(line))
            counts = [
                counted(number, noun)
                for number, noun in ((errors, "error"), (len(found) - errors, "warning"))
                if number
            ]
            click.echo(f"{printable(game)}: {', '.join(counts) or styled('ok', 'green')}")
    if as_json:
        click.echo(json.dumps([found.as_json() for found in everything], indent=2))
    return status
