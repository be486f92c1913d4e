"""The cards of a game: their names, attributes and ranking. A card is its index in deck order."""

import itertools
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from .. import limits
from ..diagnostics import Mistake, Problems, Span, closest, listing, suggest
from ..nodes import Node, as_flag, as_number
from .columns import check_column, check_near_headings
from .designs import Design, read_designs, too_many_attributes
from .params import RANGE, Settings, check_name
from .sheets.reader import Sheet
from .sizes import check_rule_words
from .sources import GameFiles

COURT_NUMBERS = {"A": 1, "J": 11, "Q": 12, "K": 13}
_TICKS = ({"y", "n"}, {"x", "-"})  # flags, but only where a column holds just the pair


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
    designs: dict[str, Design] = field(default_factory=dict, compare=False)  # by name

    @cached_property
    def copies(self) -> dict[str, list[int]]:
        return {name: list(cards) for name, cards in itertools.groupby(range(len(self.names)), self.names.__getitem__)}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for attribute in self.attributes.values() for word in attribute.words)

    @cached_property
    def sheets(self) -> list[Sheet]:
        return _sheets_of(list(self.designs.values()))

    def quantity(self, name: str) -> int:
        return 0 if name in self.left_out else len(self.copies[name])

    def strength(self, card: int) -> int:
        return self.strengths.get(str(self.attributes[self.ranked_by].values[card]), 0) if self.ranked_by else 0


def read_deck(root: Node, settings: Settings, files: GameFiles, effects: list[str], problems: Problems) -> Deck:
    designs = {design.text("name"): design for design in read_designs(root, settings, files, problems)}
    sheets = _sheets_of(list(designs.values()))
    if not sheets:
        problems.stop_on_errors()
    columns = list(dict.fromkeys(name for design in designs.values() for name in design.cells if name not in effects))
    if len(columns) + len(effects) + len(root.section("values").entries) > limits.ATTRIBUTES:
        raise too_many_attributes(root.keys["deck"].span)
    check_rule_words(design.cells[name] for design in designs.values() for name in effects if design.text(name))
    least = 1 if root.get("decks") else 0
    deck = [design for design in designs.values() for _ in range(max(design.copies, least))]
    if not deck:
        raise Mistake(root.keys["deck"].span, "The deck has no cards.", "List some, or write `deck: standard`.")

    ranked_by, strengths = _ranking(root.get("ranking"), deck, columns)
    titled = "title" if any(design.title for design in designs.values()) else None
    worded = {"name", titled, ranked_by if root.get("ranking") else None}
    for name in columns:
        cells = [design.cells[name] for design in designs.values() if design.text(name)]
        check_column(name, cells, name in {*worded, "rank", "suit"}, sheets, problems)
    for sheet in sheets:
        problems.add([*sheet.options.questions, *sheet.diagnostics])
    problems.stop_on_errors()
    if len(sheets) != 1 or any(not design.sheet for design in designs.values()):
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
    names = tuple(card.text("name") for card in deck)
    return Deck(names, attributes, ranked_by, strengths, written, left_out, designs=designs)


def _sheets_of(designs: list[Design]) -> list[Sheet]:
    return list({id(design.sheet): design.sheet for design in designs if design.sheet}.values())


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
