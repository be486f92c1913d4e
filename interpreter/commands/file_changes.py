"""Notices when a game's files are saved.

It looks at each path a few times a second. For so few files that costs nothing, it works on any file system, and it
is not misled by an editor that saves by replacing the file.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..language.diagnostics import GameError
from ..language.files.sheets.texts import sheet_names
from ..language.files.sources import bundled_games, read_source

_SECONDS_BETWEEN_LOOKS = 0.15
Stamps = dict[Path, tuple[int, ...] | None]


def saves(games: Iterable[str]) -> Iterator[None]:
    """Yields at once, and again after each change to the games or their card sheets."""
    bundled = bundled_games()
    paths = [bundled[game] if game in bundled and not os.path.isfile(game) else Path(game) for game in games]
    while True:
        # Stamped before they are read, so that a save during a check brings another check.
        seen = _stamps(paths)
        seen |= _stamps(sheet for path in paths for sheet in _sheets_of(path))
        yield
        _wait_for_a_change(seen)


def _sheets_of(game: Path) -> list[Path]:
    with suppress(GameError):
        return [game.parent / name.replace("\\", "/") for name in sheet_names(read_source(game))]
    return []


def _wait_for_a_change(seen: Stamps) -> None:
    """A change counts once it has held for two looks, so that a file is not read halfway through a save."""
    before = seen
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        now = _stamps(seen)
        if now == before != seen:
            return
        before = now


def _stamps(paths: Iterable[Path]) -> Stamps:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
