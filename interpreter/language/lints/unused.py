"""Finds names that are declared and then never mentioned. It reads the rules as written, so no param can sway it."""

import re
from collections import Counter
from collections.abc import Iterator

from .. import limits
from ..definition import Definition
from ..diagnostics import MOST_SHOWN, Diagnostic, Finding, closest, listing
from ..files.built_in import RESERVE
from ..files.params import deck_param
from ..files.roles import Role, is_bookkeeping
from ..nodes import Node
from ..syntax import tree

_NOUNS_WITH_FORMULAS = (
    "teams",
    "deck",
    "values",
    "zones",
    "counters",
    "score",
    "payoff",
    "max_moves",
    "decks",
    "tokens",
)
_HINTS = {
    "param": "Changing it would change nothing. Use it in the rules, or remove it.",
    "zone": "Move cards to it, or remove it.",
    "counter": "Set it in a phase, or remove it.",
    "term": "Use it in a formula, or remove it.",
    "table": "A table runs only where a phase names it. Add that line, or remove the table.",
    "phase": "Play starts in `game`, and a phase runs only where another names it. Add that line, or remove the phase.",
}


def unused_names(definition: Definition, nodes: list[tree.Part]) -> Iterator[Finding]:
    used = {node.name for node in nodes if isinstance(node, tree.Name)} | _words_outside_rules(definition)
    built_in = {"players", "deck", "game", *(name for name, each in definition.counters.items() if each.is_built_in)}
    built_in |= {RESERVE} if definition.lists.reserve else set()
    built_in |= set(map(deck_param, range(limits.SEATS))) if definition.lists.decks else set()
    for kind, name, span in definition.declarations():
        if name not in used and name not in built_in:
            yield span, f"The {kind} `{name}` is never used.", _HINTS[kind]


def bookkeeping_columns(definition: Definition, nodes: list[tree.Part]) -> Iterator[Diagnostic]:
    """A card shows all its attributes, also those that a sheet has only for its author."""
    read = {node.name for node in nodes if isinstance(node, tree.Name)} | _words_in(
        definition.document.root.section("face")
    )
    shown = [key for key, role in definition.layout.roles.items() if role in (Role.STAT, Role.WORD)]
    for sheet in definition.deck.sheets:
        if keys := [
            key for key in shown if key in sheet.headings and is_bookkeeping(key) and not read & {key, f"{key}s"}
        ]:
            message = f"Every card will show its {listing(keys, 'and')}, which no rule reads."
            answer = "To leave that out", {"ignore": [sheet.headings[key] for key in keys]}
            advice = f"To keep it, give it a place under `face`, as in `face: {{bottom_right: {keys[0]}}}`."
            yield sheet.options.question(sheet.options.file.span, message, answer, advice=advice, is_safe=True)


def _words_in(node: Node) -> set[str]:
    return set(re.findall(r"\w+", " ".join(_texts(node)).lower()))


def stray_variables(definition: Definition, nodes: list[tree.Part]) -> Iterator[Finding]:
    """A misspelt name before `=` makes a new variable, and the one that was meant stays as it was."""
    mentions = Counter(node.name for node in nodes if isinstance(node, tree.Name))
    targets = [node.target for node in nodes if isinstance(node, tree.Assign) and isinstance(node.target, tree.Name)]
    settable = {*definition.counters, *(target.name for target in targets if mentions[target.name] > 1)}
    strays = [target for target in targets if target.name not in settable and len(target.name) > 3]
    for target in strays[:MOST_SHOWN]:
        if meant := closest(target.name, sorted(settable)):
            yield target.span, f"`{target.name}` is set here, but never used.", f"Did you mean `{meant}`?"


def _words_outside_rules(definition: Definition) -> set[str]:
    """Prose and variants do not count: a param that only they mention still has no effect on play."""
    document = definition.document
    texts = list(document.files.included.values())
    for key in _NOUNS_WITH_FORMULAS:
        texts += _texts(document.root.section(key))
    texts += _texts(document.root.section("strategies"))
    for _, scenario in document.scenarios:
        texts += [scenario.section("start").text, *scenario.section("given").keys, *scenario.section("expect").keys]
    return set(re.findall(r"\w+", " ".join(texts)))


def _texts(node: Node) -> Iterator[str]:
    yield node.text
    for child in (*node.items, *(value for key, value in node.entries.items() if key not in ("per", "seen_by"))):
        yield from _texts(child)
