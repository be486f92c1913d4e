"""Spells the moves of one position as tokens: an option's name, then each argument."""

from collections.abc import Iterator
from functools import cached_property

from ..engine.inner import bits_of
from ..engine.moves import moves_of
from ..engine.stepping import Position
from ..engine.views import cards_seen
from ..language.checking.types import CARD
from .tokens import Actions, Tokens


class Speller:
    def __init__(self, actions: Actions, position: Position) -> None:
        self.actions, self.moves = actions, moves_of(position)
        self._position, self._table = position, position.stepper.table
        self._names = position.stepper.game.definition.deck.names
        self._qualifiers: dict[int, dict[int, Tokens]] = {}

    def start_of(self, option: int, arguments: tuple[int, ...]) -> Tokens:
        """As far as the arguments go, and without the option's closing token."""
        tokens: Tokens = (self.actions.by_name[self.moves.options[option].name],)
        for index, (kind, value) in enumerate(zip(self.moves.options[option].types, arguments, strict=False)):
            if kind.kind == "cards":
                tokens += (*(t for _, card in self.of_cards(value, option, index) for t in card), self.actions.done)
            elif kind.kind == "card" and value >= 0:
                tokens += self.of_cards(1 << value, option, index)[0][1]
            else:
                tokens += self.actions.of_value(kind, value)
        return tokens

    def of_cards(self, cards: int, option: int, argument: int) -> list[tuple[int, Tokens]]:
        """In deck order. Copies go by their tokens, as nobody may know which copy is which."""
        if not self._table.has_copies:
            return [(card, (self.actions.by_name[self._names[card]],)) for card in bits_of(cards)]
        rivals, copies = self.moves.texts.rivals(option, argument), self.moves.game.definition.deck.copies
        if rivals not in self._qualifiers:
            self._qualifiers[rivals] = dict(self._told_apart(rivals))
        qualifiers = self._qualifiers[rivals]
        spellings = [(card, self.actions.of_value(CARD, card) + qualifiers.get(card, ())) for card in bits_of(cards)]
        return sorted(spellings, key=lambda pair: (copies[self._names[pair[0]]][0], pair[1]))

    def _told_apart(self, rivals: int) -> Iterator[tuple[int, Tokens]]:
        """A card's pile if its copies are on offer from several, then its place if they differ within that pile."""
        copies = self.moves.texts.copies
        by_name: dict[str, dict[int, list[list[int]]]] = {}
        for group in copies.groups(rivals):
            pile = self.actions.of_pile(copies.piles[group[0]])
            by_name.setdefault(self._names[group[0]], {}).setdefault(pile, []).append(group)
        for by_pile in by_name.values():
            for pile, groups in by_pile.items():
                order = self._in_order(pile, groups) if len(groups) > 1 else []
                for group in groups:
                    place = (self.actions.of_copy(min(map(order.index, group))),) if order else ()
                    yield from ((card, (pile,) * (len(by_pile) > 1) + place) for card in group)

    def _in_order(self, pile: int, groups: list[list[int]]) -> list[int]:
        """The copies that the seat's view lists there, and then those that it is offered unseen."""
        name, arrivals = self._names[groups[0][0]], self.moves.texts.copies.arrivals
        seen = [
            card
            for card in self._seen
            if self._names[card] == name and self.actions.of_pile(self._position.pile_of(card)) == pile
        ]
        return seen + sorted((card for group in groups for card in group if card not in seen), key=arrivals.__getitem__)

    @cached_property
    def _seen(self) -> list[int]:
        """In the order of the rows of `card_rows.py`."""
        position, table, definition = self._position, self._table, self.moves.game.definition

        def within(pile: int) -> Iterator[int]:
            for card in cards_seen(position, position.asked, pile)[0] if position.held(pile) else ():
                yield card
                for zone in definition.card_zones.values():
                    yield from within(table.first_pile[zone] + card)

        piles = (table.first_pile[zone] + cell for zone in definition.zones.values() for cell in range(zone.size))
        return [card for pile in piles for card in within(pile)]
