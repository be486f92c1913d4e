"""The tensor that follows a view: seats go by their numbers, and nothing is scaled. It is kernel code."""

from functools import partial

from ...compiler.kernel.codes import EventKind
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, count, each, has
from ..actions.drafts import Draft
from ..actions.tokens import NO_TOKEN
from .card_rows import CardRows, has_card_rows
from .choices import Choices
from .counters import Counters
from .encodings import plain_encoding
from .observer import Observer
from .piles import Piles
from .tensors import PileRows, Tensor


class PlainObserver(Observer):
    """A viewer is a seat, or after them the spectator."""

    def __init__(self, machine: Machine, draft: Draft) -> None:
        game, table = machine.game, machine.table
        self.machine, self.table, self.draft, self.actions = machine, table, draft, draft.actions
        self.viewers = (2 << table.spectator) - 1
        self.tensor = tensor = Tensor(machine)
        self.piles, self.choices = Piles(machine, tensor, False), Choices(machine, self.actions, table.seats + 1)
        self.ordered = PileRows(table, [zone for zone in game.definition.zones.values() if zone in game.ordered], False)
        self.seat_at, self.player_at = tensor.part("seat", table.seats), tensor.part("player", table.seats)
        self.winners_at = tensor.part("winners", table.seats)
        self.counts_at = tensor.part("counts", self.piles.size)
        self.cards_at = tensor.part("cards", self.piles.size, self.piles.names.size)
        self.order_at = tensor.part("order", self.ordered.size, self.piles.names.size)
        self.counters = Counters(table, tensor, lambda each: plain_encoding(game, game.counter_types[each]), False)
        encode = partial(plain_encoding, game)
        self.card_rows = (CardRows(machine, tensor, self.piles.rows, encode),) if has_card_rows(machine) else ()
        self.move_at = tensor.part("move", len(self.actions.names))
        self.choice_width = table.seats + len(self.actions.names) + 1
        self.choices_at = tensor.part("choices", self.choices.kept, self.choice_width)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if kind == EventKind.VALUE:
            self.choices.told.hear(audience & self.viewers, a, b, cards)
        elif kind == EventKind.CHOSE or kind == EventKind.SAID:
            for viewer in each(audience & self.viewers if kind == EventKind.CHOSE else 0):
                self.choices.hear(viewer, a, b)
            self.choices.told.forget(audience & self.viewers)

    def write(self, viewer: int, asked: int, start: int) -> None:
        tensor = self.tensor
        tensor.begin(start, tensor.size)
        if viewer < self.table.seats:
            tensor.add(self.seat_at + viewer, 1)
        if asked >= 0:
            tensor.add(self.player_at + asked, 1)
        for winner in each(self.machine.winners.value):
            tensor.add(self.winners_at + winner, 1)
        self._write_piles(viewer)
        self.counters.write(viewer)
        for rows in self.card_rows:
            rows.write(viewer)
        for index in range(self.draft.length.value if viewer == asked else 0):
            tensor.add(self.move_at + self.draft.tokens[index], 1)
        for age in range(self.choices.known(viewer)):
            self._write_choice(self.choices.entry(viewer, age), self.choices_at + age * self.choice_width)

    def _write_piles(self, viewer: int) -> None:
        table = self.table
        piles = self.piles
        for row in range(piles.rows.size):
            pile = piles.rows.pile(viewer, row)
            self._write_pile(row, count(table.held[pile]), piles.seen.in_pile(viewer, pile))
        zone_row = piles.rows.size
        for zone in table.card_state.piles:
            self._write_pile(zone_row, piles.count_on_cards(zone.first), piles.seen_on_cards(viewer, zone.first))
            zone_row += 1
        for row in range(self.ordered.size):
            pile = self.ordered.pile(viewer, row)
            if has(table.audience[pile], viewer):
                piles.write_order(viewer, pile, self.order_at + row * piles.names.size)

    def _write_pile(self, row: int, size: int, cards: Cards) -> None:
        self.tensor.add(self.counts_at + row, size)
        for card in each(cards):
            self.tensor.add(self.cards_at + row * self.piles.names.size + self.piles.names.column(card), 1)

    def _write_choice(self, entry: int, at: int) -> None:
        """The seat, then the tokens that the viewer heard, then the count of cards that they did not see."""
        choices = self.choices
        self.tensor.add(at + choices.seat[entry], 1)
        for index in range(1 + choices.width):
            if choices.token(entry, index) != NO_TOKEN:
                self.tensor.add(at + self.table.seats + choices.token(entry, index), 1)
        for position in range(choices.width):
            for card in each(choices.cards[entry * choices.width + position]):
                self.tensor.add(at + self.table.seats + self.actions.of_card[card], 1)
        self.tensor.add(at + self.choice_width - 1, choices.hidden[entry])
