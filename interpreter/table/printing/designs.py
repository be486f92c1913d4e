"""What goes on each printed card: its face, sorted into corner values, labels and text."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...language.checking.typed import CheckedGame
from ...language.diagnostics import Problems
from ...language.files.deck import Deck
from ...language.syntax.parser import parse_block
from ..faces import SUIT_SIGNS, Face, faces_of, fact_columns, spoken
from .rule_text import RuleText, capitalised, sentence

_LONGEST_RANK = 3  # that fits in a corner


@dataclass(frozen=True)
class Corner:
    label: str
    value: str
    column: int  # among the deck's numbers, so that each keeps one shape


@dataclass(frozen=True)
class Design:
    face: Face
    corners: tuple[Corner, ...]
    family: str  # its suit or kind, which gives it a colour
    notes: tuple[str, ...]  # its other words and flags
    text: str


def designs_of(game: CheckedGame) -> dict[str, Design]:
    deck = game.definition.deck
    faces, families = faces_of(deck), _family_columns(deck)
    numbers = {key: is_usual for key, is_usual in fact_columns(deck).items() if deck.attributes[key].kind == "number"}
    effects = {name: RuleText(game, routine) for name, routine in game.definition.effects.items()}
    figures = [label for zone in game.definition.all_zones.values() for label in zone.shows if label in numbers]
    designs = {}
    for name, face in faces.items():
        values = {key: attribute.values[deck.copies[name][0]] for key, attribute in deck.attributes.items()}
        corners = [
            Corner(spoken(key), str(values[key]).replace("-", "−"), column)
            for column, (key, is_usual) in enumerate(numbers.items())
            if values[key] or is_usual or (key in figures and any(values[each] for each in figures))
        ]
        family = next((key for key in families if values[key]), "")
        taken = {spoken(key) for key in (*numbers, family, "rank")}
        notes = [f"{label}: {value}" if value else label for label, value in face.facts if label not in taken]
        rank = "" if face.rank else str(values.get("rank") or "")
        if 0 < len(rank) <= _LONGEST_RANK:
            corners.insert(0, Corner(SUIT_SIGNS.get(face.suit, face.suit) or "rank", rank, 0))
        elif rank not in name:
            notes.insert(0, f"rank: {rank}")
        text = face.text or "\n".join(_effects(name, deck, effects))
        designs[name] = Design(face, tuple(corners), str(values.get(family) or ""), tuple(notes), text)
    return designs


def _family_columns(deck: Deck) -> list[str]:
    """The suit, and then the words that several designs share."""
    shared = (
        key
        for key in fact_columns(deck)
        if deck.attributes[key].kind == "word" and len(deck.attributes[key].words) < len(deck.copies)
    )
    return ["suit", *shared] if "suit" in deck.attributes else list(shared)


def _effects(card: str, deck: Deck, rule_texts: dict[str, RuleText]) -> Iterator[str]:
    for column, rule_text in rule_texts.items():
        if card in deck.effects[column] and (
            words := rule_text.block(parse_block(deck.effects[column][card], Problems()) or [])
        ):
            yield sentence(words if column == "effect" else f"{capitalised(spoken(column))}: {words}")
