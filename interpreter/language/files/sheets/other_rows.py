"""Finds the rows of a sheet that are no cards: headings of sections, totals, averages and stray remarks."""

import re
import statistics
from collections.abc import Iterator

from ...diagnostics import listing
from ...nodes import Node, as_number
from .lines import DECORATED, LONGEST_REFERENCE, MEANS, OF_ANY_DECK, SUMMARY_WORD, SUMS, Line
from .mentions import Mentions
from .odd_cards import is_about_the_columns, odd_cards
from .options import Options, rows_named

_PLAIN_SUMMARY = re.compile(rf"\W*(?:{SUMS}|{MEANS})\W*", re.IGNORECASE)
_REFUSED_IF_WRONG = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)


class RowSorter:
    def __init__(self, lines: list[Line], has_names: bool, options: Options, mentions: Mentions) -> None:
        self.lines, self.has_names, self.options, self.mentions = lines, has_names, options, mentions
        self.usual_cells = statistics.median_high([len(line.filled) for line in lines] or [0])
        full = [line for line in lines if len(line.filled) > 1]
        self.names_are_capitals = 2 * sum(line.label.isupper() for line in full) > len(full)
        self.all_have_quantities = all("" in line.cells for line in full)
        self.cards: list[Line] = []
        self.left_out: list[Line] = []
        self._section = 0  # the first of its cards
        self._known_words = {word for line in lines for key in line.cells for word in key.split("_")} | OF_ANY_DECK
        self._doubts: dict[str, list[Line]] = {}
        skipped, kept = options.many("skip"), options.many("keep")
        for line in lines:
            if any(map(line.is_named_by, kept)) or not (any(map(line.is_named_by, skipped)) or self._is_no_card(line)):
                self.cards.append(line)
                self._known_words |= {cell.text.casefold() for key, cell in line.cells.items() if key != "name"}
            elif line.filled:
                self.left_out.append(line)
                self._section = len(self.cards)
                self._known_words |= set(re.findall(r"\w+", line.label.casefold())) if len(line.filled) == 1 else set()
        self._doubt_the_cards(kept)
        self._ask()

    def _doubt_the_cards(self, kept: list[Node]) -> None:
        asked = {line for lines in self._doubts.values() for line in lines}
        for line in odd_cards(self.cards):
            if not (line in asked or any(map(line.is_named_by, kept)) or self.mentions.names_a_card(line.label)):
                self._doubt("odd", line)

    def _is_no_card(self, line: Line) -> bool:
        if not line.filled and "name" not in line.cells:
            return self.has_names or (self.usual_cells > 1 and not line.numbers)
        if (
            "name" in line.cells
            and self.mentions.names_a_card(line.label)
            and not _REFUSED_IF_WRONG.fullmatch(line.label)
        ):
            return False
        if self._is_a_summary(line) or self._is_a_heading(line):
            return True
        if is_about_the_columns(line) and is_refused(line, self.lines, self.options):
            return self._doubt("heading", line)
        if self.has_names and "name" not in line.cells:
            self._doubt("nameless", line)
        return False

    def _doubt(self, kind: str, line: Line) -> bool:
        self._doubts.setdefault(kind, []).append(line)
        return True

    def _is_a_summary(self, line: Line) -> bool:
        if not line.numbers or len(line.words) > 2:  # one may be a remark
            return False
        if not line.words:
            has_words = self.has_names or all(card.words for card in self.cards)
            return "name" not in line.cells and has_words and self._adds_up(line, 2, of_sums=True)
        label = line.words[0].text
        if not SUMMARY_WORD.search(label):
            return False
        others = re.findall(r"[^\W\d]+", SUMMARY_WORD.sub(" ", label).casefold())
        is_plain = bool(_PLAIN_SUMMARY.fullmatch(label))
        is_about_the_deck = bool(others) and all({w, w.removesuffix("s")} & self._known_words for w in others)
        if is_plain or is_about_the_deck:
            is_last = line is self.lines[-1] and self.cards and _REFUSED_IF_WRONG.fullmatch(label)
            return self._adds_up(line, 1) or self._doubt("wrong total" if is_last else "summary", line)
        if line.words[1:]:
            return False
        follows_one = self._section == len(self.cards) > 0 and self.left_out[-1].numbers
        return bool(follows_one or self._adds_up(line, 2, of_sums=True)) and self._doubt("summary", line)

    def _adds_up(self, line: Line, least_rows: int, of_sums: bool = False) -> bool:
        """Whether one of its numbers is a sum or an average, of its section or of all the rows above."""
        for rows in (rows for rows in (self.cards[self._section :], self.cards) if len(rows) >= least_rows):
            copies = [row.numbers.get("", 1) for row in rows]
            for key, number in line.numbers.items():
                values = [row.numbers.get(key, 0) for row in rows]
                filled = [row.numbers[key] for row in rows if key in row.numbers] or [0]
                weighed = sum(value * each for value, each in zip(values, copies, strict=True))
                figures = [sum(values)] if sum(map(bool, values)) >= least_rows else []
                if not of_sums:
                    figures += [sum(values), weighed, sum(copies), len(rows), weighed / (sum(copies) or 1)]
                    figures += [statistics.mean(filled), statistics.median(filled), statistics.mean(values)]
                if any(abs(figure - number) < 0.051 for figure in figures):
                    return True
        return False

    def _is_a_heading(self, line: Line) -> bool:
        if line.label.startswith(("//", "# ")) and "name" in line.cells:
            return self._doubt("heading", line)
        has_a_remark = len(line.filled) == len(line.words) == 2 and self.usual_cells > 3 and "name" in line.cells
        if not line.words or self.usual_cells < 2 or (len(line.filled) > 1 and not has_a_remark):
            return False
        stands_out = DECORATED.fullmatch(line.label) or (line.label.isupper() and not self.names_are_capitals)
        if stands_out or (self.has_names and "name" not in line.cells):
            return self._doubt("heading", line)
        if line.written == 1 and (self.all_have_quantities or self.usual_cells > 2 or not self.has_names):
            self._doubt("bare", line)
        return False

    def _ask(self) -> None:
        no_cards = [line for kind in self._doubts.keys() - {"nameless", "bare"} for line in self._doubts[kind]]
        no_cards.sort(key=lambda line: line.number)
        for kind, (first, *others) in self._doubts.items():
            references = [line.reference for line in (first, *others)]
            # Where rows may be totals, the others are likely none either, and one line settles them all.
            with_all = "odd" in self._doubts and first in no_cards
            skipped = [line.reference for line in no_cards] if with_all else references
            skip, keep = ("If it is no card", {"skip": skipped}), ("If it is a card", {"keep": references})
            labels = listing([line.label[:LONGEST_REFERENCE] for line in (first, *others)], most=4)
            message = {
                "heading": f"A row that looks like a heading or a remark is left out: {labels}.",
                "summary": f"A row that looks like a total or an average is left out: {labels}.",
                "wrong total": "This looks like a row of totals, but it does not add up the rows above.",
                "bare": f"A row with only one cell may be a heading, but is read as a card: {labels}.",
                "odd": f"A row that may be a total, a heading or a remark is read as a card: {labels}.",
                "nameless": "This row has no card name, so the card is named by its values.",
            }[kind]
            self.options.ask(
                (first.words[0] if first.words and kind != "nameless" else first).span,
                message,
                *((keep, skip) if kind in ("bare", "nameless") else (skip, keep)),
                severity="error" if kind == "wrong total" else "warning",
                also_on=[line.span for line in others],
            )

    def unmatched(self) -> Iterator[Node]:
        """What the game file skips or keeps, and the sheet does not have."""
        texts = (node for key in ("skip", "keep") for node in self.options.many(key) if rows_named(node) is None)
        return (node for node in texts if not any(line.is_named_by(node) for line in self.lines))


def is_refused(line: Line, lines: list[Line], options: Options) -> bool:
    """Whether it could be no card anyway, since it has a word as its quantity or as the only one among numbers."""
    for key in line.cells.keys() - line.numbers.keys() - {"name", "title", "rank", "suit"}:
        others = [other.cells[key].text for other in lines if other is not line and key in other.cells]
        is_among_numbers = others and all(as_number(text) is not None for text in others)
        if not key or (is_among_numbers and any(map(str.isalpha, line.cells[key].text)) and not options.many("words")):
            return True
    return False
