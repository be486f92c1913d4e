"""Finds the slips that would change what an attribute means, such as one odd cell among numbers."""

import difflib
import re
import unicodedata

from .. import limits
from ..diagnostics import Mistake, Problems
from ..nodes import Node, as_flag, as_number

_FRACTION = re.compile(r"[-+−]?\d*[.,]\d+")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?|Err:\d+")
_ON_PURPOSE = "If words are meant, put them in quotes in the game file, or name the column `rank`."


def is_private(name: str) -> bool:
    """Whether players are never shown this attribute."""
    return name == "note" or not {"notes", "comment", "comments", "remarks"}.isdisjoint(name.split("_"))


def check_heading(name: str, cells: list[Node], problems: Problems) -> None:
    is_near = difflib.get_close_matches(name, ["quantity", "qty", "copies", "copy"], 1, 0.82)
    if is_near and cells and all(as_number(cell.text) is not None for cell in cells):
        message = f"`{name}` is read as an attribute, not as the number of copies."
        problems.warn(cells[0].span, message, "For the number of copies, write `copies`.")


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


def check_column(name: str, cells: list[Node], may_be_mixed: bool, problems: Problems) -> None:
    """`cells` has the value of each kind of card that has one."""
    cells = list({id(cell): cell for cell in cells}.values())  # a group's cards share their cells
    if all(as_number(cell.text) is not None and len(cell.text) <= limits.ATTRIBUTE_LENGTH for cell in cells):
        return
    for cell in cells:
        if len(cell.text) > limits.ATTRIBUTE_LENGTH:
            raise Mistake(cell.span, f"This text is longer than the limit of {limits.ATTRIBUTE_LENGTH:,} characters.")
        if not cell.style and _SPREADSHEET_ERROR.fullmatch(cell.text):
            raise Mistake(cell.span, f"`{cell.text}` is a spreadsheet's error.", "Mend its formula, and export again.")
    if name != "name":
        _check_spellings(name, cells, problems)
    if not may_be_mixed and not any(cell.style and as_number(cell.text) is None for cell in cells):
        _check_kind(name, cells, problems)


def _check_kind(name: str, cells: list[Node], problems: Problems) -> None:
    words = [cell for cell in cells if as_number(cell.text) is None]
    if words and all(_FRACTION.fullmatch(cell.text) for cell in words):
        hint = "Write whole numbers, with no mark between thousands. Count in smaller units, such as halves."
        raise Mistake(words[0].span, f"`{name}` holds numbers, but `{words[0].text[:40]}` is not a whole one.", hint)
    for kind, odd in (
        ("a whole number", words),
        ("yes or no", [cell for cell in cells if as_flag(cell.text) is None] if words else []),
    ):
        if odd and 2 * len(odd) <= len(cells):
            message = f"`{name}` is {kind} on other cards, but here it is `{odd[0].text[:40]}`."
            hint = f"Write {kind}, or leave it blank.\n{_ON_PURPOSE}"
            if odd[0].text in ("X", "*") and kind == "a whole number":
                hint = "For an amount that is settled in play, write 0, and let the card's effect ask for it."
            if len(odd) == 1:
                raise Mistake(odd[0].span, message, hint)
            problems.warn(odd[0].span, f"{message} So all its values are read as words.", hint)
            return


def _check_spellings(name: str, cells: list[Node], problems: Problems) -> None:
    """Spreadsheets capitalise a word unasked, and then the rules no longer match it."""
    spellings: dict[str, Node] = {}
    for cell in cells:
        if as_flag(cell.text) is None and " " not in cell.text:
            first = spellings.setdefault(unicodedata.normalize("NFKC", cell.text).casefold().rstrip("."), cell)
            if first.text != cell.text:
                message = f"`{cell.text}` and `{first.text}`, on line {first.span.line}, are two values of `{name}`."
                problems.warn(cell.span, message, "If they are one, spell them alike.")
                return
