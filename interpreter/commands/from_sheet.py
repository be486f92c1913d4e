"""Makes a small game that deals the cards of a sheet."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from ..engine.game import Game, rules_of
from ..language.definition import Document
from ..language.diagnostics import Code, Diagnostic, GameError, Source, printable
from ..language.files.sheets.texts import SHEET_SUFFIXES
from ..language.files.sources import GameFiles
from .common import show_diagnostics

_MOST_ANSWERS = 60


class SheetGame(NamedTuple):
    game: Game | None  # None while a question stands in its way
    text: str
    diagnostics: list[Diagnostic]  # with the questions that were given their likely answer


def is_a_sheet(path: str) -> bool:
    return path.lower().endswith(SHEET_SUFFIXES)


def name_after(file: Path) -> str:
    """As a game's name, ready for YAML."""
    name = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", file.stem)) or "My Game"
    return name if name[0].isalpha() and name.lower() not in ("true", "false", "null") else f'"{name}"'


def game_of_sheet(sheet: str, folder: Path, file: Path) -> SheetGame:
    """`sheet` is in that folder, and `file` is what the game is to be called. Raises GameError."""
    template = Path(__file__).with_name("sheet_starter.yaml").read_text(encoding="utf-8")
    head, tail = template.replace("name: My Game", f"name: {name_after(file)}").split("cards.csv")
    entry = sheet if re.fullmatch(r"\w[\w./ -]*", sheet) else json.dumps(sheet, ensure_ascii=False)
    settled: list[Diagnostic] = []
    while True:
        text, game = head + entry + tail, None
        source = Source(str(file), "\n" + text)  # `new` adds a first line
        try:
            game = Game(Document(GameFiles(source, folder)), None, {})
            found = rules_of(game).warnings
        except GameError as error:
            if not all(each.is_a_question for each in error.diagnostics if each.severity == "error"):
                raise
            found = error.diagnostics
        question = next((each for each in found if each.code is Code.SAFE_QUESTION), None)
        if question is None or len(settled) >= _MOST_ANSWERS:
            return SheetGame(game, text, [*settled, *found])
        entry = question.subject
        settled.append(
            replace(question, severity="warning", code=Code.OTHER, hint=f"It is settled with: deck: {entry}")
        )


def at_the_sheet(diagnostics: list[Diagnostic], sheet: Path) -> list[Diagnostic]:
    """For a sheet that is read with no game file, so that none is cited."""
    moved = []
    for each in diagnostics:
        hint = each.hint.rpartition("\n")[0] if each.is_a_question else each.hint  # which ends with the entry's line
        if each.file == printable(str(sheet.with_suffix(".yaml"))):
            each = Diagnostic(printable(str(sheet)), 1, 1, each.severity, each.message, "", code=each.code)
        moved.append(replace(each, hint=hint))
    return moved


def show_reading(made: SheetGame) -> None:
    show_diagnostics(made.diagnostics, to_error=True)
    if made.game:
        click.echo(printable("\n".join(rules_of(made.game).definition.summary_of_sheets())))
