"""What a game's rules mention, as far as their text tells before it is parsed."""

import re
from collections.abc import Iterator

from ...nodes import Node

_RULES = ("terms", "tables", "triggers", "phases", "strategies", "zones", "counters")
_FOR_EACH_CARD = ("decks", "tokens", "values")  # where an attribute stands alone
_AFTER_A_DOT = re.compile(r"[\w)\]]\.([^\W\d]\w*)")
_NOT_A_CALL = re.compile(r"\b\w+\b(?!\()")


class Mentions:
    def __init__(self, root: Node, sheet: str) -> None:
        def text_of(*sections: str) -> str:
            return "\n".join(text for section in sections for text in _texts(root.section(section)))

        holders = [*root.section("zones").entries.values(), *root.section("counters").entries.values()]
        picking = " ".join([text_of(*_FOR_EACH_CARD), *(holder.section("piles").text for holder in holders)])
        self._rules = re.sub(r"(^|\s)#.*", "", text_of(*_RULES)) + "\n" + picking + sheet * bool(root.get("effects"))
        others = {name for section in ("zones", "counters", "params") for name in root.section(section).entries}
        self.attributes = {*_AFTER_A_DOT.findall(self._rules), *_NOT_A_CALL.findall(picking)} - others
        self.effects = set(re.findall(r"^\s*(\w+)", text_of("effects"), re.MULTILINE))
        self.on_faces = set(re.findall(r"\w+", " ".join([text_of("face"), *re.findall(r"\{[^{}\n]+\}", sheet)])))
        self._cards = text_of(*_RULES, *_FOR_EACH_CARD, "ranking", "scenarios")
        self._cards += " ".join(name for deck in root.section("decks").entries.values() for name in deck.entries)

    def compares_with_a_word(self, attribute: str) -> bool:
        pattern = rf"\b{re.escape(attribute)} *(?:[=!]=|(?:not )?in\b|is\b)(?! *(?:true|false|yes|no|-?\d+)\b)"
        return bool(re.search(pattern, self._rules))

    def names_a_card(self, name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name[:200])}(?!\w)", self._cards))


def _texts(node: Node) -> Iterator[str]:
    yield node.text
    for child in (*node.items, *node.entries.values()):
        yield from _texts(child)
