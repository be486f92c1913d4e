"""How a card shows a column of a sheet. Unlike `roles`, nothing here bears on which cards the sheet gives."""

import re
from collections.abc import Sequence

from ..nodes import as_number
from .roles import ADDRESS, COLOUR_CODE, Role, role_of
from .sheets.headings import key_of, spaced

_FOR_A_PROGRAM = re.compile(r'[\[{]+ ?".*|.*[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}', re.DOTALL)  # JSON or a UUID
_STRAY = ADDRESS, COLOUR_CODE, _FOR_A_PROGRAM


def shown_as(role: Role, heading: str, texts: Sequence[str], names: Sequence[str]) -> Role:
    """`role` is what its key tells. `names` are those of the cards that have the texts."""
    if role not in (Role.WORD, Role.WORDING) or not texts:
        return role
    key = key_of(spaced(heading))
    is_stray = 5 * sum(any(pattern.fullmatch(text) for pattern in _STRAY) for text in texts) >= 3 * len(texts)
    is_stray &= not all(re.fullmatch(r"#\d{3,4}", text) for text in texts)  # such as the card's number in its set
    repeats_the_name = role is Role.WORD and len(texts) > 1 and list(map(key_of, texts)) == list(map(key_of, names))
    if is_stray or repeats_the_name or (key in ("credit", "credits") and all(as_number(t) is None for t in texts)):
        return Role.HIDDEN
    if (by_its_words := role_of(key, texts)) in (Role.HIDDEN, Role.FLAVOUR):
        return by_its_words
    return Role.WORDING if key.endswith("_text") or by_its_words is Role.WORDING else role


def label_from(heading: str) -> str | None:
    """Where the attribute's name would lose something: `♥`, `P/T`, or the gap in `costCoins`."""
    if not re.search(r"\w", heading):
        return heading
    if re.search("[/&+%]", heading):
        return heading if heading.isupper() else spaced(heading).lower()
    return key_of(spaced(heading)).replace("_", " ") if re.search("[a-z]{2}[A-Z]", heading) else None
