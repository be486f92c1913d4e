"""How a replay makes a choice: as its trace has it, as the history tells it, or at random. It is kernel code.

A trace says which copy of a card was chosen, where a move does not. Each of a move's variants is taken to be as likely.
"""

from functools import cached_property

from ...compiler.ir.nodes import Array
from ...compiler.kernel.choices import take
from ...compiler.kernel.codes import Argument, EventKind, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, each, has, lowest, singleton
from ...compiler.kernel.subsets import look_alike
from ...language.limits import NUMBER
from .matcher import Matcher
from .templates import AS_CARDS, AS_NUMBER
from .tokens import CARDS, HEADER, SECRET, A, B
from .trace import Generator, World

UNKNOWN = NUMBER + 1
_SMALL_NUMBERS = 100
_MOST_ENTRIES_AHEAD = 500  # in which a sealed choice may be told


class Chooser:
    def __init__(self, machine: Machine, matcher: Matcher, world: World, generator: Generator) -> None:
        self.table, self.offers = machine.table, machine.offers
        self.matcher, self.world, self.generator = matcher, world, generator
        self.takes_first_copies = machine.scratch.register("takes first copies")  # as a move in a real game does
        self.denoted = machine.scratch.register("denoted", wide=True)  # the very copies that an entry says were chosen

    @cached_property
    def ask_of(self) -> Array:
        return constant("ask", [*(option.ask for option in self.offers.options), -1])

    @cached_property
    def tail_of(self) -> Array:
        return constant("tail", (option.tail for option in self.offers.options))

    @cached_property
    def cards_with(self) -> Array:
        """For each word, and after them each small number, the cards that have it as an attribute."""
        game = self.matcher.machine.game
        cards = dict.fromkeys([*game.vocabulary.words, *range(_SMALL_NUMBERS)], 0)
        for attribute in game.definition.deck.attributes.values():
            for card, value in enumerate(attribute.values):
                if attribute.kind != "flag" and value in cards:
                    cards[value] |= 1 << card
        return constant("cards with", cards.values(), wide=True)

    @cached_property
    def first_with(self) -> Array:
        """Where each argument of each option starts in `cards_with`, or -1."""
        starts = {"word": 0, "number": len(self.matcher.machine.game.vocabulary.words)}
        return self.offers.by_argument("first with", lambda kind: starts.get(kind.kind, -1))

    @cached_property
    def least_of(self) -> Array:
        return self.offers.by_argument("least value", lambda kind: self.table.values_of(kind).start)

    @cached_property
    def most_of(self) -> Array:
        return self.offers.by_argument("most value", lambda kind: self.table.values_of(kind).stop - 1)

    def mentioned(self) -> Cards:
        """The cards that the taken move speaks of, as a request for sevens does. What follows often hangs on them."""
        offers = self.offers
        option = offers.option[offers.taken.value]
        cards = NO_CARDS
        for position in range(offers.listed[option]):
            first = self.first_with[offers.at(option, position)]
            number = offers.numbers[offers.at(offers.taken.value, position)]
            if first >= 0 and number >= 0 and first + number < self.cards_with.size:
                cards |= self.cards_with[first + number]
        return cards

    def _pool(self, row: int) -> Cards:
        return self.offers.with_copies[row] if self.offers.tail[row] == Tail.CARD else self.offers.pool[row]

    def taken_tail(self) -> Cards:
        offers = self.offers
        tail = offers.tail[offers.taken.value]
        if tail == Tail.NONE:
            return NO_CARDS
        return singleton(offers.taken_card.value) if tail == Tail.CARD else offers.taken_subset.value

    def _take(self, row: int, tail: Cards) -> None:
        self.offers.taken.value = row
        self.offers.taken_card.value = lowest(tail) if tail else 0
        self.offers.taken_subset.value = tail

    def cost_of_taken(self) -> int:
        """The logarithm of the odds against a random player choosing so."""
        cost = self.generator.log(self.offers.total.value)
        if self.table.has_copies:
            earlier = NO_CARDS
            for card in each(self.taken_tail()):
                group = self.table.group(card) & self._pool(self.offers.taken.value)
                cost += self.generator.log(count(group & ~earlier)) - self.generator.log(count(group & earlier) + 1)
                earlier |= singleton(card)
        return cost

    def take_any(self) -> None:
        take(self.offers, self.generator.below(self.offers.total.value), True)
        if self.table.has_copies:
            row = self.offers.taken.value
            tail = NO_CARDS
            for card in each(self.taken_tail()):
                tail |= singleton(self.generator.among(self.table.group(card) & self._pool(row) & ~tail))
            self._take(row, self._as_played(row, tail))

    def _as_played(self, row: int, tail: Cards) -> Cards:
        """Where cards have state, the viewer can tell which of the copies that they see is the first."""
        state = self.table.card_state
        if not (self.table.has_copies and (state.exists or self.takes_first_copies.value)) or tail & ~self._pool(row):
            return tail
        first = NO_CARDS
        for card in each(tail):
            is_seen = has(self.table.audience[self.table.pile_of[card]], self.matcher.viewer.value)
            group = self.table.group(card) & self._pool(row) & ~first
            first |= singleton(state.first(group) if is_seen or self.takes_first_copies.value else card)
        return first

    def missed_copies(self) -> int:
        """How many of those that the entry denotes the taken move leaves out."""
        offers = self.offers
        cards = self.denoted.value & ~self.taken_tail()
        for position in range(offers.listed[offers.option[offers.taken.value]]):
            cards &= ~offers.argument_cards(offers.taken.value, position)
        return count(cards)

    # As the trace has it

    def take_traced(self, at: int) -> int:
        """Whether the choice at this step is on offer."""
        offers = self.offers
        option = self.world.value[at]
        for row in range(offers.rows.value):
            if offers.option[row] == option and self._has_traced_arguments(row, at):
                if self.table.has_copies:
                    self._follow_the_offered_copies(row, at)
                tail = NO_CARDS if offers.tail[row] == Tail.NONE else self.world.picked[at + 1 + offers.listed[option]]
                self._take(row, tail)
                if offers.tail[row] == Tail.SUBSET and (
                    count(tail) < offers.least[row] or count(tail) > offers.most[row]
                ):
                    return 0
                return not tail & ~self._pool(row) and tail == self._as_played(row, tail)
        return 0

    def _has_traced_arguments(self, row: int, at: int) -> int:
        offers = self.offers
        if offers.is_a_range(row):
            offers.set_number(row, self.world.value[at + offers.listed[offers.option[row]]])
        for position in range(offers.listed[offers.option[row]]):
            if offers.kind[offers.at(offers.option[row], position)] == Argument.NUMBER:
                if offers.numbers[offers.at(row, position)] != self.world.value[at + 1 + position]:
                    return 0
            elif not look_alike(self.table, offers.argument_cards(row, position), self.world.picked[at + 1 + position]):
                return 0
        return 1

    def _follow_the_offered_copies(self, row: int, at: int) -> None:
        """Before the tail, only one of each group of copies is offered."""
        offers = self.offers
        for position in range(offers.listed[offers.option[row]] + (offers.tail[row] != Tail.NONE)):
            traced = self.world.picked[at + 1 + position]
            is_tail = position == offers.listed[offers.option[row]]
            offered = self._as_played(row, traced) if is_tail else offers.argument_cards(row, position)
            for card in each(traced & ~offered):
                copies = self.table.group(card) & offered & ~self.world.picked[at + 1 + position]
                if copies:
                    self.world.exchange(card, lowest(copies), at, self.world.length.value)

    def force_traced(self, at: int, ask: int) -> int:
        """Takes it though it is not on offer, if it belongs to this ask and its cards lie where they did."""
        offers = self.offers
        world = self.world
        option = world.value[at]
        if self.ask_of[option] != ask:
            return 0
        arguments = offers.listed[option] + (self.tail_of[option] != Tail.NONE)
        for position in range(arguments):
            cards = world.picked[at + 1 + position]
            if cards and cards & ~self.table.held[world.value[at + 1 + position]]:
                return 0
        self._force(option)
        for position in range(arguments):
            cards = world.picked[at + 1 + position]
            is_a_card = cards != NO_CARDS and offers.kind[offers.at(option, position)] == Argument.CARD
            offers.numbers[offers.at(0, position)] = lowest(cards) if is_a_card else world.value[at + 1 + position]
            offers.sets[offers.at(0, position)] = cards
            self._take(0, cards)
        return 1

    def _force(self, option: int) -> None:
        self.offers.option[0] = option
        self.offers.tail[0] = self.tail_of[option]
        self.offers.taken.value = 0

    # As the history tells it

    def entry_for(self, seat: int, ask: int) -> int:
        """The entry that tells this choice openly, or -1."""
        matcher = self.matcher
        entry = matcher.cursor.value
        for _ in range(_MOST_ENTRIES_AHEAD if self.offers.is_sealed[ask] else 1):
            self.denoted.value = NO_CARDS
            while self.table.card_state.exists and entry < matcher.end.value and matcher.told[entry] == EventKind.WHICH:
                self.denoted.value |= matcher.denoted_by(entry)
                entry = matcher.after(entry)
            if entry >= matcher.end.value:
                break
            if matcher.told[entry] == EventKind.CHOSE and matcher.told[entry + A] == seat:
                return -1 if matcher.told[entry + B] == SECRET else entry
            entry = matcher.after(entry)
        return -1

    def is_told_by(self, option: int, entry: int) -> int:
        return self.matcher.templates.option[option] == self.matcher.told[entry + B]

    def force_told(self, entry: int, ask: int) -> int:
        """Takes the move that the entry tells though it is not on offer, unless that takes cards."""
        offers = self.offers
        option = ask
        while self.ask_of[option] == ask and not self.is_told_by(option, entry):
            option += 1
        if self.ask_of[option] != ask or self.tail_of[option] != Tail.NONE:
            return 0
        for position in range(offers.listed[option]):
            if (
                offers.kind[offers.at(option, position)] != Argument.NUMBER
                or self._told_number(entry, option, position) == UNKNOWN
            ):
                return 0
        self._force(option)
        for position in range(offers.listed[option]):
            offers.numbers[offers.at(0, position)] = self._told_number(entry, option, position)
        return 1

    def _told_number(self, entry: int, option: int, position: int) -> int:
        templates = self.matcher.templates
        at = entry + HEADER + 2 + 2 * position
        form = templates.form[templates.first_piece[templates.sayings + option] + 2 * position + 2]
        token = self.matcher.told[at] if at < self.matcher.after(entry) else UNKNOWN
        if form == AS_NUMBER:
            return token if max(token, -token) <= NUMBER else UNKNOWN
        for number in range(
            self.least_of[self.offers.at(option, position)], self.most_of[self.offers.at(option, position)] + 1
        ):
            if self.matcher.token_of(form, number) == token:
                return number
        return UNKNOWN

    def take_told(self, entry: int) -> int:
        """Takes one of the offers that are most like the entry. Gives 0 if none differs from it, or else how much."""
        least = -1
        weight = 0
        best = 0
        for row in range(self.offers.rows.value):
            differences = self._differences(row, entry)
            if least < 0 or differences < least:
                least = differences
                weight = 0
            if differences == least:
                weight += self.offers.moves[row]
                best = row if self.generator.below(weight) < self.offers.moves[row] else best
        self._differences(best, entry)
        return least

    def _differences(self, row: int, entry: int) -> int:
        """It also takes the row, with a tail that is as like the entry's as can be."""
        offers = self.offers
        matcher = self.matcher
        option = offers.option[row]
        if not self.is_told_by(option, entry):
            self._take_tail(row, 0, 0, 0)
            return 1 << 20
        differences = 0
        piece = matcher.templates.first_piece[matcher.templates.sayings + option]
        at = entry + HEADER + 2  # past the option's name and the word before an argument
        self._take_tail(row, 0, 0, 0)
        for position in range(offers.listed[option] + (offers.tail[row] != Tail.NONE)):
            if at >= matcher.after(entry):
                return differences + 1
            size = max(matcher.told[at] - CARDS, 0)
            names = matcher.told[at + 1] if matcher.told[at] >= CARDS else 0
            form = matcher.templates.form[piece + 2 * position + 2]
            differences += matcher.told[at - 1] != matcher.templates.text[piece + 2 * position + 1]
            if offers.is_a_range(row) and position == offers.listed[option] - 1:
                offers.set_number(row, matcher.told[at])
            if form != AS_CARDS:
                differences += matcher.told[at] != matcher.token_of(form, offers.numbers[offers.at(row, position)])
            else:
                if position == offers.listed[option]:
                    self._take_tail(row, at + 2, names, size)
                cards = self.taken_tail() if position == offers.listed[option] else offers.argument_cards(row, position)
                differences += (count(cards) != size) + names - count(self._named(cards, at + 2, names))
            at += 3 + names if matcher.told[at] >= CARDS else 2
        differences += at != matcher.after(entry) + 1  # an option of the same name may take more arguments
        return differences + (self.missed_copies() if self.table.card_state.exists else 0)

    def _named(self, pool: Cards, at: int, names: int) -> Cards:
        cards = NO_CARDS
        for index in range(at, at + names):
            copies = pool & self.table.copies[self.matcher.told[index]] & ~cards
            if copies:
                cards |= singleton(self.generator.among(copies & self.denoted.value or copies))
        return cards

    def _take_tail(self, row: int, at: int, names: int, size: int) -> None:
        offers = self.offers
        if offers.tail[row] == Tail.NONE:
            self._take(row, NO_CARDS)
            return
        pool = self._pool(row)
        size = 1 if offers.tail[row] == Tail.CARD else min(max(size, offers.least[row]), offers.most[row])
        cards = self._named(pool, at, min(names, size))
        while count(cards) < min(size, count(pool)):
            cards |= singleton(self.generator.among(pool & ~cards))
        self._take(row, self._as_played(row, cards))
