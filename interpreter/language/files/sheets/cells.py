"""Reads the values of cells, in the spellings that people and spreadsheets give them."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

from ...nodes import as_number

_FORMATTED_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(?:[.,]0{1,2}|(?:[.,][0-9]{1,15})?[eE]\+[0-9]{1,2})")
_TIMES = re.compile(r"[x×] ?(\d+)|(\d+) ?[x×]", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,4})(?P<sign> ?[x×])? +(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+) \(?(?P<sign>[x×]) ?(?P<count>\d{1,4})\)?", re.IGNORECASE)
# A tick box is exported in the spreadsheet's own language.
_TICK_BOXES = {
    **dict.fromkeys(("WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR"), "true"),
    **dict.fromkeys(("FALSCH", "FAUX", "FALSO", "ONWAAR"), "false"),
}
DASHES = {"-", "–", "—", "−", "--", "---"}
_TICKS, _LETTERS = {"✓", "✔", "☑", "✅", "√", "☒"}, {"x", "y", "t", "j"}
_YES = {"true", "yes", "on", "ja", "oui", "si", "sí", "sì", "sim", "да", "是", *_TICKS, *_LETTERS}
_NO = {"false", "no", "off", "n", "f", "nein", "non", "não", "nee", "nej", "нет", "否", "n/a", "none", *DASHES}
_NO |= {"✗", "✘", "✖", "☐", "❌"}


def unformatted(text: str, keeps_plus: bool = True) -> str:
    """The value that a cell's format hides: 3 for `3.0` or `3.00E+00`."""
    plain = unicodedata.normalize("NFKC", text) if text.isdecimal() else text
    if _FORMATTED_NUMBER.fullmatch(plain) and (number := Decimal(plain.replace(",", "."))) == int(number):
        return "+" * (keeps_plus and plain[0] == "+") + str(int(number))
    return _TICK_BOXES.get(plain, plain)


def quantity_in(text: str) -> str:
    """3 for `x3`."""
    times = _TIMES.fullmatch(text)
    return times[1] or times[2] if times else unformatted(text)


def count_in_a_name(text: str, needs_a_sign: bool = False) -> tuple[str, str] | None:
    """The number and the name in `3x Orc`, `Orc x3` or `3 Orc`."""
    match = _COUNT_LAST.fullmatch(text) or _COUNT_FIRST.fullmatch(text)
    return (match["count"], match["name"]) if match and (match["sign"] or not needs_a_sign) else None


def amounts_of_money(texts: Collection[str]) -> dict[str, str]:
    """3 for `$3` or `3,00 €`, if the whole column has that format."""
    bare = {text: text.strip("$€£¥ ") for text in texts}
    is_money = all(text != amount and as_number(amount) is not None for text, amount in bare.items())
    return {text: unformatted(amount) for text, amount in bare.items()} if is_money else {}


def _folded(text: str) -> str:
    return text.casefold().rstrip("\ufe0f")  # which asks for the emoji


def flags_among(texts: Collection[str]) -> dict[str, bool]:
    """Those of a column's values that say yes or no. A lone `N`, `T` or `F`, or `x` beside `y`, says neither."""
    words = set(map(_folded, texts))
    no = words & (_NO | ({"x"} if words & _TICKS else set()))
    yes = words & _YES - no
    is_sure = yes - {"t", "j"} or (yes and no & {"f", "n"}) or (not yes and no & {"no", "false"})
    if not is_sure or len(yes & _LETTERS) > 1:
        return {}
    return {text: _folded(text) in yes for text in texts if _folded(text) in yes | no}


def is_nothing(text: str, has_a_name: bool) -> bool:
    """A tick box or a formula fills a cell of a row that nobody has written in."""
    return _folded(text) in {"false", "☐", *DASHES} or (text == "0" and not has_a_name)
