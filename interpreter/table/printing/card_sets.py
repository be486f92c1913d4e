"""Which cards a table needs, and how they are sorted before play."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.inner import bits_of
from ...language.definition import Definition
from ...language.files.card_lists import NOBODY
from ...language.files.params import deck_param
from ..faces import spoken


class Copy(NamedTuple):
    """One card to be made."""

    name: str
    back: str  # its key in the layout
    deck: str | None = None


class Pile(NamedTuple):
    """As it lies before play."""

    name: str
    copies: list[Copy]
    seat: int | None = None


def _copy(card: int, deck: str | None, definition: Definition) -> Copy:
    name = definition.deck.names[card]
    return Copy(name, definition.layout.back_of(definition.deck, name, deck), deck)


def cards_needed(definition: Definition) -> list[Copy]:
    """Deck by deck, and then the rest. A seat needs every deck that it may take, since two may take the same.

    Two decks of one seat share a card, unless their backs differ.
    """
    lists, own = definition.lists, dict[tuple[int, str], Copy]()
    for seat in range(definition.seating.seats):
        for deck in _decks_of(seat, definition):
            for card in bits_of(lists.decks[deck][seat]):
                copy = _copy(card, deck, definition)
                own.setdefault((card, copy.back), copy)
    return [*own.values(), *(_copy(card, None, definition) for card, seat in enumerate(lists.whose) if seat == NOBODY)]


def _decks_of(seat: int, definition: Definition) -> list[str]:
    settled = str(definition.settings.values.get(deck_param(seat)))
    return [settled] if settled in definition.lists.decks else list(definition.lists.decks)


def _rest(definition: Definition) -> int:
    return sum(1 << card for card in range(len(definition.deck.names)) if not definition.lists.has_a_place(card))


def piles_of(definition: Definition) -> Iterator[Pile]:
    lists, seats = definition.lists, range(definition.seating.seats)

    def pile(name: str, cards: int, deck: str | None = None, seat: int | None = None) -> Pile:
        return Pile(name, [_copy(card, deck, definition) for card in bits_of(cards)], seat)

    yield from (
        pile(deck, lists.decks[deck][seat], deck, seat) for seat in seats for deck in _decks_of(seat, definition)
    )
    yield from (pile(name, cards) for piles in lists.supplies.values() for name, cards in piles.items())
    yield from (pile(name, cards) for name, cards in (("deck", _rest(definition)), ("tokens", lists.tokens)) if cards)


def card_sets(definition: Definition) -> Iterator[tuple[str, str, str]]:
    """Each set's name, how it is used, and its cards. There are none if all cards start in the deck."""
    lists, names, seats = definition.lists, definition.deck.names, definition.seating.seats

    def listed(cards: int) -> str:
        copies = Counter(names[card] for card in bits_of(cards))
        return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in copies.items())

    for deck, by_seat in lists.decks.items():
        takers = [str(seat + 1) for seat in range(seats) if deck in _decks_of(seat, definition)]
        whose = "each player" if len(takers) == seats else f"player{'s' * (len(takers) > 1)} {', '.join(takers)}"
        if takers:
            yield f"deck {spoken(deck)}", f"a set of {by_seat[0].bit_count()} for {whose}", listed(by_seat[0])
    for zone, piles in lists.supplies.items():
        yield spoken(zone), "a pile for each name", listed(sum(piles.values()))
    if lists.tokens:
        yield "created in play", "kept aside until then", listed(lists.tokens)
    rest = _rest(definition)
    if rest and (lists.reserve or lists.supplies):
        yield "the shared deck", "all the other cards", listed(rest)
