"""`print`."""

from pathlib import Path
from typing import Any

import click

from ..language.diagnostics import counted, printable
from ..saving import write_atomically
from .card_options import CardRequest, card_options
from .common import game_argument


@click.command("print")
@game_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.pdf", help="Where to save it.  [default: GAME.pdf]"
)
@card_options
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--backs", is_flag=True, help="Add the backs of the cards, for printing on both sides.")
@click.option("--no-tokens", is_flag=True, help="Leave out the tokens and tracks.")
@click.option("--all-tokens", is_flag=True, help="Print tokens also where a track or a die would do.")
def print_game(output: Path | None, paper: str, backs: bool, no_tokens: bool, all_tokens: bool, **options: Any) -> None:
    """Write a PDF of the cards, the tokens and a reference sheet.

    GAME may also be a card sheet, whose cards are then printed with no game.
    """
    from ..table.printing.booklet import check_replaceable, make_booklet
    from ..table.printing.counters import Supplies, supplies_of

    if no_tokens and all_tokens:
        raise click.UsageError("Choose --no-tokens or --all-tokens.")
    request, supplies = CardRequest(**options), None
    output = output or Path(f"{Path(request.game).stem}.pdf")
    if output.name and not (output.suffix or output.exists()):
        output = output.with_suffix(".pdf")
    check_replaceable(output)
    with request.cards() as (cards, copies):
        if not copies:
            return
        if request.is_for_a_whole_game:
            supplies = Supplies() if no_tokens else supplies_of(cards.game, all_tokens, cards.problems)
        booklet = make_booklet(cards, copies, supplies, paper, backs)
    write_atomically(output, booklet.pdf)
    contents = counted(len(copies), "card")
    if supplies:
        contents += f", {counted(len(supplies.tokens), 'token')}"
        contents += f", {counted(len(supplies.tracks), 'track')}" * bool(supplies.tracks) + " and the reference sheet"
    click.echo(f"Wrote {printable(str(output))}: {contents}, on {counted(booklet.pages, 'page')}.")
    click.echo("Print it at 100%" + (", on both sides, turning on the long edge." if backs else ", on one side."))
    if supplies and supplies.dice:
        dice = "; ".join(f"up to {each.count} d{each.sides} for {each.counter}" for each in supplies.dice)
        click.echo(printable(f"Bring dice: {dice}. Or print tokens for them with --all-tokens."))
