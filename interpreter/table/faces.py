"""What is printed on each card."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..language.checking.typed import CheckedGame
from ..language.files.columns import is_private
from ..language.files.deck import Deck
from ..language.files.holders import Zone

SUIT_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_TEXTS = ("text", "description", "rules_text", "card_text")
_USUAL = 0.75  # where this share of the different cards has a number, its 0 is worth showing too


@dataclass(frozen=True)
class Face:
    name: str
    rank: str  # of an ordinary playing card; otherwise empty
    suit: str
    facts: tuple[tuple[str, str], ...]  # its other attributes, where it has them
    text: str

    @property
    def is_red(self) -> bool:
        return self.suit in ("diamonds", "hearts")

    @property
    def details(self) -> str:
        facts = ", ".join(f"{name} {value}".strip() for name, value in self.facts)
        return ". ".join(part for part in (facts, self.text.replace("\n", " / ")) if part)


def faces_of(deck: Deck, figures: Sequence[str] = ()) -> dict[str, Face]:
    """A card that has one of the `figures` lists them all, as a wall does its attack of 0."""
    columns = fact_columns(deck)
    return {name: _face(deck, name, cards[0], columns, figures) for name, cards in deck.copies.items()}


def fact_columns(deck: Deck) -> dict[str, bool]:
    """The attributes that a card lists, each with whether it lists a 0. A `number` beside a `rank` only repeats it."""
    left_out = {
        "name",
        "rank",
        "suit",
        "image",
        *_TEXTS,
        *filter(is_private, deck.attributes),
        *deck.effects,
        *deck.unlisted,
    }
    return {
        key: attribute.kind == "number"
        and sum(bool(attribute.values[cards[0]]) for cards in deck.copies.values()) >= _USUAL * len(deck.copies)
        for key, attribute in deck.attributes.items()
        if key not in left_out and not (key == "number" and "rank" in deck.attributes)
    }


def _face(deck: Deck, name: str, card: int, columns: dict[str, bool], figures: Sequence[str]) -> Face:
    values = {key: attribute.values[card] for key, attribute in deck.attributes.items()}
    rank, suit = str(values.get("rank") or ""), str(values.get("suit") or "")
    is_ordinary = suit in SUIT_SIGNS and name == rank + suit[0].upper()
    shown = ["rank"] if rank not in name else []
    own_figures = figures if any(values[key] for key in figures) else ()
    shown += [key for key, lists_a_zero in columns.items() if values[key] or lists_a_zero or key in own_figures]
    facts = tuple((spoken(key), "" if values[key] is True else str(values[key])) for key in shown)
    lines = (" ".join(line.split()) for key in _TEXTS for line in str(values.get(key) or "").split("\n"))
    text = "\n".join(filter(None, lines))
    return Face(name, rank if is_ordinary else "", suit, facts, text)


def order_in_hand(deck: Deck) -> dict[str, tuple[int, int]]:
    """Deck order, but where the deck keeps each suit together, the ranking orders it."""
    cards = {name: copies[0] for name, copies in deck.copies.items()}
    suits = deck.attributes["suit"].values if "suit" in deck.attributes else ()
    if len({suits[card] for card in list(cards.values())[:2] if suits}) != 1:
        return {name: (card, 0) for name, card in cards.items()}
    return {name: (suits.index(suits[card]), deck.strength(card)) for name, card in cards.items()}


def is_duel_or_builder(game: CheckedGame) -> bool:
    """Such a game has many copies of its cards, and is played by the numbers on them."""
    definition = game.definition
    lists = definition.lists
    return bool(game.shown or definition.card_counters or definition.card_zones or lists.reserve or lists.supplies)


def is_a_hand(zone: Zone) -> bool:
    return zone.seen_by not in ("everyone", "nobody")


def is_in_play(zone: Zone) -> bool:
    return bool(zone.shows or zone.turned)


def spoken(name: str) -> str:
    return name.replace("_", " ")
