"""A game under one setting, which may also change cards. It is plain data, so a worker can build the same game."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ...bots.playtests.played import OptionKey, Result, key_of, sides_of
from ...engine.game import Game, rules_of
from ...language.checking import typed
from ...language.checking.live_endings import endings_of, is_for_a_score
from ...language.definition import Document
from ...language.diagnostics import Problems, Source, suggest
from ...language.files.designs import Design, read_designs
from ...language.files.params import SettingError, Settings, written
from ...language.files.sources import GameFiles
from ...language.nodes import Node
from .coverage import Rule, add_counting
from .prices import takes_a_card

QUANTITY = ("quantity", "copies", "qty")


class Subject(NamedTuple):
    """A game that also counts how often each of its rules runs."""

    game: Game
    rules: list[Rule]  # in the order of its rows
    sides: int  # 1 where all win or lose together
    idle_options: set[OptionKey]  # those that take no argument and do nothing
    declining_options: set[OptionKey]  # those of them whose every alternative takes a card
    endings: set[str]

    @property
    def is_only_scored(self) -> bool:
        """Whether nobody can win it."""
        return is_for_a_score(self.endings) and "won" not in self.endings

    @property
    def plays_for_score(self) -> bool:
        return rules_of(self.game).definition.payoff is not None or is_for_a_score(self.endings)

    def value_of(self, result: Result, side: int) -> float:
        """In points where the game is played for them, and else in wins. Rivals share a game that nobody wins."""
        if self.plays_for_score:
            own = result.scores[side :: self.sides]
            return sum(own) / len(own) * (-1 if rules_of(self.game).checked.lowest_wins else 1)
        return result.shares[side] if any(result.shares) or self.sides == 1 else 1 / self.sides


@dataclass(frozen=True)
class GameSpec:
    file: str
    text: str
    included: tuple[tuple[str, str], ...]
    variant: str | None
    changes: tuple[tuple[str, str], ...]  # each key is a param, or CARD.ATTRIBUTE
    reading: int

    @classmethod
    def of(cls, game: Game) -> "GameSpec":
        document = rules_of(game).definition.document
        files, usual = document.files, document.defaults.choose(game.variant, {}).values
        changes = tuple((name, written(value)) for name, value in game.params.items() if value != usual[name])
        return cls(
            files.main.name, files.main.text, tuple(files.included.items()), game.variant, changes, files.reading
        )

    def changed(self, changes: Mapping[str, str]) -> "GameSpec":
        return replace(self, changes=tuple((dict(self.changes) | dict(changes)).items()))

    @property
    def params(self) -> dict[str, str]:
        return {key: value for key, value in self.changes if "." not in key}

    def document(self) -> Document:
        return _document(self.file, self.text, self.included, self.reading)

    def subject(self) -> Subject:
        """Raises GameError if the setting is not valid."""
        return _subject(self)

    def game(self) -> Game:
        """Without the counting, so that it learns just as it does in `train`."""
        return _game(self)

    def params_of_a_variant(self) -> dict[str, str]:
        """All that differ from the file's defaults."""
        settings = self.document().defaults.choose(self.variant, self.params)
        return {key: written(value) for key, value in settings.values.items() if value != settings.params[key].default}

    def quantity_of(self, card: str) -> int:
        """As the file has it, and not counting the copies that each seat's deck needs."""
        designs = _all_designs(self.document(), self.document().defaults.choose(self.variant, self.params))
        return sum(design.copies for design in designs if design.text("name") == card)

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


def cards_among(keys: Iterable[str]) -> set[str]:
    """Those that these keys of changes are about."""
    return {key.rpartition(".")[0] for key in keys if "." in key}


@lru_cache(maxsize=2)
def _document(file: str, text: str, included: tuple[tuple[str, str], ...], reading: int) -> Document:
    return Document(GameFiles(Source(file, text), None, dict(included), reading))


def _game(spec: GameSpec) -> Game:
    document = copy.copy(spec.document())
    document.rows = list(document.rows)
    settings = document.defaults.choose(spec.variant, spec.params)
    for key, value in spec.changes:
        if "." in key:
            card, _, attribute = key.rpartition(".")
            document.root = _with_card_changed(document, settings, card, attribute, value)
    return Game(document, spec.variant, spec.params)


@lru_cache(maxsize=2)
def _subject(spec: GameSpec) -> Subject:
    game = _game(spec)
    checked = rules_of(game).checked
    idle, declining = set(), set()
    for ask in (node for node in typed.walk([each.body for each in checked.routines]) if isinstance(node, typed.Ask)):
        keys = {key_of(option.name, option.span) for option in ask.options if _is_idle(option)}
        idle |= keys
        if len(keys) == 1 and all(_is_idle(option) or takes_a_card(option) for option in ask.options):
            declining |= keys
    return Subject(game, add_counting(checked), sides_of(checked), idle, declining, endings_of(checked))


def _is_idle(option: typed.Option) -> bool:
    return not option.bindings and all(isinstance(line, typed.Jump | typed.Return | typed.Say) for line in option.body)


def _all_designs(document: Document, settings: Settings) -> list[Design]:
    return read_designs(document.root, settings, document.files, Problems())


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
