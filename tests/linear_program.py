"""A slow solver that shares nothing with the real one. It plays every deal through `State`, for a linear program."""

import json
from collections import defaultdict

from rulesrun.engine.game import Origin, State, position_of, rules_of
from rulesrun.engine.moves import choice_of
from rulesrun.engine.payoffs import Payoffs
from rulesrun.engine.stepping import ScriptEnded
from scipy.optimize import linprog
from scipy.sparse import dok_array, hstack


class Forgetful(Exception):
    pass


def _each_chance(game, run, script=(), chance=1.0):
    try:
        position = run(list(script))
    except ScriptEnded as needed:
        for outcome in needed.outcomes:
            yield from _each_chance(game, run, (*script, outcome), chance / len(needed.outcomes))
    else:
        yield State(game, Origin(), position), chance


class SequenceForm:
    """A sequence is a move's text with its information state, or None before the first."""

    def __init__(self, game):
        self.game, self.stepper, self.payoffs = game, rules_of(game).stepper, Payoffs(rules_of(game).checked)
        self.states = {}, {}  # for each side: the sequence before each state, and what its seat sees there
        self.worth = defaultdict(float)
        for state, chance in _each_chance(game, lambda script: self.stepper.begin(0, (), script)):
            self._visit(state, chance, [None, None])

    def _visit(self, state, chance, sequences):
        if state.over:
            self.worth[tuple(sequences)] += chance * self.payoffs.of(state)[0]
            return
        seat, moves, position = state.player, state.moves(), position_of(state)
        seen = state.view(seat), state.history(seat), moves
        name, side = json.dumps([*seen[:2], sorted(map(str, moves))]), seat % 2
        if len(moves) > 1 and self.states[side].setdefault(name, (sequences[side], seen))[0] != sequences[side]:
            raise Forgetful
        for move in moves:
            after = list(sequences)
            after[side] = (name, str(move)) if len(moves) > 1 else after[side]

            def run(script, move=move):
                return self.stepper.advance(position, choice_of(move), script)

            for child, odds in _each_chance(self.game, run):
                self._visit(child, chance * odds, after)

    def _constraints(self, side):
        states = self.states[side]
        sequences = [None, *((name, str(move)) for name, (_, seen) in states.items() for move in seen[2])]
        column = {sequence: number for number, sequence in enumerate(sequences)}
        matrix = dok_array((len(states) + 1, len(column)))
        matrix[0, 0] = 1
        for row, (name, (before, seen)) in enumerate(states.items(), 1):
            matrix[row, column[before]] = -1
            for move in seen[2]:
                matrix[row, column[name, str(move)]] = 1
        return column, matrix

    def value(self):
        """To the first side, by the linear program of Koller, Megiddo and von Stengel."""
        (own, mine), (other, theirs) = map(self._constraints, range(2))
        paid = dok_array((len(other), len(own)))
        for (first, second), worth in self.worth.items():
            paid[other[second], own[first]] = worth
        duals = theirs.shape[0]
        return -linprog(
            [0] * len(own) + [-1] + [0] * (duals - 1),
            A_ub=hstack([-paid, theirs.T]),
            b_ub=[0] * len(other),
            A_eq=hstack([mine, dok_array((mine.shape[0], duals))]),
            b_eq=[1] + [0] * (mine.shape[0] - 1),
            bounds=[(0, None)] * len(own) + [(None, None)] * duals,
        ).fun

    def nash_conv(self, odds_of):
        """`odds_of` is given a view, a history and moves."""
        total = 0.0
        for side in range(2):
            plan, value = {None: 1.0}, defaultdict(float)
            for name, (before, seen) in self.states[1 - side].items():
                odds = odds_of(*seen)
                for move, share in zip(seen[2], odds, strict=True):
                    plan[name, str(move)] = plan[before] * share / sum(odds)
            for sequences, worth in self.worth.items():
                value[sequences[side]] += (1 - 2 * side) * worth * plan[sequences[1 - side]]
            for name, (before, seen) in reversed(self.states[side].items()):
                value[before] += max(value[name, str(move)] for move in seen[2])
            total += value[None]
        return total
