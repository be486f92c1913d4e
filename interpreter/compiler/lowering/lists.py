"""Lists. Most are never stored: a comprehension runs as loops around whatever uses its items."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS
from ...language.diagnostics import Span
from ..ir.nodes import HIGHEST, Const, Expr, Var
from ..ir.operations import NO_CARDS, ONE, ZERO, const, load, nonzero, op, select
from ..kernel import piles, subsets
from . import card_sets, targets, terms, values
from .context import Frame, Listed, ListMemory

Use = Callable[[Expr], None]


def each(frame: Frame, node: typed.Value, use: Use, until: Expr = ZERO, alike: bool = False, cost: int = 1) -> None:
    """Loops over a list or a group of cards, stopping once `until` is true. `use` is called once, to write the body.

    With `alike`, subsets that cannot be told apart count once, and so do repeats among few values.
    """
    builder = frame.builder
    if node.type == CARDS:
        cards = builder.fixed(values.value(frame, node))
        frame.spend(op("*", op("count", cards), cost), node.span)
        with each_card(frame, cards, until) as card:
            use(card)
        return
    if is_operation(node, Operator.PLAYERS_AMONG):
        seats = targets.cards_and_seats(frame, node.operands[0])[1]
        frame.spend(op("*", op("count", seats), cost), node.span)
        with builder.each_bit(seats, frame.table.seats - 1, until) as seat:
            use(seat)
        return
    if alike and has_few_values(frame, node):
        like = frame.context.range_of(node.type.item)
        with builder.each_bit(values_as_bits(frame, node, cost), like.high - like.low) as bit:
            use(op("+", bit, like.low))
        return
    frame, node = terms.written_out(frame, node)
    if isinstance(node, typed.Comprehension):
        through(
            frame,
            node.clauses,
            lambda: use(values.value(frame, node.item)),
            until,
            alike,
            cost + terms.steps_for(frame.context, node.item) - 1,
        )
        return
    items = _subsets(frame, node, alike) if is_operation(node, Operator.SUBSETS) else listed(frame, node)
    frame.spend(op("*", op("min", items.length, limits.STEPS + 1), cost), node.span)
    with builder.counting(ZERO, op("-", items.length, 1), until) as index:
        use(items.item(index))


@contextmanager
def each_card(frame: Frame, cards: Expr, until: Expr = ZERO) -> Iterator[Expr]:
    builder = frame.builder
    if not frame.table.card_state.orders_copies:
        with builder.each_bit(cards, frame.table.cards - 1, until) as card:
            yield card
        return
    rest = builder.variable("rest", cards, like=frame.context.range_of(CARDS))
    with builder.loop(select(until, ZERO, nonzero(rest))):
        card = card_sets.first_of(frame, rest)
        builder.assign(rest, op("without", rest, op("singleton", card)))
        yield card


def has_few_values(frame: Frame, node: typed.Value) -> bool:
    """Whether a list that play works out holds values that fit the bits of one number."""
    like = frame.context.range_of(node.type.item)
    is_written_out = isinstance(node, typed.Items) or is_operation(node, Operator.RANGE)
    return (
        node.type.item is not None
        and node.type.item.kind in ("word", "player", "team")
        and like.high - like.low < 62
        and not is_written_out
    )


def values_as_bits(frame: Frame, node: typed.Value, cost: int) -> Expr:
    """Of a list that has few values, counted from the least that its type has."""
    builder, like = frame.builder, frame.context.range_of(node.type.item)
    found = builder.variable("found", ZERO, like=const(HIGHEST))
    frame, node = terms.written_out(frame, node)

    def add(item: Expr) -> None:
        builder.assign(found, op("|", found, op("<<", 1, op("-", item, like.low))))

    clause = card_sets.only_clause(node)
    if (
        clause
        and isinstance(node, typed.Comprehension)
        and (held := card_sets.values_held(frame, clause, node.item, like.low))
    ):
        builder.assign(found, held)
        frame.spend(op("*", op("count", found), cost), node.span)
    else:
        each(frame, node, add, cost=cost)
    return found


def through(
    frame: Frame,
    clauses: list[typed.Clause],
    body: Callable[[], None],
    until: Expr = ZERO,
    alike: bool = False,
    cost: int = 1,
) -> None:
    if not clauses:
        body()
        return
    clause, builder = clauses[0], frame.builder
    source, test = clause.source, clause.test

    def with_item(item: Expr) -> None:
        frame.values[clause.variable] = builder.fixed(item, clause.variable.name)
        with ExitStack() as stack:
            if test:
                stack.enter_context(builder.when(values.value(frame, test)))
            through(frame, clauses[1:], body, until, alike, cost)

    if test and source.type == CARDS and typed.is_repeatable(test):
        kept = typed.Variable("kept", CARDS)
        frame.values[kept] = card_sets.passing(frame, clause.variable, values.value(frame, source), test)
        source, test = typed.Local(source.span, CARDS, kept), None
    each(frame, source, with_item, until, alike, cost + terms.steps_for(frame.context, test) - 1)


def listed(frame: Frame, node: typed.Value) -> Listed:
    frame, node = terms.written_out(frame, node)
    builder = frame.builder
    match node:
        case typed.Local() if node.type.kind == "list":
            return frame.lists[node.variable]
        case typed.Cells():
            array, offset = frame.table.counters[node.counter], builder.fixed(values.value(frame, node.offset))
            cells = node.counter.size if node.reach == "all" else node.counter.width
            return Listed(const(cells), lambda index: load(array, op("+", offset, index)))
        case typed.Operation(operator=Operator.RANGE):
            first, last = (builder.fixed(values.value(frame, end)) for end in node.operands)
            return Listed(
                builder.fixed(op("max", op("+", op("-", last, first), 1), 0)),
                lambda index: _within(frame, first, index, last),
            )
        case typed.Items():
            return _items(frame, node)
    memory = frame.context.list_memory(node.type.member, kept=False)
    return memory.holding(stored(frame, node, memory))


def _within(frame: Frame, first: Expr, index: Expr, last: Expr) -> Expr:
    number = op("+", index, first)
    if number.high <= last.high:
        return number
    variable = Var(False, first.low, max(first.low, last.high), "number", fixed=True)
    frame.builder.assign(variable, number)
    return variable


def _items(frame: Frame, node: typed.Items) -> Listed:
    items = [frame.builder.fixed(values.value(frame, item)) for item in node.items]
    like = frame.context.range_of(node.type.item)
    if all(isinstance(item, Const) for item in items):
        array = frame.context.constant(tuple(item.low for item in items), like.wide)
    elif len(items) == 1:
        return Listed(ONE, lambda _: items[0])
    else:
        array = frame.machine.scratch.array("items", len(items), like.wide, like.low, like.high)
        for index, item in enumerate(items):
            frame.builder.store(array, index, item)
    return Listed(const(len(items)), lambda index: load(array, index))


def subsets_of(frame: Frame, node: typed.Operation) -> tuple[Expr, Expr, Expr, Expr]:
    """The cards, the least and the most to take, and where to fail if there are too many ways."""
    pool, least, *most = (frame.builder.fixed(values.value(frame, operand)) for operand in node.operands)
    site = frame.site(node.span, "These cards have more subsets than can be counted.", "Take fewer of them at a time.")
    return pool, least, most[0] if most else least, site


def _subsets(frame: Frame, node: typed.Value, alike: bool) -> Listed:
    """Its items must be read in order."""
    assert isinstance(node, typed.Operation)
    pool, least, most, site = subsets_of(frame, node)
    total = Var(False, 0, HIGHEST // 4, "subsets", fixed=True)
    frame.builder.assign(total, frame.kernel(subsets.count_subsets, frame.offers, pool, least, most, site, alike))
    if frame.table.card_state.orders_copies or (alike and frame.table.has_copies):
        return Listed(
            total, lambda index: frame.kernel(subsets.nth_subset, frame.offers, pool, least, most, index, alike)
        )
    previous = frame.builder.variable("previous", NO_CARDS, like=frame.context.range_of(CARDS))

    def following(index: Expr) -> Expr:
        subset = frame.kernel(subsets.subset_after, pool, least, index, previous)
        frame.builder.assign(previous, subset)
        return subset

    return Listed(total, following)


def stored(frame: Frame, node: typed.Value, memory: ListMemory) -> Var:
    """Puts the items in memory that the list itself does not read, and gives their number."""
    length = Var(False, 0, memory.size, "length")
    frame.builder.assign(length, ZERO)
    _append(frame, node, memory, length)
    return length


def copy(frame: Frame, items: Listed, memory: ListMemory, span: Span) -> Expr:
    length = frame.builder.fixed(frame.check(items.length, 0, memory.size, span, _too_long(memory)))
    frame.spend(length, span)
    with frame.builder.counting(ZERO, op("-", length, 1)) as index:
        frame.builder.store(memory.array, memory.index(index), items.item(index))
    return length


def order_of(frame: Frame, first: Listed, second: Listed, span: Span) -> Expr:
    """-1, 0 or 1, by the first items that differ, or else by their lengths."""
    builder = frame.builder
    order = builder.variable("order", ZERO, like=Var(False, -1, 1, ""))

    def compare(a: Expr, b: Expr) -> None:
        a, b = builder.fixed(a), builder.fixed(b)
        builder.assign(order, select(op("<", a, b), const(-1), op(">", a, b)))

    shared = builder.fixed(op("min", first.length, second.length))
    frame.spend(shared, span)
    with builder.counting(ZERO, op("-", shared, 1), until=order) as index:
        compare(first.item(index), second.item(index))
    with builder.when(op("==", order, 0)):
        compare(first.length, second.length)
    return order


def _too_long(memory: ListMemory) -> str:
    whose = " that a phase can keep" if memory.array.storage == "state" else ""
    return f"This list is longer than the limit of {memory.size:,} items{whose}."


def _append(frame: Frame, node: typed.Value, memory: ListMemory, length: Var) -> None:
    if node.type != CARDS:
        frame, node = terms.written_out(frame, node)
    builder = frame.builder

    def add(item: Expr) -> None:
        position = frame.check(length, 0, memory.size - 1, node.span, _too_long(memory))
        builder.store(memory.array, memory.index(position), item)
        builder.assign(length, op("+", length, 1))

    match node:
        case typed.Conditional() if node.type != CARDS:
            test = values.value(frame, node.test)
            with builder.sub_block() as then:
                _append(frame, node.then, memory, length)
            with builder.sub_block() as otherwise:
                _append(frame, node.otherwise, memory, length)
            builder.branch(test, then, otherwise)
        case typed.Operation(operator=Operator.JOINED):
            for part in node.operands:
                _append(frame, part, memory, length)
        case typed.Operation(operator=Operator.EITHER) if node.type != CARDS:
            before = builder.fixed(length)
            _append(frame, node.operands[0], memory, length)
            with builder.when(op("==", length, before)):
                _append(frame, node.operands[1], memory, length)
        case typed.Operation(operator=Operator.TOP_CARDS):
            _top_cards(frame, node, add)
        case typed.Operation(operator=Operator.SORTED):
            _sort(frame, node, add)
        case typed.Invoke() if node.type != CARDS:
            items = terms.call_for_list(frame, node)
            frame.spend(items.length, node.span)
            with builder.counting(ZERO, op("-", items.length, 1)) as index:
                add(items.item(index))
        case _:
            each(frame, node, add)


def _top_cards(frame: Frame, node: typed.Operation, add: Use) -> None:
    builder, table = frame.builder, frame.table
    pile, wanted = (builder.fixed(values.value(frame, operand)) for operand in node.operands)
    cards = builder.fixed(op("max", op("min", wanted, op("count", load(table.held, pile))), 0))
    frame.spend(cards, node.span)
    previous = builder.variable("previous", frame.kernel(table.head, pile), like=Var(False, 0, HIGHEST, ""))
    with builder.counting(ONE, cards):
        card = frame.narrowed(frame.kernel(piles.next_card, frame.table, pile, previous, True, True), CARD)
        builder.assign(previous, card)
        add(card)


def _sort(frame: Frame, node: typed.Operation, add: Use) -> None:
    """An insertion sort, which keeps equal items in their order."""
    builder, source = frame.builder, node.operands[0]
    assert isinstance(source, typed.Comprehension)
    items, keys = (
        frame.context.list_memory(source.item.type, False).array,
        frame.machine.scratch.array("keys", limits.LIST_ITEMS),
    )
    length = builder.variable("length", ZERO, like=const(items.size))

    def insert() -> None:
        assert source.key
        item, key = (builder.fixed(values.value(frame, part)) for part in (source.item, source.key))
        at = builder.variable(
            "at", frame.check(length, 0, items.size - 1, node.span, _too_long(ListMemory(items, items.size)))
        )
        with builder.loop_while(
            lambda: builder.choose(at, lambda: op(">", load(keys, op("-", at, 1)), key), lambda: ZERO)
        ):
            for array in (items, keys):
                builder.store(array, at, load(array, op("-", at, 1)))
            builder.assign(at, op("-", at, 1))
        frame.spend(op("-", length, at), node.span)
        builder.store(items, at, item)
        builder.store(keys, at, key)
        builder.assign(length, op("+", length, 1))

    through(frame, source.clauses, insert)
    with builder.counting(ZERO, op("-", length, 1)) as index:
        add(load(items, index))
