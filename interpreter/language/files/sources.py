"""Finds a game's files and turns their bytes into text, however an editor saved them."""

import codecs
import os
import re
import stat
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any

from .. import limits
from ..diagnostics import Mistake, Source, Span, suggest

_MARKED_ENCODINGS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]")
_CODE_FENCE = re.compile(r"\A(\s*)```\w* *(\n.*\n)```\s*\Z", re.DOTALL)
_PILED_ACCENTS = re.compile("\u0300" * (limits.ACCENTS + 1))
_ANOTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}")  # no Western word has four accented letters in a row

# How sheets are read. What is saved keeps its own way, since its moves name the cards that were read then.
FIRST_READING, READING = 1, 2


class NoSuchGame(Mistake):
    pass


@dataclass
class GameFiles:
    """A game file and the texts that it includes. Without a folder, only the texts already here can be included."""

    main: Source
    folder: Path | None = None
    included: dict[str, str] = field(default_factory=dict)
    reading: int = READING
    sheets: dict[Span, Any] = field(default_factory=dict, init=False, compare=False)  # as read, by their entry
    work: int = field(default=0, init=False, compare=False)  # spent on these files so far; reading a letter takes 1

    def include(self, name: str, asked_at: Span, read: Callable[[], str] | None = None) -> Source:
        if name not in self.included:
            self.included[name] = read() if read else read_source(self.locate(name, asked_at)).text
        if len(self.included) > limits.SHEETS:
            raise Mistake(asked_at, f"The deck has more than the limit of {limits.SHEETS} card sheets.")
        if sum(map(len, self.included.values())) > limits.FILE_BYTES:
            raise Mistake(asked_at, f"Together, the card sheets pass the limit of {limits.FILE_BYTES:,} bytes.")
        return Source(os.path.join(os.path.dirname(self.main.name), name), self.included[name])

    def locate(self, name: str, asked_at: Span) -> Path:
        if self.folder is None:
            raise Mistake(asked_at, f"`{name}` was not saved with this game.")
        folder = os.path.realpath(self.folder)
        path = Path(os.path.realpath(os.path.join(folder, name.replace("\\", "/"))))
        if not path.is_relative_to(folder):
            raise Mistake(asked_at, f"`{name}` is outside the game's folder.", "Put the file beside the game file.")
        if not os.path.exists(path):
            hint = suggest(name, _names_in(folder), "Put the file beside the game file.")
            raise Mistake(asked_at, f"There is no file `{name}`.", hint)
        return path


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def bundled_folder(package: str) -> Path:
    return Path(str(resources.files(f"rulesrun.{package}")))


def bundled_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled_folder("games").glob("*.yaml"))}


def open_game(game: str | os.PathLike[str]) -> GameFiles:
    """The files of a game, given as a path or as the name of a bundled one."""
    name, bundled = os.fspath(game), bundled_games()
    path = bundled[name] if name in bundled and not os.path.isfile(name) else Path(name)
    if not os.path.exists(path):
        nearby = [str(other) for other in path.parent.glob("*.y*ml")] if os.path.isdir(path.parent) else []
        slip = next((other for other in nearby if Path(other).stem == path.name), name)
        hint = suggest(slip, [*nearby, *bundled], "Give the path of a game file, or a name from `rulesrun list`.")
        raise NoSuchGame(Span(Source(name, "")), "There is no such file or bundled game.", hint)
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xlsm", ".ods") and path.is_file():
        hint = f"Start a game from it: rulesrun new mine.yaml --from {name}"
        raise Mistake(Span(Source(name, "")), "This is a card sheet, not a game file.", hint)
    source = read_source(path)
    if re.match(r'\s*\{\s*"record"\s*:', source.text):
        hint = "Go on with it with `rulesrun play --resume FILE`, or watch it with `rulesrun replay FILE`."
        raise Mistake(Span(Source(name, "")), "This is a saved game, not a game file.", hint)
    return GameFiles(source, path.parent)


def read_bytes(path: Path, most: int) -> bytes:
    whole_file = Span(Source(str(path), ""))
    try:
        # Reading a pipe or a device could wait for ever.
        if not stat.S_ISREG(mode := path.stat().st_mode):
            message = f"This is {'a folder' if stat.S_ISDIR(mode) else 'a pipe or device'}, not a file."
            raise Mistake(whole_file, message)
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Mistake(whole_file, f"The file cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise Mistake(whole_file, f"The file is larger than the limit of {most:,} bytes.")
    return data


def read_source(path: Path) -> Source:
    return Source(
        str(path), tidied(decode(read_bytes(path, limits.FILE_BYTES), str(path)), Span(Source(str(path), "")))
    )


def tidied(text: str, whole_file: Span) -> str:
    if _PILED_ACCENTS.search(text.translate({ord(sign): "\u0300" for sign in set(text) if _is_accent(sign)})):
        raise Mistake(whole_file, f"A letter has more than the limit of {limits.ACCENTS} accents.")
    text = unicodedata.normalize("NFC", text)
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", re.sub("[\x85\u2028\u2029]", "\n", text)))


def _is_accent(sign: str) -> bool:
    return unicodedata.category(sign).startswith("M")


def decode(data: bytes, name: str, otherwise: Callable[[bytes, int], str] | None = None) -> str:
    """The text with `\\n` for every line end, and without the code fence that a paste from a chat brings.

    `otherwise` reads a line that is not in UTF-8, and is given its number.
    """
    marked = [encoding for mark, encoding in _MARKED_ENCODINGS if data.startswith(mark)]
    if not marked and data[:2].count(0) == 1:
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    if not marked and b"\0" not in data:
        # Line by line, as a file that two editors have saved may mix encodings.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(_decoded_line(line, number, name, otherwise) for number, line in enumerate(lines, 1))
    else:
        text = data.decode(marked[0] if marked else "utf-8", "replace")
    hint = "Save it as plain text, in UTF-8 if you are asked. Export a spreadsheet as CSV."
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")) or (marked and "\ufffd" in text):
        raise Mistake(Span(Source(name, "")), "This is not a plain text file, or it is damaged.", hint)
    return _CODE_FENCE.sub(r"\1\2", re.sub("\r\n?", "\n", text))


def _decoded_line(line: bytes, number: int, name: str, otherwise: Callable[[bytes, int], str] | None) -> str:
    with suppress(UnicodeError):
        return line.decode("utf-8")
    if otherwise:
        return otherwise(line, number)
    if not _ANOTHER_SCRIPT.search(line):
        with suppress(UnicodeError):
            return line.decode("cp1252")
    message = "This line is in an encoding that cannot be told for sure."
    raise Mistake(Span(Source(name, ""), number), message, "Save the file again as UTF-8, or as `CSV UTF-8`.")
