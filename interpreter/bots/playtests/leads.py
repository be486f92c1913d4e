"""Follows who leads a game. It is kernel code."""

from ...compiler.kernel.machine import Machine
from .played import keeps_a_lead, sides_of

NOBODY = -1


class Leads:
    """The lead counts only once play has gone round the table, or whoever has just moved would seem to have it."""

    def __init__(self, machine: Machine) -> None:
        self.machine, game, register = machine, machine.game, machine.scratch.register
        self.sides, self.sign = sides_of(game), -1 if game.lowest_wins else 1
        self.scores = (machine.table.counters[game.score],) if game.score and keeps_a_lead(game) else ()
        self.leaders = machine.buffers.array("leaders")  # by the moves made
        self.changes, self.last_leader = register("lead changes"), register("last leader")
        self.last_seat, self.is_dealt_anew = register("last seat"), register("is dealt anew")

    def begin(self) -> None:
        self.changes.value = 0
        self.last_leader.value = NOBODY
        self.is_dealt_anew.value = 1

    def note(self, asked: int, starter: int) -> None:
        """Before each move, and at the end, when `NOBODY` is asked."""
        moves = self.machine.moves.value
        is_round = (asked - starter) % self.sides < (self.last_seat.value - starter) % self.sides
        leader = self._leader() if self.is_dealt_anew.value or asked == NOBODY or is_round else self.leaders[moves - 1]
        self.leaders[moves] = leader
        if leader != NOBODY:
            self.changes.value += self.last_leader.value != NOBODY and self.last_leader.value != leader
            self.last_leader.value = leader
        self.last_seat.value = asked
        self.is_dealt_anew.value = 0

    def _leader(self) -> int:
        leader = NOBODY
        for scores in self.scores:
            best = self.sign * scores[0] - 1
            for owner in range(scores.size):
                if self.sign * scores[owner] > best:
                    best = self.sign * scores[owner]
                    leader = owner % self.sides
                elif self.sign * scores[owner] == best and leader != owner % self.sides:
                    leader = NOBODY
        return leader
