"""`replay`."""

from pathlib import Path

import click

from ..engine.records import read_record


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seat", type=click.IntRange(1), metavar="N", help="Show only what this seat saw, counted from 1.")
def replay(file: Path, seat: int | None) -> None:
    """Show a recorded game."""
    from ..table.terminal.recounting import show_record

    saved = read_record(file)
    if seat and seat > saved.state.game.players:
        raise click.UsageError(f"This game has only {saved.state.game.players} seats.")
    show_record(saved, seat - 1 if seat else "all")
