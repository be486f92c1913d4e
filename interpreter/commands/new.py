"""`new`."""

import codecs
import os
import re
from contextlib import suppress
from pathlib import Path

import click

from ..engine.game import Game, load, rules_of
from ..language import limits
from ..language.diagnostics import GameError, Span, printable
from ..language.files.roles import PICTURE_FILE
from ..language.files.sheets.texts import sheet_names
from ..language.files.sources import GameFiles, bundled_folder, open_game, read_bytes
from ..quoting import command_line
from .completion import complete_game
from .from_sheet import game_of_sheet, is_a_sheet, name_after, show_reading

_MOST_NAMED = 4
_SCHEMA = "rulesrun.schema.json"
# An editor looks for this path beside the game file, so the folder can be moved, and no network is needed.
_POINTER = f"# yaml-language-server: $schema=./{_SCHEMA}\n"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--from",
    "model",
    metavar="GAME_OR_SHEET",
    shell_complete=complete_game,
    help="Start from a copy of this game, or with a game that deals the cards of this sheet.",
)
def new(file: Path, model: str | None) -> None:
    """Start a game of your own, in a file that already plays.

    Beside it goes the schema with which an editor completes and explains each key. No file is ever overwritten.
    """
    if os.path.lexists(file):
        raise click.UsageError(f"{_shown(file)} exists, so it is left alone. Choose another name.")
    if model is None:
        text, sheets = _starter(file), dict[str, bytes]()
    else:
        text, sheets = _from_a_sheet(Path(model), file) if is_a_sheet(model) else _copy_of(model)
    beside = {file.parent / name.replace("\\", "/"): sheet for name, sheet in sheets.items()}
    schema = file.parent / _SCHEMA
    if file in (*beside, schema):
        raise click.UsageError(f"The game needs another file named {_shown(file)}. Choose a name that ends in .yaml.")
    for path, sheet in beside.items():
        if os.path.lexists(path) and not _holds(path, sheet):
            raise click.UsageError(f"{_shown(path)} exists with other cards, so it is left alone. Use another folder.")
    beside[schema] = (bundled_folder("schemas") / "game.schema.json").read_bytes()
    missing = {path: content for path, content in beside.items() if not os.path.lexists(path)}
    _create({file: (_POINTER + text).replace("\n", os.linesep).encode(), **missing})
    named = list(map(_shown, missing)) if len(missing) <= _MOST_NAMED else [f"{len(missing)} files"]
    click.echo(f"Wrote {_shown(file)}" + f", and beside it {' and '.join(named)}" * bool(missing) + ".")
    click.echo(f"Play it with: {command_line('rulesrun', 'play', _shown(file))}")
    if not _holds(schema, beside[schema]):
        click.echo(f"{_shown(schema)} is not this rulesrun's. Delete it, and `new` writes a fresh one.", err=True)


def _starter(file: Path) -> str:
    text = Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8")
    return text.replace("name: My Game", f"name: {name_after(file)}")


def _from_a_sheet(sheet: Path, file: Path) -> tuple[str, dict[str, bytes]]:
    """A sheet that lies outside the game's folder is copied into it, with its pictures."""
    if not sheet.is_file():
        raise click.UsageError(f"There is no file {_shown(sheet)}.")
    is_inside = sheet.resolve().is_relative_to(file.parent.resolve())
    name = sheet.resolve().relative_to(file.parent.resolve()).as_posix() if is_inside else sheet.resolve().name
    made = game_of_sheet(name, file.parent if is_inside else sheet.resolve().parent, file)
    show_reading(made)
    copied = {name: read_bytes(sheet, limits.WORKBOOK_BYTES)} | (_pictures_of(made.game) if made.game else {})
    return made.text, {} if is_inside else copied


def _copy_of(game: str) -> tuple[str, dict[str, bytes]]:
    """The text of a game file, and its card sheets and pictures by name."""
    files = open_game(game)
    beside = _files_of(files, sheet_names(files.main))
    with suppress(GameError):  # a game with a fault is still worth copying
        beside |= _pictures_of(load(game))
    return re.sub(r"\A# yaml-language-server:.*\n", "", files.main.text), beside


def _files_of(files: GameFiles, names: list[str]) -> dict[str, bytes]:
    paths = {name: files.locate(name, Span(files.main)) for name in names}
    if outside := [name for name in names if os.path.isabs(name) or ".." in re.split(r"[/\\]", name)]:
        raise click.UsageError(f"`{printable(outside[0])}` would be copied out of the folder. Give it a plain name.")
    return {name: read_bytes(path, limits.WORKBOOK_BYTES) for name, path in paths.items()}


def _pictures_of(game: Game) -> dict[str, bytes]:
    """Those that are there."""
    definition, found = rules_of(game).definition, dict[str, bytes]()
    for name in filter(PICTURE_FILE.fullmatch, definition.layout.picture_files(definition.deck)):
        with suppress(GameError, click.UsageError):
            found |= _files_of(definition.document.files, [name])
    return found


def _holds(path: Path, content: bytes) -> bool:
    def plain(data: bytes) -> bytes:
        return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")

    return path.is_file() and plain(path.read_bytes()) == plain(content)


def _create(contents: dict[Path, bytes]) -> None:
    """All of the files or none."""
    made = []
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                made.append(path)
                file.write(content)
    except BaseException:
        for path in made:
            path.unlink()
        raise


def _shown(path: Path) -> str:
    return printable(str(path))
