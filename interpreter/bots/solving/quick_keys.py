"""Keeps up, for each seat, the quick keys that `policies/keys.py` makes from a history. It is kernel code."""

from enum import IntEnum
from functools import cached_property

from ...compiler.ir.nodes import Array
from ...compiler.kernel.codes import Argument, EventKind, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import Cards, count, each, hash_combine
from ...language.checking.types import Type
from ..policies.keys import KEY_MASK, SECRET, SMALL, of_name, of_place, of_value


class Meaning(IntEnum):
    NUMBER = 0
    WORD = 1
    TARGET = 2  # a card, or after the cards a seat


def _meaning(kind: Type) -> Meaning:
    return {"word": Meaning.WORD, "card": Meaning.TARGET, "target": Meaning.TARGET}.get(kind.kind, Meaning.NUMBER)


class QuickKeys:
    def __init__(self, machine: Machine) -> None:
        game, table, state = machine.game, machine.table, machine.state
        self.table, self.offers = table, machine.offers
        self.name = constant("name digest", map(of_value, game.definition.deck.names))
        self.word = constant("word digest", map(of_value, game.vocabulary.words))
        piles = (of_place(zone.name, None if zone.per == "card" else o, slot) for zone, o, slot in table.pile_names)
        self.pile = constant("pile digest", piles)
        cells = [*table.cell_names, *((on_cards.counter, None, None) for on_cards in table.card_state.counters)]
        self.cell = constant("cell digest", (of_place(counter.name, owner, slot) for counter, owner, slot in cells))
        self.cell_meaning = constant("cell meaning", (_meaning(game.counter_types[cell[0]]) for cell in cells))
        self.digest = state.array("quick digest", table.seats)
        self.arrivals = state.array("known arrivals", table.seats * table.piles)
        self.argument = state.array("told argument", table.seats * self.offers.width)

    @cached_property
    def option(self) -> Array:
        return constant("option digest", (of_name(option.name) for option in self.offers.options))

    @cached_property
    def arity(self) -> Array:
        return constant("arity", (len(option.types) for option in self.offers.options))

    @cached_property
    def meaning(self) -> Array:
        return self.offers.by_argument("argument meaning", _meaning)

    def of_cards(self, cards: Cards) -> int:
        digest = 0
        for card in each(cards):
            digest += self.name[card]
        return digest

    def of_number(self, meaning: int, number: int) -> int:
        if meaning == Meaning.NUMBER or number < 0:
            return number
        if meaning == Meaning.WORD:
            return self.word[number]
        return self.name[number] if number < self.table.cards else number - self.table.cards

    def hear(self, seat: int, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        if kind == EventKind.MOVED:
            self._hear_a_move(seat, a, b, c, cards)
        elif kind == EventKind.VALUE:
            if a < self.offers.width:
                self.argument[self.offers.at(seat, a)] = self.of_cards(cards) + b - count(cards)
        elif kind == EventKind.CHOSE:
            self._add(seat, hash_combine(a, SECRET if b < 0 else self._of_told_choice(seat, b)))
            self._forget_arguments(seat)
        elif kind == EventKind.SAID:
            self._forget_arguments(seat)
        elif kind == EventKind.REVEALED:
            self._add(seat, hash_combine(self.pile[a], self.of_cards(cards) + c))
        elif kind == EventKind.SET or kind == EventKind.CHANGED:
            self._add(seat, hash_combine(self.cell[a], self.of_number(self.cell_meaning[a], b)))

    def _add(self, seat: int, told: int) -> None:
        self.digest[seat] = hash_combine(self.digest[seat], told)

    def _hear_a_move(self, seat: int, source: int, target: int, moved: int, known: Cards) -> None:
        way = hash_combine(self.pile[source], self.pile[target]) % SMALL
        digest = self.digest[seat] + way * moved & KEY_MASK
        at = seat * self.table.piles + target
        for card in each(known):
            digest = digest + hash_combine(way + self.arrivals[at], self.name[card]) & KEY_MASK
            self.arrivals[at] += 1
        self.digest[seat] = digest

    def _forget_arguments(self, seat: int) -> None:
        for position in range(self.offers.width):
            self.argument[self.offers.at(seat, position)] = 0

    def _of_told_choice(self, seat: int, option: int) -> int:
        digest = self.option[option]
        for position in range(self.arity[option]):
            told = self.argument[self.offers.at(seat, position)]
            is_a_word = self.meaning[self.offers.at(option, position)] == Meaning.WORD
            digest = hash_combine(digest, self.of_number(Meaning.WORD, told) if is_a_word else told)
        return digest

    def of_taken_move(self, seat: int) -> int:
        offers = self.offers
        row = offers.taken.value
        option = offers.option[row]
        digest = self.option[option]
        for position in range(offers.listed[option]):
            if offers.kind[offers.at(option, position)] == Argument.CARDS:
                argument = self.of_cards(offers.sets[offers.at(row, position)])
            else:
                meaning = self.meaning[offers.at(option, position)]
                argument = self.of_number(meaning, offers.numbers[offers.at(row, position)])
            digest = hash_combine(digest, argument)
        if offers.tail[row] == Tail.CARD:
            digest = hash_combine(digest, self.name[offers.taken_card.value])
        elif offers.tail[row] == Tail.SUBSET:
            digest = hash_combine(digest, self.of_cards(offers.taken_subset.value))
        return hash_combine(hash_combine(self.digest[seat], seat), digest)
