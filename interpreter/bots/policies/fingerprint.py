"""A digest of a game's rules, which its prose, layout, card faces, scenarios and strategies do not change."""

import hashlib
import json
import re
from weakref import WeakKeyDictionary

from ...engine.game import Game, rules_of
from ...language.nodes import Node

# The values of the params are compared by themselves, so that an error can name the one that differs.
_LEFT_OUT = ("format", "name", "about", "rules", "players", "params", "variants", "scenarios", "strategies", "face")
_IN_THE_LANGUAGE = ("terms", "tables", "triggers", "phases")
_WORD_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|[“„][^“”"]*[”“"]|‘[^‘’]*’|#.*|\w+|\S""")
_EXPLANATION = re.compile(r'\bexplain "[^"\n]*"(; |$)', re.MULTILINE)
_KNOWN: WeakKeyDictionary[Game, str] = WeakKeyDictionary()


def sections_of(game: Game) -> dict[str, Node]:
    """Those of its file that say how it plays, apart from its params."""
    return {key: node for key, node in rules_of(game).definition.document.root.entries.items() if key not in _LEFT_OUT}


def fingerprint_of(game: Game) -> str:
    if game not in _KNOWN:
        sections = {key: _plain(node, key in _IN_THE_LANGUAGE) for key, node in sorted(sections_of(game).items())}
        sheets = sorted(text.splitlines() for text in rules_of(game).definition.document.files.included.values())
        _KNOWN[game] = hashlib.sha256(json.dumps([sections, sheets]).encode()).hexdigest()
    return _KNOWN[game]


def _plain(node: Node, holds_rules: bool) -> object:
    if node.kind == "list":
        return [_plain(item, holds_rules) for item in node.items]
    if node.kind == "map":
        return {key: _plain(value, holds_rules) for key, value in node.entries.items()}
    return _lines_of_rules(node.text) if holds_rules else node.text


def _lines_of_rules(text: str) -> list[tuple[int, list[str]]]:
    lines = (
        (len(line) - len(line.lstrip()), [word for word in _WORD_OR_COMMENT.findall(line) if word[0] != "#"])
        for line in _EXPLANATION.sub("", text).split("\n")
    )
    return [(indent, words) for indent, words in lines if words]
