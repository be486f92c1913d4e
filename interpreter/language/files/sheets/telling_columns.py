"""Asks about the columns that say something of the cards which is not acted on until the game file says so."""

import itertools
import os
import re
from contextlib import suppress

from ...diagnostics import GameError, listing
from ...nodes import as_flag
from ..roles import PICTURE_FILE, Role, is_a_picture
from ..sources import GameFiles
from .cells import count_in_a_name
from .columns import Column, Columns
from .lines import Line
from .options import NONE, Options

_SWITCH = re.compile(r"(?:to_|is_)?(?:print(?:ed)?|included?|enabled|in_deck)|(?P<off>excluded?|disabled|do_not_print)")
_SUFFIXES = ("png", "jpg", "jpeg", "webp", "gif")
_MOST_FOLDERS, _PICTURES_TRIED = 50, 3


def ask_about_counts_in_names(columns: Columns, cards: list[Line], options: Options) -> None:
    if not columns.name or columns.quantity or options.text("quantity"):
        return
    names = [card.cells["name"] for card in cards if "name" in card.cells]
    counted = [name for name in names if count_in_a_name(name.text, needs_a_sign=True)]
    if 3 * len(counted) >= len(names) > 0:
        options.ask(
            counted[0].span,
            f"`{counted[0].text[:40]}` is read as the name of one card.",
            ("If the names hold the numbers of copies", dict.fromkeys(("name", "quantity"), columns.name.reference)),
            ("If there is one of each card", {"quantity": NONE}),
        )


def ask_about_switches(columns: Columns, cards: list[Line], options: Options) -> None:
    """A column such as `Print?` is for the author, so no card shows it."""
    for column in columns.unread:
        switch = _SWITCH.fullmatch(column.key)
        if not (switch and column.cells and all(as_flag(text) is not None for text in column.texts)):
            continue
        columns.roles.setdefault(column, Role.HIDDEN)
        ticked = {row for row, cell in column.cells.items() if as_flag(cell.text)}
        if off := [card for card in cards if (card.number in ticked) == bool(switch["off"])]:
            labels = listing([card.label[:40] for card in off], most=4)
            options.ask(
                column.heading.span,
                f"`{column.named}` seems to leave out {labels}, but every card is read.",
                ("To leave that out", {"skip": [card.reference for card in off]}),
                ("To have every card", {"ignore": [column.reference]}),
            )


def ask_about_pictures(columns: Columns, files: GameFiles, options: Options) -> None:
    """`orc` may stand for art/orc.png."""
    for column in columns.attributes if not options.text("picture") else ():
        is_bare = is_a_picture(column.key) and not any(map(PICTURE_FILE.fullmatch, column.texts))
        if is_bare and (pattern := _pattern_of(column, files)):
            options.ask(
                column.heading.span,
                f"`{column.named}` seems to name the pictures `{pattern}`, but they are not shown.",
                ("To show them", {"picture": column.reference, "picture_folder": pattern}),
                ("If not", {"picture": NONE}),
            )
            return


def _pattern_of(column: Column, files: GameFiles) -> str | None:
    folders = [""]
    with suppress(OSError):
        folders += sorted(f"{path.name}/" for path in files.folder.iterdir() if path.is_dir()) if files.folder else []
    cells = [cell for cell in column.cells.values() if cell.text.isprintable()][:_PICTURES_TRIED]
    for folder, suffix, cell in itertools.product(folders[:_MOST_FOLDERS], _SUFFIXES, cells):
        with suppress(GameError):
            if files.folder and os.path.isfile(files.folder / f"{folder}{cell.text}.{suffix}"):
                files.locate(f"{folder}{cell.text}.{suffix}", cell.span)  # which must not lead out of the folder
                return f"{folder}*.{suffix}"
    return None
