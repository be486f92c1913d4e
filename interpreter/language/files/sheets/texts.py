"""Gets the text of a sheet, from a workbook or from a file in any encoding. A record keeps that text."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from ... import limits
from ...diagnostics import GameError, Mistake, Problems, Source, Span, listing, suggest
from ...nodes import Node
from ..reader import read_yaml
from ..sources import GameFiles, decode, read_bytes, tidied
from .encodings import USUAL_ENCODINGS, likely_encodings
from .headings import Header, find_header
from .options import Answer, Options
from .rows import Worksheet
from .workbooks import SUFFIXES, Workbook

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", *SUFFIXES)
_ENCODINGS = re.compile(r"cp\d+|iso8859-\d+|gb\w+|big5\w*|shift_jis\w*|euc_\w+|koi8-\w|mac-\w+|utf-8")
_NO_CARDS = re.compile(
    r"note|comment|remark|read ?me|about|rules|instruction|help|to ?do|changelog|idea|credit", re.IGNORECASE
)
_PUNCTUATION = "‘’‚“”„–—…•·«»×€£°½¼¾\xa0"
_ROWS_TO_TELL = 30  # whether a worksheet has cards
_BEYOND_ASCII = re.compile(r"([A-Za-z]?)([^\x00-\x7f]+)(?=([A-Za-z]?))")


def sheet_names(game: Source) -> list[str]:
    """The card sheets that a game file names, whether or not the rest of it is sound."""
    entries = read_yaml(game, Problems()).section("deck").one_or_many()
    origins = (entry.entries.get("from", entry).text for entry in entries)
    return [origin for origin in origins if origin and origin != "standard"]


def texts_of(options: Options, files: GameFiles) -> list[tuple[Source, str]]:
    """Each with the name of its worksheet, if that is known."""
    file = options.file
    if not file.text.lower().endswith(SUFFIXES):
        if options.many("worksheet"):
            raise Mistake(options.many("worksheet")[0].span, "Only a workbook has worksheets.")
        return [
            (files.include(file.text, file.span, lambda: _decoded(files.locate(file.text, file.span), options)), "")
        ]
    book = cache(lambda: Workbook(files.locate(file.text, file.span)))  # a record has the texts, and no workbook
    stated, guessed = options.many("worksheet"), list[str]()

    def converted(wanted: Node | None) -> str:
        name = _named(book(), wanted) if wanted else _likeliest(book(), options)
        guessed.extend([] if wanted else [name])
        return tidied(re.sub("\r\n?", "\n", book().text_of(name)), book().whole_file)

    keys: dict[str, Node | None] = {f"{file.text}[{node.text}]": node for node in stated} or {file.text: None}
    sources = [files.include(key, file.span, partial(converted, wanted)) for key, wanted in keys.items()]
    return [(Worksheet(source.name, source.text), "".join(guessed)) for source in sources]


def _named(book: Workbook, wanted: Node) -> str:
    for name in book.names:
        if tidied(name, wanted.span).strip().casefold() == wanted.text.strip().casefold():
            return name
    raise Mistake(wanted.span, f"The workbook has no worksheet `{wanted.text}`.", suggest(wanted.text, book.names))


def _likeliest(book: Workbook, options: Options) -> str:
    """The first that is in sight and has a column of names."""
    shown = [name for name in book.names[: limits.SHEETS] if name not in book.hidden]
    sources = {name: Source("", book.text_of(name, _ROWS_TO_TELL)) for name in shown}
    headers = {name: find_header(source) for name, source in sources.items() if source.text.strip().count("\n")}
    tables = {name: each for name, each in headers.items() if each and (each.has_names or len(each.row.cells) > 1)}
    named = [name for name, header in tables.items() if header.has_names]
    if not (first := next(iter([*named, *tables, *headers, *book.names]), None)):
        raise Mistake(book.whole_file, "The workbook has no worksheet.")
    lists = [name for name, each in headers.items() if each and name not in tables and _is_a_list(name, each)]
    if others := [name for name in (*tables, *lists) if name != first]:
        answers: list[Answer] = [("If it has all the cards", {"worksheet": first})]
        answers.append(("For several", {"worksheet": [*(named if named[1:] else tables), *lists]}))
        options.ask(
            options.file.span, f"Only the worksheet `{first}` is read, and not {listing(others, 'or')}.", *answers
        )
    return first


def _is_a_list(worksheet: str, header: Header) -> bool:
    """Whether a lone column may have cards, such as prompts."""
    heading = next(iter(header.row.cells.values())).text
    return heading.count(" ") < 2 and not _NO_CARDS.search(f"{worksheet} {heading}")


def _decoded(path: Path, options: Options) -> str:
    data, whole_file = read_bytes(path, limits.FILE_BYTES), Span(Source(str(path), ""))
    if encoding := options.entry.get("encoding"):
        data = _as_utf_8(data, encoding)

    answers = cache(partial(likely_encodings, data))

    def as_western(line: bytes, number: int) -> str:
        """Nothing in a file says that it is Windows-1252, so it is taken for that only if its words look Western."""
        text = line.decode("cp1252", "replace")
        if not any(each.severity == "error" for each in options.questions):
            _check_western(Span(Source(str(path), "\n" * (number - 1) + text.rstrip()), number), answers, options)
        return text

    text = decode(data, str(path), as_western)
    if errors := [each for each in options.questions if each.severity == "error"]:
        raise GameError(errors[:1])
    del options.questions[1:]
    return tidied(text, whole_file)


def _as_utf_8(data: bytes, encoding: Node) -> bytes:
    try:
        if not _ENCODINGS.fullmatch(codecs.lookup(encoding.text).name):
            raise LookupError
    except (LookupError, ValueError):
        hint = suggest(encoding.text, USUAL_ENCODINGS)
        raise Mistake(encoding.span, f"There is no encoding `{encoding.text}`.", hint) from None
    try:
        data.decode("utf-8")  # it has been saved again since
    except UnicodeError:
        try:
            return data.decode(encoding.text).encode()
        except UnicodeError:
            hint = f"Try another, such as {listing(USUAL_ENCODINGS, 'or')}."
            raise Mistake(encoding.span, f"The sheet is not in the encoding `{encoding.text}`.", hint) from None
    return data


def _check_western(line: Span, answers: Callable[[], list[Answer]], options: Options) -> None:
    for match in _BEYOND_ASCII.finditer(line.source_line):
        before, signs, after = match.groups()
        odd = [sign for sign in signs if sign not in _PUNCTUATION]
        symbols = [sign for sign in odd if sign == "ƒ" or unicodedata.category(sign) not in ("Ll", "Lu")]
        is_foreign = len(odd) > 3 or "\ufffd" in odd or (len(signs) > 1 and odd and not (before or after))
        is_foreign = is_foreign or ("ƒ" in odd and bool(after))
        is_odd = (symbols and before and after) or (before.islower() and signs.isupper()) or "¤" in odd
        if is_foreign or is_odd:
            options.ask(
                line.part(match.start(2), len(signs)),
                "This sheet is not in UTF-8, and its encoding cannot be told for sure."
                + " It is read as Western European." * (not is_foreign),
                *answers(),
                severity="error" if is_foreign else "warning",
                advice="Save it as `CSV UTF-8`, or name its encoding.",
            )
