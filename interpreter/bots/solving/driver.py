"""Walks every way through a game, or probes it at random to judge its size. It is kernel code.

A path is a list of steps, each a draw or a move. The walk counts through the paths like an odometer, and plays each
from the last snapshot before the step that changed. So chance may come anywhere, even in the midst of the offers.

No tree is kept. A sequence is one move at one information state, and stands for all of its side's moves up to there.
Each end of the game is kept as the last sequence of each side, the chance of its draws, and what it pays.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cached_property

from ...compiler.kernel.choices import take
from ...compiler.kernel.codes import Status, Tail
from ...compiler.kernel.driver import Driver
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import (
    Cards,
    attempt,
    count,
    halt,
    hash_combine,
    nth,
    random_below,
    restore,
    save,
    singleton,
    wait,
)
from ...compiler.kernel.progress import prepare
from ...engine.payoffs import Payoffs
from ...language.limits import SOLVED_STEPS
from .knowledge import Knowledge
from .outcomes import Copy, Outcomes
from .regrets import Regrets

LARGEST_ESTIMATE = 1e100
_BLANK = 0  # the snapshot of a block in which nothing has run
_START = 1


class Stop(IntEnum):
    NONE = 0
    DONE = 1
    TOO_LONG = 2
    FAULT = 3
    NOT_AS_DECLARED = 4  # of the payoffs
    NOT_ZERO_SUM = 5
    TEAM_SPLIT = 6  # two seats of one side are paid differently
    COPIES_DIFFER = 7
    # The walk can go on once some buffers have grown.
    ENDS_FULL = 8
    STATES_FULL = 9
    SEQUENCES_FULL = 10
    LINKS_FULL = 11


class Step(IntEnum):
    """What a step is. It is kept as `3 * value + kind`."""

    NUMBER = 0
    CARD = 1
    MOVE = 2  # its value is its index among the moves


class Solving(Driver):
    purpose = "the solver"
    hears_events = True
    snapshots = 512  # a deeper path is played from the last

    def __init__(self, machine: Machine) -> None:
        self.machine, state, scratch, buffers = machine, machine.state, machine.scratch, machine.buffers
        self.knowledge, self.outcomes, self.payoffs = Knowledge(machine), Outcomes(machine), Payoffs(machine.game)
        self.regrets = Regrets(machine)
        register = scratch.register
        self.stop, self.is_waiting, self.has_blank = register("stop"), register("is waiting"), register("has blank")
        self.is_deaf = register("is deaf")
        # What the game in progress has come to.
        self.depth, self.forks = state.register("depth"), state.register("forks")
        self.trail = state.register("trail")  # a digest of the branches
        self.chance, self.steps = state.reals("chance", 1), state.register("steps so far")
        self.sequence, self.choices = state.array("sequence", 2), state.array("choices", 2)
        # The path, by depth.
        self.length = register("path length")
        self.branch, self.branches = scratch.array("branch", SOLVED_STEPS), scratch.array("branches", SOLVED_STEPS)
        self.step, self.link = scratch.array("step", SOLVED_STEPS), scratch.array("link", SOLVED_STEPS)
        self.first_of_step = scratch.array("first of step", SOLVED_STEPS)
        self.last_snapshot = register("last snapshot")
        self.snapshot_depth = scratch.array("snapshot depth", self.snapshots)
        self.snapshot_forks = scratch.array("snapshot forks", self.snapshots)
        # Probes.
        self.is_probing, self.probe_key = register("is probing"), register("probe key")
        self.probes, self.probed_steps = register("probes"), register("probed steps")
        self.ways, self.estimate = scratch.reals("ways", 1), scratch.reals("estimate", 1)
        # What the ends pay.
        self.paid, self.first_paid = (scratch.array(name, machine.table.seats) for name in ("paid", "first paid"))
        self.has_paid, self.unfinished = register("has paid"), register("unfinished")
        # What the walk has found: how many of each, and how many fit.
        self.ends, self.states, self.sequences, self.links = map(register, ("ends", "states", "sequences", "links"))
        self.room_for_ends, self.room_for_states = register("room for ends"), register("room for states")
        self.room_for_sequences, self.room_for_links = register("room for sequences"), register("room for links")
        self.slots = buffers.array("slots")  # a hash table of the states, from 1; it has twice their room
        self.digest, self.link_of = buffers.array("state digest"), buffers.array("state link")
        self.seat, self.level = buffers.array("state seat", low=0, high=127), buffers.array("state level")
        self.key = buffers.array("sequence key")
        # The path to one history of each state, as a tree. Link 0 is the start.
        self.link_step, self.link_before = buffers.array("link step"), buffers.array("link before")

    def entries(self) -> Sequence[Callable[..., object]]:
        return self.begin, self.probe, self.walk, self.rehash, self.regrets.iterate

    @cached_property
    def has_subsets(self) -> bool:
        return any(option.tail == Tail.SUBSET for option in self.machine.offers.options)

    def begin(self, copy: int) -> None:
        """With a `Copy` past the first, the walk only compares what it finds with what is there."""
        self.outcomes.copy.value = copy
        if not self.has_blank.value:
            save(_BLANK)
            self.has_blank.value = 1
        restore(_BLANK)
        prepare(self.machine, 0)
        self.chance[0] = 1.0
        self.sequence[1] = 1
        save(_START)
        self.machine.fault[0] = 0
        self.last_snapshot.value = _START
        self.snapshot_depth[_START] = 0
        self.snapshot_forks[_START] = 0
        self.length.value = 0
        self.has_paid.value = 0
        self.unfinished.value = 0
        self.ends.value = 0
        if not self._is_comparing():
            self.states.value = 0
            self.sequences.value = 2  # each side has an empty one
            self.links.value = 1

    def _is_comparing(self) -> int:
        return self.machine.table.has_copies and self.outcomes.copy.value > Copy.FIRST

    def probe(self, key: int, games: int, steps: int) -> int:
        """Knuth's estimate of the number of ends: the mean, over random paths, of the product of their branches."""
        self.is_probing.value = 1
        self.is_deaf.value = 1
        self.stop.value = Stop.NONE
        self.probes.value = 0
        self.probed_steps.value = 0
        self.estimate[0] = 0.0
        while self.probes.value < games and self.probed_steps.value < steps and not self.stop.value:
            self.probes.value += 1
            self.probe_key.value = hash_combine(key, self.probes.value)
            self.ways[0] = 1.0
            self.length.value = 0
            self._play_on()
            self.probed_steps.value += self.depth.value + 1
            self.estimate[0] += (self.ways[0] - self.estimate[0]) / self.probes.value
        return self.stop.value

    def walk(self, games: int) -> int:
        self.is_probing.value = 0
        self.is_deaf.value = 0
        self.stop.value = Stop.NONE
        for _ in range(games):
            if self.ends.value == self.room_for_ends.value:
                return Stop.ENDS_FULL
            self._play_on()
            if self.stop.value:
                return self.stop.value
            if self._is_comparing() and not self._is_the_end_as_kept():
                return Stop.COPIES_DIFFER
            self._keep_the_end()
            last = self.length.value - 1
            while last >= 0 and self.branch[last] + 1 == self.branches[last]:
                last -= 1
            if last < 0:
                return Stop.DONE
            self.branch[last] += 1
            self.link[last] = 0
            self.length.value = last + 1
        return Stop.NONE

    def _play_on(self) -> None:
        m = self.machine
        while self.last_snapshot.value > _START and self.snapshot_depth[self.last_snapshot.value] >= self.length.value:
            self.last_snapshot.value -= 1
        restore(self.last_snapshot.value)
        m.steps.value = self.steps.value
        self.is_waiting.value = 1
        while self.is_waiting.value:
            self.is_waiting.value = 0
            attempt(m.play)
            if self.is_waiting.value:
                self._take_a_snapshot()
        if m.fault[0]:
            self.stop.value = Stop.FAULT
        elif m.status.value != Status.PLAYING:
            self.stop.value = self._pay()

    def _take_a_snapshot(self) -> None:
        """It takes the place of the last one if the path has not forked since."""
        snapshot = self.last_snapshot.value + (self.forks.value > self.snapshot_forks[self.last_snapshot.value])
        if snapshot < self.snapshots:
            self.steps.value = self.machine.steps.value
            self.snapshot_depth[snapshot] = self.depth.value
            self.snapshot_forks[snapshot] = self.forks.value
            self.last_snapshot.value = snapshot
            save(snapshot)

    def _pay(self) -> int:
        """A constant sum does as well as 0. Seats take the sides in turn."""
        m = self.machine
        for seat in range(m.table.seats):
            self.paid[seat] = self.payoffs.of_seat(m, seat)
            if not self.has_paid.value:
                self.first_paid[seat] = self.paid[seat]
        self.has_paid.value = 1
        if not self.payoffs.are_as_declared(m):
            return Stop.NOT_AS_DECLARED
        if m.table.sides == 2:
            for seat in range(2, m.table.seats):
                if self.paid[seat] != self.paid[seat - 2]:
                    return Stop.TEAM_SPLIT
            if self.paid[0] + self.paid[1] != self.first_paid[0] + self.first_paid[1]:
                return Stop.NOT_ZERO_SUM
        return Stop.NONE

    def _keep_the_end(self) -> None:
        regrets = self.regrets
        end = self.ends.value
        regrets.first_side[end] = self.sequence[0]
        regrets.second_side[end] = self.sequence[1]
        regrets.chance[end] = self.chance[0]
        regrets.worth[end] = self.chance[0] * self.paid[0]
        self.ends.value = end + 1
        self.unfinished.value += self.machine.status.value == Status.UNFINISHED

    def _is_the_end_as_kept(self) -> int:
        regrets = self.regrets
        end = self.ends.value
        is_reached_alike = regrets.first_side[end] == self.sequence[0] and regrets.second_side[end] == self.sequence[1]
        is_as_likely = regrets.chance[end] == self.chance[0]
        return is_reached_alike and is_as_likely and regrets.worth[end] == self.chance[0] * self.paid[0]

    def _give_up(self, stop: int) -> None:
        self.stop.value = stop
        halt()

    def _fork(self, branches: int) -> int:
        """The branch that the path takes at its next step."""
        depth = self.depth.value
        if depth == self.length.value:
            if depth == SOLVED_STEPS:
                self._give_up(Stop.TOO_LONG)
            self.branch[depth] = 0
            self.branches[depth] = branches
            self.link[depth] = 0
            if self.is_probing.value:
                self.branch[depth] = random_below(self.probe_key.value, depth, branches)
                self.ways[0] *= branches
                if self.ways[0] > LARGEST_ESTIMATE:
                    halt()
            self.length.value = depth + 1
        self.depth.value = depth + 1
        self.forks.value += branches > 1
        if self._is_comparing():
            self.trail.value = hash_combine(self.trail.value, self.branch[depth])
        return self.branch[depth]

    # What the rules ask of their driver.

    def draw_number(self, limit: int, drawn: int) -> int:
        number = self._fork(limit)
        self.step[self.depth.value - 1] = 3 * number + Step.NUMBER
        self.chance[0] /= limit
        return number

    def draw_card(self, pool: Cards, drawn: int) -> int:
        if count(pool) > 1:
            distinct = self.outcomes.distinct(pool)
            alike = self.outcomes.like(nth(distinct, self._fork(count(distinct))), pool)
            drawn = self.outcomes.one_of(alike, self.trail.value)
            self.step[self.depth.value - 1] = 3 * drawn + Step.CARD
            self.chance[0] *= count(alike) / count(pool)
        self.outcomes.note(singleton(drawn))
        return drawn

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        if self.machine.table.has_copies and cards:
            self.outcomes.note(cards)
        seats = audience & self.machine.table.every_seat
        if seats and not self.is_deaf.value:
            self.knowledge.hear(seats, kind, a, b, c, cards)

    def before_offers(self, seat: int) -> None:
        if not self.is_probing.value:
            self.is_waiting.value = 1
            wait()

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        take(self.machine.offers, self._move(seat), has_subsets)

    def _move(self, seat: int) -> int:
        moves = self.machine.offers.total.value
        depth = self.depth.value
        is_a_choice = moves > 1 and not self.is_probing.value
        if is_a_choice and depth == self.length.value and depth < SOLVED_STEPS:
            self.first_of_step[depth] = self.regrets.first[self._state(seat)]
        index = self._fork(moves)
        self.step[depth] = 3 * index + Step.MOVE
        if is_a_choice:
            self.sequence[seat % 2] = self.first_of_step[depth] + index
            self.choices[seat % 2] += 1
        return index

    # Information states.

    def _state(self, seat: int) -> int:
        """Its side's last sequence is part of the digest, so `merging.py` finds out if that is ever forgotten."""
        self.is_deaf.value = 1  # the terms that cards show may tell of rows
        digest = hash_combine(self.knowledge.of_seat(seat), self.sequence[seat % 2])
        self.is_deaf.value = 0
        slot = self._slot(digest)
        if not self.slots[slot]:
            if self._is_comparing():
                self._give_up(Stop.COPIES_DIFFER)
            self._add_a_state(seat, digest)
            self.slots[slot] = self.states.value
        return self.slots[slot] - 1

    def _slot(self, digest: int) -> int:
        mask = 2 * self.room_for_states.value - 1
        slot = digest & mask
        while self.slots[slot] and self.digest[self.slots[slot] - 1] != digest:
            slot = slot + 1 & mask
        return slot

    def rehash(self) -> None:
        for state in range(self.states.value):
            slot = self._slot(self.digest[state])
            self.slots[slot] = state + 1

    def _add_a_state(self, seat: int, digest: int) -> None:
        offers = self.machine.offers
        state = self.states.value
        first = self.sequences.value
        if state == self.room_for_states.value:
            self._give_up(Stop.STATES_FULL)
        if first + offers.total.value > self.room_for_sequences.value:
            self._give_up(Stop.SEQUENCES_FULL)
        if self.links.value + self.depth.value > self.room_for_links.value:
            self._give_up(Stop.LINKS_FULL)
        for index in range(offers.total.value):
            take(offers, index, self.has_subsets)
            self.key[first + index] = self.knowledge.keys.of_taken_move(seat)
        self.digest[state] = digest
        self.seat[state] = seat
        self.level[state] = self.choices[seat % 2]
        self.link_of[state] = self._link_the_path()
        self.regrets.parent[state] = self.sequence[seat % 2]
        self.regrets.first[state] = first
        self.states.value = state + 1
        self.sequences.value = first + offers.total.value

    def _link_the_path(self) -> int:
        linked = self.depth.value
        while linked and not self.link[linked - 1]:
            linked -= 1
        link = self.link[linked - 1] if linked else 0
        for depth in range(linked, self.depth.value):
            self.link_step[self.links.value] = self.step[depth]
            self.link_before[self.links.value] = link
            link = self.links.value
            self.link[depth] = link
            self.links.value = link + 1
        return link
