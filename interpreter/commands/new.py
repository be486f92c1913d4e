"""`new`."""

import os
import re
from pathlib import Path

import click

from ..language.diagnostics import Span, printable
from ..language.files.sources import bundled_folder, open_game
from ..quoting import command_line
from .completion import complete_game
from .file_changes import sheet_names

_SCHEMA = "rulesrun.schema.json"
# An editor looks for this path beside the game file, so the folder can be moved, and no network is needed.
_POINTER = f"# yaml-language-server: $schema=./{_SCHEMA}\n"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--from", "model", metavar="GAME", shell_complete=complete_game, help="Start from a copy of this game.")
def new(file: Path, model: str | None) -> None:
    """Start a game of your own, in a file that already plays.

    Beside it goes the schema with which an editor completes and explains each key. No file is ever overwritten.
    """
    if os.path.lexists(file):
        raise click.UsageError(f"{_shown(file)} exists, so it is left alone. Choose another name.")
    text, sheets = _copy_of(model) if model is not None else (_starter(file), {})
    beside = {file.parent / name.replace("\\", "/"): sheet for name, sheet in sheets.items()}
    schema = file.parent / _SCHEMA
    if file in (*beside, schema):
        raise click.UsageError(f"The game needs another file named {_shown(file)}. Choose a name that ends in .yaml.")
    for path, sheet in beside.items():
        if os.path.lexists(path) and not _holds(path, sheet):
            raise click.UsageError(f"{_shown(path)} exists with other cards, so it is left alone. Use another folder.")
    beside[schema] = (bundled_folder("schemas") / "game.schema.json").read_text(encoding="utf-8")
    missing = {path: content for path, content in beside.items() if not os.path.lexists(path)}
    _create({file: _POINTER + text, **missing})
    click.echo(f"Wrote {_shown(file)}" + f", and beside it {' and '.join(map(_shown, missing))}" * bool(missing) + ".")
    click.echo(f"Play it with: {command_line('rulesrun', 'play', _shown(file))}")
    if not _holds(schema, beside[schema]):
        click.echo(f"{_shown(schema)} is not this rulesrun's. Delete it, and `new` writes a fresh one.", err=True)


def _starter(file: Path) -> str:
    text = Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8")
    name = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", file.stem)) or "My Game"
    is_read_as_text = name[0].isalpha() and name.lower() not in ("true", "false", "null")
    return text.replace("name: My Game", f"name: {name}" if is_read_as_text else f'name: "{name}"')


def _copy_of(game: str) -> tuple[str, dict[str, str]]:
    """The text of a game file, and of its card sheets by name."""
    files = open_game(game)
    sheets = {name: files.include(name, Span(files.main)).text for name in sheet_names(files.main)}
    if outside := [name for name in sheets if os.path.isabs(name) or ".." in re.split(r"[/\\]", name)]:
        raise click.UsageError(f"`{printable(outside[0])}` would be copied out of the folder. Give it a plain name.")
    return re.sub(r"\A# yaml-language-server:.*\n", "", files.main.text), sheets


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_text(encoding="utf-8-sig", errors="replace") == text


def _create(texts: dict[Path, str]) -> None:
    """All of the files or none."""
    made = []
    try:
        for path, text in texts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                made.append(path)
                file.write(text)
    except BaseException:
        for path in made:
            path.unlink()
        raise


def _shown(path: Path) -> str:
    return printable(str(path))
