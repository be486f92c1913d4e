"""Numbers that stand for what a seat has seen, or for a move. Copies of a card give the same. It is kernel code."""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import Cards, each, has, hash_combine, random_below


class Digests:
    def __init__(self, machine: Machine) -> None:
        self.table, self.offers, deck = machine.table, machine.offers, machine.game.definition.deck
        self.name = constant("name digest", (random_below(1, deck.copies[name][0] + 1, 2**50) for name in deck.names))
        self.heard = machine.state.array("heard", self.table.seats)  # a digest of each seat's history
        self.secret_counters = tuple(cells for cells in self.table.cells() if cells.counter.seen_by != "everyone")

    def of_cards(self, cards: Cards) -> int:
        digest = 0
        for card in each(cards):
            digest += self.name[card]
        return digest

    def of_place(self, card: int) -> int:
        """What sets it apart from its copies."""
        return (
            self.table.card_state.public(self.table.pile_of[card])
            + self.table.piles * self.table.card_state.place(card)
            if self.table.card_state.exists
            else self.table.pile_of[card]
        )

    def hear(self, seats: int, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        digest = hash_combine(self.of_cards(cards) + kind + 16 * c, a * 4294967296 + b)
        for seat in each(seats):
            self.heard[seat] = hash_combine(self.heard[seat], digest)

    def start_from_secrets(self, viewer: int) -> None:
        """The other seats' histories are not kept, so the secrets that now lie before each stand in for its own."""
        table = self.table
        others = table.every_seat & ~(1 << viewer)
        for seat in range(table.seats):
            self.heard[seat] = self.of_cards(table.shown[seat]) if seat != viewer else 0
        for pile in range(table.piles):
            if table.audience[pile] & others and not has(table.audience[pile], viewer):
                self.hear(table.audience[pile] & others, 0, pile, 0, 0, table.held[pile])
        for cells in self.secret_counters:
            for index in range(cells.array.size):
                for seat in each(table.cell_audience[cells.first + index] & others):
                    self.heard[seat] = hash_combine(self.heard[seat], cells.array[index])

    def of_offer(self, row: int) -> int:
        """Without its tail."""
        offers = self.offers
        digest = offers.option[row]
        for position in range(offers.listed[digest]):
            cards = offers.argument_cards(row, position)
            digest = hash_combine(digest, offers.plain_argument(row, position) if not cards else self.of_cards(cards))
            for card in each(cards):
                digest += self.of_place(card)
        return digest
