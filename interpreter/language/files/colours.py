"""The colour of each card: as the file's `face` or a sheet says, and otherwise by a guess that is steady."""

import re
import zlib
from collections import Counter

from ..diagnostics import Mistake, suggest
from ..nodes import Node
from .deck import Deck
from .roles import COLOUR_CODE

PALETTE = {
    "red": "#c1272d",
    "blue": "#1f5fa8",
    "green": "#227a4b",
    "purple": "#6f3f9c",
    "orange": "#c45f00",
    "teal": "#0b7c86",
    "pink": "#c03a82",
    "brown": "#7a5230",
    "yellow": "#9a7b00",
}
COLOURS = PALETTE | {"gold": PALETTE["yellow"], "black": "#1a1a1a", "slate": "#33475b"}
COLOURS |= dict.fromkeys(["white", "grey", "gray"], "#5c5c5c")
_SUIT_COLOURS = {"hearts": "red", "diamonds": "red", "clubs": "black", "spades": "black"}
_PLAINEST = 6  # of the palette, which are easiest to tell apart
_OF_THE_CARD = re.compile(r"(?:(?:card|main|hex)_?)?(?:(?:frame|border|background|bg|colou?r|hex)_?){1,2}(?:code)?")


def column_of_codes(deck: Deck) -> list[str]:
    """The attribute that gives each card's colour as a code, if one does."""
    keys = [key for key in deck.attributes if _OF_THE_CARD.fullmatch(key)]
    return sorted((key for key in keys if any(map(COLOUR_CODE.fullmatch, deck.attributes[key].words))), key=len)[:1]


def guessed_colours(words: list[str], given: dict[str, str]) -> dict[str, str]:
    """`words` has that of each kind of card. One that is a colour or a suit has its own.

    Any other picks a colour by its letters, so that a new word seldom changes those of the rest. Where two pick the
    same, the earlier one has it, but a word of a single card is likely the newer and gives way.
    """
    cards, palette = Counter(words), list(PALETTE.values())
    colours = {word: colour for word in cards if (colour := _own_colour(word))} | given
    for word in sorted((word for word in cards if word not in colours), key=lambda word: cards[word] == 1):
        first, taken = zlib.crc32(word.encode(errors="replace")) % _PLAINEST, Counter(colours.values())
        choices = [*palette[first:_PLAINEST], *palette[:first], *palette[_PLAINEST:]]
        colours[word] = min(choices, key=taken.__getitem__)
    return colours


def _own_colour(word: str) -> str | None:
    if COLOUR_CODE.fullmatch(word):
        digits = word[1:].lower() if len(word) > 5 else "".join(2 * sign for sign in word[1:].lower())
        return COLOURS["slate"] if digits[6:] == "00" else f"#{digits[:6]}"  # the last two say how opaque it is
    return COLOURS.get(_SUIT_COLOURS.get(word, word.lower() or "slate"))


def colour_in(node: Node) -> str:
    if re.fullmatch("#(?:[0-9a-fA-F]{3}){1,2}", node.text):
        return node.text.lower() if len(node.text) > 4 else "#" + "".join(2 * sign for sign in node.text[1:].lower())
    if node.text.lower() not in COLOURS:
        hint = suggest(node.text, COLOURS, f'Write one of {", ".join(PALETTE)}, or a code in quotes: "#b5451b"')
        raise Mistake(node.span, f"`{node.text}` is not a colour." if node.text else "A colour is missing here.", hint)
    return COLOURS[node.text.lower()]
