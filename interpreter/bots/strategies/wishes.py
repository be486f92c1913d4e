"""Narrows offers down to the moves that have a wanted argument."""

from collections.abc import Callable, Iterator, Sequence

from ...compiler.kernel.codes import Tail
from ...compiler.kernel.offers import Option
from ...engine.offers import Offer
from ...language.checking.typed import CheckedGame
from ...language.checking.types import CARD, PLAYER, Type


def on_offer(offers: list[Offer], options: Sequence[Option], position: int) -> tuple[int, int, int]:
    """What the moves have at this position: their cards, and their least and most number."""
    cards, numbers = 0, list[int]()
    for offer in offers:
        for kind in options[offer.option].types[position : position + 1]:
            if position == len(offer.arguments):
                cards |= offer.pool
                numbers += [offer.least, offer.most] * (offer.tail == Tail.RANGE)
            elif kind.kind in ("card", "cards"):
                cards |= _as_cards(kind, offer.arguments[position])
            elif kind.kind == "number":
                numbers.append(offer.arguments[position])
    return cards, min(numbers, default=0), max(numbers, default=0)


def _as_cards(kind: Type, value: int) -> int:
    return value if kind.kind == "cards" else 1 << value if kind.kind == "card" and value >= 0 else 0


class Wish:
    """The value of a formula, as what it asks of an argument."""

    def __init__(self, game: CheckedGame, kind: Type, value: int, with_copies: Callable[[int], int]) -> None:
        """Of copies that look alike, only one is on offer. `with_copies` adds that one to some cards."""
        deck, self._game = game.definition.deck, game
        if kind.kind == "target":
            kind, value = (CARD, value) if value < len(deck.names) else (PLAYER, value - len(deck.names))
        self._kind, self._value, self._cards = kind, value, _as_cards(kind, value)
        self._word = self._as_a_word(kind, value)
        if kind.kind == "word":
            columns = [each.values for each in deck.attributes.values() if each.kind == "word"]
            self._cards = sum(
                1 << card for card, values in enumerate(zip(*columns, strict=True)) if self._word in values
            )
        self._standing_for = with_copies(self._cards)

    def _as_a_word(self, kind: Type, value: int) -> str:
        if kind.kind in ("word", "card") and value >= 0:
            return (self._game.vocabulary.words if kind.kind == "word" else self._game.definition.deck.names)[value]
        return str(value) if kind.kind == "number" else ""

    def narrowed(self, offers: list[Offer], options: Sequence[Option], position: int) -> Iterator[Offer]:
        for offer in offers:
            for kind in options[offer.option].types[position : position + 1]:
                if position == len(offer.arguments):
                    yield from self._with_a_tail(offer)
                elif self._is_met_by(kind, offer.arguments[position]):
                    yield offer

    def _is_met_by(self, kind: Type, argument: int) -> bool:
        if cards := _as_cards(kind, argument):
            return not cards & ~self._standing_for
        if kind.kind == "word" and argument >= 0:
            return self._as_a_word(kind, argument) == self._word
        return kind.kind == self._kind.kind and argument == self._value

    def _with_a_tail(self, offer: Offer) -> Iterator[Offer]:
        """Of a subset, it takes as many of the cards as it may. `moves` is left as an upper bound."""
        if offer.tail == Tail.RANGE and self._kind.kind == "number" and offer.least <= self._value <= offer.most:
            yield offer._replace(least=self._value, most=self._value)
        elif offer.tail == Tail.CARD and (pool := offer.pool & self._standing_for):
            yield offer._replace(pool=pool)
        elif offer.tail == Tail.SUBSET and (pool := offer.pool & self._cards) and pool.bit_count() >= offer.least:
            size = min(pool.bit_count(), offer.most)
            yield offer._replace(pool=pool, least=size, most=size)
