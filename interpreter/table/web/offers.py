"""A seat's moves as the page shows them. A card is told by its name and its pile, never by which copy it is."""

from typing import Any

from ...engine.inner import Tail, bits_of
from ...engine.moves import Move, moves_of
from ...engine.plain import plain_value, spelled
from ...engine.stepping import Offer, Position
from ...language.files.holders import Zone
from ..faces import spoken
from .arrangement import Arrangement
from .limits import Refusal


def cell_key(zone: str, owner: object, slot: object) -> str:
    return f"{zone}/{'' if owner is None else owner}/{'' if slot is None else slot}"


class Offers:
    """The page answers with the number of an offer, and for a subset with the numbers of cards in its pool."""

    def __init__(self, position: Position, arrangement: Arrangement, names: list[str]) -> None:
        self.position = position
        self.arrangement = arrangement
        self.names = names
        self.moves = moves_of(position)
        self.table = position.stepper.table
        self.deck = position.stepper.game.definition.deck
        listed = []
        for offer in position.offers:
            if self.moves.options[offer.option].tail == Tail.CARD:
                listed += [offer._replace(arguments=(*offer.arguments, card)) for card in bits_of(offer.pool)]
            else:
                listed.append(offer)
        # The engine's order follows the copies, and so would tell them apart.
        self.listed = sorted(listed, key=self._order) if self.table.has_copies else listed

    def shown(self) -> list[dict[str, Any]]:
        return [self._shown(offer) for offer in self.listed]

    def move(self, number: object, cards: object) -> Move:
        if type(number) is not int or not 0 <= number < len(self.listed):
            raise Refusal("That move is not on offer.")
        offer = self.listed[number]
        if self.moves.options[offer.option].tail != Tail.SUBSET:
            return self.moves.move(offer)
        pool = self._sorted(offer.pool)
        if not (
            isinstance(cards, list)
            and all(type(index) is int and 0 <= index < len(pool) for index in cards)
            and offer.least <= len(set(cards)) == len(cards) <= offer.most
        ):
            raise Refusal("Those cards are not on offer.")
        return self.moves.move(offer, sum(1 << pool[index] for index in cards))

    def _identity(self, card: int) -> tuple[int, int]:
        return self.deck.copies[self.deck.names[card]][0], self.position.pile_of(card)

    def _sorted(self, cards: int) -> list[int]:
        return sorted(bits_of(cards), key=self._identity)

    def _order(self, offer: Offer) -> tuple[int, list[tuple[int, list[tuple[int, int]]]]]:
        keys = []
        for kind, number in zip(self.moves.options[offer.option].types, offer.arguments, strict=False):
            cards = _as_cards(kind.kind, number)
            keys.append((number, []) if cards is None else (0, sorted(map(self._identity, bits_of(cards)))))
        return offer.option, keys

    def _cards(self, cards: int) -> list[dict[str, str]]:
        shown = []
        for card in self._sorted(cards):
            zone, owner, slot = self.table.pile_names[self._identity(card)[1]]
            shown.append({"name": self.deck.names[card], "at": cell_key(zone.name, owner, slot)})
        return shown

    def _shown(self, offer: Offer) -> dict[str, Any]:
        option = self.moves.options[offer.option]
        arguments: list[dict[str, Any]] = []
        for index, (kind, number) in enumerate(zip(option.types, offer.arguments, strict=False)):
            argument: dict[str, Any] = {"joiner": option.joiners[index]}
            if cards := _as_cards(kind.kind, number):
                argument["cards"] = self._cards(cards)
            else:
                value = plain_value(self.moves.game, kind, number)
                is_a_seat = kind.kind == "player" and value is not None
                argument["text"] = self.names[value] if is_a_seat else spoken(spelled(kind, value))
                layout = self.arrangement.slot_arguments.get((option.span, index))
                if layout and value in layout.slots:
                    argument["slot"] = cell_key(layout.name, self._chooser(layout), value)
            arguments.append(argument)
        shown: dict[str, Any] = {"verb": spoken(option.name), "arguments": arguments}
        if not option.types and (pile := self.arrangement.draws.get(offer.option)):
            shown["pile"] = cell_key(pile.name, self._chooser(pile), None)
        if option.tail == Tail.SUBSET:
            shown["subset"] = {
                "joiner": option.joiners[-1],
                "pool": self._cards(offer.pool),
                "least": max(offer.least, 0),
                "most": min(offer.most, offer.pool.bit_count()),
            }
        return shown

    def _chooser(self, zone: Zone) -> int | None:
        """As an owner of the zone: a seat, or that seat's team."""
        return None if zone.per == "table" else self.position.asked % zone.owners


def _as_cards(kind: str, number: int) -> int | None:
    return number if kind == "cards" else (1 << number if number >= 0 else 0) if kind == "card" else None
