"""Single values and sets of cards."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS, NUMBER, TARGET, cells_in
from ...language.diagnostics import Span
from ..ir.nodes import HIGHEST, Expr, Fail, Var
from ..ir.operations import NO_CARDS, ONE, ZERO, const, load, nonzero, op
from ..kernel import chance, piles, sight
from . import card_sets, lists, targets, terms
from .context import Frame, Listed

_LARGEST_EXPRESSION = 60
_OPERATIONS: dict[Operator, Callable[[Frame, typed.Operation], Expr]] = {}
_PLAIN = {Operator(sign): sign for sign in ("==", "!=", "<", "<=", ">", ">=", "not")}
_PLAIN |= {Operator.SINGLETON: "singleton", Operator.HOLDS: "has", Operator.WITHOUT: "without", Operator.COMMON: "&"}
_FOLDED = {Operator.UNION: "|", Operator.GREATEST: "max", Operator.LEAST: "min"}


def value(frame: Frame, node: typed.Value) -> Expr:
    result = _value(*terms.written_out(frame, node))
    too_large = result.operands and sum(1 for _ in result.parts()) > _LARGEST_EXPRESSION * (1 + 2 * frame.substituting)
    return frame.builder.fixed(result) if too_large else result


def _value(frame: Frame, node: typed.Value) -> Expr:
    match node:
        case typed.Constant():
            return const(node.value, wide=node.type == CARDS)
        case typed.Local():
            return frame.values[node.variable]
        case typed.WholeZone():
            return const(frame.table.first_pile[node.zone])
        case typed.Cells():
            return load(frame.table.counters[node.counter], value(frame, node.offset))
        case typed.Lookup():
            key = frame.check(
                value(frame, node.key), 0, len(node.table) - 1, node.span, f"{frame.quote(node)} is not known."
            )
            return load(frame.context.constant(node.table), key)
        case typed.Conditional():
            return frame.builder.choose(
                value(frame, node.test), lambda: value(frame, node.then), lambda: value(frame, node.otherwise)
            )
        case typed.Let():
            terms.bind(frame, frame, node.variable, node.value)
            return value(frame, node.body)
        case typed.Comprehension():
            clause = card_sets.only_clause(node)
            return card_sets.kept_by(frame, clause) if clause else _collected(frame, node)
        case typed.Invoke():
            return terms.call(frame, node)
    assert isinstance(node, typed.Operation), node
    if node.operator in _PLAIN:
        return op(_PLAIN[node.operator], *_operands(frame, node))
    if node.operator in _FOLDED:
        return _folded(frame, _FOLDED[node.operator], _operands(frame, node) or [NO_CARDS])
    return _OPERATIONS[node.operator](frame, node)


def _operands(frame: Frame, node: typed.Operation) -> list[Expr]:
    return [value(frame, operand) for operand in node.operands]


def _folded(frame: Frame, name: str, parts: list[Expr]) -> Expr:
    while len(parts) > 16:
        parts = [
            frame.builder.fixed(_folded(frame, name, parts[start : start + 16])) for start in range(0, len(parts), 16)
        ]
    return reduce(lambda a, b: op(name, a, b), parts)


def _lowers(*operators: Operator) -> Callable[[Callable[[Frame, typed.Operation], Expr]], None]:
    return lambda lower: _OPERATIONS.update(dict.fromkeys(operators, lower))


def in_range(frame: Frame, number: Expr, node: typed.Value) -> Expr:
    message = f"This comes to {{}}, but numbers are limited to {limits.NUMBER:,}."
    return frame.check(number, -limits.NUMBER, limits.NUMBER, node.span, message)


# Numbers and players


@_lowers(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY)
def _arithmetic(frame: Frame, node: typed.Operation) -> Expr:
    return in_range(frame, op(node.operator.value, *_operands(frame, node)), node)


@_lowers(Operator.DIVIDE, Operator.REMAINDER)
def _division(frame: Frame, node: typed.Operation) -> Expr:
    dividend, divisor = _operands(frame, node)
    if divisor.low <= 0 <= divisor.high:
        dividend, divisor = frame.builder.fixed(dividend), frame.builder.fixed(divisor)
        frame.fail_if(op("==", divisor, 0), node.span, "This divides by zero.", "Test for that first.")
    return op(node.operator.value, dividend, divisor)


@_lowers(Operator.SEAT_AFTER)
def _further(frame: Frame, node: typed.Operation) -> Expr:
    who, steps, around = _operands(frame, node)
    return op("%", op("+", who, steps), around)


@_lowers(Operator.NOT_NOTHING)
def _something(frame: Frame, node: typed.Operation) -> Expr:
    message = f"{frame.quote(node)} is `nothing` here, where {node.type} is needed."
    like = frame.context.range_of(node.type)
    return frame.check(
        value(frame, node.operands[0]),
        like.low,
        like.high,
        node.span,
        message,
        "Test it first, or give it a value before.",
    )


@_lowers(Operator.SLOT)
def _slot(frame: Frame, node: typed.Operation) -> Expr:
    position, width = _operands(frame, node)
    return frame.check(position, 0, width.low - 1, node.span, f"{frame.quote(node)} names a slot that does not exist.")


@_lowers(Operator.EITHER)
def _either(frame: Frame, node: typed.Operation) -> Expr:
    first = frame.builder.fixed(value(frame, node.operands[0]))
    present = op(">=", first, 0) if node.type.can_be_nothing else first
    chosen = frame.builder.choose(present, lambda: first, lambda: value(frame, node.operands[1]))
    return chosen if node.type.maybe or not node.type.can_be_nothing else frame.narrowed(chosen, node.type)


# Cards


@_lowers(Operator.CONTENTS)
def _contents(frame: Frame, node: typed.Operation) -> Expr:
    zone = node.operands[0]
    first, piles = value(frame, zone), cells_in(zone.type.zone, zone.type.reach)
    first = frame.builder.fixed(first) if piles > 1 else first
    return _folded(frame, "|", [load(frame.table.held, op("+", first, index)) for index in range(piles)])


@_lowers(Operator.TOP, Operator.BOTTOM)
def _end_card(frame: Frame, node: typed.Operation) -> Expr:
    hint = "Test it with `empty(...)` first, or refill it."
    site = frame.site(node.span, f"{{}} is empty, so it has no {node.operator.value} card.", hint, "pile")
    is_top, settles = node.operator is Operator.TOP, node not in frame.context.moved_at_once
    return frame.narrowed(
        frame.kernel(piles.end_card, frame.table, *_operands(frame, node), site, is_top, settles), CARD
    )


@_lowers(Operator.OWNER)
def _owner(frame: Frame, node: typed.Operation) -> Expr:
    return load(frame.table.owner, load(frame.table.pile_of, *_operands(frame, node)))


@_lowers(Operator.PILE_OF)
def _pile_of(frame: Frame, node: typed.Operation) -> Expr:
    return load(frame.table.pile_of, *_operands(frame, node))


@_lowers(Operator.MARKED)
def _marked(frame: Frame, node: typed.Operation) -> Expr:
    return load(frame.table.card_state.marked, 0)


@_lowers(Operator.ON_CARDS)
def _on_cards(frame: Frame, node: typed.Operation) -> Expr:
    return frame.kernel(frame.table.card_state.lying_on, *_operands(frame, node))


@_lowers(Operator.CARDS_AMONG)
def _cards_among(frame: Frame, node: typed.Operation) -> Expr:
    return targets.cards_and_seats(frame, node.operands[0])[0]


@_lowers(Operator.AS_CARD, Operator.AS_PLAYER)
def _one_kind_of_target(frame: Frame, node: typed.Operation) -> Expr:
    first, like = 0 if node.type == CARD else frame.table.cards, frame.context.range_of(node.type)
    message = f"{frame.quote(node)} is a {'player' if node.type == CARD else 'card'} here, where {node.type} is needed."
    hint = f"Test for that first, with `if {node.span.text} in players`."
    return frame.check(op("-", *_operands(frame, node), first), like.low, like.high, node.span, message, hint)


@_lowers(Operator.FACE_UP)
def _face_up(frame: Frame, node: typed.Operation) -> Expr:
    return nonzero(frame.kernel(sight.face_up, frame.table, *_operands(frame, node)))


@_lowers(Operator.UNION_OF_ALL)
def _merged(frame: Frame, node: typed.Operation) -> Expr:
    source = node.operands[0]
    assert isinstance(source, typed.Comprehension)
    return _collected(frame, source)


def _collected(frame: Frame, node: typed.Comprehension) -> Expr:
    cards = frame.builder.variable("cards", NO_CARDS, like=frame.context.range_of(CARDS))

    def add() -> None:
        item = value(frame, node.item)
        frame.builder.assign(cards, op("|", cards, item if item.wide else op("singleton", item)))

    lists.through(frame, node.clauses, add)
    return cards


# What lists and groups come to


@_lowers(Operator.COUNT)
def _count(frame: Frame, node: typed.Operation) -> Expr:
    if node.operands[0].type == CARDS:
        cards = op("count", *_operands(frame, node))
        cards.high = min(cards.high, frame.table.cards)
        return cards
    frame, group = terms.written_out(frame, node.operands[0])
    if not isinstance(group, typed.Comprehension) and not is_operation(group, Operator.SUBSETS):
        return in_range(frame, lists.listed(frame, group).length, node)
    items = frame.builder.variable("items", ZERO, like=const(limits.STEPS))
    lists.each(frame, group, lambda _: frame.builder.assign(items, op("+", items, 1)))
    return items


@_lowers(Operator.NONEMPTY)
def _nonempty(frame: Frame, node: typed.Operation) -> Expr:
    group = node.operands[0]
    match group:
        case typed.Comprehension(item=typed.Constant(), clauses=[typed.Clause(source=source, test=None)]):
            group = source  # as `can` makes them
    if group.type == CARDS:
        return nonzero(value(frame, group))
    if group.type.item == TARGET:
        return nonzero(op("|", *map(nonzero, targets.cards_and_seats(frame, group))))
    found = frame.builder.variable("found", ZERO, like=ONE)
    lists.each(frame, group, lambda _: frame.builder.assign(found, ONE), until=found)
    return found


@_lowers(Operator.ANY)
def _any(frame: Frame, node: typed.Operation) -> Expr:
    tests = node.operands[0]
    assert isinstance(tests, typed.Comprehension)
    if clause := card_sets.only_clause(tests):
        return nonzero(card_sets.passing(frame, clause.variable, card_sets.kept_by(frame, clause), tests.item))
    found = frame.builder.variable("found", ZERO, like=ONE)
    lists.each(frame, tests, lambda test: frame.builder.assign(found, test), until=found)
    return found


@_lowers(Operator.SUM)
def _sum(frame: Frame, node: typed.Operation) -> Expr:
    numbers = node.operands[0]
    assert isinstance(numbers, typed.Comprehension)
    if (clause := card_sets.only_clause(numbers)) and (counted := card_sets.total(frame, clause, numbers.item)):
        return in_range(frame, counted, node)
    most = limits.NUMBER * limits.STEPS
    total = frame.builder.variable("total", ZERO, like=Var(False, -most, most, ""))
    lists.each(frame, numbers, lambda number: frame.builder.assign(total, op("+", total, number)))
    return in_range(frame, total, node)


def _some(frame: Frame, node: typed.Operation, is_empty: Expr) -> None:
    if node.may_be_empty:
        return
    message = f"{frame.quote(node.operands[0])} is empty, so `{node.operator.value}` has nothing to pick."
    if frame.library_site:
        message = f"`{frame.library_site.text}` finds nothing."
    frame.fail_if(is_empty, node.span, message, "Test for that first, or give a second choice with `or`.")


def _blank(frame: Frame, node: typed.Value) -> Var:
    like = frame.context.range_of(node.type)
    return frame.builder.variable("found", const(like.low if node.type.can_be_nothing else 0, like.wide), like)


@_lowers(Operator.MAX, Operator.MIN)
def _extreme(frame: Frame, node: typed.Operation) -> Expr:
    """Of equals, the first wins."""
    builder, source = frame.builder, node.operands[0]
    assert isinstance(source, typed.Comprehension) and source.key
    is_max, best = node.operator is Operator.MAX, _blank(frame, node)
    if source.key.type.kind == "list":
        return _extreme_by_a_list(frame, node, source, best)
    if (clause := card_sets.only_clause(source)) and (cards := card_sets.best(frame, clause, source.key, is_max)):
        _some(frame, node, op("not", cards))
        with builder.when(cards):
            frame.values[clause.variable] = card_sets.first_of(frame, cards)
            builder.assign(best, value(frame, source.item))
        return best
    unbeaten = const(-HIGHEST if is_max else HIGHEST)
    best_key = builder.variable("best_key", unbeaten, like=frame.context.range_of(NUMBER))

    def compare() -> None:
        assert source.key
        key = builder.fixed(value(frame, source.key))
        with builder.when(op(">" if is_max else "<", key, best_key)):
            builder.assign(best_key, key)
            builder.assign(best, value(frame, source.item))

    lists.through(frame, source.clauses, compare)
    _some(frame, node, op("==", best_key, unbeaten))
    return best


def _extreme_by_a_list(frame: Frame, node: typed.Operation, source: typed.Comprehension, best: Var) -> Expr:
    builder, memory = frame.builder, frame.context.list_memory(NUMBER, kept=False)
    length, is_empty = (
        builder.variable("length", ZERO, like=const(memory.size)),
        builder.variable("is empty", ONE, ZERO),
    )

    def compare() -> None:
        assert source.key
        key = lists.listed(frame, source.key)
        order = lists.order_of(frame, key, memory.holding(length), node.span)
        with builder.when(op("|", is_empty, op("==", order, 1 if node.operator is Operator.MAX else -1))):
            builder.assign(length, lists.copy(frame, key, memory, node.span))
            builder.assign(best, value(frame, source.item))
            builder.assign(is_empty, ZERO)

    lists.through(frame, source.clauses, compare)
    _some(frame, node, is_empty)
    return best


@_lowers(Operator.FIRST)
def _first(frame: Frame, node: typed.Operation) -> Expr:
    builder = frame.builder
    if node.operands[0].type == CARDS:
        cards = builder.fixed(value(frame, node.operands[0]))
        _some(frame, node, op("not", cards))
        return frame.narrowed(
            builder.choose(cards, lambda: card_sets.first_of(frame, cards), lambda: const(-1)), node.type
        )
    first, found = _blank(frame, node), builder.variable("found", ZERO, like=ONE)

    def keep(item: Expr) -> None:
        builder.assign(first, item)
        builder.assign(found, ONE)

    lists.each(frame, node.operands[0], keep, until=found)
    _some(frame, node, op("not", found))
    return first


@_lowers(Operator.ONE_OF)
def _one_of(frame: Frame, node: typed.Operation) -> Expr:
    cards = frame.builder.fixed(value(frame, node.operands[0]))
    message = f"{frame.quote(node.operands[0])} does not lie there."
    frame.fail_if(op("not", cards), node.span, message, "Test for it first, with `in`.")
    return card_sets.first_of(frame, cards)


@_lowers(Operator.RANDOM)
def _random(frame: Frame, node: typed.Operation) -> Expr:
    if node.operands[0].type == CARDS:
        cards = frame.builder.fixed(value(frame, node.operands[0]))
        _some(frame, node, op("not", cards))
        return frame.narrowed(frame.kernel(chance.picked_at_random, frame.table, cards), CARD)
    items = lists.listed(frame, node.operands[0])
    _some(frame, node, op("==", items.length, 0))
    index = Var(False, 0, max(items.length.high - 1, 0), "index", fixed=True)
    frame.builder.assign(index, frame.kernel(chance.number_below, frame.table, items.length))
    return frame.builder.fixed(items.item(index))


@_lowers(Operator.ORDER)
def _order(frame: Frame, node: typed.Operation) -> Expr:
    first, second = (lists.listed(frame, side) for side in node.operands)
    return lists.order_of(frame, first, second, node.span)


@_lowers(Operator.ITEM)
def _item(frame: Frame, node: typed.Operation) -> Expr:
    items = lists.listed(frame, node.operands[0])
    return items.item(index_in(frame, items, node.operands[1], node.span))


def index_in(frame: Frame, items: Listed, position: typed.Value, span: Span) -> Expr:
    index = value(frame, position)
    message, hint = "This list has no item {}.", "Its items are counted from 0. From the end, use `reversed(...)[0]`."
    if frame.library_site:
        message, hint = f"`{frame.library_site.text}` finds nothing.", ""
    if items.length.low < items.length.high:
        index = frame.builder.fixed(index)
        with frame.builder.when(op(">=", index, items.length)):
            frame.builder.add(Fail(frame.site(span, message, hint), index))
    return frame.check(index, 0, items.length.high - 1, span, message, hint)
