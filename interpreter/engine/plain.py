"""The engine's numbers as plain data and as text."""

from typing import Any

from ..language.checking.typed import CheckedGame
from ..language.checking.types import Type


def cards_in(cards: int) -> list[int]:
    """In deck order. It is the kernel's `each`, in half the time."""
    found = []
    while cards:
        found.append(last := cards.bit_length() - 1)
        cards ^= 1 << last
    found.reverse()
    return found


def card_names(game: CheckedGame, cards: int) -> list[str]:
    names = game.definition.deck.names
    return [names[card] for card in cards_in(cards)]


def plain_value(game: CheckedGame, kind: Type, value: int) -> Any:
    """Seats and teams count from 0, cards and words are their names, and `nothing` is None."""
    if kind.kind == "number":
        return int(value)
    if kind.kind == "cards":
        return card_names(game, value)
    if kind.can_be_nothing and value < 0:
        return None
    if kind.kind == "target":
        names = game.definition.deck.names
        return names[value] if value < len(names) else value - len(names)
    if kind.kind in ("card", "word"):
        return (game.definition.deck.names if kind.kind == "card" else game.vocabulary.words)[value]
    return bool(value) if kind.kind == "flag" else int(value)


def spelled(kind: Type, value: Any) -> str:
    """A plain value as a game file would write it."""
    if kind.kind == "cards":
        return joined(value) or "none"
    if value is None:
        return "nobody" if kind.kind in ("player", "team") else "nothing"
    if kind.kind in ("player", "team") or (kind.kind == "target" and isinstance(value, int)):
        return f"{'team' if kind.kind == 'team' else 'player'} {value + 1}"
    return ("yes" if value else "no") if kind.kind == "flag" else str(value)


def joined(names: list[str]) -> str:
    return (", " if " " in "".join(names) else " ").join(names)
