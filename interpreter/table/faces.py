"""What is on each card's face. The terminal, the browser and print all draw from this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..language.checking.typed import CheckedGame
from ..language.definition import Definition
from ..language.files.deck import Deck
from ..language.files.holders import Zone
from ..language.files.roles import Role, is_the_main_wording
from ..language.files.wording import Run, runs_of

SUIT_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_USUAL = 0.75  # where this share of the different cards has a number, a card that lacks it shows 0


class Stat(NamedTuple):
    key: str
    label: str
    value: str
    place: str  # a corner, or the row
    position: int  # in that place, which is the same on every card


@dataclass(frozen=True)
class Face:
    name: str
    title: str  # its name as it is printed, which others may share
    rank: str  # of an ordinary playing card; otherwise empty
    suit: str
    facts: tuple[tuple[str, str], ...]  # its rank, stats, kinds and notes, each with its label
    stats: tuple[Stat, ...]
    kinds: tuple[str, ...]  # the line under its name
    notes: tuple[str, ...]  # its other words and flags
    wording: tuple[Run, ...]
    flavour: tuple[Run, ...]
    colour: str
    picture: str | None  # the name of a file

    @property
    def is_red(self) -> bool:
        return self.suit in ("diamonds", "hearts")

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.wording)

    @property
    def details(self) -> str:
        facts = ", ".join(f"{name} {value}".strip() for name, value in self.facts)
        return ". ".join(part for part in (facts, self.text.replace("\n", " / ")) if part)


def faces_of(definition: Definition) -> dict[str, Face]:
    usual = usual_numbers(definition)
    return {name: _Card(definition, name).face(usual) for name in definition.deck.copies}


def usual_numbers(definition: Definition) -> dict[str, bool]:
    """The stats that are numbers, each with whether most cards have it."""
    deck, attributes = definition.deck, definition.deck.attributes
    return {
        key: sum(bool(attributes[key].values[cards[0]]) for cards in deck.copies.values()) >= _USUAL * len(deck.copies)
        for key in definition.layout.having(Role.STAT)
        if attributes[key].kind == "number"
    }


def label_of(key: str, definition: Definition) -> str:
    return definition.layout.labels.get(key, spoken(key))


class _Card:
    def __init__(self, definition: Definition, name: str) -> None:
        self.definition, self.layout, self.name = definition, definition.layout, name
        self.design, first = definition.deck.designs[name], definition.deck.copies[name][0]
        self.values = {key: attribute.values[first] for key, attribute in definition.deck.attributes.items()}

    def face(self, usual: dict[str, bool]) -> Face:
        values, layout, title = self.values, self.layout, self.design.title or self.name
        rank, suit = str(values.get("rank") or ""), str(values.get("suit") or "")
        stats = list(self._stats(usual))
        words = {key: self._written(key) for key in layout.having(Role.WORD) if values[key] and key != "suit"}
        shown = {"rank": rank} if rank not in self.name else {}
        shown |= {stat.key: stat.value for stat in stats} | words
        # A kind speaks for itself, as on a printed card.
        labels = {key: label_of(key, self.definition) * (key not in layout.kinds or not shown[key]) for key in shown}
        notes = {label_of(key, self.definition): word for key, word in words.items() if key not in layout.kinds}
        return Face(
            *(self.name, title, rank if suit in SUIT_SIGNS and title == rank + suit[0].upper() else "", suit),
            tuple((labels[key], shown[key]) for key in ("rank", *layout.roles) if key in shown),
            tuple(stats),
            tuple(self._written(key) or spoken(key) for key in layout.kinds if values[key]),
            tuple(f"{label}: {word}" if word else label for label, word in notes.items()),
            tuple(self._runs(Role.WORDING)),
            tuple(self._runs(Role.FLAVOUR)),
            layout.colours[self.name],
            next((str(values[key]) for key in layout.having(Role.PICTURE) if values[key]), None),
        )

    def _written(self, key: str) -> str:
        """A number keeps its `+`, and a flag has only its label."""
        value = self.values[key]
        has_a_plus = isinstance(value, int) and self.design.text(key).startswith("+")
        return "" if value is True else "+" * has_a_plus + str(value)

    def _stats(self, usual: dict[str, bool]) -> Iterator[Stat]:
        """A card that has one of the figures shows them all, as a wall does its attack of 0.

        Otherwise a blank in a sheet stays blank, since its author could as easily have written 0.
        """
        figures = self.layout.figures if any(self.values[key] for key in self.layout.figures) else ()
        for place, keys in self.layout.places.items():
            for position, key in enumerate(keys):
                is_implied = key in figures or (usual.get(key) and not self.design.sheet)
                is_a_zero = key in usual and (is_implied or self.design.text(key))
                if self.values[key] or is_a_zero:
                    yield Stat(key, label_of(key, self.definition), self._written(key) or "✓", place, position)

    def _runs(self, role: Role) -> Iterator[Run]:
        """Of several columns of wording, the main one stands alone and the others have their labels."""
        keys = self.layout.having(role)
        own = {key: "" if value is None else value for key, value in self.values.items()}
        values = {**self.definition.settings.values, **own, "name": self.design.title or self.name}
        for index, key in enumerate(key for key in keys if self.values[key]):
            yield from [Run("\n")] * (index > 0)
            if role is Role.WORDING and len(keys) > 1 and not is_the_main_wording(key):
                yield Run(f"{label_of(key, self.definition).capitalize()}: ", is_bold=True)
            yield from runs_of(str(self.values[key]), values, self.layout.icons)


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
    has_state = game.shown or definition.card_counters or definition.card_zones
    return bool(has_state or definition.lists.reserve or supply_zones(definition))


def supply_zones(definition: Definition) -> list[str]:
    """Those with `piles`, and those that the author has made by naming each slot after a card."""
    return [
        name
        for name, zone in definition.zones.items()
        if name in definition.lists.supplies
        or (zone.per == "table" and zone.seen_by == "everyone" and zone.slots and _are_cards(zone.slots, definition))
    ]


def _are_cards(slots: Iterable[object], definition: Definition) -> bool:
    return all(slot in definition.deck.copies for slot in slots)


def is_a_hand(zone: Zone) -> bool:
    return zone.seen_by not in ("everyone", "nobody")


def is_in_play(zone: Zone) -> bool:
    return bool(zone.shows or zone.turned)


def spoken(name: str) -> str:
    return name.replace("_", " ")
