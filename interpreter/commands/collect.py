"""`collect`."""

from contextlib import closing
from pathlib import Path

import click

from ..language.diagnostics import counted, printable
from ..saving import write_atomically
from .completion import complete_game


@click.command()
@click.argument("game", shell_complete=complete_game)
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where the records and notes.csv go.",
)
def collect(game: str, folder: Path) -> None:
    """Save the games that were played in a browser, with the players' notes.

    It reads the tables that `rulesrun serve GAME` has kept, also while that runs. `rulesrun report GAME --records
    FOLDER` then sets the people's figures beside the bots'.
    """
    from ..table.web.collecting import collected
    from ..table.web.limits import Refusal
    from ..table.web.store import Store, StoreError, database_path

    try:
        if not database_path().exists():
            raise StoreError(f"There is no {database_path()}, where `rulesrun serve` keeps its tables.")
        with closing(Store(database_path())) as store:
            found = collected(store, game)
    except (StoreError, Refusal) as error:
        raise click.ClickException(f"{error} RULESRUN_DATA names another folder.") from None
    for remark in found.remarks:
        click.echo(printable(remark), err=True)
    if not found.records:
        raise click.ClickException(printable(f"No game of {game} has been finished at this computer's table."))
    if others := found.in_the_way(folder):
        raise click.UsageError(printable(f"{others[0]} is not a record, so it is left alone. Choose another folder."))
    files = found.files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_atomically(folder / name, data)
    saved = f"{counted(len(found.records), 'game')} and {counted(len(found.notes), 'note')}"
    click.echo(printable(f"Saved {saved} in {folder}."))
