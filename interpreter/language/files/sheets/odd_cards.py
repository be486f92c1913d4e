"""Finds the rows that are read as cards and may be none. Saved games count on them, so they are only asked about.

One sign alone, such as a quantity that is the sum of the two above it, is common among real cards.
"""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Iterator

from .lines import DECORATED, OF_ANY_DECK, SUMMARY_WORD, Line

_SUMMARY_WORDS = {"all", "overall", "altogether", "σ", "∑", "remaining", "left", "target", "needed", "missing", "size"}
_SUMMARY_WORDS |= {"insgesamt", "zusammen", "zwischensumme", "tout", "somme", "suma", "soma", "razem", "celkem"}
_SUMMARY_WORDS |= {"всего", "сумма", "总计", "總計", "小计", "小計", "합계"}
_EXTREMES = dict.fromkeys(("min", "minimum", "lowest"), min) | dict.fromkeys(("max", "maximum", "highest"), max)
_NEEDS_NO_VALUES = re.compile(r"joker|wild|blank", re.IGNORECASE)
_RULE = re.compile(r":?[-=_*~—–]{2,}:?")
_TYPE = re.compile(r"(?:str(?:ing)?|text|u?int(?:eger|\d+)?|number|float|double|bool(?:ean)?|enum|list)(?:\[\])?")
_MANY_ROWS, _LARGE_SUM = 3, 6  # from which a sum is unlikely to be chance


def is_about_the_columns(line: Line) -> bool:
    """A rule of dashes, or the types that a program needs."""
    texts = [cell.text.casefold() for cell in line.cells.values()]
    return all(map(_RULE.fullmatch, texts)) or (len(texts) > 1 and all(map(_TYPE.fullmatch, texts)))


def odd_cards(cards: list[Line]) -> list[Line]:
    """A row that only lacks values is no odd one where a real card lacks the same."""
    search = _Search(cards)
    odd = dict.fromkeys(search.odd_ones())
    shapes = {frozenset(card.filled) for card in cards if not (card in odd or _NEEDS_NO_VALUES.search(card.label))}
    return [line for line in odd if not (frozenset(line.filled) in shapes and search.only_lacks_values(line))]


