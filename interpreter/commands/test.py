"""`test`."""

import sys
from contextlib import suppress

import click

from ..engine.game import load, rules_of
from ..engine.scenarios import run_scenarios
from ..language.definition import Document
from ..language.diagnostics import GameError, counted, printable
from ..language.explaining.repairs import pinpointed
from ..language.files.params import SettingError
from ..language.files.sources import NoSuchGame, open_game
from .common import FAULT, game_options, games_argument, show_diagnostics, show_questions, styled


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
        with suppress(GameError):  # the scenarios may set params that the game needs
            show_questions(rules_of(load(game, variant, params)).warnings)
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
