"""Picks the cards that are to be made: those that are named, or those that have changed."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...engine.game import Game, rules_of
from ...language.definition import Definition
from ...language.diagnostics import GameError, Span, suggest
from ...language.files.sources import read_bytes
from ..faces import Face
from .card_sets import Copy, cards_needed
from .designs import printed_faces
from .pictures import MOST_BYTES

_LONGEST_WORD = 100


def named(copies: list[Copy], wanted: Iterable[str], definition: Definition) -> list[Copy]:
    """Each text is a card's name, a deck, a word of the cards, or several of these. Raises ValueError."""
    deck = definition.deck

    def words_of(copy: Copy) -> list[str]:
        values = (attribute.values[deck.copies[copy.name][0]] for attribute in deck.attributes.values())
        words = [copy.name, deck.designs[copy.name].title, *values, copy.deck]
        if copy.deck:  # a card that two decks share is listed under the first
            words += [
                name
                for name, seats in definition.lists.decks.items()
                if any(seats[0] >> c & 1 for c in deck.copies[copy.name])
            ]
        return [word for word in words if word and isinstance(word, str) and len(word) <= _LONGEST_WORD]

    words = {copy: words_of(copy) for copy in dict.fromkeys(copies)}
    known = {word.casefold(): word for own in words.values() for word in own}
    parts = [part.strip() for text in wanted for part in ([text] if text.casefold() in known else text.split(","))]
    for part in parts:
        if part.casefold() not in known:
            raise ValueError(f"No card is `{part}`. {suggest(part, known.values(), 'Name a card, a deck or a kind.')}")
    picked = {part.casefold() for part in parts}
    return [copy for copy in copies if any(word.casefold() in picked for word in words[copy])]


def changed(copies: list[Copy], game: Game, earlier: Game) -> list[Copy]:
    """Those that look otherwise than they did, and the further copies of any that has more."""
    (new, new_faces), (old, old_faces) = (
        (rules_of(g).definition, printed_faces(rules_of(g).checked)) for g in (game, earlier)
    )
    same = {name for name, face in new_faces.items() if old_faces.get(name) == face and _same_picture(face, new, old)}
    made, needed = Counter(copy.name for copy in cards_needed(old) if copy.name in same), []
    for copy in copies:
        made[copy.name] -= 1
        needed += [copy] * (made[copy.name] < 0)
    return needed


def shared_sheets(game: Game, earlier: Game) -> list[str]:
    """Those that both read from one file. A record has its own copies."""

    def paths(each: Game) -> dict[Path, str]:
        definition, found = rules_of(each).definition, {}
        for file in (sheet.options.file for sheet in definition.deck.sheets):
            with suppress(GameError):
                found[definition.document.files.locate(file.text, file.span)] = file.text
        return found

    return [name for path, name in paths(game).items() if path in paths(earlier)]


def _same_picture(face: Face, new: Definition, old: Definition) -> bool:
    """A record keeps only the name of the file."""
    with suppress(GameError):
        if face.picture and face.picture.isprintable():
            paths = (each.document.files.locate(face.picture, Span(each.document.files.main)) for each in (new, old))
            return len({read_bytes(path, MOST_BYTES) for path in paths}) == 1
    return True
