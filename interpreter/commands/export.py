"""`export`."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from ..language.diagnostics import counted, printable
from ..saving import write_atomically
from .card_options import CardRequest, card_options
from .common import game_argument


@click.command()
@game_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to save the files.  [default: GAME_cards]",
)
@click.option(
    "--as",
    "form",
    type=click.Choice(["png", "tts"], case_sensitive=False),
    default="png",
    show_default=True,
    help="A picture for each card, or deck sheets with a saved object for Tabletop Simulator.",
)
@card_options
@click.option(
    "--url", metavar="ADDRESS", help="Where you will put the folder online, so that other players see the cards."
)
def export(output: Path | None, form: str, url: str | None, **options: Any) -> None:
    """Write the cards as pictures, for a print shop or an online table.

    GAME may also be a card sheet.
    """
    from ..table.printing.exporting import LIST, check_replaceable, listed_in, png_files, with_the_earlier
    from ..table.printing.tabletop import tabletop_files

    request = CardRequest(**options)
    folder = output or Path(f"{Path(request.game).stem}_cards")
    if url and not (form == "tts" and re.fullmatch(r"https?://[^\s?#]+", url)):
        raise click.UsageError(
            "--url goes with --as tts, and is a folder's address, such as https://example.org/cards/."
        )
    if request.bleed and form == "tts":
        raise click.UsageError("Nothing is cut off at an online table, so --bleed goes only with --as png.")

    def url_of(file: str) -> str:
        return (
            f"{url.rstrip('/')}/{quote(file)}" if url else "file:///" + (folder / file).resolve().as_posix().lstrip("/")
        )

    with request.cards() as (cards, copies):
        if not copies:
            return
        earlier = listed_in(folder) if request.only or request.changed_since else []
        untouched = cards.faces.keys() - {copy.name for copy in copies}
        others = [card for card in earlier if card["name"] in untouched]
        if form == "tts" and any("cell" in card for card in others):
            raise click.UsageError(
                f"The deck sheets in {printable(str(folder))} have other cards too, which would be lost. "
                "Export all the cards, or name another folder with -o."
            )
        files = {
            folder / name: data
            for name, data in (tabletop_files(cards, copies, url_of) if form == "tts" else png_files(cards, copies))
        }
        if others:
            files[folder / LIST] = with_the_earlier(files[folder / LIST], earlier, cards)
    for path in files:
        check_replaceable(path)
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    kinds = counted(len({copy.name for copy in copies}), "different card")
    click.echo(f"Wrote {counted(len(files), 'file')} to {printable(str(folder))}, with {kinds}.")
    if others:
        click.echo(f"{LIST} still lists the other cards of the earlier export.")
    if form == "tts":
        saved = next(path for path in files if path.suffix == ".json")
        click.echo(f"Copy {printable(str(saved))} into Tabletop Simulator's folder Saves/Saved Objects.")
        click.echo(
            "Then put the pictures at that address."
            if url
            else "Other players see the cards once they are online: see --url."
        )
