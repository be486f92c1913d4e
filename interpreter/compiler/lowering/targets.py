"""Sorts a list of targets into its cards and its players, without making the list where its parts are plain."""

from __future__ import annotations

from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARDS
from ..ir.nodes import Expr
from ..ir.operations import NO_CARDS, ZERO, const, nonzero, op
from . import card_sets, lists, terms
from .context import Frame


def cards_and_seats(frame: Frame, targets: typed.Value) -> tuple[Expr, Expr]:
    builder, table = frame.builder, frame.table
    frame, node = terms.written_out(frame, targets)
    clause = card_sets.only_clause(node)
    if clause and isinstance(node, typed.Comprehension) and _is_the_member(node.item, clause):
        return builder.fixed(card_sets.kept_by(frame, clause)), ZERO
    cards = builder.variable("cards", NO_CARDS, like=frame.context.range_of(CARDS))
    seats = builder.variable("seats", ZERO, like=const(table.every_seat))

    def add_part(part: typed.Value) -> None:
        for variable, more in zip((cards, seats), cards_and_seats(frame, part), strict=True):
            builder.assign(variable, op("|", variable, more))

    def add(target: Expr) -> None:
        target = builder.fixed(target)
        with builder.when(op("<", target, table.cards)):
            builder.assign(cards, op("|", cards, op("singleton", target)))
        with builder.when(op(">=", target, table.cards)):
            builder.assign(seats, op("|", seats, op("<<", 1, op("max", op("-", target, table.cards), 0))))

    if is_operation(node, Operator.JOINED, Operator.EITHER):
        add_part(node.operands[0])
        is_empty = op("not", op("|", nonzero(cards), seats))
        with builder.when(is_empty if node.operator is Operator.EITHER else const(1)):
            add_part(node.operands[1])
    else:
        lists.each(frame, node, add)
    return cards, seats


def _is_the_member(item: typed.Value, clause: typed.Clause) -> bool:
    return is_operation(item, Operator.CAST) and getattr(item.operands[0], "variable", None) is clause.variable
