"""What part an attribute plays on a card's face, as far as its name and its values tell."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from ..nodes import as_flag, as_number

_PLAIN_TEXTS = ("text", "description", "rules_text", "card_text")
PICTURE_FILE = re.compile(r".+\.(?:png|jpe?g|gif|webp|svg)", re.IGNORECASE)
KINDS = ("suit", "colour", "color", "faction", "type", "kind", "class", "category", "element", "tribe", "subtype")
_WORDING = {"text", "description", "desc", "rules", "rule", "effect", "effects", "ability", "abilities", "wording"}
_WORDING |= {"body", "action", "instructions"}
_FLAVOUR = {"flavour", "flavor", "flavourtext", "flavortext", "quote", "lore", "fluff"}
_PICTURES = {"image", "art", "artwork", "picture", "illustration", "img", "pic", "photo"}
_PRIVATE = {"notes", "comment", "comments", "remarks"}
_BOOKKEEPING = {
    "id",
    "artist",
    "illustrator",
    "author",
    "status",
    "version",
    "date",
    "edited",
    "updated",
    "todo",
    "done",
}
_FOR_A_PROGRAM = re.compile(
    r"(?:card|item|set|art|image)_?(?:id|key)$|template|(?:background|bg|font|border)_?colou?r"
    r"|(?:^|_)(?:folder|directory|filename|font|[ug]uid|url|slug)$"
)
COLOUR_CODE = re.compile(r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
ADDRESS = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+−]?(?:\d*[dD]\d+(?:[-+]\d+)?|[\dXx*?]+(?:[.,/-][-+]?[\dXx*]+)?[+%*]?)")
_WORDS_OF_A_SENTENCE, _LONGEST_STAT = 5, 8


class Role(Enum):
    STAT, WORD, WORDING, FLAVOUR, PICTURE, HIDDEN = auto(), auto(), auto(), auto(), auto(), auto()


def role_of(key: str, texts: Sequence[str]) -> Role:
    """`texts` are those of the cards that have one."""
    words = set(key.split("_"))
    if is_private(key):
        return Role.HIDDEN
    if key == "image" or (texts and all(PICTURE_FILE.fullmatch(text) for text in texts)):
        return Role.PICTURE
    if key in _PLAIN_TEXTS:
        return Role.WORDING
    if all(as_number(text) is not None or _AMOUNT.fullmatch(text) for text in texts):
        return Role.STAT
    if not is_a_kind(key) and all(len(t) <= _LONGEST_STAT and (key == "cost" or t[0].isdigit()) for t in texts):
        return Role.STAT  # such as `2WW` or `3 gold`
    if all(as_flag(text) is not None for text in texts) or is_a_kind(key):
        return Role.WORD
    if is_a_picture(key):  # a column that names no files has what the artist is to draw
        return Role.PICTURE if any(PICTURE_FILE.fullmatch(text) for text in texts) else Role.HIDDEN
    if words & _FLAVOUR and any(" " in text or text[-1] in ".!?" for text in texts):
        return Role.FLAVOUR
    has_a_phrase = words & _WORDING and any(" " in text or text[-1] in ".!?" for text in texts)
    return Role.WORDING if has_a_phrase or (is_prose(texts) and not is_for_the_author(key)) else Role.WORD


def is_prose(texts: Sequence[str]) -> bool:
    sentences = [text for text in texts if text.count(" ") >= (1 if text[-1] in ".!?" else _WORDS_OF_A_SENTENCE - 1)]
    return 2 * len(sentences) >= len(texts) > 0


def is_the_main_wording(key: str) -> bool:
    return key in (
        *_PLAIN_TEXTS,
        "rules",
        "effect",
        "body",
        "wording",
        "effect_text",
        "effecttext",
    ) or "main" in key.split("_")


def is_private(key: str) -> bool:
    """Whether players are never shown this attribute."""
    return key == "note" or not _PRIVATE.isdisjoint(key.split("_"))


def is_for_the_author(key: str) -> bool:
    """Which cards a sheet gives depends on this, so a further word goes into `is_bookkeeping`."""
    return is_private(key) or not _BOOKKEEPING.isdisjoint(key.split("_"))


def is_bookkeeping(key: str) -> bool:
    return not _BOOKKEEPING.isdisjoint(key.split("_")) or bool(_FOR_A_PROGRAM.search(key))


def is_a_picture(key: str) -> bool:
    return not _PICTURES.isdisjoint(key.split("_"))


def is_a_kind(key: str) -> bool:
    return key.removeprefix("card_").removesuffix("_line") in KINDS


def is_a_cost(key: str) -> bool:
    return not {"cost", "price", "mana", "energy"}.isdisjoint(key.split("_"))
