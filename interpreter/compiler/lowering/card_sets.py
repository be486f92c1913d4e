"""Picks cards out of a set, and adds up their numbers, without a loop wherever the test can be worked out ahead."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial, reduce

from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS
from ..ir.nodes import Block, Call, Expr, Op, Var, statements_in
from ..ir.operations import NO_CARDS, ZERO, const, may_fail, nonzero, op, select
from ..ir.tabulation import cards_passing, values_by_card
from . import values
from .context import Frame

_MOST_DISTINCT_NUMBERS, _MOST_DISTINCT_WORDS = 6, 16
_MOST_OPEN_ATTEMPTS = 2


def only_clause(node: typed.Value) -> typed.Clause | None:
    """The clause of a comprehension that goes once through a set of cards."""
    if (
        isinstance(node, typed.Comprehension)
        and len(node.clauses) == 1
        and node.clauses[0].source.type == CARDS
        and typed.is_repeatable(node)
    ):
        return node.clauses[0]
    return None


def first_of(frame: Frame, cards: Expr) -> Expr:
    state = frame.table.card_state
    return frame.narrowed(frame.kernel(state.first, cards) if state.orders_copies else op("lowest", cards), CARD)


def kept_by(frame: Frame, clause: typed.Clause) -> Expr:
    pool = values.value(frame, clause.source)
    return passing(frame, clause.variable, pool, clause.test) if clause.test else pool


def _for_any_card(frame: Frame, variable: typed.Variable, node: typed.Value) -> tuple[Var, Block, Expr]:
    card = Var(False, 0, frame.table.cards - 1, variable.name, fixed=True)
    inner = replace(frame, substituting=True, values=frame.values | {variable: card})
    frame.context.open_attempts += 1
    with frame.builder.sub_block() as preparation:
        value = values.value(inner, node)
    frame.context.open_attempts -= 1
    return card, preparation, value


def _may_lower_again(frame: Frame) -> bool:
    """An attempt that fails is lowered again another way. Without a bound, each level of nesting doubles the work."""
    return frame.context.open_attempts < _MOST_OPEN_ATTEMPTS


def passing(frame: Frame, variable: typed.Variable, pool: Expr, test: typed.Value) -> Expr:
    """The cards of the pool that pass. Each part of the test is worked out only if some card gets as far as it."""
    builder = frame.builder
    card, preparation, condition = _for_any_card(frame, variable, test)
    if not _depends_on(preparation, card) and (cards := _tabulated(frame, condition, card)):
        if not preparation and not may_fail(cards):
            return op("&", pool, cards)
        pool = builder.fixed(pool)

        def prepared() -> Expr:
            builder.extend(preparation)
            return op("&", pool, cards)

        return builder.choose(pool, prepared, lambda: NO_CARDS)

    pool = builder.fixed(pool)
    if is_operation(test, Operator.NOT) and _may_lower_again(frame):
        return op("without", pool, passing(frame, variable, pool, test.operands[0]))
    if isinstance(test, typed.Conditional) and _may_lower_again(frame):
        first = builder.fixed(passing(frame, variable, pool, test.test))
        then = builder.fixed(passing(frame, variable, first, test.then))
        return op("|", then, passing(frame, variable, op("without", pool, first), test.otherwise))
    kept = builder.variable("kept", NO_CARDS, like=pool)
    frame.spend(op("count", pool), test.span)
    with builder.each_bit(pool, card.high) as current:
        builder.assign(card, current)
        builder.extend(preparation)
        with builder.when(condition):
            builder.assign(kept, op("|", kept, op("singleton", card)))
    return kept


def _tabulated(frame: Frame, condition: Expr, card: Var) -> Expr | None:
    from_a_set = isinstance(condition, Op) and condition.name == "has" and condition.operands[1] is card
    if from_a_set and card not in condition.operands[0].parts():
        return condition.operands[0]
    return cards_passing(condition, card, frame.table.cards, lambda sets: frame.context.constant(sets, wide=True))


def _depends_on(block: Block, card: Var) -> bool:
    """A call of the game's own counts table rows, so it must be made for every card."""
    return any(
        any(card in operand.parts() for operand in statement.operands)
        or (isinstance(statement, Call) and statement.function.is_rule)
        for statement in statements_in(block)
    )


def _by_card(frame: Frame, clause: typed.Clause, number: typed.Value) -> list[int] | None:
    """The number for each card, if it depends on nothing else."""
    if not _may_lower_again(frame):
        return None
    card, preparation, amount = _for_any_card(frame, clause.variable, number)
    return None if preparation else values_by_card(amount, card, frame.table.cards)


def _those(passes: Iterable[object]) -> Expr:
    return const(sum(1 << card for card, does in enumerate(passes) if does), wide=True)


def total(frame: Frame, clause: typed.Clause, number: typed.Value) -> Expr | None:
    """The sum of a number that each card has, as a few counts, if it takes few values."""
    zones = clause.source.operands[0].type.zones if is_operation(clause.source, Operator.CONTENTS) else ()
    if any(zone.per == "card" for zone in zones):
        return None  # most cards carry nothing, so a loop is quicker
    amounts = _by_card(frame, clause, number)
    if amounts is None or len(set(amounts) - {0}) > _MOST_DISTINCT_NUMBERS:
        return None
    pool = frame.builder.fixed(kept_by(frame, clause))
    result: Expr = ZERO
    for worth in sorted(set(amounts) - {0}):
        cards = _those(other == worth for other in amounts)
        result = op("+", result, op("*", op("count", op("&", pool, cards)), int(worth)))
    return result


def values_held(frame: Frame, clause: typed.Clause, item: typed.Value, least: int) -> Expr | None:
    """A bit for each value that some card has, counted from `least`, if the cards have few."""
    items = _by_card(frame, clause, item)
    if items is None or len(set(items)) > _MOST_DISTINCT_WORDS:
        return None
    pool = frame.builder.fixed(kept_by(frame, clause))
    found: Expr = ZERO
    runs: dict[int, int] = defaultdict(int)  # cards whose values go up with them, by the card that has the least
    for card, word in enumerate(items):
        runs[card - (word - least)] |= 1 << word - least
    if len(runs) < len(set(items)) and min(runs) >= 0:
        return reduce(partial(op, "|"), (op("field", pool, first, mask) for first, mask in runs.items()))
    for word in sorted(set(items)):
        is_held = nonzero(op("&", pool, _those(other == word for other in items)))
        found = op("|", found, op("<<", is_held, word - least))
    return found


def best(frame: Frame, clause: typed.Clause, key: typed.Value, highest: bool) -> Expr | None:
    """The cards with the best key. Each binary digit of a key's place among all keys halves the field."""
    keys = _by_card(frame, clause, key)
    if keys is None:
        return None
    places = {key: place for place, key in enumerate(sorted(set(keys), reverse=not highest))}
    field = frame.builder.fixed(kept_by(frame, clause))
    for digit in reversed(range((len(places) - 1).bit_length())):
        better = frame.builder.fixed(op("&", field, _those(places[key] >> digit & 1 for key in keys)))
        field = frame.builder.fixed(select(better, better, field))
    return field
