"""The cards and counters of one game, and the facts about them that are known before play.

A pile is one owner's one slot of a zone. Piles whose order matters are numbered first.
A viewer is a seat, or after them the spectator and then the referee, who sees all. An audience has a bit for each.
"""

from typing import NamedTuple

from ...language.checking import typed
from ...language.files.holders import Counter, Holder, Zone
from ..ir.nodes import Array
from .driver import Driver
from .memory import Memory, constant
from .primitives import Cards, CardSet


class Cells(NamedTuple):
    counter: Counter
    array: Array
    first: int  # among the cells of all counters


class Table:
    driver: Driver
    first_viewer: int  # of those for whom `shown` is kept up; past the spectator if nothing reads it

    def __init__(self, game: typed.CheckedGame, state: Memory) -> None:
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

        zones = sorted(game.definition.zones.values(), key=lambda zone: zone not in game.ordered)
        names = self.pile_names = [(zone, owner, slot) for zone in zones for owner, slot in zone.cells()]
        self.first_pile: dict[Zone, int] = {zone: index for index, (zone, _, _) in reversed(list(enumerate(names)))}
        self.piles, self.ordered = len(names), sum(zone.size for zone in game.ordered)
        self.deck = self.first_pile[game.definition.zones["deck"]]
        self.audience = constant("audience", (self.audience_of(zone, owner) for zone, owner, _ in names))
        self.owner = constant("owner", (-1 if o is None or z.per != "player" else o for z, o, _ in names))
        is_face_down_stack = (zone in game.stacks and zone.seen_by == "nobody" for zone, _, _ in names)
        self.is_face_down_stack = constant("is face-down stack", is_face_down_stack)

        counters = game.definition.counters.values()
        cells = self.cell_names = [(counter, owner, slot) for counter in counters for owner, slot in counter.cells()]
        self.first_cell = {counter: index for index, (counter, _, _) in reversed(list(enumerate(cells)))}
        self.cell_audience = constant("cell audience", (self.audience_of(holder, owner) for holder, owner, _ in cells))
        self.counters: dict[Counter, Array] = {}

        nodes = self.head(self.ordered)
        self.chance_key, self.draws = state.register("chance key"), state.register("draws")
        self.held = state.array("held", self.piles, wide=True)
        self.pile_of = state.array("pile of", self.cards, low=0, high=self.piles - 1)
        self.shown = state.array("shown", self.spectator + 1, wide=True)
        self.shown_at_all = state.register("shown at all", wide=True)  # holds all of those, to skip them fast
        self.below, self.above = (state.array(name, nodes, low=0, high=nodes) for name in ("below", "above"))
        self.loose = state.register("loose", wide=True)
        self.shuffled = state.array("shuffled", self.ordered, low=0, high=1)

    def head(self, pile: int) -> int:
        """The node at which an ordered pile's ring starts. The nodes before the first head are the cards."""
        return self.cards + 2 * pile

    def marker(self, pile: int) -> int:
        """The node that stands in the ring for the pile's loose cards."""
        return self.head(pile) + 1

    def group(self, card: int) -> Cards:
        """The copies of a card in its pile, which nobody can tell from it."""
        return self.copies[card] & self.held[self.pile_of[card]]

    def cells(self) -> tuple[Cells, ...]:
        return tuple(Cells(counter, array, self.first_cell[counter]) for counter, array in self.counters.items())

    def audience_of(self, holder: Holder, owner: int | None) -> int:
        teams = self.seating.teams
        team = 0 if owner is None or not teams else sum(1 << seat for seat in self.seating.members(owner % teams))
        owners = 0 if owner is None else 1 << owner if holder.per == "player" else team
        others = self.every_seat & ~owners
        seen = {"nobody": 0, "owner": owners, "team": team, "others": others, "everyone": self.everyone}
        return seen[holder.seen_by] | 1 << self.referee
