"""The memory of one game: its arrays, and the facts about it that are known before play.

A place is one pile: one owner's one slot of a zone. Places whose order matters are numbered first.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal

from ...language import limits
from ...language.checking import typed
from ...language.files.holders import Counter, Holder, Seating, Zone
from ..ir.nodes import HIGHEST, LOWEST, Array, Function, Var
from ..ir.operations import const, constants, scaled
from .codes import Status

Storage = Literal["state", "scratch"]
_LARGEST_SUBSET = 60


class Register(Array):
    """An array of one, which kernel code reads and sets by name."""


def _supplied_by_host(name: str, *widths: bool, gives: bool) -> Any:
    parameters = [Var(wide, LOWEST, HIGHEST, "argument") for wide in widths]
    return Function(name, parameters, Var(False, LOWEST, HIGHEST, "result") if gives else None)


def _table(name: str, values: list[int], wide: bool = False) -> Any:
    return constants(name, tuple(values), wide)


def _cards(bits: int) -> Any:
    return const(bits, wide=True)


def audience_of(holder: Holder, owner: int | None, seating: Seating) -> int:
    """Who sees a cell, as bits: the seats, then a spectator, then the referee, who sees all."""
    seats = (1 << seating.seats) - 1
    team = (
        0 if owner is None or not seating.teams else sum(1 << seat for seat in seating.members(owner % seating.teams))
    )
    owners = 0 if owner is None else 1 << owner if holder.per == "player" else team
    seen = {"nobody": 0, "owner": owners, "team": team, "others": seats & ~owners, "everyone": 2 * seats + 1}
    return seen[holder.seen_by] | 2 << seating.seats


class Machine:
    """To a type checker the arrays are lists and the registers are numbers, as kernel code uses them."""

    guided = False
    pause_at: int
    paused: int
    listeners: int = 1  # in a guided game, the seats whose events are digested

    def __init__(self, game: typed.CheckedGame, watched: bool, reads_faces: bool, arguments: int) -> None:
        definition = game.definition
        self.arrays: list[Array] = []
        self.watched = watched  # it has events
        self.seating = definition.seating
        self.seats = definition.seating.seats
        self.sides = definition.seating.teams or self.seats
        self.cards = len(definition.deck.names)
        self.all_cards: int = _cards((1 << self.cards) - 1)
        self.max_moves = definition.max_moves
        self.arguments = arguments  # the most that any option has
        self.every_seat = (1 << self.seats) - 1
        self.everyone = (4 << self.seats) - 1
        self.spectator = self.seats
        self.first_viewer = 0 if watched else self.spectator + (not reads_faces)  # of those whose shown cards are kept

        self._number_places(game)
        self.cell_names = [(c, owner, slot) for c in definition.counters.values() for owner, slot in c.cells()]
        self.first_cell = {counter: index for index, (counter, _, _) in reversed(list(enumerate(self.cell_names)))}
        self.counters: dict[Counter, Array] = {}
        bits = {name: sum(1 << card for card in cards) for name, cards in definition.deck.copies.items()}
        self.has_copies = len(bits) < self.cards
        self.copies: list[int] = _table("copies", [bits[name] for name in definition.deck.names], wide=True)
        self.name_key: list[int] = _table(
            "name key", [scaled(1, bits[name].bit_length(), 2**50) for name in definition.deck.names]
        )
        self.subset_width = min(self.cards, _LARGEST_SUBSET) + 1

        self._allocate_state()
        self._allocate_offers()
        self._allocate_tallies(len(definition.document.rows))
        self.emit: Callable[[int, int, int, int, int, int], None]
        self.emit = _supplied_by_host("emit", False, False, False, False, False, True, gives=False)
        self.settle_number: Callable[[int, int], int] = _supplied_by_host("settle_number", False, False, gives=True)
        self.settle_card: Callable[[int, int], int] = _supplied_by_host("settle_card", True, False, gives=True)
        # Lowering supplies these.
        self.guide_choice: Callable[[int, int], None]
        self.play: Callable[[], None]
        self.score: Callable[[int], int]

    def _number_places(self, game: typed.CheckedGame) -> None:
        zones = sorted(game.definition.zones.values(), key=lambda zone: zone not in game.ordered)
        names = self.place_names = [(zone, owner, slot) for zone in zones for owner, slot in zone.cells()]
        self.first_place: dict[Zone, int] = {zone: index for index, (zone, _, _) in reversed(list(enumerate(names)))}
        self.places = len(names)
        self.face_down_stacks = {zone for zone in game.stacks if zone.seen_by == "nobody"}
        self.ordered = sum(zone.size for zone in game.ordered)
        self.deck = self.first_place[game.definition.zones["deck"]]
        self.seers: list[int] = _table("seers", [audience_of(zone, owner, self.seating) for zone, owner, _ in names])
        self.owner: list[int] = _table("owner", [-1 if o is None or z.per != "player" else o for z, o, _ in names])

    def _allocate_state(self) -> None:
        nodes = self.cards + 2 * self.ordered
        self.status: int = self.register("status", "state")
        self.winners: int = self.register("winners", "state")
        self.asked: int = self.register("asked", "state")
        self.moves: int = self.register("moves", "state")
        self.arrears: int = self.register("arrears", "state")  # steps taken beyond what the moves allow
        self.decisions: int = self.register("decisions", "state")
        self.chance_key: int = self.register("chance key", "state")
        self.choice_key: int = self.register("choice key", "state")
        self.draws: int = self.register("draws", "state")
        self.held: list[int] = self.array("held", "state", self.places, wide=True)
        self.place_of: list[int] = self.array("place of", "state", self.cards, low=0, high=self.places - 1)
        self.shown: list[int] = self.array("shown", "state", self.seats + 1, wide=True)
        self.shown_at_all: int = self.register(
            "shown at all", "state", wide=True
        )  # holds all of those, to skip them fast
        self.below: list[int] = self.array("below", "state", nodes, low=0, high=nodes)
        self.above: list[int] = self.array("above", "state", nodes, low=0, high=nodes)
        self.loose: int = self.register("loose", "state", wide=True)
        self.shuffled: list[int] = self.array("shuffled", "state", self.ordered, low=0, high=1)
        self.fault: list[int] = self.array("fault", "scratch", 2)
        self.steps: int = self.register("steps", "scratch")

    def _allocate_offers(self) -> None:
        rows = limits.LISTED_MOVES + 1
        self.offers: int = self.register("offers", "scratch")
        self.offered: int = self.register("offered", "scratch")  # the moves that they come to
        self.offer_option: list[int] = self.array("offer option", "scratch", rows)
        self.offer_count: list[int] = self.array("offer count", "scratch", rows)
        self.offer_tail: list[int] = self.array("offer tail", "scratch", rows)
        self.offer_pool: list[int] = self.array("offer pool", "scratch", rows, wide=True)
        self.offer_least: list[int] = self.array("offer least", "scratch", rows)
        self.offer_most: list[int] = self.array("offer most", "scratch", rows)
        self.offer_numbers: list[int] = self.array("offer numbers", "scratch", rows * self.arguments)
        self.offer_sets: list[int] = self.array("offer sets", "scratch", rows * self.arguments, wide=True)
        self.taken: int = self.register("taken", "scratch")  # the offer that was chosen
        self.taken_card: int = self.register("taken card", "scratch")
        self.taken_subset: int = self.register("taken subset", "scratch", wide=True)

    def _allocate_tallies(self, rows: int) -> None:
        self.row_runs: list[int] = self.array("row runs", "scratch", rows)
        self.outcomes: list[int] = self.array("outcomes", "scratch", len(Status))
        self.wins: list[int] = self.array("wins", "scratch", self.seats)
        self.sums: list[int] = self.array("sums", "scratch", 3 * (self.seats + 1))
        self.seed: int = self.register("seed", "scratch")

    def array(
        self, name: str, storage: Storage, size: int, wide: bool = False, low: int = LOWEST, high: int = HIGHEST
    ) -> Any:
        self.arrays.append(Array(name, storage, size, wide, low, high))
        return self.arrays[-1]

    def register(self, name: str, storage: Storage, wide: bool = False) -> Any:
        self.arrays.append(Register(name, storage, 1, wide))
        return self.arrays[-1]

    @cached_property
    def pascal(self) -> list[int]:
        sizes = range(self.subset_width)
        table: list[int] = _table("pascal", [math.comb(n, k) for n in sizes for k in sizes])
        return table

    @cached_property
    def ways(self) -> list[int]:
        table: list[int] = self.array("ways", "scratch", (self.cards + 1) * self.subset_width)
        return table
