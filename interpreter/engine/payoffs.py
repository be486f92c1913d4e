"""What the end of a game pays each seat: 1 for a win, 0 for a draw and -1 for a loss, or else its score."""

from collections.abc import Sequence
from typing import Literal

from ..compiler.kernel.codes import Status
from ..compiler.kernel.machine import Machine
from ..compiler.kernel.primitives import has
from ..language import limits
from ..language.checking import typed
from ..language.checking.live_endings import endings_of, is_for_a_score
from ..language.diagnostics import Mistake
from .game import State

Utility = Literal["zero sum", "identical", "general"]


class Payoffs:
    def __init__(self, game: typed.CheckedGame) -> None:
        self._definition, self._declared = game.definition, game.definition.payoff
        endings = endings_of(game)
        self.is_declared = self._declared is not None
        self._is_for_a_score, self._sign = is_for_a_score(endings), -1 if game.lowest_wins else 1
        self.utility: Utility
        if self._declared:
            self.least, self.most, self.utility = self._declared.least, self._declared.most, _utility_of_scores(game)
        elif "scored" in endings:
            ends = [self._sign * end for end in _bounds_of_scores(game)] + ([] if self._is_for_a_score else [-1, 1])
            self.least, self.most = min(ends), max(ends)
            self.utility = _utility_of_scores(game) if self._is_for_a_score else "general"
        else:
            self.least, self.most, self.utility = -1, 1, _utility_of_wins(game)
        self._must_cancel = self.is_declared and self.utility == "zero sum"

    def of_seat(self, machine: Machine, seat: int) -> int:
        """Kernel code, for a game that has ended."""
        status = machine.status.value
        if self.is_declared:
            return machine.score(seat)
        if self._is_for_a_score or status == Status.SCORED:
            return self._sign * machine.score(seat)
        if status == Status.DRAWN or status == Status.UNFINISHED:
            return 0
        return 2 * has(machine.winners.value, seat) - 1

    def are_as_declared(self, machine: Machine) -> int:
        """Kernel code. If they are not, `check` gives the error."""
        total = 0
        for seat in range(machine.table.seats if self.is_declared else 0):
            score = machine.score(seat)
            if score < self.least or score > self.most:
                return 0
            total += score
        return not (self._must_cancel and total)

    def check(self, payoffs: Sequence[int]) -> None:
        if not self.is_declared:
            return
        scores, span = list(payoffs), self._definition.document.root.keys["payoff"].span
        if not self.least <= min(scores) <= max(scores) <= self.most:
            message = f"A game ended with the scores {scores}, outside the payoff's {self.least} to {self.most}."
            raise Mistake(span, message, "Widen `min` and `max`.")
        if self._must_cancel and sum(scores) != 0:
            raise Mistake(span, f"A game ended with the scores {scores}, whose sum is not 0.", "Remove `zero_sum`.")

    def of(self, state: State) -> list[float]:
        if self.is_declared or self._is_for_a_score or state.outcome == "scored":
            self.check(state.scores)
            return [float(score if self.is_declared else self._sign * score) for score in state.scores]
        if state.outcome in ("drawn", "unfinished"):
            return [0.0] * state.game.players
        return [1.0 if seat in state.winners else -1.0 for seat in range(state.game.players)]


def _bounds_of_scores(game: typed.CheckedGame) -> tuple[int, int]:
    least, most = (game.score.least, game.score.most) if game.score else (0, 1)
    return -limits.NUMBER if least is None else least, limits.NUMBER if most is None else most


def _utility_of_scores(game: typed.CheckedGame) -> Utility:
    seats, payoff = game.definition.seating.seats, game.definition.payoff
    owners = game.score.owners if game.score else seats
    if owners == 1 < seats:
        return "identical"
    # A team's score goes to each member, so with unequal teams the seats' scores do not cancel.
    return "zero sum" if payoff and payoff.zero_sum and seats % owners == 0 else "general"


def _utility_of_wins(game: typed.CheckedGame) -> Utility:
    """It claims only what holds for every `end` in the rules."""
    seating = game.definition.seating
    sides = seating.teams or seating.seats
    ends = [node for routine in game.routines for node in typed.walk(routine.body) if isinstance(node, typed.End)]
    by_sides = all(_names_sides(end, sides == seating.seats) for end in ends if end.how == "winners")
    endings = {end.how for end in ends}
    if sides == 2 and seating.seats % 2 == 0 and by_sides and not endings & {"won", "lost"}:
        return "zero sum"
    if seating.seats > 1 and ("winners" not in endings or (sides == 1 and by_sides)):
        return "identical"
    return "general"


def _names_sides(end: typed.End, each_alone: bool) -> bool:
    """Whether its winners are sure to be whole sides, and at least one."""
    match end.winners:
        case typed.Items(items=[_, *_]):
            return each_alone
        case typed.Comprehension(clauses=[typed.Clause(source=typed.Items(items=[team]), test=None), _]):
            return team.type.kind == "team" and team.span == end.winners.span  # `end with winner TEAM`
        case typed.Comprehension(
            clauses=[typed.Clause(test=typed.Operation(operands=[typed.Cells() as own, _]) as test)]
        ):
            return test.span == end.span and (each_alone or own.counter.per == "team")  # highest or lowest
    return False
