"""`print`."""

from pathlib import Path

import click

from ..engine.game import load
from ..language.diagnostics import counted, printable
from ..saving import write_atomically
from .common import game_argument, game_options, show_diagnostics


@click.command("print")
@game_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.pdf", help="Where to save it.  [default: GAME.pdf]"
)
@game_options
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--backs", is_flag=True, help="Add the backs of the cards, for printing on both sides.")
@click.option(
    "--font",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A TrueType font to use in place of DejaVu.",
)
def print_game(
    game: str,
    output: Path | None,
    variant: str | None,
    params: dict[str, str],
    paper: str,
    backs: bool,
    font: Path | None,
) -> None:
    """Write a PDF of the cards, the tokens and a reference sheet."""
    from ..table.printing.booklet import check_replaceable, make_booklet
    from ..table.printing.typesetter import BadFont

    output = output or Path(f"{Path(game).stem}.pdf")
    check_replaceable(output)
    try:
        booklet = make_booklet(load(game, variant, params), paper, backs, font)
    except BadFont as error:
        raise click.UsageError(printable(str(error))) from None
    show_diagnostics(booklet.warnings, to_error=True)
    write_atomically(output, booklet.pdf)
    contents = f"{counted(booklet.cards, 'card')}, {counted(booklet.tokens, 'token')} and the reference sheet"
    click.echo(f"Wrote {printable(str(output))}: {contents}, on {counted(booklet.pages, 'page')}.")
    click.echo("Print it at 100%" + (", on both sides, turning on the long edge." if backs else ", on one side."))
