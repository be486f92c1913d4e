"""A game as its file states it, for one choice of params: the nouns read, the verbs parsed, nothing checked yet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from . import limits
from .diagnostics import Diagnostic, Mistake, Problems, Span
from .files.built_in import all_counters, all_zones, check_names_on_cards
from .files.card_lists import CardLists, read_card_lists
from .files.deck import Attribute, Deck, read_deck
from .files.face import Layout, read_layout
from .files.formulas import parse_start
from .files.holders import Counter, Seating, Zone, read_counters, read_seating, read_zones
from .files.params import Settings, read_settings
from .files.reader import read_yaml
from .files.schema import check_against_schema
from .files.sheets.summary import summary_of
from .files.sources import GameFiles
from .files.wording import stale_placeholders
from .nodes import Node, as_flag, as_number
from .syntax import tree
from .syntax.parser import Signature, parse_block, parse_signature, parse_terms, parse_triggers
from .syntax.strategies import Strategy, parse_strategies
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
    lists: CardLists
    zones: dict[str, Zone]  # these two leave out the ones that lie on cards
    counters: dict[str, Counter]
    card_zones: dict[str, Zone]
    card_counters: dict[str, Counter]
    starts: dict[Counter, tree.Expression]
    effects: dict[str, tree.Routine]  # by attribute: runs whatever the card given to it says
    payoff: Payoff | None
    max_moves: int
    loops_may_be_endless: bool  # such a game is unfinished, and no error
    strategies: dict[str, Strategy]
    layout: Layout

    @property
    def routines(self) -> list[tree.Routine]:
        return [*self.document.routines, *self.document.rules_of_triggers, *self.effects.values()]

    @cached_property
    def all_zones(self) -> dict[str, Zone]:
        return self.zones | self.card_zones

    @cached_property
    def all_counters(self) -> dict[str, Counter]:
        return self.counters | self.card_counters

    def summary_of_sheets(self) -> list[str]:
        designs, lines = self.deck.designs.values(), list[str]()
        for sheet in self.deck.sheets:
            copies = [design.copies for design in designs if design.sheet is sheet]
            lines += summary_of(sheet, copies, self.layout.roles, list(self.effects))
        return lines

    def declarations(self) -> Iterator[tuple[str, str, Span]]:
        """The kind, name and place of all that the file names."""
        for kind, named in ("param", self.settings.params), ("zone", self.all_zones), ("counter", self.all_counters):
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
        self.triggers: list[tree.Trigger] = []
        with problems.catching():
            self.triggers = parse_triggers(self.root.section("triggers"), problems)
        self.rules_of_triggers = [rules for each in self.triggers for rules in (each.test, each.routine) if rules]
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
            deck, lists = read_card_lists(root, deck, settings, nouns)
            payoff, max_moves = _payoff(root.get("payoff"), settings), _max_moves(root.get("max_moves"), settings)
        problems.add(nouns.in_order())
        if nouns.errors:
            problems.stop_on_errors()
        self.files.work += len(deck.names) * len(deck.attributes) + sum(map(len, self.files.included.values()))
        self.files.work += len(deck.copies) * (len(lists.decks) + len(lists.supplies))
        effects = {signature[0].name: _effect(signature, deck, problems) for signature in signatures}
        routines = [*self.routines, *self.rules_of_triggers, *effects.values()]
        parts, errors = list(tree.walk([routine.body for routine in routines])), problems.errors
        zones = all_zones(root, zones, deck, lists, parts, problems)
        counters = all_counters(root, counters, deck, seating, parts, problems)
        card_zones = {name: zones.pop(name) for name, zone in list(zones.items()) if zone.per == "card"}
        card_counters = {name: counters.pop(name) for name, counter in list(counters.items()) if counter.per == "card"}
        check_names_on_cards([*card_zones.values(), *card_counters.values()], deck, problems)
        if problems.errors > errors:
            problems.stop_on_errors()
        starts = {}
        for counter in (counters | card_counters).values():
            with problems.catching():
                if counter.start:
                    starts[counter] = parse_start(counter.start, seating.seats, problems)
        rules = settings.fill_in(root.section("rules"), problems)
        # A phase that could not be parsed may hold the options that a strategy names.
        options = (option for part in parts if isinstance(part, tree.Ask) for option in part.options)
        is_intact = not problems.errors
        strategies = parse_strategies(root.section("strategies"), options, deck.copies, problems) if is_intact else {}
        layout = read_layout(root.section("face"), deck, (zones | card_zones).values(), lists.decks, problems)
        for finding in stale_placeholders(deck, layout, settings.params):
            problems.warn(*finding)
        return Definition(
            *(self, settings, rules, seating, deck, lists, zones, counters, card_zones, card_counters),
            *(starts, effects, payoff, max_moves, root.section("endless_loops").text == "unfinished", strategies),
            layout,
        )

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
