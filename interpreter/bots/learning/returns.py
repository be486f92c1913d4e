"""The rewards that the network learns from, and that its value estimates. It is kernel code."""

from ...compiler.kernel.codes import Status
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import has
from ..search.rewards import Rewards
from .measures import Measures

_LEAD_WEIGHT = 0.4  # beside a win's 1; with more, it grabs points early and builds nothing


class Returns:
    """A seat is rewarded for each change in its lead, and for the result at the end."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.rewards, self.sides = machine, Rewards(machine), machine.table.sides
        self.are_shared = self.sides == 1 or self.rewards.is_shared
        self.measures = Measures(machine)
        self.stand_in = machine.scratch.register("stand-in")  # a measure's number, negated if less is better, or 0
        self.has_a_score, self.counts_results = machine.game.score is not None, not self.rewards.plays_for_score

    def lead(self, seat: int) -> float:
        """In points."""
        if self.has_a_score:
            return self.rewards.lead(seat) / self.sides
        number = self.stand_in.value
        return self.measures.lead(max(number, -number), seat) * (1 if number > 0 else -1)

    def counts_the_lead(self) -> int:
        """A stand-in does not count once the game is over, or a seat would rather lose by little than try to win."""
        return self.has_a_score or self.machine.status.value == Status.PLAYING

    def worth(self, points: float, unit: float) -> float:
        return _LEAD_WEIGHT * points / unit

    def result(self, seat: int) -> float:
        """With several sides, the losers share what the winner gains."""
        m = self.machine
        if self.counts_results and (m.status.value == Status.WON or m.status.value == Status.LOST):
            return 1.0 if has(m.winners.value, seat) else -1 / max(self.sides - 1, 1)
        return 0
