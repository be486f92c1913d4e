"""What goes on each printed card: its face, and for a card with no text, its effects in words."""

from collections.abc import Iterator
from dataclasses import replace

from ...language.checking.typed import CheckedGame
from ...language.diagnostics import Problems
from ...language.files.deck import Deck
from ...language.files.face import TOP_LEFT
from ...language.files.wording import Run
from ...language.syntax.parser import parse_block
from ..faces import SUIT_SIGNS, Face, Stat, faces_of, spoken
from .rule_text import RuleText, capitalised, sentence

_LONGEST_RANK = 3  # that fits in a corner


def printed_faces(game: CheckedGame) -> dict[str, Face]:
    deck, faces = game.definition.deck, faces_of(game.definition)
    effects = {name: RuleText(game, routine) for name, routine in game.definition.effects.items()}
    for name, face in faces.items():
        if not face.wording and (text := "\n".join(_effects(name, deck, effects))):
            faces[name] = replace(face, wording=(Run(text),))
        if _is_named_by_its_text(face, deck):
            faces[name] = replace(face, title="")
    if "rank" not in deck.attributes:
        return faces
    ranks = {name: str(deck.attributes["rank"].values[deck.copies[name][0]] or "") for name in faces}
    in_corners = {name for name, rank in ranks.items() if 0 < len(rank) <= _LONGEST_RANK and not faces[name].rank}
    return {
        name: _with_its_rank(face, ranks[name], name in in_corners, bool(in_corners)) for name, face in faces.items()
    }


def _is_named_by_its_text(face: Face, deck: Deck) -> bool:
    """As in a sheet of prompts, which has no names. The card would say it twice."""
    sheet, start = deck.designs[face.name].sheet, face.title.removesuffix("…")
    return bool(sheet and not sheet.name and not face.stats) and " ".join(face.text.split()).startswith(start)


def _with_its_rank(face: Face, rank: str, is_in_the_corner: bool, has_a_place: bool) -> Face:
    stats = [stat._replace(position=stat.position + (has_a_place and stat.place == TOP_LEFT)) for stat in face.stats]
    if is_in_the_corner:
        stats.insert(0, Stat("rank", SUIT_SIGNS.get(face.suit, face.suit) or "rank", rank, TOP_LEFT, 0))
    is_a_note = not (is_in_the_corner or face.rank or rank in face.name)
    return replace(face, stats=tuple(stats), notes=(f"rank: {rank}",) * is_a_note + face.notes)


def _effects(card: str, deck: Deck, rule_texts: dict[str, RuleText]) -> Iterator[str]:
    for column, rule_text in rule_texts.items():
        if card in deck.effects[column] and (
            words := rule_text.block(parse_block(deck.effects[column][card], Problems()) or [])
        ):
            yield sentence(words if column == "effect" else f"{capitalised(spoken(column))}: {words}")
