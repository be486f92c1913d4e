"""A game as its file states it, for one choice of params: the nouns read, the verbs parsed, nothing checked yet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from . import limits
from .diagnostics import Diagnostic, Mistake, Problems, Span
from .files.deck import Attribute, Deck, read_deck
from .files.formulas import parse_start
from .files.holders import Counter, Seating, Zone, read_counters, read_seating, read_zones
from .files.params import Settings, read_settings
from .files.reader import read_yaml
from .files.schema import check_against_schema
from .files.sources import GameFiles
from .nodes import Node, as_flag, as_number
from .syntax import tree
from .syntax.parser import Signature, parse_block, parse_signature, parse_terms
from .syntax.tables import parse_table

FORMAT = 1


@dataclass(frozen=True)
class Payoff:
    least: int
    most: int
    zero_sum: bool


@dataclass(frozen=True)
class Definition:
    document: "Document"
    settings: Settings
    rules: str
    seating: Seating
    deck: Deck
    zones: dict[str, Zone]
    counters: dict[str, Counter]
    starts: dict[Counter, tree.Expression]
    effects: dict[str, tree.Routine]  # by attribute: runs whatever the card given to it says
    payoff: Payoff | None
    max_moves: int

    @property
    def routines(self) -> list[tree.Routine]:
        return [*self.document.routines, *self.effects.values()]

    def declarations(self) -> Iterator[tuple[str, str, Span]]:
        """The kind, name and place of all that the file names."""
        for kind, named in ("param", self.settings.params), ("zone", self.zones), ("counter", self.counters):
            yield from ((kind, name, declared.span) for name, declared in named.items())
        yield from ((routine.kind, routine.name.name, routine.name.span) for routine in self.document.routines)


class Document:
    """The part of a game file that no param changes. It is read once for all its variants."""

    def __init__(self, files: GameFiles) -> None:
        problems = Problems()
        self.files = files
        files.work += len(files.main.text)
        self.root = read_yaml(files.main, problems)
        _check_format(self.root)
        check_against_schema(self.root, problems)
        problems.stop_on_errors()
        self.defaults = read_settings(self.root, problems)
        self.name = self.root.entries["name"].text
        self.about = self.root.section("about").text.strip()
        self.rows: list[tree.Row] = []
        self.routines = list(self._routines(problems))
        self.diagnostics: list[Diagnostic] = problems.in_order()

    @cached_property
    def scenarios(self) -> list[tuple[Node, Node]]:
        return list(self.root.section("scenarios").pairs())

    def define(self, variant: str | None, params: Mapping[str, object], problems: Problems) -> Definition:
        """Stops at a fault among the nouns, which would make every rule that uses them look wrong."""
        root, settings, nouns = self.root, self.defaults.choose(variant, params), Problems()
        problems.add(self.diagnostics)
        with nouns.catching():
            signatures = [parse_signature(node, nouns) for node in root.section("effects").one_or_many()]
            seating = read_seating(root, settings)
            zones = read_zones(root, settings, seating, nouns)
            counters = read_counters(root, settings, seating, nouns)
            deck = read_deck(root, settings, self.files, [name.name for name, _ in signatures], nouns)
            payoff, max_moves = _payoff(root.get("payoff"), settings), _max_moves(root.get("max_moves"), settings)
        problems.add(nouns.in_order())
        if nouns.errors:
            problems.stop_on_errors()
        self.files.work += len(deck.names) * len(deck.attributes) + sum(map(len, self.files.included.values()))
        starts = {}
        for counter in counters.values():
            with problems.catching():
                if counter.start:
                    starts[counter] = parse_start(counter.start, seating.seats, problems)
        effects = {signature[0].name: _effect(signature, deck, problems) for signature in signatures}
        rules = settings.fill_in(root.section("rules"), problems)
        return Definition(self, settings, rules, seating, deck, zones, counters, starts, effects, payoff, max_moves)

    def _routines(self, problems: Problems) -> Iterator[tree.Routine]:
        with problems.catching():
            yield from parse_terms(self.root.section("terms"), problems)
        for section in ("tables", "phases"):
            for key, node in self.root.section(section).pairs():
                signature = None
                with problems.catching():
                    signature = parse_signature(key, problems)
                if signature is None:
                    name = key.text.partition("(")[0].strip()
                    yield tree.Routine(tree.Name(key.span, name), "phase", [], None, pure=False)
                elif section == "tables":
                    table, rows = parse_table(signature, node, problems)
                    self.rows += rows
                    yield table
                else:
                    yield tree.Routine(signature[0], "phase", signature[1], parse_block(node, problems), pure=False)


def _check_format(root: Node) -> None:
    node = root.get("format")
    if node and (as_number(node.text) or 0) > FORMAT:
        hint = f"This rulesrun reads format {FORMAT}. Install a newer one."
        raise Mistake(node.span, f"This file is in format {node.text}, from a later rulesrun.", hint)


def _payoff(node: Node | None, settings: Settings) -> Payoff | None:
    if node is None:
        return None
    least, most = (settings.number(node.entries[end].text, node.entries[end].span) for end in ("min", "max"))
    if least >= most:
        raise Mistake(node.span, "The payoff's `min` must be below its `max`.")
    return Payoff(least, most, bool(as_flag(node.section("zero_sum").text)))


def _max_moves(node: Node | None, settings: Settings) -> int:
    moves = settings.number(node.text, node.span) if node else limits.DEFAULT_GAME_MOVES
    if node and not 1 <= moves <= limits.GAME_MOVES:
        raise Mistake(node.span, f"`max_moves` must be from 1 to the limit of {limits.GAME_MOVES:,}.")
    return moves


def _effect(signature: Signature, deck: Deck, problems: Problems) -> tree.Routine:
    """One phase for a column of rules: it tests the card's name, and does what that card says."""
    name, parameters = signature
    written = deck.effects[name.name]
    deck.attributes[name.name] = Attribute("flag", tuple(card in written for card in deck.names))
    card = tree.Name(name.span, "card")
    branches: list[tuple[tree.Expression | None, tree.Block]] = []
    intact = True
    for card_name, node in written.items():
        span = node.span
        its_name = tree.Attribute(span, card, tree.Name(span, "name"))
        body = parse_block(node, problems)
        intact = intact and body is not None
        branches.append((tree.Comparison(span, ["=="], [its_name, tree.Text(span, card_name)]), body or []))
    body = [tree.If(name.span, branches)] if intact else None
    return tree.Routine(name, "phase", [card, *parameters], body, pure=False)
