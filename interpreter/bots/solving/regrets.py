"""Counterfactual regret minimisation and best responses, over sequences. It is kernel code.

The method is CFR+ with alternating updates. Early regrets are discounted, and the next regret is predicted to be half
the last: with no prediction sealed bids take ten times the iterations, and with a whole one poker takes nearly twice.

The second side's payoffs are the first's, negated. A side's states lie together, each after the one that leads to it.
"""

from ...compiler.ir.nodes import RealArray
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import clear, sqrt

_PREDICTION = 0.5


class Regrets:
    def __init__(self, machine: Machine) -> None:
        buffers, scratch = machine.buffers, machine.scratch
        self.ends, self.sequences = scratch.register("solved ends"), scratch.register("solved sequences")
        self.states = scratch.array("solved states", 3)  # where each side's start, and where the second's stop
        # For each end.
        self.first_side, self.second_side = buffers.array("first side"), buffers.array("second side")
        self.chance, self.worth = buffers.reals("end chance"), buffers.reals("worth")  # worth is chance times payoff
        # For each state: the sequence before it, and the range of its own.
        self.parent, self.first, self.stop = buffers.array("parent"), buffers.array("first"), buffers.array("stop")
        self.reach = buffers.reals("reach")
        # For each sequence. A plan is the chance that the side makes all of its moves.
        self.regret, self.average = buffers.reals("regret"), buffers.reals("average")
        self.predicted = buffers.reals("predicted regret")
        self.strategy, self.plan, self.value = buffers.reals("strategy"), buffers.reals("plan"), buffers.reals("value")
        self.results = scratch.reals("results", 3)  # the best response of each side, and the value

    def iterate(self, done: int, iterations: int) -> None:
        """Then it judges the strategy whose odds are in `average`."""
        for side in range(2):
            self._follow(side, self.predicted)
        for iteration in range(done + 1, done + iterations + 1):
            time = float(iteration)
            age = time * time * sqrt(time)
            for side in range(2):
                self._gather(side, self.worth)
                self._update_regrets(side, age / (age + 1))
                self._follow(side, self.predicted)
                self._add_to_average(side, age * age)
        self._evaluate()
        self._find_reach()

    def _evaluate(self) -> None:
        for side in range(2):
            self._follow(side, self.average)
        for side in range(2):
            self._gather(side, self.worth)
            if not side:
                self.results[2] = self._expected(side)
            self.results[side] = self._best_response(side)

    def _find_reach(self) -> None:
        """How likely a game is to come to each state."""
        for side in range(2):
            self._gather(side, self.chance)
            for back in range(self.states[side + 1] - self.states[side]):
                state = self.states[side + 1] - 1 - back
                mean = self._mean(state)
                self.value[self.parent[state]] += mean
                self.reach[state] = max(mean, -mean) * self.plan[self.parent[state]]

    def _follow(self, side: int, odds: RealArray) -> None:
        """Sets a side's strategy and plan from odds that are not below 0."""
        self.plan[side] = 1.0
        for state in range(self.states[side], self.states[side + 1]):
            first = self.first[state]
            stop = self.stop[state]
            total = 0.0
            for move in range(first, stop):
                total += odds[move]
            before = self.plan[self.parent[state]]
            for move in range(first, stop):
                share = odds[move] / total if total > 0 else 1 / (stop - first)
                self.strategy[move] = share
                self.plan[move] = before * share

    def _gather(self, side: int, worth: RealArray) -> None:
        """Gives each of a side's sequences what the games that end on it bring, against the other's plan."""
        clear(self.value, 0, self.sequences.value)
        if side:
            for end in range(self.ends.value):
                self.value[self.second_side[end]] -= worth[end] * self.plan[self.first_side[end]]
        else:
            for end in range(self.ends.value):
                self.value[self.first_side[end]] += worth[end] * self.plan[self.second_side[end]]

    def _mean(self, state: int) -> float:
        mean = 0.0
        for move in range(self.first[state], self.stop[state]):
            mean += self.strategy[move] * self.value[move]
        return mean

    def _update_regrets(self, side: int, discount: float) -> None:
        for back in range(self.states[side + 1] - self.states[side]):
            state = self.states[side + 1] - 1 - back
            mean = self._mean(state)
            self.value[self.parent[state]] += mean
            for move in range(self.first[state], self.stop[state]):
                gain = self.value[move] - mean
                regret = discount * max(self.regret[move] + gain, 0.0)
                self.regret[move] = regret
                self.predicted[move] = max(regret + _PREDICTION * gain, 0.0)

    def _add_to_average(self, side: int, weight: float) -> None:
        for state in range(self.states[side], self.states[side + 1]):
            for move in range(self.first[state], self.stop[state]):
                self.average[move] += weight * self.plan[move]

    def _expected(self, side: int) -> float:
        total = self.value[side]
        for state in range(self.states[side], self.states[side + 1]):
            total += self._mean(state) * self.plan[self.parent[state]]
        return total

    def _best_response(self, side: int) -> float:
        for back in range(self.states[side + 1] - self.states[side]):
            state = self.states[side + 1] - 1 - back
            best = self.value[self.first[state]]
            for move in range(self.first[state] + 1, self.stop[state]):
                best = max(best, self.value[move])
            self.value[self.parent[state]] += best
        return self.value[side]
