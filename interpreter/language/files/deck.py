"""The cards of a game: their names, attributes and ranking. A card is its index in deck order."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from .. import limits
from ..diagnostics import Mistake, Problems, Span, closest, listing, suggest
from ..nodes import Node, as_flag, as_number
from .columns import check_column, check_heading, check_near_headings
from .params import RANGE, Settings, check_name
from .sheet import read_sheet
from .sizes import check_rule_words
from .sources import GameFiles

STANDARD_SUITS = ("clubs", "diamonds", "hearts", "spades")
_STANDARD_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
COURT_NUMBERS = {"A": 1, "J": 11, "Q": 12, "K": 13}
_NOT_ATTRIBUTES = ("copies", "from")
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_TICKS = ({"y", "n"}, {"x", "-"})  # flags, but only where a column holds just the pair
_MOST_FAULTY_ENTRIES = 20
_IN_A_NAME = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Attribute:
    kind: Literal["number", "flag", "word"]
    values: tuple[int | str | None, ...]  # by card; None where a card lacks a word

    @cached_property
    def words(self) -> list[str]:
        return [value for value in dict.fromkeys(self.values) if isinstance(value, str)]


@dataclass(frozen=True)
class Deck:
    names: tuple[str, ...]  # copies of a card are neighbours
    attributes: dict[str, Attribute]
    ranked_by: str | None
    strengths: dict[str, int]  # by value of that attribute, from 1 for the lowest
    effects: dict[str, dict[str, Node]]  # by attribute, then by the name of the card
    left_out: frozenset[str] = frozenset()  # those with a quantity of 0; each is here once, until the decks are known
    unlisted: frozenset[str] = frozenset()  # the attributes that say how many cards a deck has, which no card shows

    @cached_property
    def copies(self) -> dict[str, list[int]]:
        return {name: list(cards) for name, cards in itertools.groupby(range(len(self.names)), self.names.__getitem__)}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for attribute in self.attributes.values() for word in attribute.words)

    def quantity(self, name: str) -> int:
        return 0 if name in self.left_out else len(self.copies[name])

    def strength(self, card: int) -> int:
        return self.strengths.get(str(self.attributes[self.ranked_by].values[card]), 0) if self.ranked_by else 0


@dataclass
class Design:
    """One kind of card, as written."""

    cells: dict[str, Node]
    copies: int
    span: Span

    def text(self, attribute: str) -> str:
        return self.cells[attribute].text if attribute in self.cells else ""

    @cached_property
    def labels(self) -> set[str]:
        """What `values` may call it."""
        return {cell.text for name, cell in self.cells.items() if name == "rank" or as_number(cell.text) is None}


def read_deck(root: Node, settings: Settings, files: GameFiles, effects: list[str], problems: Problems) -> Deck:
    designs: dict[str, Design] = {}
    cards, errors_before = 0, problems.errors
    for entry in root.entries["deck"].one_or_many():
        with problems.catching():
            for design in read_designs(entry, settings, files):
                _add(design, designs)
                cards += max(design.copies, 1)
                if cards > limits.CARDS:
                    break
        if cards > limits.CARDS:
            raise _too_many_cards(entry.span)
        if problems.errors - errors_before >= _MOST_FAULTY_ENTRIES:
            break
    problems.stop_on_errors()
    least = 1 if root.get("decks") else 0
    deck = [design for design in designs.values() for _ in range(max(design.copies, least))]
    if not deck:
        raise Mistake(root.keys["deck"].span, "The deck has no cards.", "List some, or write `deck: standard`.")
    columns = list(dict.fromkeys(name for design in designs.values() for name in design.cells if name not in effects))
    if len(columns) + len(effects) + len(root.section("values").entries) > limits.ATTRIBUTES:
        raise _too_many_attributes(root.keys["deck"].span)
    check_rule_words(design.cells[name] for design in designs.values() for name in effects if design.text(name))

    ranked_by, strengths = _ranking(root.get("ranking"), deck, columns)
    worded = {"name", ranked_by if root.get("ranking") else None}
    for name in columns:
        with problems.catching():
            cells = [design.cells[name] for design in designs.values() if design.text(name)]
            check_heading(name, cells, problems)
            check_column(name, cells, name in {*worded, "rank", "suit"}, problems)
    problems.stop_on_errors()
    check_near_headings([design.cells for design in designs.values()], problems)
    attributes = {name: _attribute(name, deck, name in worded) for name in columns}
    if "rank" in attributes and "number" not in attributes:
        numbers = [as_number(card.text("rank")) or COURT_NUMBERS.get(card.text("rank"), 0) for card in deck]
        attributes["number"] = Attribute("number", tuple(max(-limits.NUMBER, min(n, limits.NUMBER)) for n in numbers))
    for key, node in root.section("values").pairs():
        with problems.catching():
            if key.text in columns:
                raise Mistake(key.span, f"The deck already gives its cards `{key.text}`.", "Choose another name.")
            attributes[check_name(key, "a value")] = _values(node, deck, list(designs.values()), attributes, settings)
    written = {name: {card.text("name"): card.cells[name] for card in deck if card.text(name)} for name in effects}
    left_out = frozenset(card.text("name") for card in deck if not card.copies)
    return Deck(tuple(card.text("name") for card in deck), attributes, ranked_by, strengths, written, left_out)


def _too_many_cards(span: Span) -> Mistake:
    return Mistake(span, f"The deck has more than the limit of {limits.CARDS:,} cards.")


def _too_many_attributes(span: Span) -> Mistake:
    return Mistake(span, f"The cards have more than the limit of {limits.ATTRIBUTES} attributes.")


def read_designs(entry: Node, settings: Settings, files: GameFiles) -> Iterator[Design]:
    origin = entry if entry.kind == "text" else entry.get("from")
    copies = _copies(entry, settings)
    if len(entry.entries) > limits.ATTRIBUTES + len(_NOT_ATTRIBUTES):
        raise _too_many_attributes(entry.span)
    choices: dict[str, list[Node]] = {}
    for key, node in entry.pairs():
        if node.blank and as_number(key.text) is not None:
            raise Mistake(key.span, f"`{key.text}` belongs to no attribute.", "Put a list in brackets: `[1, 2, 3]`")
        name = check_name(key, "an attribute")
        if node.blank and key.span.part(key.span.length, 20).text.lstrip()[:1] in (",", "}"):
            hint = f'Write `{name}: ...`. If it belongs to the text before the comma, put that text in "quotes".'
            raise Mistake(key.span, f"`{name}` has no value.", hint)
        if name not in _NOT_ATTRIBUTES and not node.blank:
            choices[name] = _choices(node, settings)
        if math.prod(map(len, choices.values())) > limits.CARDS:
            raise _too_many_cards(entry.span)
    if origin and origin.text == "standard":
        standard = {"rank": _STANDARD_RANKS, "suit": STANDARD_SUITS}
        defaults = {key: [Node("text", origin.span, word) for word in words] for key, words in standard.items()}
        choices = defaults | choices
    elif origin and origin.text.lower().endswith((".csv", ".tsv", ".txt")):
        if choices:
            raise Mistake(entry.span, "Cards from a sheet take their attributes from it.", "Add a column to the sheet.")
        for row in read_sheet(files.include(origin.text, origin.span)):
            cells = {name: cell for name, cell in row.entries.items() if name != "copies"}
            yield _named(cells, copies * _quantity(row, settings), row.span)
        return
    elif origin and origin.text.lower().endswith(_SPREADSHEETS):
        raise Mistake(origin.span, "A card sheet must be a CSV file.", "Export the spreadsheet as CSV, and name that.")
    elif origin:
        hint = suggest(origin.text, ["standard"], "Write `standard`, the name of a .csv file, or `{name: ...}`.")
        raise Mistake(origin.span, f"There is no deck `{origin.text}`.", hint)
    if math.prod(map(len, choices.values())) > limits.CARDS:
        raise _too_many_cards(entry.span)
    # The first attribute varies fastest, so `rank` before `suit` keeps each suit together.
    for mix in itertools.product(*reversed(choices.values())):
        yield _named(dict(zip(choices, reversed(mix), strict=True)), copies, entry.span)


def _choices(node: Node, settings: Settings) -> list[Node]:
    values = settings.expand(node, limits.CARDS)
    if not values:
        raise Mistake(node.span, "This list is empty, so it makes no cards.", "Give it a value, or leave it out.")
    written = {(item.text, item.span): item for item in node.one_or_many()}
    return [written.get((text, span)) or Node("text", span, text) for text, span in values]


def _quantity(row: Node, settings: Settings) -> int:
    """A formula must use a param, or `3-1` for "one to three" would be read as 2."""
    cell = row.get("copies")
    if cell and as_number(cell.text) is None and settings.values.keys().isdisjoint(re.findall(r"\w+", cell.text)):
        hint = suggest(cell.text, settings.values, "Write a whole number or a param. A blank is 1.")
        raise Mistake(cell.span, f"The quantity `{cell.text[:40]}` is not a whole number.", hint)
    return _copies(row, settings)


def _copies(entry: Node, settings: Settings) -> int:
    node = entry.get("copies")
    copies = settings.number(node.text, node.span) if node else 1
    if node and copies < 0:
        raise Mistake(node.span, f"A card cannot have {copies} copies.", "Write 0 to leave it out.")
    return copies


def _named(cells: dict[str, Node], copies: int, span: Span) -> Design:
    design = Design(cells, copies, span)
    rank, suit = design.text("rank"), design.text("suit")
    if template := cells.get("name"):
        for used in _IN_A_NAME.findall(template.text[: limits.ATTRIBUTE_LENGTH]):
            if used not in cells:
                raise Mistake(template.span, f"This card has no `{used}` to put in its name.", suggest(used, cells))
        name = _IN_A_NAME.sub(
            lambda match: design.text(match[1])[: limits.NAME_LENGTH + 1], template.text[: limits.ATTRIBUTE_LENGTH]
        )
    elif rank and suit:
        name = rank + suit[0].upper() if suit in STANDARD_SUITS else f"{rank} of {suit}"
    else:
        name = rank or " ".join(cell.text for cell in reversed(cells.values()))
    if not name.strip():
        raise Mistake(span, "This card has no name.", "Give it a `name`, or a `rank` and a `suit`.")
    if len(name) > limits.NAME_LENGTH:
        message = f"This card's name is longer than the limit of {limits.NAME_LENGTH} characters."
        raise Mistake(template.span if template else span, message, "Give it a short `name`.")
    cells["name"] = Node("text", template.span if template else span, " ".join(name.split()))
    return design


def _add(design: Design, designs: dict[str, Design]) -> None:
    name = design.text("name")
    first = designs.setdefault(name.casefold(), design)
    if first is design:
        return
    if differing := [key for key in first.cells | design.cells if first.text(key) != design.text(key)]:
        hint = f'Give each its own name, for example "{name} {{{differing[0]}}}".'
        raise Mistake(design.cells["name"].span, f"Two cards named `{name}` differ in {listing(differing)}.", hint)
    first.copies += design.copies


def _attribute(name: str, deck: list[Design], always_words: bool) -> Attribute:
    cells = [card.cells[name] for card in deck if card.text(name)]
    odd = [cell for cell in cells if as_number(cell.text) is None]
    if not always_words and not odd:
        for cell in cells:
            if abs(as_number(cell.text) or 0) > limits.NUMBER:
                raise Mistake(cell.span, f"Numbers are limited to {limits.NUMBER:,}.")
        return Attribute("number", tuple(as_number(card.text(name)) or 0 for card in deck))
    if not always_words and name not in ("rank", "suit") and all(as_flag(cell.text) is not None for cell in cells):
        return Attribute("flag", tuple(bool(as_flag(card.text(name))) for card in deck))
    if not always_words and name not in ("rank", "suit") and {cell.text.lower() for cell in cells} in _TICKS:
        return Attribute("flag", tuple(card.text(name).lower() in ("y", "x") for card in deck))
    return Attribute("word", tuple(card.text(name) or None for card in deck))


def _ranking(node: Node | None, deck: list[Design], columns: list[str]) -> tuple[str | None, dict[str, int]]:
    if node is None:
        ranks = list(dict.fromkeys(card.text("rank") for card in deck if card.text("rank")))
        if all(as_number(rank) is not None for rank in ranks):
            ranks = [str(number) for number in sorted({as_number(rank) or 0 for rank in ranks})]
        return "rank" if ranks else None, {rank: place for place, rank in enumerate(ranks, 1)}
    if ("<" in node.text) == (">" in node.text):
        raise Mistake(node.span, "A ranking runs one way, with `>` between the ranks.", "For example: A > K > Q = J")
    tiers = re.split("[<>]", node.text)
    strengths: dict[str, int] = {}
    for place, tier in enumerate(reversed(tiers) if ">" in node.text else tiers, 1):
        for rank in map(str.strip, tier.split("=")):
            if re.fullmatch(r"\d+ ?\.\. ?\d+", rank):
                raise Mistake(node.span, f"A ranking cannot hold the range `{rank}`.", "Name each rank: 4 > 3 > 2")
            if not rank or rank in strengths:
                message = f"`{rank}` is ranked twice." if rank else "The ranking has a gap where a rank should be."
                raise Mistake(node.span, message, "Name each rank once, as in: A > K > Q = J")
            strengths[rank] = place
    ranked_by = max(
        columns, key=lambda name: (len({card.text(name) for card in deck} & set(strengths)), name == "rank")
    )
    ranks = list(dict.fromkeys(card.text(ranked_by) for card in deck if card.text(ranked_by)))
    if missing := [rank for rank in ranks if rank not in strengths]:
        unknown = [rank for rank in strengths if rank not in ranks]
        hint = f"It names {listing(unknown)}, which no card has." if unknown else "Add each at its place."
        raise Mistake(node.span, f"The ranking leaves out {listing(missing)}.", hint)
    _rank_by_name([word for word in strengths if word not in ranks], deck, ranked_by, node.span)
    return ranked_by, strengths


def _rank_by_name(words: list[str], deck: list[Design], ranked_by: str, span: Span) -> None:
    """In `Joker > A > K`, a card with no rank takes its name for one. Other spare words are for other decks."""
    by_name = {card.text("name"): card for card in deck}
    unranked = [name for name, card in by_name.items() if not card.text(ranked_by) and name not in words]
    for word in words:
        if word in by_name and (own := by_name[word].text(ranked_by)):
            hint = "To set one card apart, give the cards a number under `values`, and compare that."
            raise Mistake(span, f"`{word}` is one card, and its {ranked_by} `{own}` already places it.", hint)
        if word in by_name:
            by_name[word].cells[ranked_by] = by_name[word].cells["name"]
        elif meant := closest(word, unranked):
            raise Mistake(span, f"The ranking names `{word}`, which no card has.", f"Did you mean `{meant}`?")


def _values(
    node: Node, deck: list[Design], designs: list[Design], attributes: dict[str, Attribute], settings: Settings
) -> Attribute:
    """A number for each card, by its rank, suit or name. A later entry overrides an earlier one."""

    def amounts(entry: Node) -> tuple[int | str | None, ...]:
        other = attributes.get(entry.text)
        if other and other.kind == "number":
            return other.values
        return (settings.number(entry.text, entry.span),) * len(deck)

    values = list(amounts(node.entries["otherwise"]) if "otherwise" in node.entries else (0,) * len(deck))
    known = set().union(*(design.labels for design in designs))
    by_label: dict[str, list[int]] = {}
    for card, design in enumerate(deck):
        for label in design.labels:
            by_label.setdefault(label, []).append(card)
    for key, entry in node.pairs():
        if key.text == "otherwise":
            continue
        is_a_range = key.text not in known and RANGE.fullmatch(key.text)
        labels = [label for label, _ in settings.expand(key, limits.CARDS)] if is_a_range else [key.text]
        labels += [court for court, worth in COURT_NUMBERS.items() if is_a_range and str(worth) in labels]
        if known.isdisjoint(labels):
            raise Mistake(key.span, f"No card is `{key.text}`.", suggest(key.text, [*sorted(known), "otherwise"]))
        given = amounts(entry)
        for card in (card for label in labels for card in by_label.get(label, ())):
            values[card] = given[card]
    return Attribute("number", tuple(values))
