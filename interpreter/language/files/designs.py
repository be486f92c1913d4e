"""The kinds of card that the entries of `deck` give, each with a name of its own."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from .. import limits
from ..diagnostics import Mistake, Problems, Span, listing, suggest
from ..nodes import Node, as_flag, as_number
from .params import Settings, check_name
from .roles import Role, is_for_the_author, is_private, role_of
from .sheets.mentions import Mentions
from .sheets.options import NONE
from .sheets.quantities import ask_about_a_quantity, check_for_copies
from .sheets.reader import Sheet, SheetCard, read_sheets
from .sheets.texts import SHEET_SUFFIXES
from .sources import GameFiles

STANDARD_SUITS = ("clubs", "diamonds", "hearts", "spades")
_STANDARD_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
_NOT_ATTRIBUTES = ("copies", "from")
_MOST_FAULTY_ENTRIES = 20
_IN_A_NAME = re.compile(r"\{(\w+)\}")
_SHORT = 30  # a name that is made of values


@dataclass(eq=False)
class Design:
    """One kind of card, as written."""

    cells: dict[str, Node]
    copies: int
    span: Span
    sheet: Sheet | None = None
    title: str = ""  # what is printed on it, if other cards have that name too

    def text(self, attribute: str) -> str:
        return self.cells[attribute].text if attribute in self.cells else ""

    @cached_property
    def labels(self) -> set[str]:
        """What `values` may call it."""
        return {cell.text for name, cell in self.cells.items() if name == "rank" or as_number(cell.text) is None}


def too_many_cards(span: Span) -> Mistake:
    return Mistake(span, f"The deck has more than the limit of {limits.CARDS:,} cards.")


def too_many_attributes(span: Span) -> Mistake:
    return Mistake(span, f"The cards have more than the limit of {limits.ATTRIBUTES} attributes.")


def read_designs(root: Node, settings: Settings, files: GameFiles, problems: Problems) -> list[Design]:
    """Alike ones are joined. A faulty row of a sheet is read as well as it can be, so that its other faults show."""
    namesakes: dict[str, dict[object, Design]] = {}
    designs: list[Design] = []
    cards, errors_before, read = 0, problems.errors, Mentions(root, "").attributes
    for entry in root.entries["deck"].one_or_many():
        with problems.catching():
            for design in _of_an_entry(entry, root, settings, files, problems):
                designs += [design] * _is_new(design, namesakes.setdefault(design.text("name").casefold(), {}), read)
                cards += max(design.copies, 1)
                if cards > limits.CARDS:
                    break
        if cards > limits.CARDS:
            raise too_many_cards(entry.span)
        if problems.errors - errors_before >= _MOST_FAULTY_ENTRIES:
            break
    taken = set(namesakes)
    for alike in namesakes.values():
        if len(alike) > 1:
            _tell_apart(list(alike.values()), taken)
    if any(design.title for design in designs) and not any("title" in design.cells for design in designs):
        for design in designs:
            design.cells["title"] = replace(design.cells["name"], text=design.title or design.text("name"))
    return designs


def _of_an_entry(entry: Node, root: Node, settings: Settings, files: GameFiles, problems: Problems) -> Iterator[Design]:
    origin, copies = entry if entry.kind == "text" else entry.get("from"), _copies(entry.get("copies"), settings)
    if origin and origin.text.lower().endswith(SHEET_SUFFIXES):
        sheets = read_sheets(entry, root, files)
        if entry is root.entries["deck"] and not root.get("decks"):
            check_for_copies(sheets)
        for sheet in sheets:
            yield from _of_a_sheet(sheet, copies, settings, problems)
        return
    if len(entry.entries) > limits.ATTRIBUTES + len(_NOT_ATTRIBUTES):
        raise too_many_attributes(entry.span)
    choices = _choices_of(entry, settings)
    if origin and origin.text == "standard":
        standard = {"rank": _STANDARD_RANKS, "suit": STANDARD_SUITS}
        defaults = {key: [Node("text", origin.span, word) for word in words] for key, words in standard.items()}
        choices = defaults | choices
    elif origin and origin.text.lower().endswith((".xls", ".numbers", ".gsheet")):
        raise Mistake(origin.span, "This kind of spreadsheet cannot be read.", "Save it as .xlsx, .ods or CSV.")
    elif origin:
        hint = suggest(origin.text, ["standard"], "Write `standard`, the name of a .csv file, or `{name: ...}`.")
        raise Mistake(origin.span, f"There is no deck `{origin.text}`.", hint)
    if math.prod(map(len, choices.values())) > limits.CARDS:
        raise too_many_cards(entry.span)
    # The first attribute varies fastest, so `rank` before `suit` keeps each suit together.
    for mix in itertools.product(*reversed(choices.values())):
        yield _named(Design(dict(zip(choices, reversed(mix), strict=True)), copies, entry.span))


def _choices_of(entry: Node, settings: Settings) -> dict[str, list[Node]]:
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
            raise too_many_cards(entry.span)
    return choices


def _choices(node: Node, settings: Settings) -> list[Node]:
    values = settings.expand(node, limits.CARDS)
    if not values:
        raise Mistake(node.span, "This list is empty, so it makes no cards.", "Give it a value, or leave it out.")
    written = {(item.text, item.span): item for item in node.one_or_many()}
    return [written.get((text, span)) or Node("text", span, text) for text, span in values]


def _of_a_sheet(sheet: Sheet, copies: int, settings: Settings, problems: Problems) -> Iterator[Design]:
    roles = {
        key: sheet.roles.get(key) or role_of(key, [card.cells[key].text for card in sheet.cards if key in card.cells])
        for key in sheet.headings
    }
    for card in sheet.cards:
        design = Design(dict(card.cells), copies, card.span, sheet)
        with problems.catching():
            design.copies *= _quantity(card, sheet, settings)
        if not card.cells.keys() & {"name", "rank"}:
            design.cells = {"name": Node("text", card.span, _name_from_values(card, roles))} | design.cells
        with problems.catching():
            yield _named(design)


def _name_from_values(card: SheetCard, roles: dict[str, Role]) -> str:
    def texts(*wanted: Role) -> Iterator[str]:
        cells = ((key, cell.text) for key, cell in card.cells.items() if roles.get(key) in wanted)
        return (key if as_flag(text) else text for key, text in cells if as_flag(text) is not False)

    name = " ".join([*texts(Role.WORD), *texts(Role.STAT)]) or " ".join(texts(*Role)) or "Card"
    name = " ".join(re.sub("[{}]", "", name).split())
    return name if len(name) <= _SHORT else name[:_SHORT].rsplit(" ", 1)[0] + "…"


def _quantity(card: SheetCard, sheet: Sheet, settings: Settings) -> int:
    """A formula must use a param, or `3-1` for "one to three" would be read as 2."""
    cell = card.quantity
    if cell and as_number(cell.text) is None and settings.values.keys().isdisjoint(re.findall(r"\w+", cell.text)):
        ask_about_a_quantity(cell, sheet, settings.values)
        return 1
    return _copies(cell, settings)


def _copies(node: Node | None, settings: Settings) -> int:
    copies = settings.number(node.text, node.span) if node else 1
    if node and copies < 0:
        raise Mistake(node.span, f"A card cannot have {copies} copies.", "Write 0 to leave it out.")
    return copies


def _named(design: Design) -> Design:
    cells, span, rank, suit = design.cells, design.span, design.text("rank"), design.text("suit")
    if template := cells.get("name"):
        for used in _IN_A_NAME.findall(template.text[: limits.ATTRIBUTE_LENGTH]):
            if used not in cells and not design.sheet:
                raise Mistake(template.span, f"This card has no `{used}` to put in its name.", suggest(used, cells))
        name = _IN_A_NAME.sub(
            lambda match: design.text(match[1])[: limits.NAME_LENGTH + 1] if match[1] in cells else match[0],
            template.text[: limits.ATTRIBUTE_LENGTH],
        )
    elif rank and suit:
        name = rank + suit[0].upper() if suit in STANDARD_SUITS else f"{rank} of {suit}"
    else:
        name = rank or " ".join(cell.text for cell in reversed(cells.values()))
    if not name.strip():
        raise Mistake(span, "This card has no name.", "Give it a `name`, or a `rank` and a `suit`.")
    if len(name) > limits.NAME_LENGTH:
        message = f"This card's name is longer than the limit of {limits.NAME_LENGTH} characters."
        if not (template and design.sheet and design.sheet.name):
            raise Mistake(template.span if template else span, message, "Give it a short `name`.")
        answer = "If the column is the cards' wording", {"name": NONE, "text": design.sheet.name}
        design.sheet.options.ask(template.span, message, answer, severity="error")
    cells["name"] = Node("text", template.span if template else span, " ".join(name[: limits.NAME_LENGTH].split()))
    return design


def _is_new(design: Design, namesakes: dict[object, Design], read: set[str]) -> bool:
    """If not, its copies go to the one that it repeats. Rows of a sheet may differ in what only their author reads."""

    def counts(key: str) -> bool:
        return not design.sheet or key in read or not (is_for_the_author(key) or key == "card_number")

    values = frozenset(
        (key, cell.text) for key, cell in design.cells.items() if cell.text and key != "name" and counts(key)
    )
    first = next(iter(namesakes.values()), design)
    if not (design.sheet and first.sheet) and first is not design:
        if differing := [key for key in first.cells | design.cells if first.text(key) != design.text(key)]:
            name = design.text("name")
            hint = f'Give each its own name, for example "{name} {{{differing[0]}}}".'
            raise Mistake(design.cells["name"].span, f"Two cards named `{name}` differ in {listing(differing)}.", hint)
        first.copies += design.copies
        return False
    if (same := namesakes.setdefault(values, design)) is not design:
        same.copies += design.copies
    return same is design


def _tell_apart(designs: list[Design], taken: set[str]) -> None:
    """By the first one or two short values in which all differ, or else by counting."""

    def told(design: Design, key: str) -> str:
        text, label = design.text(key), key.replace("_", " ")
        if as_flag(text) is not None or not text:
            return label if as_flag(text) else f"no {label}"
        return f"{label} {text}" if as_number(text) is not None else " ".join(text.split())

    keys = [key for key in dict.fromkeys(key for design in designs for key in design.cells) if key != "name"]
    values = {key: [told(design, key) for design in designs] for key in keys if not is_private(key)}
    useful = [each for each in values.values() if len(set(each)) > 1 and max(map(len, each)) <= _SHORT // 2 + 5]
    pairs = (list(map(" ".join, zip(a, b, strict=True))) for a, b in itertools.combinations(useful[:6], 2))
    marks = next((each for each in (*useful, *pairs) if len(set(map(str.casefold, each))) == len(designs)), None)
    for number, design in enumerate(designs, 1):
        design.title = design.text("name")
        tries = itertools.chain(marks[number - 1 : number] if marks else (), map(str, itertools.count(number)))
        name = next(name for mark in tries if (name := f"{design.title} ({mark})").casefold() not in taken)
        taken.add(name.casefold())
        design.cells["name"] = replace(design.cells["name"], text=name)
