"""A world as the list of its draws and choices, and the edits that can be tried on it. It is kernel code."""

import math
from enum import IntEnum

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import Memory, constant
from ...compiler.kernel.primitives import NO_CARDS, Cards, count, highest, nth, random_below, singleton
from ...language import limits

BIT = 2**16  # logarithms are to base 2, in these units
MAKESHIFT = -1  # as a choice's cost: it fits nothing, and is to be made anew
MOST_EXCHANGES = 20_000  # in one proposal


class Step(IntEnum):
    NUMBER = 0  # a draw
    CARD = 1
    OPEN_CHOICE = 2  # its arguments follow it
    SECRET_CHOICE = 3
    ARGUMENT = 4


class Generator:
    def __init__(self, scratch: Memory) -> None:
        self.key, self.used = scratch.register("generator key"), scratch.register("generator used")
        self.logarithms = constant("logarithms", (round(math.log2(max(n, 1)) * BIT) for n in range(1024)))

    def seed(self, key: int) -> None:
        self.key.value = key
        self.used.value = 0

    def below(self, limit: int) -> int:
        self.used.value += 1
        return random_below(self.key.value, self.used.value, limit)

    def among(self, cards: Cards) -> int:
        return nth(cards, self.below(count(cards)))

    def log(self, number: int) -> int:
        if number < 1024:
            return self.logarithms[number]
        return self.logarithms[number // (1 << highest(number) - 9)] + (highest(number) - 9) * BIT


class Trace:
    def __init__(self, machine: Machine, name: str) -> None:
        array = machine.scratch.array
        self.capacity = min(machine.max_moves, limits.TRACED_MOVES) * (1 + machine.offers.width) + limits.TRACED_DRAWS
        size = self.capacity + 1
        self.step = array(f"{name} step", size, low=0, high=max(Step))
        self.value = array(f"{name} number", size)  # a number, an option, or where cards lay or were drawn to
        self.cost = array(f"{name} cost", size)  # the logarithm of how many outcomes there were
        self.picked = array(f"{name} picked", size, wide=True)
        self.pool = array(f"{name} pool", size, wide=True)  # the cards that lay with the picked ones
        self.seen = array(f"{name} seen", size, wide=True)  # by the viewer, since the step before
        self.columns = self.step, self.value, self.cost, self.picked, self.pool, self.seen

    def copy(self, source: "Trace", first: int, to: int, steps: int) -> None:
        for index in range(steps):
            self.step[to + index] = source.step[first + index]
            self.value[to + index] = source.value[first + index]
            self.cost[to + index] = source.cost[first + index]
            self.picked[to + index] = source.picked[first + index]
            self.pool[to + index] = source.pool[first + index]
            self.seen[to + index] = source.seen[first + index]


class World(Trace):
    """The trace that is being worked on. An edit stands until it is undone, or the replay of it is kept."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, "world")
        register, array = machine.scratch.register, machine.scratch.array
        self.length = register("length")
        self.fitted = register("fitted")  # the steps that its last replay got through; the rest are only a guess
        self.work = register("work")  # done so far, in about the time that replaying one step takes
        self.first_edit = register("first edit")
        self.exchanges, self.exchanged = register("exchanges"), array("exchanged", MOST_EXCHANGES, wide=True)
        self.exchanged_from, self.exchanged_until = (array(name, MOST_EXCHANGES) for name in ("from", "until"))
        self.touched = register("touched", wide=True)
        self.shifted, self.shift = register("shifted"), register("shift")
        self.redrawn_from, self.redrawn_until = register("redrawn from"), register("redrawn until")
        self.also_redrawn = register("also redrawn")
        self.redraws_cards = register("redraws cards")  # within that range
        self.redraws_changed = register("redraws changed")  # any secret choice whose number of moves has changed

    def begin_edits(self) -> None:
        self.first_edit.value = self.capacity
        self.exchanges.value = 0
        self.touched.value = NO_CARDS
        self.shift.value = 0
        self.redrawn_until.value = 0
        self.also_redrawn.value = -1
        self.redraws_cards.value = 0
        self.redraws_changed.value = 0

    def is_edited(self) -> int:
        return self.first_edit.value < self.capacity

    def undo_edits(self) -> None:
        index = self.exchanges.value
        while index:
            index -= 1
            self._swap(self.exchanged[index], self.exchanged_from[index], self.exchanged_until[index])
        if self.shift.value:
            self.value[self.shifted.value] -= self.shift.value

    def _swap(self, pair: Cards, first: int, end: int) -> None:
        for index in range(first, end):
            picked = self.picked[index]
            if picked & pair and picked & pair != pair:
                self.picked[index] = picked & ~pair | pair & ~picked

    def exchange(self, a: int, b: int, first: int, end: int) -> None:
        """In these steps, each of two cards does what the other did."""
        index = self.exchanges.value
        if index < MOST_EXCHANGES:
            self.exchanged[index] = singleton(a) | singleton(b)
            self.exchanged_from[index] = first
            self.exchanged_until[index] = end
            self.exchanges.value = index + 1
            self.touched.value |= self.exchanged[index]
            self.first_edit.value = min(self.first_edit.value, first)
            self.work.value += (end - first) // 16
            self._swap(self.exchanged[index], first, end)

    def exchange_unseen(self, a: int, b: int, first: int) -> int:
        """For good if neither is seen again, or else until the two lie together once more. It may find no way."""
        pair = singleton(a) | singleton(b)
        meeting = 0
        index = first + 1
        has_been_played_on = 0
        while index <= self.fitted.value and not self.seen[index] & pair:
            if not meeting and index < self.fitted.value:
                has_been_played_on |= self.step[index] > Step.CARD
                if self.pool[index] & pair == pair:
                    meeting = index
                elif self.picked[index] & pair and has_been_played_on and self._go_to_one_pile(first, index):
                    meeting = index + 1
            index += 1
        self.work.value += (index - first) // 16
        if index > self.fitted.value:
            meeting = self.length.value
        elif not meeting and self.seen[index] & pair == pair:
            meeting = index
        if meeting:
            self.exchange(a, b, first, meeting)
        return meeting

    def _go_to_one_pile(self, one: int, other: int) -> int:
        return self.step[one] == Step.CARD and self.step[other] == Step.CARD and self.value[one] == self.value[other]

    def shift_number(self, at: int, shift: int) -> None:
        self.shifted.value = at
        self.shift.value = shift
        self.value[at] += shift
        self.first_edit.value = min(self.first_edit.value, at)

    def redraw(self, first: int, end: int) -> None:
        self.redrawn_from.value = first
        self.redrawn_until.value = end
        self.first_edit.value = min(self.first_edit.value, first)

    def redraw_also(self, at: int) -> None:
        self.also_redrawn.value = at
        self.first_edit.value = min(self.first_edit.value, at)

    def is_redrawn(self, at: int) -> int:
        return (at < self.redrawn_until.value and at >= self.redrawn_from.value) or at == self.also_redrawn.value

    def is_redrawable(self, at: int) -> int:
        """Hidden cards are exchanged instead."""
        return self.step[at] == Step.NUMBER or self.step[at] == Step.SECRET_CHOICE
