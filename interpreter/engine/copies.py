"""Tells apart the copies among the cards on offer: by their piles, and by what lies on them."""

from collections.abc import Callable, Hashable

from ..compiler.backends.engines import Engine
from ..compiler.ir.nodes import Array
from ..compiler.kernel.primitives import each
from ..compiler.kernel.table import Table
from .faults import cell_name
from .plain import cards_in, plain_value, spelled

Read = Callable[[Array, int], int]


def no_position(array: Array, index: int) -> int:
    """The `Read` to give where no copies are on offer."""
    raise LookupError(array.name)


class Copies:
    """It reads all that it needs at once, and keeps nothing of the cards that are not on offer."""

    def __init__(self, table: Table, read: Read, cards: int) -> None:
        self._table, self._names, state = table, table.game.definition.deck.names, table.card_state
        copies = cards_in(cards) if table.has_copies else []
        self.piles = {card: read(table.pile_of, card) for card in copies}
        self.looks = {card: read(state.look, card) for card in copies if state.exists}
        self.arrivals = {card: read(state.arrival, card) for card in self.looks}
        self._traits = {
            card: self._traits_of(card, read) for card in self.looks if cards & table.copies.values[card] != 1 << card
        }
        self._places = {card: place_of(table, read, card) for card in self._traits}
        self._qualifiers: dict[int, dict[int, str]] = {}

    def _traits_of(self, card: int, read: Read) -> list[str]:
        """What a player sees on it. The list has the same entries for every card."""
        table, game, state = self._table, self._table.game, self._table.card_state
        zone, owner, slot = table.pile_names[self.piles[card]]
        traits = [f"on {self._names[owner or 0]}" if zone.per == "card" else cell_name(zone, owner, slot)]
        if state.tells_whose:
            seat = state.whose.values[card]
            traits.append(f"from player {seat + 1}" if seat >= 0 else "from no deck")
        for cells in (some for some in state.counters if not some.counter.bookkeeping):
            kind, name = game.counter_types[cells.counter], cells.counter.name.replace("_", " ")
            value = plain_value(game, kind, read(cells.array, card))
            traits.append(f"{'not ' * (not value)}{name}" if kind.kind == "flag" else f"{name} {spelled(kind, value)}")
        for piles in (some for some in state.piles if not some.zone.bookkeeping):
            held, name = read(table.held, piles.first + card), piles.zone.name.replace("_", " ")
            load = " and ".join(self._names[other] for other in each(held))
            traits.append(
                f"no {name}" if not held else f"with {load}" if piles.is_open else f"{name} {held.bit_count()}"
            )
        return traits

    def set_out(self, engine: Engine) -> None:
        """Puts into an empty block all that tells the copies apart."""
        table, held = self._table, dict.fromkeys(self.piles.values(), 0)
        for card, pile in self.piles.items():
            held[pile] |= 1 << card
        cells = [(table.pile_of, self.piles), (table.held, held)]
        for array, values in *cells, (table.card_state.look, self.looks), (table.card_state.arrival, self.arrivals):
            for index, value in values.items():
                engine.put(array, [value], index)

    def in_order(self, cards: int) -> list[int]:
        """Deck order. Where cards have state, copies go by when they came."""
        if not self.arrivals:
            return cards_in(cards)
        return sorted(cards_in(cards), key=lambda card: (self._table.card_state.name.values[card], self.arrivals[card]))

    def groups(self, cards: int) -> list[list[int]]:
        """The cards, with those that cannot be told apart together."""
        groups: dict[Hashable, list[int]] = {}
        for card in self.in_order(cards):
            groups.setdefault((self._names[card], self.piles.get(card), self.looks.get(card)), []).append(card)
        return list(groups.values())

    def as_played(self, cards: int, pool: int) -> int:
        """Of copies that look alike, a move takes the first."""
        if not self.arrivals:
            return cards
        firsts = (group[: sum(cards >> card & 1 for card in group)] for group in self.groups(pool))
        return sum(1 << card for group in firsts for card in group)

    def qualifiers(self, among: int) -> dict[int, str]:
        """For the cards that their names do not tell from the others of these."""
        if among not in self._qualifiers:
            by_name: dict[str, list[list[int]]] = {}
            for group in self.groups(among) if self.piles else ():
                by_name.setdefault(self._names[group[0]], []).append(group)
            self._qualifiers[among] = {
                card: text
                for groups in by_name.values()
                if len(groups) > 1
                for group, text in zip(groups, self._differences([group[0] for group in groups]), strict=True)
                for card in group
            }
        return self._qualifiers[among]

    def _differences(self, cards: list[int]) -> list[str]:
        if not self.looks:
            return [cell_name(*self._table.pile_names[self.piles[card]]) for card in cards]
        traits = [self._traits[card] for card in cards]
        texts = []
        for own in traits:
            beside = [other for other in traits if other[0] == own[0]]
            rivals = [traits, *[beside] * (len(own) - 1)]  # only its pile sets it apart from those elsewhere
            texts.append(", ".join(t for at, t in enumerate(own) if any(other[at] != t for other in rivals[at])))
        numbered = []
        for card, text in zip(cards, texts, strict=True):
            same = sorted((c for c, t in zip(cards, texts, strict=True) if t == text), key=self.arrivals.__getitem__)
            is_one_pile = len({self.piles[other] for other in same}) == 1
            number = 1 + (self._places[card] if is_one_pile else same.index(card))
            numbered.append(text if len(same) == 1 else ", ".join(filter(None, [text, f"#{number}"])))
        return numbered


def place_of(table: Table, read: Read, card: int) -> int:
    """How many of its copies came to its pile before it."""
    beside = table.copies.values[card] & read(table.held, read(table.pile_of, card))
    arrival = table.card_state.arrival
    return sum(read(arrival, other) < read(arrival, card) for other in each(beside))
