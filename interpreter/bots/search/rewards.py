"""What the end of a playout is worth to each seat. It is kernel code."""

from ...compiler.kernel.codes import Status
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import has
from .tree import REWARD

TRIAL_PLAYOUTS = 24  # which measure how much leads vary, before the search
_MOVES_WORTH_HALF = 4  # of what it can count to put off a loss
_MOVES_WORTH_LASTING = 300  # a longer game is likely going in circles


class Rewards:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.seats, self.sides = machine, machine.table.seats, machine.table.sides
        self.plays_for_score = machine.game.definition.payoff is not None
        self.is_shared = machine.game.score is not None and machine.game.score.per == "table"
        self.has_rivals = not self.plays_for_score and self.sides > 1 and not self.is_shared
        self.sign = -1 if machine.game.lowest_wins and not self.plays_for_score else 1
        self.trials = machine.scratch.array("trial leads", TRIAL_PLAYOUTS * self.seats)
        self.usual_lead, self.spread = (machine.scratch.array(name, self.seats) for name in ("usual lead", "spread"))

    def lead(self, seat: int) -> int:
        """How far a seat's score is ahead of the other sides', in parts of a point."""
        lead = self.machine.score(seat) * self.sides
        if self.has_rivals:
            for side in range(self.sides):
                lead -= self.machine.score(side)
        return lead * self.sign

    def note_trial(self, playout: int) -> None:
        for seat in range(self.seats):
            self.trials[seat * TRIAL_PLAYOUTS + playout] = self.lead(seat)

    def weigh_trials(self) -> None:
        for seat in range(self.seats):
            total = 0
            for playout in range(TRIAL_PLAYOUTS):
                total += self.trials[seat * TRIAL_PLAYOUTS + playout]
            self.usual_lead[seat] = total // TRIAL_PLAYOUTS
            total = 0
            for playout in range(TRIAL_PLAYOUTS):
                apart = self.trials[seat * TRIAL_PLAYOUTS + playout] - self.usual_lead[seat]
                total += max(apart, -apart)
            self.spread[seat] = max(total // TRIAL_PLAYOUTS, self.sides)

    def of(self, seat: int, root_move: int) -> int:
        """Any win is worth more than any loss. The lead tells wins apart, and judges a game that is not over."""
        m = self.machine
        lead = self.lead(seat) - self.usual_lead[seat]
        if self.plays_for_score:
            return lead * REWARD // (2 * self.spread[seat])
        standing = lead * REWARD // (max(lead, -lead) + self.spread[seat])
        if m.status.value == Status.PLAYING or m.status.value == Status.SCORED:
            return standing
        if m.status.value == Status.LOST:
            # Where random play never wins, giving up at once must still be the worst.
            lasted = max(min(m.moves.value, _MOVES_WORTH_LASTING) - root_move, 0)
            standing = (3 * standing + lasted * REWARD // (lasted + _MOVES_WORTH_HALF)) // 4
        if m.status.value == Status.WON or m.status.value == Status.LOST:
            return (standing + (REWARD if has(m.winners.value, seat) else -REWARD)) // 2
        return standing // 2
