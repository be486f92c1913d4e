"""Finds the slips that would change what an attribute means, such as one odd cell among numbers."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .. import limits
from ..diagnostics import Problems
from ..nodes import Node, as_flag, as_number
from .sheets.options import Answer
from .sheets.reader import Sheet
from .sheets.workbooks import NOT_SAVED, UNSAVED

_FRACTION = re.compile(r"[-+−]?\d*[.,]\d+")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?|Err:\d+")
_ON_PURPOSE = "If words are meant, put them in quotes in the game file, or name the column `rank`."


class _Slip(NamedTuple):
    cell: Node
    message: str
    hint: str
    severity: Literal["error", "warning"] = "error"
    ways_out: tuple[str, ...] = ()  # the keys by which a game file can settle it for a sheet


def check_column(name: str, cells: list[Node], may_be_mixed: bool, sheets: list[Sheet], problems: Problems) -> None:
    """`cells` has the value of each kind of card that has one. A sheet is asked, so that it need not be edited."""
    by_source = {sheet.source: sheet for sheet in sheets if name in sheet.headings}
    cells = list({id(cell): cell for cell in cells}.values())  # a group's cards share their cells
    near_copies = () if by_source else _near_copies(name, cells)
    for cell, message, hint, severity, ways_out in (*near_copies, *_slips(name, cells, may_be_mixed)):
        if ways_out and (sheet := by_source.get(cell.span.source)):
            answers: dict[str, Answer] = {
                "words": ("To read the column as words", {"words": [sheet.headings[name]]}),
                "blank": (f"If `{cell.text[:40]}` stands for no value", {"blank": [cell.text]}),
                "ignore": ("To leave the column out", {"ignore": [sheet.headings[name]]}),
            }
            advice = hint.removesuffix(f"\n{_ON_PURPOSE}")
            chosen, is_safe = map(answers.__getitem__, ways_out), ways_out[0] != "ignore"
            sheet.options.ask(cell.span, message, *chosen, severity=severity, advice=advice, is_safe=is_safe)
        else:
            (problems.error if severity == "error" else problems.warn)(cell.span, message, hint)


def check_near_headings(cards: list[dict[str, Node]], problems: Problems) -> None:
    """A misspelt attribute makes a new one, and leaves the card without the one that was meant."""
    having: dict[str, set[int]] = {}
    for card, cells in enumerate(cards):
        for name in cells:
            having.setdefault(name, set()).add(card)
    for name, own in having.items():
        cell = cards[min(own)][name]
        rivals = [other for other, theirs in having.items() if own.isdisjoint(theirs) and len(theirs) > len(own)]
        meant = difflib.get_close_matches(name, rivals, 1, 0.8)
        if meant and {cards[card][name].span.line for card in own} == {cell.span.line} and not name[-1].isdigit():
            problems.warn(cell.span, f"No other card has `{name}`.", f"Did you mean `{meant[0]}`?")


def _near_copies(name: str, cells: list[Node]) -> Iterator[_Slip]:
    is_near = difflib.get_close_matches(name, ["quantity", "qty", "copies", "copy"], 1, 0.82)
    if is_near and cells and all(as_number(cell.text) is not None for cell in cells):
        message = f"`{name}` is read as an attribute, not as the number of copies."
        yield _Slip(cells[0], message, "For the number of copies, write `copies`.", "warning")


def _slips(name: str, cells: list[Node], may_be_mixed: bool) -> Iterator[_Slip]:
    if all(as_number(cell.text) is not None and len(cell.text) <= limits.ATTRIBUTE_LENGTH for cell in cells):
        return
    sound = []
    for cell in cells:
        if len(cell.text) > limits.ATTRIBUTE_LENGTH:
            message = f"This text is longer than the limit of {limits.ATTRIBUTE_LENGTH:,} characters."
            yield _Slip(cell, message, "", "error", ("ignore",))
        elif cell.text == UNSAVED:
            yield _Slip(cell, NOT_SAVED, "", "error", ("ignore",))
        elif not cell.style and _SPREADSHEET_ERROR.fullmatch(cell.text):
            message = f"`{cell.text}` is a spreadsheet's error."
            yield _Slip(cell, message, "Mend its formula, and save the sheet again.", "error", ("blank", "ignore"))
        else:
            sound.append(cell)
    if name not in ("name", "title"):
        yield from _two_spellings(name, sound)
    if not may_be_mixed and not any(cell.style and as_number(cell.text) is None for cell in sound):
        yield from _mixed_kinds(name, sound)


def _mixed_kinds(name: str, cells: list[Node]) -> Iterator[_Slip]:
    words = [cell for cell in cells if as_number(cell.text) is None]
    if words and all(_FRACTION.fullmatch(cell.text) for cell in words):
        hint = "Write whole numbers, with no mark between thousands. Count in smaller units, such as halves."
        message = f"`{name}` holds numbers, but `{words[0].text[:40]}` is not a whole one."
        yield _Slip(words[0], message, hint, "error", ("words", "ignore"))
        return
    for kind, odd in (
        ("a whole number", words),
        ("yes or no", [cell for cell in cells if as_flag(cell.text) is None] if words else []),
    ):
        if odd and 2 * len(odd) <= len(cells):
            message = f"`{name}` is {kind} on other cards, but here it is `{odd[0].text[:40]}`."
            hint = f"Write {kind}, or leave it blank.\n{_ON_PURPOSE}"
            if odd[0].text in ("X", "*") and kind == "a whole number":
                hint = "For an amount that is settled in play, write 0, and let the card's effect ask for it."
            ways_out = ("blank", "words") if odd[0].text.lower() in ("n/a", "na", "none") else ("words", "blank")
            message += " So all its values are read as words." * (len(odd) > 1)
            yield _Slip(odd[0], message, hint, "warning" if len(odd) > 1 else "error", ways_out)
            return


def _two_spellings(name: str, cells: list[Node]) -> Iterator[_Slip]:
    """Spreadsheets capitalise a word unasked, and then the rules no longer match it."""
    spellings: dict[str, Node] = {}
    for cell in cells:
        if as_flag(cell.text) is None and " " not in cell.text:
            first = spellings.setdefault(unicodedata.normalize("NFKC", cell.text).casefold().rstrip("."), cell)
            if first.text != cell.text:
                message = f"`{cell.text}` and `{first.text}`, on line {first.span.line}, are two values of `{name}`."
                yield _Slip(cell, message, "If they are one, spell them alike.", "warning")
                return
