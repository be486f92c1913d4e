"""Which cards a table needs, and how they are sorted before play."""

from collections import Counter
from collections.abc import Iterator

from ...engine.inner import bits_of
from ...language.definition import Definition
from ...language.files.card_lists import NOBODY
from ...language.files.params import deck_param
from ..faces import spoken


def cards_needed(definition: Definition) -> list[int]:
    """Deck by deck, and then the rest. A seat needs every deck that it may take, since two may take the same."""
    lists, seats = definition.lists, range(definition.seating.seats)
    own = (card for seat in seats for deck in _decks_of(seat, definition) for card in bits_of(lists.decks[deck][seat]))
    return [*dict.fromkeys(own), *(card for card, seat in enumerate(lists.whose) if seat == NOBODY)]


def _decks_of(seat: int, definition: Definition) -> list[str]:
    settled = str(definition.settings.values.get(deck_param(seat)))
    return [settled] if settled in definition.lists.decks else list(definition.lists.decks)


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
    rest = sum(1 << card for card in range(len(names)) if not lists.has_a_place(card))
    if rest and (lists.reserve or lists.supplies):
        yield "the shared deck", "all the other cards", listed(rest)
