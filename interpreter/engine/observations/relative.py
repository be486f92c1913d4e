"""The tensor for learning: relative to the seat, scaled, and with what the seat remembers. It is kernel code."""

from ...compiler.kernel.codes import EventKind
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, count, each, has, lowest
from ...language.checking.typed import CheckedGame, Reveal, walk
from ...language.checking.types import Type
from ...language.deductions.voids import deduced_zones
from ...language.files.holders import Counter, Zone
from ..actions.drafts import Draft
from .card_rows import CardRows, has_card_rows
from .counters import Counters
from .encodings import Encoding, Scaled, relative_encoding, scaled
from .names import NameCounts
from .observer import Observer
from .piles import Piles
from .remembered_cards import RememberedCards
from .remembered_choices import RememberedChoices
from .sayings import Sayings
from .tensors import PileRows, Tensor
from .voids import Voids

_FEW_CARDS, _UNIT_ON_A_CARD = 4, 5


def _may_show_its_order(zone: Zone, game: CheckedGame) -> bool:
    reveals = any(isinstance(node, Reveal) for routine in game.routines for node in walk(routine.body))
    return zone in game.stacks and (zone.seen_by != "nobody" or zone.shows_top or reveals)


class RelativeObserver(Observer):
    """A viewer is a seat."""

    def __init__(self, machine: Machine, draft: Draft, tensor: Tensor | None = None) -> None:
        game, table, zones = machine.game, machine.table, list(machine.game.definition.zones.values())
        self.game, self.table, self.draft, self.tensor = game, table, draft, (tensor := tensor or Tensor(machine))
        self.piles, self.names = Piles(machine, tensor, True), NameCounts(table, tensor)
        self.remembered = RememberedCards(machine)
        deduced = sorted(deduced_zones(game), key=zones.index)
        self.voids, self.deduced = Voids(machine, deduced), PileRows(table, deduced, True)
        self.stacks = PileRows(table, [zone for zone in zones if _may_show_its_order(zone, game)], True)
        self.seat_at, self.player_at = tensor.part("seat", table.seats), tensor.part("player", table.seats)
        self.counts_at = tensor.part("counts", self.piles.size, 2)
        self.cards_at = tensor.part("cards", self.piles.size, self.names.size)
        self.last_known_at = tensor.part("last_known", 1 + table.seats, self.names.size)
        self.lacks_at = tensor.part("lacks", self.deduced.size, self.names.size)
        self.order_at = tensor.part("order", self.stacks.size, self.names.size)
        self.counters = Counters(table, tensor, self._for_a_counter, True)
        rows = self.piles.rows
        self.card_rows = (CardRows(machine, tensor, rows, self._for_a_card),) if has_card_rows(machine) else ()
        self.move_at = tensor.part("move", len(draft.actions.names))
        self.choices = RememberedChoices(machine, draft.actions, tensor)
        self.sayings = Sayings(machine, tensor, self.choices, self.names)

    def _for_a_counter(self, counter: Counter) -> Encoding:
        return relative_encoding(self.game, self.game.counter_types[counter], counter.least, counter.most)

    def _for_a_card(self, kind: Type) -> Encoding:
        return Scaled((_UNIT_ON_A_CARD,)) if kind.kind == "number" else relative_encoding(self.game, kind)

    # Hearing

    def start(self) -> None:
        self.remembered.start()

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if kind == EventKind.MOVED:
            self._moved(audience, a, b, c, cards)
        elif kind == EventKind.VALUE:
            self.choices.told.hear(audience & self.table.every_seat, a, b, cards)
        else:
            self._hear(kind, audience & self.table.every_seat, a, b, cards)

    def _moved(self, audience: int, source: int, target: int, moved: int, cards: Cards) -> None:
        self.remembered.move(audience & self.table.every_seat, source, target, moved, cards)
        self.choices.move(audience, source, target, cards)
        if self.voids.exist and has(audience, self.table.spectator):
            self.voids.move(source, target, moved, cards)

    def _hear(self, kind: int, seats: int, a: int, b: int, cards: Cards) -> None:
        if kind == EventKind.GATHERED:
            self.remembered.gather(a)
            self.choices.gather()
            self.voids.forget()
            return
        self.remembered.end_runs(seats)
        self.choices.end_runs(seats)
        if kind == EventKind.CHOSE:
            self.choices.hear_choice(seats, a, b)
            self.choices.told.forget(seats)
        elif kind == EventKind.SAID:
            self.sayings.hear(seats, a)
            self.choices.told.forget(seats)
        elif kind == EventKind.REVEALED:
            self.remembered.reveal(seats, a, cards)
            self.choices.reveal(seats, cards)

    def lacks(self, pile: int, cards: Cards) -> None:
        self.voids.add(pile, cards)

    def pause(self) -> None:
        self.remembered.end_runs(self.table.every_seat)
        self.choices.pause()

    # Writing

    def write(self, viewer: int, asked: int, start: int) -> None:
        tensor = self.tensor
        tensor.begin(start, tensor.size)
        tensor.put(self.seat_at + viewer, 1)
        if asked >= 0:
            tensor.put(self.player_at + (asked - viewer) % self.table.seats, 1)
        self._write_piles(viewer)
        self._write_memory(viewer)
        self.counters.write(viewer)
        for rows in self.card_rows:
            rows.write(viewer)
        for index in range(self.draft.length.value if viewer == asked else 0):
            tensor.put(self.move_at + self.choices.column(viewer, self.draft.tokens[index]), 1)
        self.choices.write(viewer)
        self.sayings.write(viewer)

    def _write_piles(self, seat: int) -> None:
        table = self.table
        piles = self.piles
        for row in range(piles.rows.size):
            pile = piles.rows.pile(seat, row)
            if table.held[pile]:
                self._write_count(row, count(table.held[pile]))
                self.names.write(self.cards_at + row * self.names.size, self.known(seat, pile))
        zone_row = piles.rows.size
        for zone in table.card_state.piles:
            self._write_count(zone_row, piles.count_on_cards(zone.first))
            self.names.write(self.cards_at + zone_row * self.names.size, piles.seen_on_cards(seat, zone.first))
            zone_row += 1
        for row in range(self.stacks.size):
            if piles.seen.in_pile(seat, self.stacks.pile(seat, row)):
                piles.write_order(seat, self.stacks.pile(seat, row), self.order_at + row * self.names.size)

    def _write_count(self, row: int, cards: int) -> None:
        self.tensor.put(self.counts_at + 2 * row, scaled(cards, _FEW_CARDS))
        self.tensor.put(self.counts_at + 2 * row + 1, cards / self.table.cards)

    def known(self, seat: int, pile: int) -> Cards:
        """Of each name, as many as the seat sees there or as it remembers, whichever is more."""
        table = self.table
        if has(table.audience[pile], seat):
            return table.held[pile]
        known = self.remembered.laid_in(seat, pile) & self.remembered.sure[seat]
        shown = table.held[pile] & table.shown[seat]
        while table.has_copies and shown:
            copies = table.copies[lowest(shown)]
            if count(shown & copies) > count(known & copies):
                known = known & ~copies | shown & copies
            shown &= ~copies
        return known | shown

    def _write_memory(self, seat: int) -> None:
        table = self.table
        for row in range(1 + table.seats):
            unsure = self.remembered.unsure_with(seat, (seat + row - 1) % table.seats if row else -1)
            self.names.write(self.last_known_at + row * self.names.size, unsure)
        for row in range(self.deduced.size):
            for card in each(self.voids.of(self.deduced.pile(seat, row)) & table.first_copies):
                self.tensor.put(self.lacks_at + row * self.names.size + self.names.column(card), 1)
