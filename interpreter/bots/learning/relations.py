"""How the card or value of an action stands to the cards that its seat knows of. It is kernel code.

A small network is slow to learn, card by card, that a move follows suit or has the rank that was called. So it is told:
for each relation, such as "higher in the same suit", how many cards of each group, such as the hand, are so related.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...compiler.ir.nodes import Array
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, has, singleton
from ...engine.actions.tokens import values_of
from ...engine.observations.encodings import scaled
from ...engine.observations.relative import RelativeObserver
from ...engine.observations.tensors import cells_for
from ...language.checking.typed import CheckedGame
from ...language.checking.types import Type
from ...language.files.deck import Deck

_MOST_ATTRIBUTES, _MOST_ZONES, _MOST_COUNTERS = 4, 10, 4
_FEW_CARDS, _OWNERS = 4, ("player", "team")


def _cards_where(deck: Deck, test: Callable[[int], bool]) -> int:
    return sum(1 << card for card in range(len(deck.names)) if test(card))


def _cards_by_value(deck: Deck, attribute: str) -> dict[str, int]:
    cards: dict[str, int] = {}
    for card, value in enumerate(deck.attributes[attribute].values):
        if value is not None:
            cards[str(value)] = cards.get(str(value), 0) | 1 << card
    return cards


def _relations_of(deck: Deck) -> Iterator[tuple[str, dict[str, int]]]:
    """Each has, by the name of a card or a word, the cards that are so related to it."""
    firsts = {name: copies[0] for name, copies in deck.copies.items()}
    telling = [name for name in deck.attributes if 1 < len(_cards_by_value(deck, name)) < len(firsts)]
    words = [name for name in telling if deck.attributes[name].kind == "word"]
    alike: dict[str, dict[str, int]] = {}
    for attribute in (words or telling)[:_MOST_ATTRIBUTES]:
        cards, values = _cards_by_value(deck, attribute), deck.attributes[attribute].values
        alike[attribute] = {name: cards.get(str(values[card]), 0) for name, card in firsts.items()}
        yield f"same {attribute}", (cards if words else {}) | alike[attribute]
    if not deck.ranked_by:
        return
    strengths = [deck.strength(card) for card in range(len(deck.names))]
    above = {low: _cards_where(deck, lambda card: strengths[card] > low) for low in set(strengths)}  # noqa: B023
    near = {own: _cards_where(deck, lambda card: abs(strengths[card] - own) == 1) for own in above}  # noqa: B023
    yield "higher", {name: above[strengths[card]] for name, card in firsts.items()}
    if suit := next((cards for attribute, cards in alike.items() if attribute != deck.ranked_by), None):
        yield "higher in suit", {name: above[strengths[card]] & suit[name] for name, card in firsts.items()}
        yield "next in suit", {name: near[strengths[card]] & suit[name] for name, card in firsts.items()}


def _cards_named_by(game: CheckedGame, kind: Type) -> list[int]:
    """By value, for a counter that holds a card or the value of an attribute."""
    deck = game.definition.deck
    if kind.kind == "card":
        return [1 << deck.copies[name][0] for name in deck.names]
    if kind.kind != "word" or kind.attribute not in deck.attributes:
        return []
    cards = _cards_by_value(deck, kind.attribute)
    return [cards.get(word, 0) for word in game.vocabulary.words[: values_of(game, kind).stop]]


class _Counter(NamedTuple):
    group: int
    array: Array
    first_cell: int
    own_cell: Array  # by seat
    cards: Array  # by value


class Relations:
    """The groups are the seat's own and the other piles of each zone, the top of each stack, the cards that it cannot
    place, those of the move so far, and last the cards that each counter names, such as the trumps.
    """

    def __init__(self, machine: Machine, observer: RelativeObserver, slots: int) -> None:
        game, deck, tokens = machine.game, machine.game.definition.deck, observer.draft.actions.names
        self.table, self.observer, self.draft = machine.table, observer, observer.draft
        relations = {name: [cards.get(token, 0) for token in tokens] for name, cards in _relations_of(deck)}
        relations = {name: cards for name, cards in relations.items() if any(cards)}
        self.names, self.size, self.tokens = list(relations), len(relations), len(tokens)
        self.related = constant("related", (cards for each in relations.values() for cards in each), True)
        self.is_related = constant("is related", (any(r[t] for r in relations.values()) for t in range(len(tokens))))
        self.card = constant(
            "card of a token", (1 << deck.copies[t][0] if t in deck.copies else 0 for t in tokens), True
        )

        zones = [zone for zone in game.definition.zones.values() if zone.per != "card"]
        labels = [
            (zone.name if number < _MOST_ZONES else "", cell < zone.width)
            for number, zone in enumerate(game.definition.zones.values())
            for cell in range(zone.size)
        ]
        stacks = [zone for zone in zones[:_MOST_ZONES] if zone in game.stacks and zone.seen_by == "everyone"]
        self.stacks = tuple(self.table.first_pile[zone] for zone in stacks if zone.size == 1)
        self.groups: list[object] = [*dict.fromkeys(labels)]
        self.group_of_row = constant("group of a row", map(self.groups.index, labels))
        self.first_top = len(self.groups)
        self.groups += [(self.table.pile_names[pile][0].name, "top") for pile in self.stacks]
        self.unplaced, self.drafted = len(self.groups), len(self.groups) + 1
        self.groups += ["unplaced", "drafted"]
        self.counters = tuple(self._counters(game))
        self.count = len(self.groups)
        self.cards = machine.scratch.array("groups", slots * self.count, wide=True)
        self.inputs_at = observer.tensor.part("named", 1 + len(self.counters) * (self.drafted + 1))
        self.is_owned = constant("is owned", (z.per in _OWNERS for z in zones for _ in range(z.size)))
        self.few_at = observer.tensor.part("few", observer.piles.rows.size, _FEW_CARDS)

    def _counters(self, game: CheckedGame) -> Iterator[_Counter]:
        for counter, array, first_cell in self.table.cells():
            cards = _cards_named_by(game, game.counter_types[counter])
            if any(cards) and len(self.groups) <= self.drafted + _MOST_COUNTERS:
                own = constant("own cell", (cells_for(counter, seat)[0] for seat in range(self.table.seats)))
                yield _Counter(len(self.groups), array, first_cell, own, constant("named cards", cards, True))
                self.groups.append((counter.name, "named"))

    def write(self, slot: int, seat: int) -> None:
        """Finds the groups. As inputs, it tells which piles are nearly empty, and how many cards a counter names."""
        at = slot * self.count
        self._find_piles(at, seat)
        drafted = NO_CARDS
        for index in range(self.draft.length.value):
            drafted |= self.card[self.draft.tokens[index]]
        self.cards[at + self.drafted] = drafted
        self.observer.tensor.put(self.inputs_at, scaled(count(drafted), _FEW_CARDS))
        column = self.inputs_at + 1
        for counter in self.counters:
            cell = counter.own_cell[seat]
            named = NO_CARDS
            if has(self.table.cell_audience[counter.first_cell + cell], seat) and counter.array[cell] >= 0:
                named = counter.cards[counter.array[cell]]
            self.cards[at + counter.group] = named
            for group in range(self.drafted + 1):
                self.observer.tensor.put(column, scaled(count(named & self.cards[at + group]), _FEW_CARDS))
                column += 1

    def _find_piles(self, at: int, seat: int) -> None:
        table = self.table
        piles = self.observer.piles
        for group in range(self.unplaced):
            self.cards[at + group] = NO_CARDS
        unplaced = table.all_cards
        for row in range(piles.rows.size):
            pile = piles.rows.pile(seat, row)
            if self.is_owned[row] and count(table.held[pile]) < _FEW_CARDS:
                self.observer.tensor.put(self.few_at + row * _FEW_CARDS + count(table.held[pile]), 1)
            if table.held[pile]:
                known = self._known(seat, pile)
                self.cards[at + self.group_of_row[row]] |= known
                unplaced &= ~known
        self.cards[at + self.unplaced] = unplaced
        group = self.first_top
        for stack in self.stacks:
            if has(table.held[stack] & ~table.loose.value, table.below[table.head(stack)]):
                self.cards[at + group] = singleton(table.below[table.head(stack)])
            group += 1

    def _known(self, seat: int, pile: int) -> Cards:
        """A remembered copy may have the number of one in another pile, and the two would count as one."""
        return (
            self.observer.piles.seen.in_pile(seat, pile) if self.table.has_copies else self.observer.known(seat, pile)
        )

    def amount(self, relation: int, token: int, group: Cards) -> float:
        """It is 0 for no card, and grows ever more slowly."""
        cards = count(self.related[relation * self.tokens + token] & group)
        return cards / (cards + 1)
