"""A seat's moves as the page shows them. No card's number is told, or decides an order."""

from typing import Any

from ...engine.inner import Tail, bits_of
from ...engine.moves import Move, moves_of
from ...engine.plain import plain_value, spelled
from ...engine.stepping import Offer, Position
from ...language.files.holders import Zone
from ..faces import spoken
from .arrangement import Arrangement
from .limits import Refusal
from .places import Places, Rank, cell_key


class Offers:
    """The page answers with the number of an offer, and with places in its pool for a subset, or a range's amount."""

    def __init__(self, position: Position, arrangement: Arrangement, names: list[str]) -> None:
        self.position = position
        self.arrangement = arrangement
        self.names = names
        self.moves = moves_of(position)
        self.table = position.stepper.table
        self.places = Places(position)
        listed = []
        for offer in position.offers:
            if offer.tail == Tail.CARD:
                listed += [offer._replace(arguments=(*offer.arguments, card)) for card in bits_of(offer.pool)]
            else:
                listed.append(offer)
        # The engine's order follows the copies, and so would tell them apart.
        self.listed = sorted(listed, key=self._order) if self.table.has_copies else listed

    def shown(self) -> list[dict[str, Any]]:
        return [self._shown(offer) for offer in self.listed]

    def move(self, number: object, cards: object, amount: object = None) -> Move:
        if type(number) is not int or not 0 <= number < len(self.listed):
            raise Refusal("That move is not on offer.")
        offer = self.listed[number]
        if offer.tail == Tail.RANGE:
            if type(amount) is not int or not offer.least <= amount <= offer.most:
                raise Refusal(f"The number must be from {offer.least:,} to {offer.most:,}.")
            return self.moves.move(offer, amount)
        if offer.tail != Tail.SUBSET:
            return self.moves.move(offer)
        pool = self._sorted(offer.pool)
        if not (
            isinstance(cards, list)
            and all(type(index) is int and 0 <= index < len(pool) for index in cards)
            and offer.least <= len(set(cards)) == len(cards) <= offer.most
        ):
            raise Refusal("Those cards are not on offer.")
        return self.moves.move(offer, sum(1 << pool[index] for index in cards))

    def _sorted(self, cards: int) -> list[int]:
        return sorted(bits_of(cards), key=self.places.rank)

    def _order(self, offer: Offer) -> tuple[int, list[tuple[int, list[Rank]]]]:
        keys = []
        for kind, number in zip(self.moves.options[offer.option].types, offer.arguments, strict=False):
            cards = _as_cards(kind.kind, number)
            keys.append((number, []) if cards is None else (0, sorted(map(self.places.rank, bits_of(cards)))))
        return offer.option, keys

    def _cards(self, cards: int, option: int, index: int) -> list[dict[str, Any]]:
        """`which` says in words what sets a card apart from its copies."""
        texts = self.moves.texts
        which = texts.copies.qualifiers(texts.rivals(option, index)) if self.table.card_state.exists else {}
        return [
            self.places.of(card) | ({"which": which[card]} if card in which else {}) for card in self._sorted(cards)
        ]

    def _shown(self, offer: Offer) -> dict[str, Any]:
        option, listed = self.moves.options[offer.option], len(offer.arguments)
        shown: dict[str, Any] = {
            "verb": spoken(option.name),
            "arguments": [self._argument(offer, index) for index in range(listed)],
        }
        if not option.types and (pile := self.arrangement.draws.get(offer.option)):
            shown["pile"] = cell_key(pile.name, self._chooser(pile), None)
        if offer.tail == Tail.RANGE:
            shown["range"] = {"joiner": option.joiners[-1], "least": offer.least, "most": offer.most}
        if offer.tail == Tail.SUBSET:
            shown["subset"] = {
                "joiner": option.joiners[-1],
                "pool": self._cards(offer.pool, offer.option, listed),
                "least": max(offer.least, 0),
                "most": min(offer.most, offer.pool.bit_count()),
            }
        return shown

    def _argument(self, offer: Offer, index: int) -> dict[str, Any]:
        option = self.moves.options[offer.option]
        kind, number = option.types[index], offer.arguments[index]
        argument: dict[str, Any] = {"joiner": option.joiners[index]}
        if cards := _as_cards(kind.kind, number):
            argument["cards"] = self._cards(cards, offer.option, index)
            if (kind, number) in zip(option.types[:index], offer.arguments, strict=False):
                argument["again"] = True  # one card cannot be tapped twice
            return argument
        value = plain_value(self.moves.game, kind, number)
        is_a_seat = kind.kind == "player" and value is not None
        argument["text"] = self.names[value] if is_a_seat else spoken(spelled(kind, value))
        if is_a_seat and (offer.option, index) in self.arrangement.seat_arguments:
            argument["seat"] = value
        layout = self.arrangement.slot_arguments.get((option.span, index))
        if layout and value in layout.slots:
            argument["slot"] = cell_key(layout.name, self._chooser(layout), value)
        return argument

    def _chooser(self, zone: Zone) -> int | None:
        """As an owner of the zone: a seat, or that seat's team."""
        return None if zone.per == "table" else self.position.asked % zone.owners


def _as_cards(kind: str, number: int) -> int | None:
    return number if kind == "cards" else (1 << number if number >= 0 else 0) if kind == "card" else None
