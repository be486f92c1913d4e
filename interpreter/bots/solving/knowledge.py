"""A digest of all that a seat may know: its events, its view and its offers. It is kernel code.

Where two digests are equal, so are the history, the view and the list of moves. The reverse need not hold: events tell
a little more than the history that is made of them. `merging.py` joins the states that only this digest tells apart.
"""

from functools import cached_property

from ...compiler.ir.nodes import Array
from ...compiler.kernel.codes import EventKind, Tail
from ...compiler.kernel.faces import shown_value
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, has, hash_combine, singleton
from ..policies.keys import SMALL
from .quick_keys import Meaning, QuickKeys

_PARTS = 6  # of a `say`; a card in a later one counts by its copy


class Knowledge:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.table, self.offers = machine, machine.table, machine.offers
        self.keys = QuickKeys(machine)
        self.heard = machine.state.array("heard", self.table.seats)
        put_off = self.table.seats * _PARTS * self.table.has_copies
        self.as_numbers, self.as_cards = (machine.state.array(name, put_off) for name in ("as numbers", "as cards"))
        self.cells = self.table.cells()
        self.faces = len(machine.game.shown)
        self.zone_of_face = constant("zone of face", (self.table.first_pile[face.zone] for face in machine.game.shown))

    @cached_property
    def parts_with_a_card(self) -> Array:
        """A bit for each, by `say`."""
        kinds = ([part for part in saying if not isinstance(part, str)][:_PARTS] for saying in self.machine.sayings)
        bits = (sum(((kind.item or kind).kind in ("card", "target")) << at for at, kind in enumerate(k)) for k in kinds)
        return constant("parts with a card", bits)

    def hear(self, seats: int, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        keys = self.keys
        for seat in each(seats):
            keys.hear(seat, kind, a, b, c, cards)
        if kind == EventKind.SET or kind == EventKind.CHANGED:
            b = keys.of_number(keys.cell_meaning[a], b)
            c = keys.of_number(keys.cell_meaning[a], c)
        elif self.table.has_copies and kind == EventKind.VALUE and a < _PARTS:
            self._put_off(seats, a, b)
            b = 0
        elif self.table.has_copies and (kind == EventKind.SAID or kind == EventKind.CHOSE):
            self._catch_up(seats, self.parts_with_a_card[a] if kind == EventKind.SAID else 0)
        digest = hash_combine(hash_combine(keys.of_cards(cards), 16 * a + kind), hash_combine(b, c))
        for seat in each(seats):
            self.heard[seat] = hash_combine(self.heard[seat], digest)

    def _put_off(self, seats: int, part: int, number: int) -> None:
        """Only the `say` that follows tells whether the number is a card's, which must count as its name."""
        for seat in each(seats):
            at = seat * _PARTS + part
            self.as_numbers[at] = hash_combine(self.as_numbers[at], number)
            self.as_cards[at] = hash_combine(self.as_cards[at], self.keys.of_number(Meaning.TARGET, number))

    def _catch_up(self, seats: int, parts_with_a_card: int) -> None:
        for seat in each(seats):
            for part in range(_PARTS):
                at = seat * _PARTS + part
                told = self.as_cards[at] if has(parts_with_a_card, part) else self.as_numbers[at]
                self.heard[seat] = hash_combine(self.heard[seat], told)
                self.as_numbers[at] = 0
                self.as_cards[at] = 0

    def of_seat(self, seat: int) -> int:
        """Of the seat that is asked."""
        table = self.table
        digest = hash_combine(self.heard[seat], seat)
        for pile in range(table.piles):
            if table.held[pile]:
                digest = hash_combine(digest, self._of_pile(pile, seat))
        for cells in self.cells:
            for index in range(cells.array.size):
                if has(table.cell_audience[cells.first + index], seat):
                    meaning = self.keys.cell_meaning[cells.first]
                    digest = hash_combine(digest, self.keys.of_number(meaning, cells.array[index]))
        offered = self.offers.cards() if table.has_copies else NO_CARDS
        for row in range(self.offers.rows.value):
            digest = hash_combine(digest, self._of_offer(row, offered))
        return digest

    def _of_pile(self, pile: int, seat: int) -> int:
        table = self.table
        held = table.held[pile]
        is_open = has(table.audience[pile], seat)
        seen = held if is_open else held & table.shown[seat]
        digest = hash_combine(pile, count(held))
        for card in each(seen):
            digest += self._of_card(card) + self._of_faces(card)
        if seen and pile < table.ordered and (is_open or table.is_face_down_stack[pile]):
            depth = 0
            node = table.below[table.head(pile)]
            while node != table.head(pile):
                if node != table.marker(pile) and has(seen, node):
                    digest = hash_combine(digest, self._of_card(node) + depth)
                depth += count(held & table.loose.value) if node == table.marker(pile) else 1
                node = table.below[node]
        return digest

    def _of_card(self, card: int) -> int:
        state = self.table.card_state
        digest = self.keys.name[card]
        if state.exists:
            digest = hash_combine(digest + state.whose[card], state.place(card))
            for cells in state.counters:
                digest = hash_combine(digest, cells.array[card])
            if state.has_piles and has(state.laden.value, card):
                digest = hash_combine(digest, card)  # the piles on it go by this number
        return digest % SMALL

    def _of_faces(self, card: int) -> int:
        digest = 0
        if self.faces:
            for face in range(self.faces):
                if self.zone_of_face[face] == self.table.zone_of[self.table.pile_of[card]]:
                    digest = hash_combine(digest + self._of_card(card), shown_value(self.machine, face, card))
        return digest % SMALL

    def _of_offer(self, row: int, offered: Cards) -> int:
        offers = self.offers
        digest = hash_combine(offers.option[row], offers.moves[row])
        for position in range(offers.listed[offers.option[row]]):
            cards = offers.argument_cards(row, position)
            argument = self._in_order(cards, offered) if cards else offers.plain_argument(row, position)
            digest = hash_combine(digest, argument)
        if offers.tail[row] == Tail.SUBSET:
            digest = hash_combine(digest, hash_combine(offers.least[row], offers.most[row]))
        if offers.tail[row] != Tail.NONE:
            return hash_combine(digest, self._in_order(offers.pool[row], offered))
        return digest

    def _in_order(self, cards: Cards, offered: Cards) -> int:
        if not self.table.has_copies:
            return self.keys.of_cards(cards)
        digest = 0
        for card in each(cards):
            has_a_rival = (self.table.copies[card] & offered) != singleton(card)
            digest = hash_combine(digest, self._of_copy(card) if has_a_rival else self.keys.name[card])
        return digest

    def _of_copy(self, card: int) -> int:
        """What the text of a move may say of a card that is offered beside its copies."""
        state = self.table.card_state
        digest = hash_combine(self._of_card(card), self.table.pile_of[card])
        for piles in state.piles:
            digest = hash_combine(digest, self.keys.of_cards(self.table.held[piles.first + card]))
        return digest
