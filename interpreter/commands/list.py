"""`list`."""

import shutil
import sys
import textwrap

import click

from ..console import is_terminal
from ..language.diagnostics import Problems
from ..language.files.params import read_settings
from ..language.files.reader import read_yaml
from ..language.files.sources import bundled_games, read_source
from .common import styled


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
