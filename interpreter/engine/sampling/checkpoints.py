"""Snapshots along a world, so that a replay starts shortly before its first edit. It is kernel code.

The ask after move n has the level of the lowest bit of n + 1, and each level keeps its latest. So they thin out with
age, and a replay is at most a few times as long as it must be. A replay writes to the spare snapshot of each level.
"""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import each, has, lowest, restore, save

_LEVELS = 21
SNAPSHOTS = 1 + 2 * _LEVELS  # the first is the start of the game


class Checkpoints:
    def __init__(self, machine: Machine) -> None:
        self.machine, register, array = machine, machine.scratch.register, machine.scratch.array
        self.kept, self.sides = register("kept levels"), register("sides")  # each has a bit for each level
        self.step, self.move = array("checkpoint step", _LEVELS), array("checkpoint move", _LEVELS)
        self.last_move = register("last move")
        self.parts = self.kept, self.sides, self.step, self.move, self.last_move
        self.drafted, self.first_move = register("drafted levels"), register("first move")
        self.draft_step, self.draft_move = array("draft step", _LEVELS), array("draft move", _LEVELS)

    def begin(self) -> None:
        self.kept.value = 0
        self.sides.value = 0
        self.last_move.value = 0
        save(0)

    def go_back(self, step: int, move: int) -> None:
        """To the latest that is past neither this step of the trace nor this move."""
        snapshot = 0
        self.first_move.value = -1
        for level in each(self.kept.value):
            if self.step[level] <= step and self.move[level] <= move and self.move[level] > self.first_move.value:
                snapshot = 1 + 2 * level + has(self.sides.value, level)
                self.first_move.value = self.move[level]
        self.drafted.value = 0
        restore(snapshot)

    def is_due(self, move: int) -> int:
        """Not if a later one would take its level."""
        return move + (2 << lowest(move + 1)) > self.last_move.value

    def draft(self, step: int) -> None:
        level = lowest(self.machine.moves.value + 1)
        self.drafted.value |= 1 << level
        self.draft_step[level] = step
        self.draft_move[level] = self.machine.moves.value
        save(2 + 2 * level - has(self.sides.value, level))

    def keep_drafts(self) -> None:
        for level in each(self.kept.value):
            if self.move[level] > self.first_move.value:
                self.kept.value &= ~(1 << level)
        drafted = self.drafted.value
        for level in each(drafted):
            self.step[level] = self.draft_step[level]
            self.move[level] = self.draft_move[level]
        self.kept.value |= drafted
        self.sides.value = self.sides.value & ~drafted | drafted & ~self.sides.value
        self.last_move.value = self.machine.moves.value
