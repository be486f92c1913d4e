"""Holds a game to the limits that can be counted before any rule is parsed."""

import re
from collections.abc import Iterable, Iterator

from .. import limits
from ..diagnostics import Mistake
from ..nodes import Node, as_number

_WORD_OR_SIGN = re.compile(r"\w+|\S")
_FORMULA_IN_PROSE = re.compile(r"\{[^{}\n]+\}")
_SECTIONS_OF_RULES = (
    *("terms", "tables", "triggers", "phases", "effects", "strategies"),
    *("teams", "payoff", "max_moves", "values", "decks", "tokens"),
)


def check_sizes(root: Node) -> None:
    for key, most in (
        ("params", limits.PARAMS),
        ("variants", limits.VARIANTS),
        ("scenarios", limits.SCENARIOS),
        ("strategies", limits.STRATEGIES),
        ("decks", limits.DECKS),
        ("zones", limits.PILES),
        ("counters", limits.PILES),
    ):
        if len(root.section(key).entries) > most:
            raise Mistake(root.keys[key].span, f"The game has more than the limit of {most:,} {key}.")
    holders = [*root.section("zones").entries.values(), *root.section("counters").entries.values()]
    parts = sum((each.section("per").text == "card") + len(each.section("shows").entries) for each in holders)
    if parts > limits.CARD_PARTS:
        message = f"Cards have more than the limit of {limits.CARD_PARTS} counters, zones and values to show."
        raise Mistake(holders[0].span, message)
    check_rule_words(_rules_in(root))
    picking = [*root.section("decks").entries.values(), root.section("tokens"), *(h.section("piles") for h in holders)]
    check_rule_words(picking, limits.PICKING_WORDS, "The tests that pick cards")


def check_rule_words(rules: Iterable[Node], most: int = limits.RULE_WORDS, what: str = "The rules") -> None:
    words = 0
    for node in rules:
        if max(map(len, node.text.split("\n"))) > limits.LINE_LENGTH:
            span = next(span for line, span in node.lines() if len(line) > limits.LINE_LENGTH)
            raise Mistake(span, f"This line is longer than the limit of {limits.LINE_LENGTH:,} characters.")
        words += len(_WORD_OR_SIGN.findall(node.text)) if as_number(node.text) is None else 0
        if words > most:
            raise Mistake(node.span, f"{what} pass the limit of {most:,} words and signs.")


def _rules_in(root: Node) -> Iterator[Node]:
    """Every text that may reach the parser."""
    for section in ("tables", "phases"):
        yield from root.section(section).keys.values()
    for section in _SECTIONS_OF_RULES:
        yield from _texts_in(root.section(section))
    for holder in (*root.section("zones").entries.values(), *root.section("counters").entries.values()):
        yield holder
        yield from map(holder.section, ("start", "min", "max", "piles", "bookkeeping"))
    yield from (entry.section("copies") for entry in root.section("deck").one_or_many())
    for scenario in root.section("scenarios").entries.values():
        yield scenario.section("start")
        yield from _texts_in(scenario.section("given"))
    prose = root.section("rules")
    yield Node("text", prose.span, "\n".join(_FORMULA_IN_PROSE.findall(prose.text)))


def _texts_in(node: Node) -> Iterator[Node]:
    yield node
    for child in (*node.items, *node.entries.values()):
        yield from _texts_in(child)
