"""The counters and zones that lie on cards, and which copies they set apart.

Copies have numbers, but no player may learn anything from those. So wherever cards have state, copies are ordered by
when they came to their piles.
"""

from typing import NamedTuple

from ...language.checking import typed
from ...language.files.holders import Counter, Zone
from ..ir.nodes import Array
from .holders import Holders
from .memory import Memory, constant
from .primitives import NO_CARDS, Cards, count, each, has, hash_combine, highest, lowest, nth, singleton, subtract

_LOOKS = 2**48  # a look is taken modulo this, so that sums of them fit


class CardCells(NamedTuple):
    counter: Counter
    array: Array
    start: Array
    cell: int  # in events; these follow the cells of all other counters
    outlasts_moves: bool
    holds_cards: bool


class CardPiles(NamedTuple):
    zone: Zone
    first: int
    is_open: bool  # it is seen by whoever sees its card
    is_for_the_owner: bool
    outlasts_moves: bool
    goes_to: int  # the first pile of a zone, or -1
    goes_to_a_player: bool


class CardState:
    """Its methods are kernel code."""

    def __init__(self, table: Holders, game: typed.CheckedGame, state: Memory) -> None:
        self.table, definition = table, game.definition
        self.exists = bool(definition.card_counters or definition.card_zones or game.tells_whose)
        self.orders_copies = self.exists and table.has_copies
        self.has_piles = bool(definition.card_zones)
        cards, names = table.cards if self.exists else 0, table.pile_names
        self.counters = tuple(
            CardCells(
                counter,
                table.counters[counter],
                constant("start", game.card_starts[counter]),
                len(table.cell_names) + index,
                counter.lasts == "game",
                game.counter_types[counter].kind in ("card", "target"),
            )
            for index, counter in enumerate(definition.card_counters.values())
        )
        self.has_lasting_counters = any(cells.outlasts_moves for cells in self.counters)
        self.piles = tuple(self._piles_of(zone, definition.zones) for zone in definition.card_zones.values())
        self.naming_cells = tuple(
            cells
            for cells in table.cells()
            if game.counter_types[cells.counter].kind in ("card", "target") and cells.counter.seen_by == "everyone"
        )
        self.whose = constant("whose", definition.lists.whose)
        self.tells_whose = game.tells_whose
        self.name = constant("name", (definition.deck.copies[name][0] for name in definition.deck.names))
        later = (bits >> card + 1 << card + 1 for card, bits in enumerate(table.copies.values))
        self.later_copies = constant("later copies", later, wide=True)
        self.host = constant(
            "host", (owner if zone.per == "card" and owner is not None else -1 for zone, owner, _ in names)
        )
        public = (table.first_pile[zone] if zone.per == "card" else pile for pile, (zone, _, _) in enumerate(names))
        self.public_pile = constant("public pile", public)
        self.arrival, self.clock = state.array("arrival", cards), state.register("clock")
        self.look, self.stale = state.array("look", cards), state.register("stale looks", wide=True)
        self.marked = state.register("marked", wide=True)  # holds all whose counters are not as they start
        self.laden = state.register("laden", wide=True)  # holds all on which something lies
        # Laden cards that have moved in this statement, and those of them that left their zones.
        self.carried, self.departed = state.register("carried", wide=True), state.register("departed", wide=True)

    def _piles_of(self, zone: Zone, zones: dict[str, Zone]) -> CardPiles:
        target = zones[zone.goes_to.text] if zone.goes_to else None
        return CardPiles(
            *(zone, self.table.first_pile[zone], zone.seen_by == "everyone", zone.seen_by == "owner"),
            zone.lasts == "game",
            self.table.first_pile[target] if target else -1,
            bool(target and target.per == "player"),
        )

    def public(self, pile: int) -> int:
        """Events name all the piles of a zone on cards by its first, and say on which card separately."""
        return self.public_pile[pile] if self.has_piles else pile

    def first(self, cards: Cards) -> int:
        return self._earliest(cards) if self.orders_copies else lowest(cards)

    def _earliest(self, cards: Cards) -> int:
        first = lowest(cards)
        for card in each(cards & self.later_copies[first]):
            first = card if self.arrival[card] < self.arrival[first] else first
        return first

    def last(self, cards: Cards) -> int:
        last = highest(cards)
        if self.orders_copies:
            for card in each(cards & self.table.copies[last]):
                last = card if self.arrival[card] > self.arrival[last] else last
        return last

    def nth(self, cards: Cards, index: int) -> int:
        return self._nth_to_come(cards, index) if self.orders_copies else nth(cards, index)

    def _nth_to_come(self, cards: Cards, index: int) -> int:
        copies = cards & self.table.copies[nth(cards, index)]
        for _ in range(index - count(cards & subtract(singleton(lowest(copies)), singleton(0)))):
            copies &= ~singleton(self._earliest(copies))
        return self._earliest(copies)

    def place(self, card: int) -> int:
        """How many of its copies came to its pile before it."""
        earlier = 0
        for other in each(self.table.copies[card] & self.table.held[self.table.pile_of[card]]):
            earlier += self.arrival[other] < self.arrival[card]
        return earlier

    def lying_on(self, first_pile: int, hosts: Cards) -> Cards:
        cards = NO_CARDS
        for host in each(hosts & self.laden.value):
            cards |= self.table.held[first_pile + host]
        return cards

    def would_lie_on_itself(self, cards: Cards, target: int) -> int:
        host = self.host[target]
        while host >= 0 and not has(cards, host):
            host = self.host[self.table.pile_of[host]]
        return host >= 0

    # Copies look alike if all that lies on them does.

    def alike(self, card: int) -> Cards:
        group = self.table.copies[card] & self.table.held[self.table.pile_of[card]]
        others = group & ~singleton(card)
        if others:
            self.refresh_looks(group)
            for other in each(others):
                if self.look[other] != self.look[card]:
                    group &= ~singleton(other)
        return group

    def touch(self, card: int) -> None:
        self.stale.value |= singleton(card)
        if self.has_piles and self.host[self.table.pile_of[card]] >= 0:
            self.stale.value |= singleton(self.host[self.table.pile_of[card]])

    def touch_all(self) -> None:
        self.stale.value = self.table.all_cards

    def refresh_looks(self, cards: Cards) -> None:
        for card in each(cards & self.stale.value):
            self.look[card] = self._look_of(card)
        self.stale.value &= ~cards

    def _look_of(self, card: int) -> int:
        """One that is below 0 is like no other."""
        look = self._own_look(card)
        is_unique = self._is_named(card)
        for piles in self.piles:
            for other in each(self.table.held[piles.first + card]):
                look += hash_combine(self._own_look(other) + self.name[other], piles.first) % _LOOKS
                is_unique = is_unique or not piles.is_open or has(self.laden.value, other) or self._is_named(other)
        return -1 - card if is_unique else look

    def _own_look(self, card: int) -> int:
        look = self.whose[card] + 1 if self.tells_whose else 0
        for cells in self.counters:
            if cells.array[card] != cells.start[card]:
                look += hash_combine(cells.cell, cells.array[card]) % _LOOKS
        return look

    def _is_named(self, card: int) -> int:
        """By a counter that everyone sees."""
        for cells in self.naming_cells:
            for cell in range(cells.array.size):
                if cells.array[cell] == card:
                    return 1
        for own in self.counters:
            if own.holds_cards:
                for other in each(self.marked.value):
                    if own.array[other] == card and has(
                        self.table.audience[self.table.pile_of[other]], self.table.spectator
                    ):
                        return 1
        return 0
