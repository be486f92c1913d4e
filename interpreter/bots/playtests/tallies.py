"""Counts what is offered, chosen, drawn and played in one game. It is kernel code."""

from itertools import product

from ...compiler.kernel.codes import EventKind, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, each, has, lowest, singleton
from ...engine.random_play import periods_of
from ...language.checking import typed
from .card_moves import CardMoves
from .counts import Counts
from .leads import NOBODY, Leads
from .played import key_of, sides_of

_EVERYONE, _NOBODY, _SOME = range(3)  # who sees a pile


class Tallies:
    def __init__(self, machine: Machine) -> None:
        game, table, scratch = machine.game, machine.table, machine.scratch
        self.machine, self.sides, self.leads = machine, sides_of(game), Leads(machine)
        self.counts, self.card_moves = Counts(scratch), CardMoves(machine)
        self.widths = machine.buffers.array("widths")  # by the moves made
        self.starter, self.named = scratch.register("starter"), scratch.register("named cards", wide=True)
        self.turns = tuple(table.counters[each] for period, each in periods_of(game).items() if period == "turns")

        of_options = [key_of(option.name, option.span) for option in machine.offers.options]
        self.keys = keys = {key: number for number, key in enumerate(dict.fromkeys(of_options))}
        asks = (node for node in typed.walk([each.body for each in game.routines]) if isinstance(node, typed.Ask))
        together = {key_of(option.name, option.span) for ask in asks if ask.each for option in ask.options}
        self.key_of = constant("key of", (keys[key] for key in of_options))
        self.is_asked_alone = constant("is asked alone", (key not in together for key in of_options))

        part, sides, cards, moves = (
            self.counts.part,
            range(self.sides),
            game.definition.deck.copies,
            self.card_moves.all,
        )
        self.offered, self.chosen = (part(name, keys) for name in ("offered", "chosen"))
        self.contested, self.preferred = (part(name, product(keys, sides)) for name in ("contested", "preferred"))
        self.rules = part("rules", range(len(game.definition.document.rows)))
        self.drawn, self.played = part("drawn", product(cards, sides)), part("played", cards)
        self.cards_offered = part("cards_offered", product(moves, sides))
        self.cards_taken, self.taken_when = part("cards_taken", product(moves, sides)), part("taken_when", moves)
        self.counts.complete()
        # Each cell is counted once in a choice, however many offers it has.
        self.choices, self.last_choice = scratch.register("choices"), scratch.array("last", len(self.counts.meanings))
        self.is_contested = scratch.register("is contested")

        owners = [NOBODY if zone.per == "card" or owner is None else owner for zone, owner, _ in table.pile_names]
        seen = [{"everyone": _EVERYONE, "nobody": _NOBODY}.get(zone.seen_by, _SOME) for zone, _, _ in table.pile_names]
        self.owner, self.seen_by, self.has_hands = constant("holder", owners), constant("seen by", seen), _SOME in seen

    def begin(self) -> None:
        self.counts.touched.value = 0
        self.starter.value = NOBODY
        self.named.value = NO_CARDS
        self.leads.begin()

    def end(self) -> None:
        self.leads.note(NOBODY, 0)
        self.counts.hand_over()

    def _add_once(self, cell: int) -> None:
        if self.last_choice[cell] != self.choices.value:
            self.last_choice[cell] = self.choices.value
            self.counts.add(cell, 1)

    def note_offers(self, seat: int) -> None:
        offers = self.machine.offers
        self.leads.note(seat, max(self.starter.value, 0))
        self.widths[self.machine.moves.value] = offers.total.value
        self.choices.value += 1
        self.is_contested.value = 0
        for row in range(offers.rows.value):
            self.is_contested.value |= self.key_of[offers.option[row]] != self.key_of[offers.option[0]]
        for row in range(offers.rows.value):
            self._add_once(self.offered + self.key_of[offers.option[row]])
            if self.is_contested.value:
                self._add_once(self.contested + self.key_of[offers.option[row]] * self.sides + seat % self.sides)
            for card in each(self.card_moves.cards_in(row)):
                self._add_once(self.cards_offered + self.card_moves.number(row, card) * self.sides + seat % self.sides)

    def note_choice(self, seat: int) -> None:
        offers = self.machine.offers
        row = offers.taken.value
        option = offers.option[row]
        self.counts.add(self.chosen + self.key_of[option], 1)
        if self.is_contested.value:
            self.counts.add(self.preferred + self.key_of[option] * self.sides + seat % self.sides, 1)
        if self.starter.value == NOBODY and self.is_asked_alone[option]:
            self.starter.value = seat % self.sides
        if self.card_moves.taken_card():
            move = self.card_moves.number(row, lowest(self.card_moves.taken_card()))
            self.counts.add(self.cards_taken + move * self.sides + seat % self.sides, 1)
            self.counts.add(self.taken_when + move, self._now())
        self.named.value = offers.taken_subset.value if offers.tail[row] == Tail.SUBSET else NO_CARDS
        if offers.tail[row] == Tail.CARD:
            self.named.value = singleton(offers.taken_card.value)
        for position in range(offers.listed[option] if offers.width else 0):
            self.named.value |= offers.argument_cards(row, position)

    def _now(self) -> int:
        now = self.machine.moves.value + 1
        for turns in self.turns:
            now = max(turns[0], 1)
        return now

    def event(self, kind: int, audience: int, a: int, b: int, cards: Cards) -> None:
        if kind == EventKind.GATHERED:
            self.leads.is_dealt_anew.value = 1
        elif kind == EventKind.MOVED and has(audience, self.machine.table.referee) and a != b:
            self._note_move(a, b, cards)

    def is_a_draw(self, source: int, target: int) -> int:
        """Into a hand, or dealt face up. A face-down pile counts only in a game with no hands."""
        if self.owner[target] == NOBODY:
            return 0
        is_from_the_table = self.owner[source] == NOBODY
        if self.seen_by[target] == _SOME:
            return is_from_the_table or (self.owner[source] == self.owner[target] and self.seen_by[source] == _NOBODY)
        is_dealt = is_from_the_table and self.seen_by[source] == _NOBODY and source != self.machine.table.reserve
        return is_dealt and (self.seen_by[target] == _EVERYONE or not self.has_hands)

    def _note_move(self, source: int, target: int, cards: Cards) -> None:
        taker = self.owner[target]
        if self.is_a_draw(source, target):
            for card in each(cards):
                self.counts.add(self.drawn + self.card_moves.name_of[card] * self.sides + taker % self.sides, 1)
        elif self.owner[source] != NOBODY and self.seen_by[source] != _EVERYONE:
            # Of hidden cards, those that a move lays on the table. Those passed to a player are not yet played.
            if self.seen_by[target] != _EVERYONE:
                cards &= self.named.value if taker == NOBODY else NO_CARDS
            for card in each(cards):
                self.counts.add(self.played + self.card_moves.name_of[card], 1)
