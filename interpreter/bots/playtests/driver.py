"""Plays a whole game, at random or by a script, and tallies it. It is kernel code."""

from collections.abc import Callable, Sequence

from ...compiler.kernel.choices import take
from ...compiler.kernel.codes import Tail
from ...compiler.kernel.driver import Driver
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import Cards, attempt, halt, random_below, restore, save
from ...compiler.kernel.progress import prepare
from .tallies import Tallies


class Playtest(Driver):
    """A script has the moves of a game that the host has played: each one's offer, and its tail."""

    purpose = "its report"
    hears_events = True
    snapshots = 1

    def __init__(self, machine: Machine) -> None:
        self.machine, scratch, buffers = machine, machine.scratch, machine.buffers
        self.most_moves, self.has_a_script = scratch.register("most moves"), scratch.register("has a script")
        self.rows, self.numbers = buffers.array("script rows"), buffers.array("script numbers")
        self.subsets, self.scores = (
            buffers.array("script subsets", wide=True),
            scratch.array("scores", machine.table.seats),
        )

    def complete(self) -> None:
        self.tallies = Tallies(self.machine)

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.set_up, self.play

    def set_up(self) -> None:
        """The block must be all zeros."""
        save(0)

    def play(self, seed: int, most_moves: int, has_a_script: int) -> None:
        m = self.machine
        restore(0)
        prepare(m, seed)
        m.fault[0] = 0
        self.most_moves.value = most_moves
        self.has_a_script.value = has_a_script
        self.begin()
        attempt(m.play)
        self.tallies.end()
        for seat in range(m.table.seats):
            self.scores[seat] = m.score(seat)

    def begin(self) -> None:
        self.tallies.begin()

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        if self.machine.moves.value == self.most_moves.value:
            halt()
        self.tallies.note_offers(seat)
        self.take_a_move(seat, has_subsets)
        self.tallies.note_choice(seat)

    def take_a_move(self, seat: int, has_subsets: bool) -> None:
        m = self.machine
        if self.has_a_script.value:
            self._take_from_the_script(m.moves.value)
        else:
            take(m.offers, random_below(m.choice_key.value, m.moves.value, m.offers.total.value), has_subsets)

    def _take_from_the_script(self, move: int) -> None:
        offers = self.machine.offers
        row = self.rows[move]
        offers.taken.value = row
        offers.taken_subset.value = self.subsets[move]
        if offers.tail[row] == Tail.CARD:
            offers.taken_card.value = self.numbers[move]
        elif offers.is_a_range(row):
            offers.set_number(row, self.numbers[move])

    def row_runs(self, row: int) -> None:
        self.tallies.counts.add(self.tallies.rules + row, 1)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.tallies.event(kind, audience, a, b, cards)