class _Search:
    def __init__(self, cards: list[Line]) -> None:
        self.cards = cards
        self.full = [card for card in cards if len(card.filled) > 2]
        self.usual_keys = _shared_keys(self.full)
        self.several = [card for card in cards if len(card.filled) > 1]
        self.usual_cells = statistics.median_high([len(card.filled) for card in self.several] or [1])
        self.all_have_quantities = all("" in card.cells for card in self.several)
        self.hashes = sum(card.label.startswith("#") for card in cards)
        self.capitals = sum(card.label.isupper() for card in self.several)
        self.kinds = {cell.text.casefold() for card in cards for key, cell in card.cells.items() if key != "name"}
        self.keys = {word for card in cards for key in card.cells for word in key.split("_")}
        self.above: list[Line] = []  # the real cards so far
        self.block: list[Line] = []  # those since the last row that is none
        self.sums = Counter[str](), Counter[str]()  # of these two

    def odd_ones(self) -> Iterator[Line]:
        is_apart = False
        for at, line in enumerate(self.cards):
            is_apart |= at > 0 and line.number > self.cards[at - 1].number + 1
            if self._is_a_heading(line) or self._is_a_summary(at, is_apart):
                is_apart = True
                yield line
                continue
            if is_apart:
                self.block, is_apart = [], False
                self.sums[1].clear()
            for rows, sums in zip((self.above, self.block), self.sums, strict=True):
                rows.append(line)
                sums.update(line.numbers)

    def only_lacks_values(self, line: Line) -> bool:
        return self._lacks_a_value(line) and not (self._is_a_heading(line) or self._has_a_telling_label(line))

    def _is_a_heading(self, line: Line) -> bool:
        if is_about_the_columns(line) or (re.match(r"#+[^\W\d]", line.label) and 2 * self.hashes < len(self.cards)):
            return True
        if not (len(line.filled) == len(line.words) == 1 and self.several):
            return False
        is_in_capitals = line.label.isupper() and 2 * self.capitals <= len(self.several)
        unticked = sum(cell.text.casefold() in ("false", "☐") for cell in line.cells.values())
        is_bare = line.written == unticked + 1 and (self.all_have_quantities or self.usual_cells > 2)
        return bool(DECORATED.fullmatch(line.label)) or is_in_capitals or is_bare

    def _is_a_summary(self, at: int, is_apart: bool) -> bool:
        line = self.cards[at]
        if not (line.numbers and line.words) or len(line.words) > 2:
            return False
        if line.words[1:]:  # a subtotal may repeat the type of its cards
            return self._lacks_a_value(line) and self._sums_the_copies(line) and self._repeats_the_block(line)
        if extreme := _EXTREMES.get(line.label.casefold().strip(".:")):
            columns = {key: [row.numbers[key] for row in self.above if key in row.numbers] for key in line.numbers}
            if all(len(each) > 1 and extreme(each) == line.numbers[key] for key, each in columns.items()):
                return True
        adds_up = any(line.numbers.items() <= sums.items() for sums in self.sums)
        if self._has_a_telling_label(line):
            return self._lacks_a_value(line) or adds_up or self._sums_the_copies(line)
        if self._lacks_a_value(line) and not _NEEDS_NO_VALUES.search(line.label) and "rank" not in self.usual_keys:
            is_far_thinner = len(self.usual_keys - line.cells.keys()) > 1 and len(self.full) >= _MANY_ROWS
            stands_alone = (is_apart or is_far_thinner) and self._ends_the_block(at, len(line.filled))
            is_bare = len(line.filled) == 2 and (stands_alone or self._heads_its_cards(at))
            if is_bare or self._sums_the_copies(line):
                return True
        is_unlikely = len(self.block) >= _MANY_ROWS and line.numbers.get("", 0) >= _LARGE_SUM
        return adds_up and is_unlikely and (len(line.numbers) > 1 or self._ends_the_block(at, 0))

    def _has_a_telling_label(self, line: Line) -> bool:
        """Such as `Deck size`, or `Units` below cards of the type `Unit`."""
        label = line.label.casefold()
        words = set(re.findall(r"[^\W\d]+|∑", SUMMARY_WORD.sub("all", label)))
        telling = {word for word in words if word in _SUMMARY_WORDS or (word[-1] == "s" and word[:-1] in self.kinds)}
        return bool(telling) and words - telling <= OF_ANY_DECK | self.keys

    def _lacks_a_value(self, line: Line) -> bool:
        """One that every full card has."""
        return bool(self.usual_keys - line.cells.keys()) and len(self.full) > 1

    def _sums_the_copies(self, line: Line) -> bool:
        return any(
            len(rows) > 1 and line.numbers.get("") == sums[""] > 0 and _are_figures(line, rows)
            for rows, sums in zip((self.above, self.block), self.sums, strict=True)
        )

    def _repeats_the_block(self, line: Line) -> bool:
        words = {key: cell.text for key, cell in line.filled.items() if key != "name" and key not in line.numbers}
        return all(key in row.cells and row.cells[key].text == words[key] for row in self.block for key in words)

    def _heads_its_cards(self, at: int) -> bool:
        below = list(itertools.takewhile(lambda row: len(row.cells) > 2, self.cards[at + 1 :]))
        return len(below) > 1 and self.cards[at].numbers.get("") == sum(row.numbers.get("", 1) for row in below)

    def _ends_the_block(self, at: int, most_cells: int) -> bool:
        """Whether no row with more cells comes straight after it."""
        after = self.cards[at + 1 : at + 2]
        return not after or after[0].number > self.cards[at].number + 1 or len(after[0].filled) <= most_cells


def _shared_keys(cards: list[Line]) -> set[str]:
    """Of the fuller half, since the rows in doubt are among the others."""
    usual = statistics.median_high([len(card.filled) for card in cards] or [0])
    keys = [set(card.filled) for card in cards if len(card.filled) >= usual]
    return set.intersection(*keys) if keys else set()


def _are_figures(line: Line, rows: list[Line]) -> bool:
    """Whether each of its numbers is a sum or an average, with or without regard to the copies."""
    copies = [row.numbers.get("", 1) for row in rows]
    for key, number in line.numbers.items():
        values = [row.numbers.get(key, 0) for row in rows]
        weighed = sum(value * each for value, each in zip(values, copies, strict=True))
        figures = sum(values), sum(values) / len(rows), weighed, weighed / (sum(copies) or 1)
        if all(abs(figure - number) > 0.05 for figure in figures):
            return False
    return True
