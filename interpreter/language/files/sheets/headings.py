"""Finds a sheet's separator and its row of headings, and knows what the usual headings mean."""

import itertools
import re
import statistics
from typing import NamedTuple

from ...diagnostics import Source
from ...nodes import as_number
from .rows import Row, read_rows

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER, _ROWS_LOOKED_AT = 50, 60
_NAMES = ("name", "card_name", "cardname", "card_title", "title", "card", "name_of_card", "name_of_the_card", "names")
_OTHER_NAMES = re.compile(r"(?:[a-z]+_)?(?:name|title)(?:_(?:en|eng|english))?")
_NOT_A_CARDS = re.compile(r"(?:file|image|art|artist|author|set|deck|icon|sheet|faction|type|designer|player|back)_")
_FILLERS = {"of", "in", "per", "the", "a", "each", "to", "for", "this"}
_OF_WHAT = {"card", "cards", "deck", "print", "printed", "set", "box", "game", "needed"}
_SURE = {"quantity", "quantities", "qty", "qnty", "qt", "copies", "count", "many", "multiplicity"}
_HOW_MUCH = {"number", "num", "no", "nr", "nb", "n", "#", "amount", "amt", "total", "how", "copy"}
_PERHAPS = {
    *("frequency", "freq", "instances", "duplicates", "dupes", "repeat", "repeats", "occurrences", "x", "cards", "q"),
    *("anzahl", "menge", "cantidad", "copias", "quantité", "quantite", "qté", "nombre", "exemplaires", "quantità"),
    *("quantidade", "aantal", "antal", "ilość", "количество", "数量", "枚数"),
}
_SELDOM = {
    *("duplication", "duplicate", "dup", "dups", "times", "pcs", "pieces", "qnt", "quant", "qtty", "qtd", "cnt"),
    *("distribution", "multiples", "repetitions", "prints", "stück", "stk", "кол", "шт"),
}
_THINGS = {"item", "items", "piece", "component", "tile", "instance"}
_IN_EACH = re.compile(r"(?:in|per)_(?:the_)?(?:deck|set|box|pack)|(?:to_)?print")
_USUAL = {"rank", "suit", "type", "kind", "cost", "text", "description", "effect", "image", "art", "id", "value"}
_USUAL |= {"colour", "color", "attack", "health", "power", "points", "faction", "notes", "rarity", "ability"}


def key_of(heading: str) -> str:
    """The heading as the name of an attribute."""
    # Unlike `\w`, this keeps the vowel signs of Indic scripts.
    letters = "".join(sign if f"a{sign}".isidentifier() else " " for sign in heading.lower())
    return "_".join(letters.split()).strip("_")


def name_rank(heading: str) -> int | None:
    """Lower for a heading that is more surely that of the names."""
    key = key_of(heading)
    if key in _NAMES:
        return _NAMES.index(key)
    return len(_NAMES) if _OTHER_NAMES.fullmatch(key) and not _NOT_A_CARDS.match(key) else None


def spaced(heading: str) -> str:
    """`cost Coins` for `costCoins`."""
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)


def _words(heading: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+|#", spaced(heading).lower()) if word not in _FILLERS]


def is_a_serial(heading: str) -> bool:
    """`Card no.` numbers the cards, and `No. of cards` counts them."""
    return _words(heading) in (["card", word] for word in ("number", "num", "no", "nr", "#"))


def is_a_quantity(heading: str) -> bool:
    words = set(_words(heading))
    is_of_cards = words & _HOW_MUCH - {"copy"} and words & {"cards", "deck", "print"} and _words(heading)[0] != "deck"
    return words <= _SURE | _HOW_MUCH | _OF_WHAT and bool(words & _SURE or is_of_cards)


def may_be_a_quantity(heading: str) -> bool:
    words = set(_words(heading))
    if words & {"quantity", "qty", "copies"} or key_of(heading) == "in_deck":
        return True
    is_vague = bool(words & (_HOW_MUCH | _PERHAPS)) and words <= _HOW_MUCH | _PERHAPS | _OF_WHAT
    return is_vague and not is_a_serial(heading)


def is_seldom_a_quantity(heading: str) -> bool:
    words = set(_words(heading))
    if words & _THINGS:
        return words - _THINGS in ({"count"}, {"amount"}, {"cnt"})
    is_vague = bool(words & _SELDOM) and words <= _SELDOM | _HOW_MUCH | _PERHAPS | _OF_WHAT
    return is_vague or bool(_IN_EACH.fullmatch(key_of(spaced(heading))))


def is_usual(heading: str) -> bool:
    return name_rank(heading) is not None or key_of(heading) in _USUAL or is_a_quantity(heading) or heading == "#"


class Header(NamedTuple):
    row: Row
    delimiter: str

    @property
    def known(self) -> int:
        """How many of its headings are usual ones."""
        return sum(is_usual(cell.text) for cell in self.row.cells.values())

    @property
    def has_names(self) -> bool:
        return any(name_rank(cell.text) is not None or key_of(cell.text) == "rank" for cell in self.row.cells.values())

    @property
    def is_plain(self) -> bool:
        """Whether it has a heading that no card would have as a value."""
        return any(key_of(cell.text) in ("name", "card_name", "rank") for cell in self.row.cells.values())

    @property
    def numbers(self) -> int:
        return sum(as_number(cell.text) is not None for cell in self.row.cells.values())


def find_header(source: Source, number: int | None = None) -> Header | None:
    """A title, or details such as `Name,My deck`, may stand above it. With a number, only the separator is sought."""
    found: dict[tuple[bool, float], Header | None] = {}
    for delimiter in _DELIMITERS:
        rows = (row for row in read_rows(source, delimiter, strict=False) if row.number >= (number or 0))
        if headers := [Header(row, delimiter) for row in itertools.islice(rows, _ROWS_LOOKED_AT)]:
            header = headers[0] if number else next(iter(_likeliest(headers)), None)
            has_names = bool(header and header.has_names and not number)
            width = len(header.row.cells) if header and has_names else statistics.mean(h.row.width for h in headers)
            found.setdefault((has_names, width), header)
    return found[max(found)] if found else None


def _likeliest(rows: list[Header]) -> list[Header]:
    def is_full(at: int) -> bool:
        below = [len(each.row.cells) for each in rows[at + 1 : at + 11]]
        return not below or len(rows[at].row.cells) > statistics.median(below) / 2

    full = [each for at, each in enumerate(rows[:_ROWS_ABOVE_HEADER]) if is_full(at)]
    worded = [each for each in full if 2 * each.numbers < len(each.row.cells)]
    named = [each for each in full if each.is_plain or (each.has_names and each in worded)]
    if not named:
        widest = max((len(each.row.cells) for each in worded), default=0)
        return [each for each in worded if len(each.row.cells) > widest / 2][:1]
    best = max(named, key=lambda each: (each.known - each.numbers, len(each.row.cells)))
    above = (each for each in worded if len(each.row.cells) >= len(best.row.cells) and not each.numbers)
    first = next(above, best)
    return [first if first.row.number < best.row.number and best.known == 1 and not best.is_plain else best]
