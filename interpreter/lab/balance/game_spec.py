"""A game under one setting, which may also change cards. It is plain data, so a worker can build the same game."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ...engine.game import Game, rules_of
from ...language.checking import typed
from ...language.checking.live_endings import endings_of, is_for_a_score
from ...language.definition import Document
from ...language.diagnostics import Source, suggest
from ...language.files.deck import Design, read_designs
from ...language.files.params import SettingError, Settings, written
from ...language.files.sources import GameFiles
from ...language.nodes import Node
from .coverage import Rule, add_counting

QUANTITY = ("quantity", "copies", "qty")


class Subject(NamedTuple):
    """A game that also counts how often each of its rules runs."""

    game: Game
    rules: list[Rule]  # in the order of its rows
    sides: int  # 1 where all win or lose together
    options_for_each: list[typed.Option]  # those of every `ask each`
    endings: set[str]

    @property
    def is_only_scored(self) -> bool:
        """Whether nobody can win it."""
        return is_for_a_score(self.endings) and "won" not in self.endings


@dataclass(frozen=True)
class GameSpec:
    file: str
    text: str
    included: tuple[tuple[str, str], ...]
    variant: str | None
    changes: tuple[tuple[str, str], ...]  # each key is a param, or CARD.ATTRIBUTE

    @classmethod
    def of(cls, game: Game) -> "GameSpec":
        document = rules_of(game).definition.document
        files, usual = document.files, document.defaults.choose(game.variant, {}).values
        changes = tuple((name, written(value)) for name, value in game.params.items() if value != usual[name])
        return cls(files.main.name, files.main.text, tuple(files.included.items()), game.variant, changes)

    def changed(self, changes: Mapping[str, str]) -> "GameSpec":
        return replace(self, changes=tuple((dict(self.changes) | dict(changes)).items()))

    @property
    def params(self) -> dict[str, str]:
        return {key: value for key, value in self.changes if "." not in key}

    def document(self) -> Document:
        return _document(self.file, self.text, self.included)

    def subject(self) -> Subject:
        """Raises GameError if the setting is not valid."""
        return _subject(self)

    def spelled(self, key: str) -> str:
        """The key with its card as the game spells it. Raises SettingError if there is no such thing to change."""
        document = self.document()
        settings = document.defaults.choose(self.variant, self.params)
        if "." not in key:
            if key not in settings.params:
                hint = suggest(key, settings.params, "For a card, write CARD.quantity or CARD.ATTRIBUTE.")
                raise SettingError(settings.span, f"There is no param `{key}`.", hint)
            return key
        card, _, attribute = key.rpartition(".")
        designs = _all_designs(document, settings)
        names = {design.text("name").casefold(): design.text("name") for design in designs}
        name = names.get(card.casefold()) or names.get(card.replace("_", " ").casefold())
        if name is None:
            raise SettingError(settings.span, f"There is no card `{card}`.", suggest(card, names.values()))
        columns = {column for design in designs for column in design.cells} - {"name"}
        known = [*QUANTITY, *sorted(columns), *document.root.section("values").entries]
        attribute = attribute if attribute in known else attribute.lower()
        if attribute not in known:
            raise SettingError(settings.span, f"The cards have no `{attribute}`.", suggest(attribute, known))
        return f"{name}.{attribute}"


@lru_cache(maxsize=2)
def _document(file: str, text: str, included: tuple[tuple[str, str], ...]) -> Document:
    return Document(GameFiles(Source(file, text), None, dict(included)))


@lru_cache(maxsize=2)
def _subject(spec: GameSpec) -> Subject:
    document = copy.copy(spec.document())
    document.rows = list(document.rows)
    settings = document.defaults.choose(spec.variant, spec.params)
    for key, value in spec.changes:
        if "." in key:
            card, _, attribute = key.rpartition(".")
            document.root = _with_card_changed(document, settings, card, attribute, value)
    game = Game(document, spec.variant, spec.params)
    checked = rules_of(game).checked
    statements = [node for routine in checked.routines for node in typed.walk(routine.body)]
    names_winners = any(isinstance(node, typed.End) and node.how == "winners" for node in statements)
    endings = endings_of(checked)
    sides = (checked.definition.seating.teams or game.players) if names_winners and not is_for_a_score(endings) else 1
    asks = (node for node in statements if isinstance(node, typed.Ask) and node.each)
    return Subject(game, add_counting(checked), sides, [option for ask in asks for option in ask.options], endings)


def _all_designs(document: Document, settings: Settings) -> list[Design]:
    entries = document.root.entries["deck"].one_or_many()
    return [design for entry in entries for design in read_designs(entry, settings, document.files)]


def _with_card_changed(document: Document, settings: Settings, card: str, attribute: str, value: str) -> Node:
    """The file as if its deck were written out a card to a line, so that all its checks and `values` still apply."""
    root = document.root
    if table := root.section("values").entries.get(attribute):
        others = {label: node for label, node in table.entries.items() if label != card}
        table = _mapping(table, others | {card: Node("text", table.span, value)})
        values = _mapping(root.entries["values"], root.entries["values"].entries | {attribute: table})
        return _mapping(root, root.entries | {"values": values})
    lines = []
    for design in _all_designs(document, settings):
        cells = design.cells | {"copies": Node("text", design.span, str(design.copies))}
        if design.text("name") == card and attribute in QUANTITY:
            cells["copies"], value = Node("text", design.span, value), "0"  # the card may be listed again
        elif design.text("name") == card:
            cells[attribute] = Node("text", design.span, value)
        quoted = {name: replace(cell, style=cell.style or '"') for name, cell in cells.items() if cell.text}
        lines.append(_mapping(Node("map", design.span), quoted))
    return _mapping(root, root.entries | {"deck": Node("list", root.entries["deck"].span, items=lines)})


def _mapping(like: Node, entries: dict[str, Node]) -> Node:
    keys = {name: like.keys.get(name) or Node("text", node.span, name) for name, node in entries.items()}
    return replace(like, entries=entries, keys=keys)
