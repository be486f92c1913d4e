"""The piles and counters of one game, and the facts about them that are known before play.

A pile is one owner's one slot of a zone. Piles whose order matters are numbered first.
A viewer is a seat, or after them the spectator and then the referee, who sees all. An audience has a bit for each.
"""

from typing import NamedTuple

from ...language import limits
from ...language.checking import typed
from ...language.checking.types import Type
from ...language.files.built_in import RESERVE
from ...language.files.holders import Counter, Holder, Zone
from ..ir.nodes import Array
from .memory import Memory, constant
from .primitives import Cards, CardSet


class Cells(NamedTuple):
    counter: Counter
    array: Array
    first: int  # among the cells of all counters


class Holders:
    def __init__(self, game: typed.CheckedGame, state: Memory) -> None:
        self.game = game
        deck, self.seating = game.definition.deck, game.definition.seating
        self.seats = self.spectator = self.seating.seats
        self.referee = self.spectator + 1
        self.sides = self.seating.teams or self.seats
        self.every_seat, self.everyone = (1 << self.seats) - 1, (2 << self.referee) - 1

        self.cards = len(deck.names)
        self.all_cards: Cards = CardSet((1 << self.cards) - 1)
        bits = {name: sum(1 << card for card in cards) for name, cards in deck.copies.items()}
        self.has_copies = len(bits) < self.cards
        self.copies = constant("copies", (bits[name] for name in deck.names), wide=True)
        self.first_copies: Cards = CardSet(sum(1 << cards[0] for cards in deck.copies.values()))
        self.last_copies: Cards = CardSet(sum(1 << cards[-1] for cards in deck.copies.values()))

        zones = sorted(game.definition.all_zones.values(), key=lambda zone: zone not in game.ordered)
        names = self.pile_names = [(zone, owner, slot) for zone in zones for owner, slot in zone.cells()]
        self.first_pile: dict[Zone, int] = {zone: index for index, (zone, _, _) in reversed(list(enumerate(names)))}
        self.piles, self.ordered = len(names), sum(zone.size for zone in game.ordered)
        self.deck = self.first_pile[game.definition.zones["deck"]]
        self.zone_of = constant("zone of", (self.first_pile[zone] for zone, _, _ in names))
        self.first_audience = self.audience = constant("audience", (self.audience_of(z, o) for z, o, _ in names))
        owners = (-1 if o is None or z.per != "player" else o for z, o, _ in names)
        self.first_owner = self.owner = constant("owner", owners)
        if game.definition.card_zones:  # a pile on a card is seen and owned as that card is
            self.audience = state.array("audience", self.piles, low=0, high=self.everyone)
            self.owner = state.array("owner", self.piles, low=-1, high=self.seats - 1)
        self._find_places()
        is_face_down_stack = (zone in game.stacks and zone.seen_by == "nobody" for zone, _, _ in names)
        self.is_face_down_stack = constant("is face-down stack", is_face_down_stack)

        counters = game.definition.counters.values()
        cells = self.cell_names = [(counter, owner, slot) for counter in counters for owner, slot in counter.cells()]
        self.first_cell = {counter: index for index, (counter, _, _) in reversed(list(enumerate(cells)))}
        self.cell_audience = constant("cell audience", (self.audience_of(holder, owner) for holder, owner, _ in cells))
        self.counters = {counter: self._counter_array(counter, state) for counter in game.counter_types}

        nodes = self.head(self.ordered)
        self.chance_key, self.draws = state.register("chance key"), state.register("draws")
        self.held = state.array("held", self.piles, wide=True)
        self.pile_of = state.array("pile of", self.cards, low=0, high=self.piles - 1)
        self.shown = state.array("shown", self.spectator + 1, wide=True)
        self.shown_at_all = state.register("shown at all", wide=True)  # holds all of those, to skip them fast
        self.below, self.above = (state.array(name, nodes, low=0, high=nodes) for name in ("below", "above"))
        self.loose = state.register("loose", wide=True)
        self.shuffled = state.array("shuffled", self.ordered, low=0, high=1)

    def _find_places(self) -> None:
        """Where cards start, other than in the deck, and which piles show their top."""
        lists, zones = self.game.definition.lists, self.game.definition.zones
        self.reserve = self.first_pile[zones[RESERVE]] if lists.reserve else -1
        self.tokens: Cards = CardSet(lists.tokens)
        places = {self.reserve: lists.reserve} if lists.reserve else {}
        for name, slots in lists.supplies.items():
            places |= dict(enumerate(slots.values(), self.first_pile[zones[name]]))
        self.has_places = bool(places)
        self.place_pile, self.place_cards = constant("place", places), constant("placed", places.values(), wide=True)
        tops = [pile for pile, (zone, _, _) in enumerate(self.pile_names) if zone.shows_top]
        self.has_top_piles, self.top_piles = bool(tops), constant("top piles", tops)
        self.shows_top = constant("shows top", (zone.shows_top for zone, _, _ in self.pile_names))

    def _counter_array(self, counter: Counter, state: Memory) -> Array:
        values = self.values_of(self.game.counter_types[counter])
        low = values.start if counter.least is None else counter.least
        high = values.stop - 1 if counter.most is None else counter.most
        return state.array(counter.name, counter.size, low=low, high=high)

    def values_of(self, kind: Type | None) -> range:
        """The numbers that can stand for a value of this type, where -1 is `nothing`."""
        if kind is None or kind.kind == "nothing":
            return range(-1, 0)
        if kind.kind == "word":
            ids = self.game.vocabulary.ids_of(kind.attribute) or [0]
            low, end = min(ids), max(ids) + 1
        elif kind.kind == "zone":
            low = min(self.first_pile[zone] for zone in kind.zones)
            end = max(self.first_pile[zone] + zone.size for zone in kind.zones)
        else:
            sizes = {"flag": 2, "player": self.seats, "team": self.sides, "card": self.cards}
            sizes["target"] = self.cards + self.seats
            low, end = (0, sizes[kind.kind]) if kind.kind in sizes else (-limits.NUMBER, limits.NUMBER + 1)
        return range(-1 if kind.maybe else low, end)

    def head(self, pile: int) -> int:
        """The node at which an ordered pile's ring starts. The nodes before the first head are the cards."""
        return self.cards + 2 * pile

    def marker(self, pile: int) -> int:
        """The node that stands in the ring for the pile's loose cards."""
        return self.head(pile) + 1

    def cells(self) -> tuple[Cells, ...]:
        """Of the counters that do not lie on cards."""
        return tuple(
            Cells(counter, self.counters[counter], self.first_cell[counter])
            for counter in self.game.definition.counters.values()
        )

    def audience_of(self, holder: Holder, owner: int | None) -> int:
        teams, owner = self.seating.teams, None if holder.per == "card" else owner
        team = 0 if owner is None or not teams else sum(1 << seat for seat in self.seating.members(owner % teams))
        owners = 0 if owner is None else 1 << owner if holder.per == "player" else team
        others = self.every_seat & ~owners
        seen = {"nobody": 0, "owner": owners, "team": team, "others": others, "everyone": self.everyone}
        return seen[holder.seen_by] | 1 << self.referee
