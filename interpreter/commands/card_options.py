"""What `print` and `export` share: which cards are made, and how."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..engine.game import Game, load, rules_of
from ..engine.records import is_free_for_a_record, read_record
from ..language.diagnostics import GameError, printable
from ..language.files.params import SettingError
from ..quoting import command_line
from ..table.printing.sizes import MOST_BLEED, SIZES, CardSize, size_named
from .common import FAULT, Command, game_options, show_diagnostics, show_questions
from .from_sheet import at_the_sheet, game_of_sheet, is_a_sheet, show_reading

if TYPE_CHECKING:
    from ..table.printing.card_sets import Copy
    from ..table.printing.cards import Cards


def _as_size(_context: click.Context, _option: click.Parameter, given: str) -> tuple[float, float]:
    try:
        return size_named(given)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _as_bleed(_context: click.Context, _option: click.Parameter, given: str) -> float:
    with suppress(ValueError):
        if 0 <= (bleed := float(given.lower().removesuffix("mm"))) <= MOST_BLEED:
            return bleed
    raise click.BadParameter(f"It must be from 0 to {MOST_BLEED} millimetres.")


def card_options(command: Command) -> Command:
    a_file = click.Path(exists=True, dir_okay=False, path_type=Path)
    options: list[Callable[[Command], Command]] = [
        game_options,
        click.option(
            "--only", metavar="CARDS", multiple=True, help="Only these cards, decks or kinds, with commas between."
        ),
        click.option(
            "--changed-since",
            type=a_file,
            metavar="FILE",
            help="Only the cards that differ from those of this earlier game file, record or sheet.",
        ),
        click.option(
            "--size",
            default="poker",
            metavar="SIZE",
            callback=_as_size,
            help=f"{', '.join(SIZES)}, or millimetres as in 59x91.  [default: poker]",
        ),
        click.option("--bleed", default="0", metavar="MM", callback=_as_bleed, help="Colour this far beyond each cut."),
        click.option("--font", type=a_file, metavar="FILE", help="A TrueType font to use in place of DejaVu."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class CardRequest:
    game: str
    variant: str | None
    params: dict[str, str]
    only: tuple[str, ...]
    changed_since: Path | None
    size: tuple[float, float]
    bleed: float
    font: Path | None

    @property
    def is_for_a_whole_game(self) -> bool:
        return not (self.only or self.changed_since or is_a_sheet(self.game))

    @contextmanager
    def cards(self) -> Iterator[tuple["Cards", list["Copy"]]]:
        """Shows the warnings that drawing them brought. There are no copies if none has changed."""
        from ..table.printing.cards import Cards
        from ..table.printing.typesetter import BadFont

        game = self._load()
        try:
            copies = self._copies(game)
            cards = Cards(game, CardSize(*self.size, self.bleed), self.font, not is_a_sheet(self.game))
            yield cards, copies
        except BadFont as error:
            raise click.UsageError(printable(str(error))) from None
        found = cards.problems.in_order()
        show_diagnostics(at_the_sheet(found, Path(self.game)) if is_a_sheet(self.game) else found, to_error=True)
        if not copies:
            click.echo(f"No card has changed since {printable(str(self.changed_since))}, so nothing is written.")

    def _load(self) -> Game:
        if not is_a_sheet(self.game):
            game = load(self.game, self.variant, self.params)
            show_questions(rules_of(game).warnings)
            return game
        sheet = Path(self.game)
        if self.variant or self.params or not sheet.is_file():
            problem = "A sheet has no variants or params." if sheet.is_file() else f"There is no file {sheet}."
            raise click.UsageError(printable(problem))
        made = game_of_sheet(sheet.name, sheet.parent, sheet.with_suffix(".yaml"))
        show_reading(made._replace(diagnostics=at_the_sheet(made.diagnostics, sheet)))
        if any(each.is_a_question for each in made.diagnostics):
            command = command_line("rulesrun", "new", str(sheet.with_suffix(".yaml")), "--from", str(sheet))
            click.echo(printable(f"An answer goes into a game file. Start one with: {command}"), err=True)
        return made.game or sys.exit(FAULT)

    def _copies(self, game: Game) -> list["Copy"]:
        from ..table.printing.card_sets import cards_needed
        from ..table.printing.choosing import changed, named, shared_sheets

        copies = cards_needed(rules_of(game).definition)
        try:
            wanted = set(named(copies, self.only, rules_of(game).definition) if self.only else copies)
        except ValueError as error:
            raise click.UsageError(printable(str(error))) from None
        if self.changed_since:
            earlier = self._earlier(self.changed_since)
            copies = changed(copies, game, earlier)
            for sheet in shared_sheets(game, earlier)[:1]:
                message = printable(
                    f"Both versions read the very same file, {sheet}, so no change in it can be seen. "
                    "Compare with an earlier copy of the sheet, with a game file beside that copy, or with a record."
                )
                if not copies:
                    raise click.UsageError(message)
                click.echo(message, err=True)
        return [copy for copy in copies if copy in wanted]

    def _earlier(self, path: Path) -> Game:
        """A game file has the settings that were asked for, if it knows them."""
        if is_a_sheet(str(path)):
            made = game_of_sheet(path.name, path.parent, path.with_suffix(".yaml"))
            if made.game is None:
                raise GameError(made.diagnostics)
            return made.game
        if path.suffix.lower() == ".json" or (
            path.suffix.lower() not in (".yaml", ".yml") and is_free_for_a_record(path)
        ):
            return read_record(path).state.game
        try:
            return load(path, self.variant, self.params)
        except SettingError:
            return load(path)
