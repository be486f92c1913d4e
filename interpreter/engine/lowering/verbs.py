"""The verbs of the card table, and setting counters."""

from __future__ import annotations

from collections.abc import Callable

from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS, cells_in
from ..ir.nodes import Expr
from ..ir.operations import NO_CARDS, ZERO, const, load, op
from ..kernel import endings, piles, sight
from ..kernel.codes import Event, Status
from ..kernel.machine import audience_of
from . import lists
from .context import Frame
from .values import value


def verb(frame: Frame, node: typed.Statement) -> None:
    match node:
        case typed.Gather():
            frame.kernel(piles.gather, value(frame, node.zone))
        case typed.Shuffle():
            _each_place(frame, node.zone, lambda place: frame.kernel(piles.shuffle, place))
        case typed.Deal():
            _deal(frame, node)
        case typed.Move():
            _move(frame, node)
        case typed.Reveal():
            frame.kernel(sight.reveal, frame.builder.fixed(value(frame, node.cards)), _audience(frame, node.audience))
        case typed.Say():
            _say(frame, node)
        case typed.RowRuns():
            _row_runs(frame, node)
        case typed.End(how="winners", winners=typed.Value() as winners):
            frame.kernel(endings.finish_with, seats_in(frame, winners))
        case typed.End():
            frame.kernel(endings.finish, Status[node.how.upper()], frame.machine.every_seat if node.how == "won" else 0)


def emit(frame: Frame, event: Event, audience: Expr | int, *numbers: Expr | int, cards: Expr = NO_CARDS) -> None:
    if frame.machine.watched:
        narrow = [const(n) if isinstance(n, int) else n for n in (event, audience, *numbers, 0, 0, 0)]
        frame.builder.call(frame.machine.emit, *narrow[:5], cards)


def seats_in(frame: Frame, players: typed.Value) -> Expr:
    seats = frame.builder.variable("seats", ZERO, like=const(frame.machine.every_seat))
    lists.each(frame, players, lambda seat: frame.builder.assign(seats, op("|", seats, op("<<", 1, seat))))
    return seats


def _audience(frame: Frame, players: typed.Value | None) -> Expr:
    machine = frame.machine
    return (
        frame.builder.fixed(op("|", seats_in(frame, players), 2 << machine.seats))
        if players
        else const(machine.everyone)
    )


def _each_place(frame: Frame, zone: typed.Value, use: Callable[[Expr], object]) -> None:
    first, places = frame.builder.fixed(value(frame, zone)), cells_in(zone.type.zone, zone.type.reach)
    if places == 1:
        use(first)
        return
    frame.spend(const(places), zone.span)
    with frame.builder.counting(first, op("+", first, places - 1)) as place:
        use(place)


def _deal(frame: Frame, node: typed.Deal) -> None:
    builder, zone = frame.builder, node.target.type.zone
    places = cells_in(zone, node.target.type.reach)
    each = builder.fixed(value(frame, node.count)) if node.count else None
    source, target = (builder.fixed(value(frame, place)) for place in (node.source, node.target))
    start = op("*", value(frame, node.first), zone.width) if node.first else ZERO
    cards = op("*", each, places) if each else op("count", load(frame.machine.held, source))
    hint = "Test `count(...)` first, or refill it."
    site = frame.site(node.span, "{} has too few cards for this deal.", hint, "place")
    frame.kernel(piles.deal, cards, source, target, places, start, site)


def _move(frame: Frame, node: typed.Move) -> None:
    builder, cards = frame.builder, node.cards
    traceable = is_operation(cards, Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS)
    if cards.type in (CARD, CARDS):
        moved, target = builder.fixed(value(frame, cards)), value(frame, node.target)
        if cards.type == CARD:
            frame.kernel(piles.move_card, moved, target, node.under, traceable)
        else:
            frame.kernel(piles.move_cards, moved, target, node.under)
    elif cards.type.kind == "zone":
        target = builder.fixed(value(frame, node.target))
        _each_place(frame, cards, lambda place: frame.kernel(piles.move_pile, place, target, node.under))
    else:
        items, target = lists.listed(frame, cards), builder.fixed(value(frame, node.target))
        frame.spend(items.length, node.span)
        last = builder.fixed(op("-", items.length, 1))
        with builder.counting(ZERO, last) as step:
            index = step if node.under else op("-", last, step)  # either way the first ends up nearest the top
            frame.kernel(piles.move_card, items.item(index), target, node.under, traceable)


def _say(frame: Frame, node: typed.Say) -> None:
    """Its values are worked out even where nobody listens, so that a fault or a draw in them is the same everywhere."""
    audience = _audience(frame, node.audience)
    spoken = [part for part in node.parts if isinstance(part, typed.Value)]
    ready = [
        lists.listed(frame, part) if part.type.kind == "list" else frame.builder.fixed(value(frame, part))
        for part in spoken
    ]
    for index, part in enumerate(ready):
        if isinstance(part, Expr):
            tell_value(frame, audience, index, part)
        elif frame.machine.watched:
            with frame.builder.counting(ZERO, op("-", part.length, 1)) as position:
                tell_value(frame, audience, index, part.item(position))
    emit(frame, Event.SAID, audience, len(frame.context.sayings), audience)
    frame.context.sayings.append([part if isinstance(part, str) else part.type for part in node.parts])


def tell_value(frame: Frame, audience: Expr, part: int, told: Expr) -> None:
    emit(
        frame,
        Event.VALUE,
        audience,
        part,
        op("count", told) if told.wide else told,
        cards=told if told.wide else NO_CARDS,
    )


def _row_runs(frame: Frame, node: typed.RowRuns) -> None:
    row, runs = frame.context.rows[node.row], frame.machine.row_runs
    if frame.machine.watched:
        emit(frame, Event.ROW, _audience(frame, node.audience) if node.row.announced else 0, row)
    else:
        if node.row.announced:
            _audience(frame, node.audience)
        frame.builder.store(runs, row, op("+", load(runs, row), 1))


def set_counter(frame: Frame, target: typed.Cells, new: Expr, event: Event | None) -> None:
    builder, machine, counter = frame.builder, frame.machine, target.counter
    if counter.least is not None:
        new = op("max", new, counter.least)
    if counter.most is not None:
        new = op("min", new, counter.most)
    new, first = builder.fixed(new), builder.fixed(value(frame, target.offset))
    array, cells = machine.counters[counter], cells_in(counter, target.reach)

    def set_cell(cell: Expr) -> None:
        if machine.watched and event:
            seers = frame.context.table(
                tuple(audience_of(counter, owner, machine.seating) for owner, _ in counter.cells())
            )
            with builder.when(op("!=", load(array, cell), new)):
                number = op("+", cell, machine.first_cell[counter])
                emit(frame, event, load(seers, cell), number, new, load(array, cell))
        builder.store(array, cell, new)

    if cells == 1:
        set_cell(first)
    else:
        with builder.counting(first, op("+", first, cells - 1)) as cell:
            set_cell(cell)
