"""Compares the events of a replay with what the viewer saw, and finds the first difference. It is kernel code."""

from functools import cached_property

from ...compiler.kernel.codes import EventKind, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, has, hash_combine, lowest, singleton
from ...language import limits
from .states import States
from .templates import AS_CARD, AS_CARDS, AS_NUMBER, AS_TEXT, Templates
from .tokens import (
    CARD_DIGESTS,
    CARDS,
    DIGESTS,
    EVERYONE,
    HEADER,
    LARGEST_NUMBER,
    ROW_DIGESTS,
    SECRET,
    SIZE,
    A,
    B,
    C,
    Fact,
)

_TOKENS_A_MOVE, _SPARE_TOKENS = 40, 400_000
_MOST_VALUES = 4 * limits.LIST_ITEMS  # in one `say`


class Difference:
    """Between a replay and the history, as far as it can be told."""

    def __init__(self, machine: Machine, name: str) -> None:
        register = machine.scratch.register
        self.wanted = register(f"{name} wanted", wide=True)  # the copies of a card that should have been seen
        self.present = register(f"{name} present", wide=True)  # the cards that were there instead
        self.gap = register(f"{name} gap")  # a number that should have been seen, less the one that was


class Matcher:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.table, state, scratch = machine, machine.table, machine.state, machine.scratch
        kinds = machine.game.counter_types
        self.name = self.table.card_state.name
        counters = [
            *(each for each, _, _ in self.table.cell_names),
            *(c.counter for c in self.table.card_state.counters),
        ]
        self.holds_a_card = constant(
            "holds a card", (kinds[counter].kind in ("card", "target") for counter in counters)
        )
        self.states = States(machine)
        self.counters = self.table.cells()
        self.viewer = scratch.register("viewer")
        self.told = scratch.array("told", _TOKENS_A_MOVE * min(machine.max_moves, limits.TRACED_MOVES) + _SPARE_TOKENS)
        self.end = scratch.register("told end")  # entries from here on are out of reach
        self.cursor = state.register("cursor")  # at the next entry
        self.matched = state.register("matched")  # how many numbers of the entries have been
        self.seen = state.register("seen", wide=True)  # the cards that were, since the replay last took them
        self.failed, self.difference = scratch.register("failed"), Difference(machine, "found")
        # A history tells a run of moves from one pile as one entry for each target.
        self.run_start, self.run_source = scratch.register("run start"), scratch.register("run source")
        self.runs = scratch.register("runs")
        self.run_of, self.run_entry = (scratch.array(name, self.table.piles) for name in ("run of", "run entry"))
        self.run_moved, self.run_named = (scratch.array(name, self.table.piles) for name in ("run moved", "run named"))
        self.values, self.value_part = scratch.register("values"), scratch.array("value part", _MOST_VALUES)
        self.value_number = scratch.array("value number", _MOST_VALUES)
        self.value_cards = scratch.array("value cards", _MOST_VALUES, wide=True)
        self.at = scratch.register("told at")  # within the entry that is being compared

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.machine)

    def after(self, entry: int) -> int:
        return entry + HEADER + self.told[entry + SIZE]

    def begin(self) -> None:
        """After the state has been restored."""
        self.failed.value = 0
        self.run_source.value = -1
        self.values.value = 0
        self.difference.wanted.value = NO_CARDS
        self.difference.present.value = NO_CARDS
        self.difference.gap.value = 0

    def hear(self, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        """Takes an event that the viewer is told."""
        if kind == EventKind.MOVED:
            self._moved(a, b, c, cards)
        elif kind == EventKind.VALUE:
            self._keep_value(a, b, cards)
        elif self.table.card_state.exists and kind == EventKind.WHICH:
            self.close_run()
            if not self.failed.value:
                self._which(a, b, c, cards)
        else:
            self.close_run()
            if not self.failed.value:
                self._other(kind, a, b, c, cards)
            self.values.value = 0

    def _other(self, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        if kind == EventKind.CHOSE:
            self._tell(
                kind, a, SECRET if b < 0 else self.templates.option[b], -1 if b < 0 else self.templates.sayings + b
            )
        elif kind == EventKind.SAID:
            self._tell(kind, EVERYONE if b == self.table.everyone else b & self.table.every_seat, 0, a)
        elif kind == EventKind.SET or kind == EventKind.CHANGED:
            self._count(kind, a, b, c)
        elif kind == EventKind.ROW:
            self._expect(kind, self.templates.row[a], 0, 0, NO_CARDS)
        else:
            self._expect(kind, a, b & self.table.every_seat, c, cards)

    def _starts(self, kind: int, a: int) -> int:
        """Whether the next entry starts so."""
        entry = self.cursor.value
        if entry >= self.end.value or self.told[entry] != kind or self.told[entry + A] != a:
            self.failed.value = 1
            return 0
        self.matched.value += 2
        return 1

    def _is(self, at: int, number: int) -> int:
        if self.told[at] == number:
            self.matched.value += 1
            return 1
        if max(self.told[at], number) < LARGEST_NUMBER:
            self.difference.gap.value = self.told[at] - number
        self.failed.value = 1
        return 0

    def _names(self, at: int, names: int, cards: Cards) -> None:
        """The cards must be among so many names."""
        rest = cards
        for index in range(at, at + min(names, count(cards))):
            copies = self.table.copies[self.told[index]]
            if rest & copies:
                rest &= ~singleton(lowest(rest & copies))
                self.matched.value += 1
            else:
                self.difference.wanted.value = copies & ~cards
        self.seen.value |= cards & ~rest
        if rest:
            self.difference.present.value = rest
            self.failed.value = 1

    def _expect(self, kind: int, a: int, b: int, c: int, cards: Cards) -> None:
        entry = self.cursor.value
        if self._starts(kind, a) and self._is(entry + B, b):
            self._names(entry + HEADER, self.told[entry + SIZE], cards)
            if not self.failed.value and self._is(entry + C, c) and self._is(entry + SIZE, count(cards)):
                self.cursor.value = self.after(entry)

    def _which(self, pile: int, place: int, role: int, card: Cards) -> None:
        entry = self.cursor.value
        if not (self._starts(EventKind.WHICH, pile) and self._is(entry + C, role)):
            return
        if self.name[lowest(card)] == self.told[entry + HEADER] and place != self.told[entry + B]:
            self.difference.wanted.value = self.denoted_by(entry)
            self.difference.present.value = card
            self.failed.value = 1
            return
        self._names(entry + HEADER, 1, card)
        if not self.failed.value:
            self.cursor.value = self.after(entry)

    def denoted_by(self, entry: int) -> Cards:
        """The copy that an entry of the kind WHICH means, as the cards lie now."""
        state = self.table.card_state
        cards = NO_CARDS
        for card in each(self.table.copies[self.told[entry + HEADER]]):
            if (
                state.public(self.table.pile_of[card]) == self.told[entry + A]
                and state.place(card) == self.told[entry + B]
            ):
                cards |= singleton(card)
        return cards

    def _count(self, kind: int, cell: int, value: int, was: int) -> None:
        if not self.holds_a_card[cell]:
            self._expect(kind, cell, value, was, NO_CARDS)
            return
        entry = self.cursor.value
        self._expect(kind, cell, self.states.told(value), self.states.told(was), NO_CARDS)
        wanted = self.told[entry + B]
        if value < 0 or value >= self.table.cards:
            return
        if not self.failed.value:
            self.seen.value |= singleton(value)
        elif self.difference.gap.value and wanted >= 0 and wanted < self.table.cards and wanted != self.name[value]:
            self.difference.wanted.value = self.table.copies[wanted]
            self.difference.present.value = singleton(value)

    # Runs of moves

    def _moved(self, source: int, target: int, moved: int, cards: Cards) -> None:
        if source == target or source != self.run_source.value:
            self.close_run()
            if self.failed.value:
                return
            self.run_start.value = self.cursor.value
            self.run_source.value = source
            self.runs.value += 1
        entry = self.run_entry[target]
        if self.run_of[target] != self.runs.value:
            entry = self.cursor.value
            if not (self._starts(EventKind.MOVED, source) and self._is(entry + B, target)):
                self.difference.gap.value = 0
                return
            self.cursor.value = self.after(entry)
            self.run_of[target] = self.runs.value
            self.run_entry[target] = entry
            self.run_moved[target] = 0
            self.run_named[target] = 0
        named = self.run_named[target]
        if cards:
            self._names(entry + HEADER + named, self.told[entry + SIZE] - named, cards)
        if not self.failed.value:
            self.run_named[target] = named + count(cards)
            self.run_moved[target] += moved
            if self.run_moved[target] > self.told[entry + C]:
                self._is(entry + C, self.run_moved[target])

    def close_run(self) -> None:
        if self.run_source.value < 0:
            return
        entry = self.run_start.value
        while entry < self.cursor.value:
            target = self.told[entry + B]
            if not (self._is(entry + C, self.run_moved[target]) and self._is(entry + SIZE, self.run_named[target])):
                return
            entry = self.after(entry)
        self.run_source.value = -1

    # Sayings and choices

    def _keep_value(self, part: int, number: int, cards: Cards) -> None:
        index = self.values.value
        if index == _MOST_VALUES:
            self.failed.value = 1
            return
        self.value_part[index] = part
        self.value_number[index] = number
        self.value_cards[index] = cards
        self.values.value = index + 1

    def _tell(self, kind: int, a: int, b: int, template: int) -> None:
        entry = self.cursor.value
        if not (self._starts(kind, a) and self._is(entry + B, b)):
            return
        templates = self.templates
        self.at.value = entry + HEADER
        part = 0
        value = 0
        if template >= 0:
            for piece in range(templates.first_piece[template], templates.first_piece[template + 1]):
                if templates.form[piece] == AS_TEXT:
                    self._token(templates.text[piece])
                    continue
                first = value
                while value < self.values.value and self.value_part[value] == part:
                    if value > first:
                        self._token(templates.comma)
                    self._value(templates.form[piece], self.value_number[value], self.value_cards[value])
                    value += 1
                if value == first:
                    self._token(templates.none)
                part += 1
        if not self.failed.value and self._is(entry + SIZE, self.at.value - entry - HEADER):
            self.cursor.value = self.at.value

    def _token(self, token: int) -> None:
        if self.at.value >= self.after(self.cursor.value):
            self.failed.value = 1
        elif not self.failed.value and self._is(self.at.value, token):
            self.at.value += 1

    def token_of(self, form: int, number: int) -> int:
        """Of a value that is no card."""
        return number if form == AS_NUMBER else self.templates.tokens[form + number + 1]

    def _value(self, form: int, number: int, cards: Cards) -> None:
        if form == AS_CARD and number < 0:
            self._token(self.templates.nothing)
        elif form <= AS_CARDS:
            known = singleton(number) if form == AS_CARD else cards
            self._token(CARDS + (1 if form == AS_CARD else number))
            self._token(count(known))
            if not self.failed.value:
                self._names(self.at.value, count(known), known)
                self.at.value += count(known)
        else:
            self._token(self.token_of(form, number))

    # The view and the moves, after the last event

    def check_view(self) -> None:
        table = self.table
        for pile in range(table.piles):
            is_open = has(table.audience[pile], self.viewer.value)
            known = table.held[pile] if is_open else table.held[pile] & table.shown[self.viewer.value]
            if known and table.card_state.host[pile] < 0 and not self.failed.value:
                is_settled = count(table.held[pile]) > 1 and not known & table.loose.value
                if pile < table.ordered and (is_open or (is_settled and table.is_face_down_stack[pile])):
                    self._check_depths(pile, known)
                elif not is_open:
                    self._expect(Fact.KNOWN, pile, 0, count(known), known)
        for cells in self.counters:
            for cell in range(cells.first, cells.first + cells.array.size):
                if has(table.cell_audience[cell], self.viewer.value) and not self.failed.value:
                    self._count(Fact.CELL, cell, cells.array[cell - cells.first], -1)
        if self.states.exist and not self.failed.value:
            self._expect(Fact.STATES, 0, self.states.digest(self.viewer.value), 0, NO_CARDS)
            self.difference.gap.value = 0

    def _check_depths(self, pile: int, known: Cards) -> None:
        table = self.table
        node = table.below[table.head(pile)]
        depth = 0
        while node != table.head(pile):
            for card in each(table.held[pile] & table.loose.value if node == table.marker(pile) else singleton(node)):
                if has(known, card) and not self.failed.value:
                    self._expect(Fact.DEPTH, pile, depth, 1, singleton(card))
                depth += 1
            node = table.below[node]

    def check_offers(self) -> None:
        """As `Encoder.moves` tells them. The names go first, as a wrong one says what to mend."""
        offers = self.machine.offers
        entry = self.cursor.value
        if entry >= self.end.value or self.told[entry] != Fact.OFFERS:
            self.failed.value = 1
            return
        cards = NO_CARDS
        for card in each(offers.cards()):
            cards |= NO_CARDS if cards & self.table.copies[card] else singleton(card)
        self._names(entry + HEADER, self.told[entry + SIZE], cards)
        digest = 0
        for row in range(offers.rows.value):
            key = self.templates.option[offers.option[row]]
            for position in range(offers.listed[offers.option[row]]):
                taken = offers.argument_cards(row, position)
                key = hash_combine(key, self._digest(taken) if taken else offers.plain_argument(row, position))
            if offers.tail[row] != Tail.SUBSET and not offers.may_be_a_range[offers.option[row]]:
                weight = self._digest(offers.pool[row]) if offers.tail[row] == Tail.CARD else 1
                digest = (digest + key % ROW_DIGESTS * weight) % DIGESTS
        if not self.failed.value and self._is(entry + C, count(cards)) and self._is(entry + A, offers.total.value):
            self.failed.value = self.told[entry + B] != digest
            self.cursor.value = self.after(entry)

    def _digest(self, cards: Cards) -> int:
        digest = 0
        for card in each(cards):
            digest += hash_combine(self.name[card], 0) % CARD_DIGESTS + 1
        return digest
