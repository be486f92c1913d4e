"""Lists what differs between two versions of a game: in its params, its cards and its rules."""

import difflib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...bots.policies.fingerprint import sections_of
from ...engine.game import Game, rules_of
from ...language.files.params import written
from ...language.nodes import Node


class Edit(NamedTuple):
    kind: str  # `param`, `card` or `rule`
    name: str
    old: str | None  # None for what is new
    new: str | None  # None for what is gone


def edits_between(old: Game, new: Game) -> list[Edit]:
    params = _differences("param", _params(old), _params(new))
    return [*params, *_of_cards(_cards(old), _cards(new)), *_of_rules(_rules(old), _rules(new))]


def _params(game: Game) -> dict[str, str]:
    return {name: written(value) for name, value in game.params.items()}


def _differences(kind: str, old: Mapping[str, str], new: Mapping[str, str], owner: str = "") -> Iterator[Edit]:
    return (
        Edit(kind, owner + name, old.get(name), new.get(name))
        for name in {**old, **new}
        if old.get(name) != new.get(name)
    )


def _cards(game: Game) -> dict[str, dict[str, str]]:
    deck = rules_of(game).definition.deck
    columns = {key: each.values for key, each in deck.attributes.items() if key != "name" and key not in deck.effects}
    return {
        name: {"quantity": str(len(copies))}
        | {key: written(value) for key, values in columns.items() if (value := values[copies[0]]) is not None}
        | {key: " ".join(rules[name].text.split()) for key, rules in deck.effects.items() if name in rules}
        for name, copies in deck.copies.items()
    }


def _of_cards(old: dict[str, dict[str, str]], new: dict[str, dict[str, str]]) -> Iterator[Edit]:
    for name in old | new:
        before, after = old.get(name), new.get(name)
        if before and after:
            yield from _differences("card", before, after, f"{name}.")
        else:
            yield Edit(
                "card", f"{name}.quantity", before["quantity"] if before else None, after["quantity"] if after else None
            )


def _rules(game: Game) -> dict[str, list[str]]:
    """By phase, zone and so on. Cards are compared as they come out, however the deck is written."""
    parts: dict[str, list[str]] = {}
    for key, node in sections_of(game).items():
        if key not in ("deck", "values"):
            named = {f"{key}: {name}": each for name, each in node.entries.items()} or {key: node}
            parts |= {name: _lines(each) for name, each in named.items()}
    return parts


def _lines(node: Node) -> list[str]:
    if node.kind == "map":
        return ["{" + ", ".join(f"{key}: {' '.join(_lines(each))}" for key, each in node.entries.items()) + "}"]
    if node.kind == "list":
        return ["[" + ", ".join(" ".join(_lines(each)) for each in node.items) + "]"]
    lines = [line for line in node.text.split("\n") if line.strip() and not line.lstrip().startswith("#")]
    return [line[: len(line) - len(line.lstrip())] + " ".join(line.split()) for line in lines] or ["{}"]


def _of_rules(old: dict[str, list[str]], new: dict[str, list[str]]) -> Iterator[Edit]:
    for name in old | new:
        before, after = old.get(name, []), new.get(name, [])
        for how, first, end, new_first, new_end in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
            if how != "equal":
                yield Edit(
                    "rule", name, "\n".join(before[first:end]) or None, "\n".join(after[new_first:new_end]) or None
                )
