"""`ask`: offer the moves, have one chosen, tell the table, and run its body."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS, NUMBER, PLAYER
from ..ir.nodes import Expr
from ..ir.operations import ONE, ZERO, const, load, op
from ..kernel import choices, sight
from ..kernel.codes import EventKind, Tail
from ..kernel.offers import Option
from . import card_sets, lists, terms, verbs
from .context import Frame
from .values import value

Branches = list[tuple[Callable[[], Expr], Callable[[], None]]]


@dataclass
class _Choice:
    option: Expr
    argument: Callable[[int, int], Expr]  # by option, then by position


class Asking:
    def __init__(
        self, frame: Frame, node: typed.Ask, block: Callable[[typed.Block], None], chain: Callable[[Branches], None]
    ) -> None:
        self.frame = frame
        self.builder = frame.builder
        self.table, self.offers = frame.table, frame.offers
        self.node = node
        self.block = block
        self.chain = chain
        self.first_id = len(self.offers.options)
        self.tails = [self._tail_of(option) for option in node.options]
        twins: dict[object, int] = {}
        for number, (option, tail) in enumerate(zip(node.options, self.tails, strict=True), self.first_id):
            types = tuple(clause.variable.type for clause in option.bindings)
            joiners, is_sealed = tuple(option.joiners), bool(node.each or node.secret)
            twin = twins.setdefault((option.name, joiners, *(kind.kind for kind in types)), number)
            self.offers.options.append(
                Option(option.name, option.span, types, joiners, tail, self.first_id, is_sealed, twin)
            )

    def _tail_of(self, option: typed.Option) -> Tail:
        if not option.bindings:
            return Tail.NONE
        if option.bindings[-1].source.type == CARDS:
            return Tail.CARD
        is_counted = is_operation(self._last_source(option), Operator.SUBSETS) and not _guards(option)[1]
        return Tail.SUBSET if is_counted else Tail.NONE

    def _last_source(self, option: typed.Option) -> typed.Value:
        source = option.bindings[-1].source
        while isinstance(source, typed.Invoke) and (formula := terms.formula_of(self.frame.context, source.routine)):
            source = formula
        return source

    def _ends_in_a_range(self, option: typed.Option, number: int) -> bool:
        """One of numbers, which the guard leaves whole."""
        if (
            not option.bindings
            or sum(each.twin == self.offers.options[number].twin for each in self.offers.options) > 1
        ):
            return False
        last = option.bindings[-1].variable
        is_tested = any(isinstance(node, typed.Local) and node.variable is last for node in typed.walk(option.guard))
        return last.type == NUMBER and is_operation(self._last_source(option), Operator.RANGE) and not is_tested

    def lower(self) -> None:
        if self.node.each:
            self._together(self.node.each)
            return
        seat = self.builder.fixed(value(self.frame, self.node.who), "seat")
        choice = self._choose(seat)
        self._dispatch(choice, partial(self._carry_out, seat, const(self.table.everyone)))

    def _together(self, each: typed.Variable) -> None:
        """Every seat chooses before anything happens. Then the choices are carried out in seat order."""
        frame, builder, table, state = self.frame, self.builder, self.table, self.frame.machine.state
        seats, width = builder.fixed(verbs.seats_in(frame, self.node.who)), self.offers.width
        places = table.seats * (frame.level.high + 1)
        chosen = state.array("chosen", places)
        kept = {wide: state.array("chosen arguments", places * width, wide) for wide in (False, True)}

        def place() -> Expr:
            return op("+", seat, op("*", frame.level, table.seats))

        def keep(option: typed.Option, number: int) -> None:
            self._tell(seat, op("<<", 1, seat), option, number)
            builder.store(chosen, place(), const(number))
            for position, clause in enumerate(option.bindings):
                argument = frame.values[clause.variable]
                builder.store(kept[argument.wide], frame.kernel(self.offers.at, place(), position), argument)

        def recall(option: int, position: int) -> Expr:
            wide = self.node.options[option].bindings[position].variable.type == CARDS
            return load(kept[wide], frame.kernel(self.offers.at, place(), position))

        with builder.each_bit(seats, table.seats - 1) as seat:
            frame.values[each] = seat
            self._dispatch(self._choose(seat), keep)
        with builder.each_bit(seats, table.seats - 1) as seat:
            frame.values[each] = frame.narrowed(seat, PLAYER)
            others = op("without", table.everyone, op("<<", 1, seat))
            self._dispatch(_Choice(load(chosen, place()), recall), partial(self._carry_out, seat, others))

    def _choose(self, seat: Expr) -> _Choice:
        frame, offers = self.frame, self.offers
        frame.kernel(choices.begin, offers, seat)
        is_offered: Expr = ONE
        for number, option in enumerate(self.node.options):
            if not option.is_another_form:
                is_offered = self.builder.fixed(op("==", load(offers.rows, 0), 0)) if option.is_last_resort else ONE
            with self.builder.when(is_offered):
                self._offer(option, self.first_id + number, self.tails[number])
        hint = "End the options with one such as `otherwise pass`, or test before asking."
        if self.frame.context.game.definition.effects:
            hint += "\nTo leave a card off the menu when its effect has no target, add `if can(c.effect(p))`."
        site = frame.site(self.node.span, "{} is asked, but has no move to make.", hint, "seat")
        message = f"The game passes the limit of {limits.GAME_STEPS:,} steps beyond {limits.STEPS_A_MOVE:,} a move."
        too_slow = frame.site(self.node.span, message, "Let the rules work out less between two moves.")
        frame.kernel(choices.choose, frame.machine, seat, self.first_id, site, too_slow, Tail.SUBSET in self.tails)
        row = load(offers.taken, 0)

        def argument(option: int, position: int) -> Expr:
            bindings = self.node.options[option].bindings
            wide = bindings[position].variable.type == CARDS
            if position == len(bindings) - 1 and self.tails[option] != Tail.NONE:
                return load(offers.taken_subset if wide else offers.taken_card, 0)
            return load(offers.sets if wide else offers.numbers, frame.kernel(offers.at, row, position))

        return _Choice(load(offers.option, row), argument)

    def _offer(self, option: typed.Option, number: int, tail: Tail) -> None:
        frame, builder, offers = self.frame, self.builder, self.offers
        is_a_range = self._ends_in_a_range(option, number)
        listed = option.bindings if tail == Tail.NONE and not is_a_range else option.bindings[:-1]
        message = f"This offers more than the limit of {limits.LISTED_MOVES:,} moves."
        site = frame.site(option.span, message, "Ask for its parts one after the other.")
        (guard_first, guard), has_a_twin = _guards(option), offers.options[number].twin != number

        def store_arguments() -> None:
            for position, clause in enumerate(listed):
                argument, at = frame.values[clause.variable], frame.kernel(offers.at, load(offers.rows, 0), position)
                builder.store(offers.sets if argument.wide else offers.numbers, at, argument)

        def offer_numbers() -> None:
            inner, source = terms.written_out(frame, option.bindings[-1].source)
            assert isinstance(source, typed.Operation)
            least, most = (builder.fixed(value(inner, end)) for end in source.operands)
            if most.high - least.low >= limits.LISTED_NUMBERS:
                offers.with_ranges.add(number)
            with builder.when(op("<=", least, most)), builder.when(value(frame, guard) if guard else ONE):
                frame.spend(op("min", op("+", op("-", most, least), 1), limits.LISTED_NUMBERS), source.span)
                store_arguments()
                frame.kernel(choices.offer_numbers, offers, number, len(listed), least, most, site)

        def make_offer() -> None:
            if is_a_range:
                offer_numbers()
            elif tail == Tail.NONE:
                with builder.when(value(frame, guard) if guard else ONE):
                    store_arguments()
                    frame.kernel(choices.offer, offers, number, 1, Tail.NONE, site)
            elif tail == Tail.CARD:
                last = option.bindings[-1]
                pool = builder.fixed(card_sets.kept_by(frame, typed.Clause(last.variable, last.source, guard)))
                store_arguments()
                frame.kernel(choices.offer_cards, offers, number, pool, site)
            else:
                inner, source = terms.written_out(frame, option.bindings[-1].source)
                assert isinstance(source, typed.Operation)
                *subsets, too_many = lists.subsets_of(inner, source)
                store_arguments()
                frame.kernel(choices.offer_subsets, offers, number, *subsets, too_many)

        def make_offer_once() -> None:
            before = builder.fixed(load(offers.rows, 0))
            make_offer()
            frame.spend(before, option.span)
            frame.kernel(choices.withdraw_if_repeated, offers, number, before)
            if has_a_twin:
                frame.kernel(choices.leave_to_twins, offers, number, before, site)

        with builder.when(value(frame, guard_first) if guard_first else ONE):
            lists.through(
                frame, listed, make_offer_once if has_a_twin or self._may_repeat(listed) else make_offer, alike=True
            )

    def _may_repeat(self, clauses: list[typed.Clause]) -> bool:
        def is_distinct(source: typed.Value) -> bool:
            if lists.has_few_values(self.frame, source):
                return True
            if isinstance(source, typed.Items):
                constants = {item.value for item in source.items if isinstance(item, typed.Constant)}
                return len(constants) == len(source.items) and source.type.item != CARD
            return is_operation(source, Operator.RANGE, Operator.SUBSETS) or (
                source.type == CARDS and not self.table.has_copies
            )

        return not all(is_distinct(clause.source) for clause in clauses)

    def _dispatch(self, choice: _Choice, use: Callable[[typed.Option, int], None]) -> None:
        options = self.node.options
        chosen = self.builder.fixed(choice.option, "option") if len(options) > 1 else ZERO

        def is_chosen(index: int) -> Expr:
            return ONE if index == len(options) - 1 else op("==", chosen, self.first_id + index)

        def run(index: int) -> None:
            for position, clause in enumerate(options[index].bindings):
                self.frame.values[clause.variable] = self.frame.narrowed(
                    choice.argument(index, position), clause.variable.type
                )
            use(options[index], self.first_id + index)

        self.chain([(partial(is_chosen, index), partial(run, index)) for index in range(len(options))])

    def _carry_out(self, seat: Expr, audience: Expr, option: typed.Option, number: int) -> None:
        if self.node.secret and self.table.driver.hears_events:
            in_the_know = self.builder.fixed(op("&", audience, op("|", op("<<", 1, seat), 1 << self.table.referee)))
            self._tell(seat, in_the_know, option, number)
            verbs.emit(self.frame, EventKind.CHOSE, op("without", audience, in_the_know), seat, -1)
        else:
            self._tell(seat, audience, option, number)
        self.block(option.body)

    def _tell(self, seat: Expr, audience: Expr, option: typed.Option, number: int) -> None:
        with self.builder.when(self.frame.kernel(self.table.driver.is_listening)):
            for position, clause in enumerate(option.bindings):
                argument, kind = self.frame.values[clause.variable], clause.variable.type
                if kind.or_nothing(False) in (CARD, CARDS):
                    with self.builder.when(ONE if kind == CARDS else op(">=", argument, 0)):
                        cards = argument if kind == CARDS else op("singleton", argument)
                        self.frame.kernel(sight.tell_chosen_cards, self.table, position, cards, seat, audience)
                else:
                    verbs.tell_value(self.frame, audience, position, argument)
            verbs.emit(self.frame, EventKind.CHOSE, audience, seat, number)


def _guards(option: typed.Option) -> tuple[typed.Value | None, typed.Value | None]:
    """The guard, as the one to test before the arguments or after. It comes first if it needs none of them."""
    bound = {clause.variable for clause in option.bindings}
    if any(isinstance(node, typed.Local) and node.variable in bound for node in typed.walk(option.guard)):
        return None, option.guard
    return option.guard, None
