"""Counts the moves of a plain `ask`, and finds one by its number, for a driver that needs no offers.

The moves have the same numbers as offers would give them, at the same cost in steps.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARDS
from ..ir.nodes import HIGHEST, Expr, Var
from ..ir.operations import ONE, ZERO, const, load, nonzero, op
from ..kernel import subsets
from ..kernel.codes import Tail
from . import card_sets, lists
from .context import Frame
from .offering import Offering, guards_of


@dataclass
class _Argument:
    values: Expr  # how many it may take
    nth: Callable[[Expr], Expr]


class Counting(Offering):
    def __init__(self, frame: Frame, node: typed.Ask) -> None:
        super().__init__(frame, node)
        self.moves: list[Var] = []  # of each option
        self.sets: list[list[Var]] = []  # of the values of each of its arguments
        self.arguments: dict[int, list[_Argument]] = {}

    @cached_property
    def is_plain(self) -> bool:
        """No two options read alike, and no argument bears on another."""
        options = self.node.options
        if len({option.name for option in options}) < len(options):
            return False
        rows = [
            1 if tail == Tail.CARD and len(o.bindings) == 1 else self._most_rows(o)
            for o, tail in zip(options, self.tails, strict=True)
        ]
        return sum(rows) <= limits.LISTED_MOVES

    def _most_rows(self, option: typed.Option) -> float:
        bound = {clause.variable for clause in option.bindings}
        later = [clause.source for clause in option.bindings[1:]]
        reads_one = any(isinstance(node, typed.Local) and node.variable in bound for node in typed.walk(later))
        if guards_of(option)[1] or reads_one or not _is_the_same_each_time(later):
            return math.inf
        return math.prod(self._most_values(clause) for clause in option.bindings)

    def _most_values(self, clause: typed.Clause) -> float:
        source = clause.source
        if isinstance(source, typed.Items) and source.items and not self._may_repeat([clause]):
            return math.inf if clause.variable.type == CARDS else len(source.items)
        if lists.has_few_values(self.frame, source) and not is_operation(source, Operator.PLAYERS_AMONG):
            return len(self.table.values_of(source.type.item))
        return math.inf

    def lower(self) -> None:
        if not self.is_plain:
            super().lower()
            return
        for option in self.node.options:
            self.moves.append(self.builder.variable("moves", ZERO, like=const(limits.LISTED_MOVES)))
            kinds = (
                self.frame.context.range_of(CARDS) if c.source.type == CARDS else const(HIGHEST)
                for c in option.bindings
            )
            self.sets.append([self.builder.variable("values", const(0, like.wide), like) for like in kinds])
        super().lower()

    def _offer(self, option: typed.Option, number: int, tail: Tail) -> None:
        if not self.is_plain:
            super()._offer(option, number, tail)
            return
        index, builder = number - self.first_id, self.builder
        moves, arguments = self.moves[index], self.arguments.setdefault(index, [])
        builder.assign(moves, ONE)
        for position, (clause, values) in enumerate(zip(option.bindings, self.sets[index], strict=True)):
            if tail == Tail.CARD:
                arguments.append(self._cards(replace(clause, test=guards_of(option)[1]), values))
            elif position:
                arguments.append(self._as_if_repeated(moves, partial(self._values, clause, values)))
            else:
                arguments.append(self._values(clause, values))
            builder.assign(moves, op("*", moves, arguments[-1].values))
        rows = nonzero(moves) if tail == Tail.CARD else moves
        for register, more in (self.offers.rows, rows), (self.offers.total, moves):
            builder.store(register, 0, op("+", load(register, 0), more))

    def _cards(self, clause: typed.Clause, pool: Var) -> _Argument:
        self.builder.assign(pool, card_sets.kept_by(self.frame, clause))
        if self.table.has_copies:
            self.builder.assign(pool, self.frame.kernel(subsets.distinct, self.table, pool))
        return _Argument(op("count", pool), partial(self.frame.kernel, self.table.card_state.nth, pool))

    def _values(self, clause: typed.Clause, bits: Var) -> _Argument:
        if isinstance(clause.source, typed.Items):
            items = lists.listed(self.frame, clause.source)
            self.frame.spend(items.length, clause.source.span)
            return _Argument(items.length, items.item)
        self.builder.assign(bits, lists.values_as_bits(self.frame, clause.source, 1))
        least = self.frame.context.range_of(clause.source.type.item).low
        return _Argument(op("count", bits), lambda index: op("+", op("nth", bits, index), least))

    def _as_if_repeated(self, times: Expr, work_out: Callable[[], _Argument]) -> _Argument:
        """Offers would work it out for each value of the earlier arguments. Only a fault needs it done again."""
        builder, steps = self.builder, self.frame.machine.steps
        left = builder.variable("left", times)
        with builder.loop(left):
            before = builder.fixed(load(steps, 0))
            argument = work_out()
            builder.assign(left, op("-", left, 1))
            total = builder.fixed(op("+", load(steps, 0), op("*", op("-", load(steps, 0), before), left)))
            with builder.when(op("<=", total, limits.STEPS)):
                builder.store(steps, 0, total)
                builder.assign(left, ZERO)
        return argument

    def guess_piles(self, seat: Expr) -> None:
        """A chosen card mostly comes from the seat's own hand, if the option mentions that."""
        for clause in (clause for option in self.node.options for clause in option.bindings):
            zones = [node.zone for node in _with_terms(clause.source) if isinstance(node, typed.WholeZone)]
            if hands := [zone for zone in zones if (zone.per, zone.seen_by, zone.slots) == ("player", "owner", ())]:
                self.frame.likely_piles[clause.variable] = op("+", seat, self.table.first_pile[hands[0]])

    def is_option(self, move: Expr, option: int) -> Expr:
        return op("<", move, self._moves_before(option + 1))

    def argument_of(self, move: Expr, option: int, position: int) -> Expr:
        """The last argument varies fastest."""
        arguments, index = self.arguments.get(option), op("-", move, self._moves_before(option))
        assert arguments
        for later in arguments[position + 1 :]:
            index = op("//", self._counted(index, 0), self._counted(later.values, 1))
        if position:
            index = op("%", self._counted(index, 0), self._counted(arguments[position].values, 1))
        return arguments[position].nth(self._counted(index, 0))

    def _moves_before(self, option: int) -> Expr:
        earlier: list[Expr] = [ZERO, *self.moves[:option]]
        return reduce(partial(op, "+"), earlier)

    def _counted(self, number: Expr, least: int) -> Expr:
        """With its range known, a division is a plain one."""
        variable = Var(False, least, limits.LISTED_MOVES, "number", fixed=True)
        self.builder.assign(variable, number)
        return variable


def _with_terms(rules: object) -> Iterator[typed.Value | typed.Statement]:
    calls = (part for part in typed.walk(rules) if isinstance(part, typed.Invoke))
    return typed.walk([rules, *(routine.body for call in calls for routine in typed.reached_from(call.routine))])


def _is_the_same_each_time(rules: object) -> bool:
    """A `while` looks at the steps so far."""
    return not any(isinstance(part, typed.RowRuns | typed.While) for part in _with_terms(rules))
