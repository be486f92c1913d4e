"""The verbs of the card table, and setting counters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS, cells_in
from ..ir.nodes import Expr
from ..ir.operations import NO_CARDS, ONE, ZERO, const, is_constant, load, op
from ..kernel import arranging, card_changes, piles, progress, sight
from ..kernel.codes import ASIDE, EventKind, Status
from . import card_sets, lists, terms
from .context import Frame
from .values import value


def verb(frame: Frame, node: typed.Statement) -> None:
    match node:
        case typed.Gather():
            frame.kernel(
                arranging.gather,
                frame.table,
                _target(frame, node.zone, lambda: const(frame.table.all_cards, wide=True)),
            )
        case typed.Shuffle():
            _each_pile(frame, node.zone, lambda pile: frame.kernel(piles.shuffle, frame.table, pile))
        case typed.Deal():
            _deal(frame, node)
        case typed.Move():
            _move(frame, node)
        case typed.SwapPiles():
            one, other = (frame.builder.fixed(value(frame, pile)) for pile in (node.one, node.other))
            _check_target(frame, node.one, one, lambda: load(frame.table.held, other))
            _check_target(frame, node.other, other, lambda: load(frame.table.held, one))
            frame.kernel(arranging.swap_piles, frame.table, one, other)
        case typed.Reveal():
            frame.kernel(
                sight.reveal,
                frame.table,
                frame.builder.fixed(value(frame, node.cards)),
                _audience(frame, node.audience),
            )
        case typed.ForgetMoves():
            frame.builder.store(frame.table.triggers.handled, 0, load(frame.table.triggers.noted, 0))
        case typed.Say():
            _say(frame, node)
        case typed.RowRuns():
            _row_runs(frame, node)
        case typed.End(how="winners", winners=typed.Value() as winners):
            frame.kernel(progress.finish_with, frame.machine, seats_in(frame, winners))
        case typed.End():
            frame.kernel(
                progress.finish,
                frame.machine,
                Status[node.how.upper()],
                frame.table.every_seat if node.how == "won" else 0,
            )
    if isinstance(node, typed.Gather | typed.Shuffle | typed.Reveal):
        note_change(frame)
    moves_cards = isinstance(node, typed.Gather | typed.Shuffle | typed.Deal | typed.Move | typed.SwapPiles)
    if frame.table.is_tidied and (moves_cards or isinstance(node, typed.Reveal)):
        frame.kernel(arranging.tidy, frame.table)


def note_change(frame: Frame) -> None:
    if frame.table.triggers.exist:
        frame.builder.store(frame.table.triggers.is_due, 0, ONE)


def _target(frame: Frame, zone: typed.Value, cards: Callable[[], Expr]) -> Expr:
    pile = frame.builder.fixed(value(frame, zone))
    _check_target(frame, zone, pile, cards)
    return pile


def _check_target(frame: Frame, zone: typed.Value, pile: Expr, cards: Callable[[], Expr]) -> None:
    if any(each.per == "card" for each in zone.type.zones):
        is_a_loop = frame.kernel(frame.table.card_state.would_lie_on_itself, cards(), pile)
        hint = "Leave out the card that the zone lies on."
        frame.fail_if(is_a_loop, zone.span, "This would put a card on itself.", hint)


def emit(frame: Frame, event: EventKind, audience: Expr | int, *numbers: Expr | int, cards: Expr = NO_CARDS) -> None:
    frame.kernel(frame.table.driver.event, event, audience, *(*numbers, 0, 0, 0)[:3], cards)


def seats_in(frame: Frame, players: typed.Value) -> Expr:
    seats = frame.builder.variable("seats", ZERO, like=const(frame.table.every_seat))
    lists.each(frame, players, lambda seat: frame.builder.assign(seats, op("|", seats, op("<<", 1, seat))))
    return seats


def _audience(frame: Frame, players: typed.Value | None) -> Expr:
    if not players:
        return const(frame.table.everyone)
    return frame.builder.fixed(op("|", seats_in(frame, players), 1 << frame.table.referee))


def _each_pile(frame: Frame, zone: typed.Value, use: Callable[[Expr], object]) -> None:
    first, piles = frame.builder.fixed(value(frame, zone)), cells_in(zone.type.zone, zone.type.reach)
    if piles == 1:
        use(first)
        return
    frame.spend(const(piles), zone.span)
    with frame.builder.counting(first, op("+", first, piles - 1)) as pile:
        use(pile)


def _deal(frame: Frame, node: typed.Deal) -> None:
    builder, zone = frame.builder, node.target.type.zone
    targets = cells_in(zone, node.target.type.reach)
    each = builder.fixed(value(frame, node.count)) if node.count else None
    source, target = (builder.fixed(value(frame, pile)) for pile in (node.source, node.target))
    _check_target(frame, node.target, target, lambda: load(frame.table.held, source))
    start = op("*", value(frame, node.first), zone.width) if node.first else ZERO
    cards = op("*", each, targets) if each else op("count", load(frame.table.held, source))
    hint = "Test `count(...)` first, or refill it."
    site = frame.site(node.span, "{} has too few cards for this deal.", hint, "pile")
    if is_constant(cards, 1) and is_constant(start, 0):
        frame.kernel(piles.deal_one, frame.table, source, target, site)
    else:
        frame.kernel(piles.deal, frame.table, cards, source, target, targets, start, site)


def _move(frame: Frame, node: typed.Move) -> None:
    builder, cards = frame.builder, node.cards
    traceable = is_operation(cards, Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS)
    if cards.type in (CARD, CARDS):
        inner, cards = terms.written_out(frame, cards) if cards.type == CARDS else (frame, cards)
        moved = builder.fixed(value(inner, cards))
        source = None if typed.phase_calls(node.target) else _only_pile(inner, cards)
        target = _target(frame, node.target, lambda: moved if moved.wide else op("singleton", moved))
        if moved.wide and source:
            with builder.when(moved):
                frame.kernel(piles.move_from, frame.table, moved, source, target, node.under)
        elif moved.wide:
            frame.kernel(piles.move_cards, frame.table, moved, target, node.under)
        elif source:
            frame.kernel(piles.move_card_from, frame.table, moved, source, target, node.under, traceable)
        elif isinstance(cards, typed.Local) and (likely := frame.likely_piles.get(cards.variable)):
            frame.kernel(piles.move_chosen_card, frame.table, moved, likely, target, node.under)
        else:
            frame.kernel(piles.move_card, frame.table, moved, target, node.under, traceable)
    elif cards.type.kind == "zone":
        target = builder.fixed(value(frame, node.target))
        keeps_order = all(end.type.zones & frame.context.game.ordered for end in (cards, node.target))

        def move_pile(pile: Expr) -> None:
            _check_target(frame, node.target, target, lambda: load(frame.table.held, pile))
            frame.kernel(
                piles.move_pile if keeps_order else piles.move_pile_at_once, frame.table, pile, target, node.under
            )

        _each_pile(frame, cards, move_pile)
    else:
        items, target = lists.listed(frame, cards), builder.fixed(value(frame, node.target))
        frame.spend(items.length, node.span)
        last = builder.fixed(op("-", items.length, 1))
        with builder.counting(ZERO, last) as step:
            index = step if node.under else op("-", last, step)  # either way the first ends up nearest the top
            card = builder.fixed(items.item(index))
            _check_target(frame, node.target, target, lambda: op("singleton", card))
            frame.kernel(piles.move_card, frame.table, card, target, node.under, traceable)


def moved_at_once(block: typed.Block) -> Iterator[typed.Value]:
    """The values that pick a card which is moved before anything else looks at a pile."""
    for before, node in pairwise([None, *block]):
        if isinstance(node, typed.Move) and _only_names_a_pile(node.target):
            match before, node.cards:
                case typed.Assign(target=typed.Local() as local, value=card), typed.Local(variable=moved):
                    yield from [card] if local.variable is moved else []
                case _:
                    yield node.cards


def _only_names_a_pile(pile: typed.Value) -> bool:
    """Working it out looks at no cards, and costs no steps."""
    return all(
        isinstance(part, typed.WholeZone | typed.Local | typed.Constant | typed.Cells)
        or is_operation(part, Operator.ADD, Operator.MULTIPLY, Operator.NOT_NOTHING, Operator.SLOT)
        for part in typed.walk(pile)
    )


def _only_pile(frame: Frame, cards: typed.Value) -> Expr | None:
    """The one pile that these cards are picked from, if the rules say so plainly."""
    clause = card_sets.only_clause(cards)
    picked = clause.source if clause else cards
    if not is_operation(picked, Operator.CONTENTS, Operator.TOP, Operator.BOTTOM) or typed.phase_calls(cards):
        return None
    pile = picked.operands[0]
    return frame.builder.fixed(value(frame, pile)) if pile.type.reach == "one" and _only_names_a_pile(pile) else None


def _say(frame: Frame, node: typed.Say) -> None:
    """Its values are worked out even where nobody listens, so that a fault or a draw in them is the same everywhere."""
    listeners = _audience(frame, node.audience)
    audience = op("<<", listeners, ASIDE) if frame.is_explaining else listeners
    spoken = [part for part in node.parts if isinstance(part, typed.Value)]
    ready = [
        lists.listed(frame, part) if part.type.kind == "list" else frame.builder.fixed(value(frame, part))
        for part in spoken
    ]
    for index, part in enumerate(ready):
        if isinstance(part, Expr):
            tell_value(frame, audience, index, part)
        elif frame.table.driver.hears_events:
            with frame.builder.counting(ZERO, op("-", part.length, 1)) as position:
                tell_value(frame, audience, index, part.item(position))
    emit(frame, EventKind.SAID, audience, len(frame.machine.sayings), listeners)
    frame.machine.sayings.append([part if isinstance(part, str) else part.type for part in node.parts])


def tell_value(frame: Frame, audience: Expr, part: int, told: Expr) -> None:
    emit(
        frame,
        EventKind.VALUE,
        audience,
        part,
        op("count", told) if told.wide else told,
        cards=told if told.wide else NO_CARDS,
    )


def _row_runs(frame: Frame, node: typed.RowRuns) -> None:
    row = frame.context.rows[node.row]
    emit(frame, EventKind.ROW, _audience(frame, node.audience) if node.row.announced else 0, row)
    frame.kernel(frame.table.driver.row_runs, row)


def set_counter(frame: Frame, target: typed.Cells, new: Expr, event: EventKind | None) -> None:
    builder, table, counter = frame.builder, frame.table, target.counter
    if counter.least is not None:
        new = op("max", new, counter.least)
    if counter.most is not None:
        new = op("min", new, counter.most)
    new, first = builder.fixed(new), builder.fixed(value(frame, target.offset))
    array, cells = table.counters[counter], cells_in(counter, target.reach)
    is_watched = counter in table.triggers.counters_read
    if counter.per == "card":
        [own] = (each for each in table.card_state.counters if each.counter is counter)
        frame.kernel(card_changes.set_counter, table, own, first, new, event or EventKind.SET, is_watched)
        return
    if is_watched:
        note_change(frame)
    if table.card_state.orders_copies and any(each.counter is counter for each in table.card_state.naming_cells):
        frame.kernel(table.card_state.touch_all)

    def set_cell(cell: Expr) -> None:
        if table.driver.hears_events and event:
            with builder.when(op("!=", load(array, cell), new)):
                number = op("+", cell, table.first_cell[counter])
                emit(frame, event, load(table.cell_audience, number), number, new, load(array, cell))
        builder.store(array, cell, new)

    if cells == 1:
        set_cell(first)
    else:
        with builder.counting(first, op("+", first, cells - 1)) as cell:
            set_cell(cell)
