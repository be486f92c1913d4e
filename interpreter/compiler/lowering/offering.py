"""Lists or counts the moves that the options of an `ask` offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from ...language import limits
from ...language.checking import typed
from ...language.checking.typed import Operator, is_operation
from ...language.checking.types import CARD, CARDS, NUMBER
from ..ir.nodes import Expr
from ..ir.operations import NO_CARDS, ONE, ZERO, load, nonzero, op
from ..kernel import choices
from ..kernel.codes import Tail
from ..kernel.offers import Option
from . import card_sets, lists, terms
from .context import Frame
from .values import value


class Offering:
    def __init__(self, frame: Frame, node: typed.Ask) -> None:
        self.frame, self.builder, self.node = frame, frame.builder, node
        self.table, self.offers = frame.table, frame.offers
        self.known: dict[object, typed.Value] = {}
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
        is_counted = is_operation(self._last_source(option), Operator.SUBSETS) and not guards_of(option)[1]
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
        starts = [index for index, option in enumerate(self.node.options) if not option.is_another_form]
        for start, end in pairwise([*starts, len(self.node.options)]):
            self._offer_forms(start, self.node.options[start:end])

    def _offer_forms(self, start: int, forms: list[typed.Option]) -> None:
        frame, builder, option = self.frame, self.builder, forms[0]
        guard_first = guards_of(option)[0]
        is_always_offered = not option.is_last_resort and not guard_first
        with (
            builder.when(op("==", load(self.offers.rows, 0), 0) if option.is_last_resort else ONE),
            builder.when(value(frame, guard_first) if guard_first else ONE),
        ):
            if all(form.bindings and form.bindings[0].source.type == CARDS for form in forms):
                cards = self._worked_out(option.bindings[0].source, is_always_offered)
                forms = [replace(f, bindings=[replace(f.bindings[0], source=cards), *f.bindings[1:]]) for f in forms]
            for index, form in enumerate(forms, start):
                self._offer(form, self.first_id + index, self.tails[index])

    def _worked_out(self, source: typed.Value, is_sure_to_run: bool) -> typed.Value:
        """A first argument's cards. The forms of an option share them, and so do options that use a term alike."""
        key: object = source
        if isinstance(source, typed.Invoke) and not typed.counts_rows(source):
            key = source.routine, *(getattr(argument, "variable", argument) for argument in source.arguments)
        if key in self.known:
            return self.known[key]
        cards = typed.Local(source.span, CARDS, typed.Variable("cards", CARDS))
        self.frame.values[cards.variable] = self.builder.fixed(value(self.frame, source))
        if is_sure_to_run:
            self.known[key] = cards
        return cards

    def _offer(self, option: typed.Option, number: int, tail: Tail) -> None:
        frame, builder, offers = self.frame, self.builder, self.offers
        is_a_range = self._ends_in_a_range(option, number)
        listed = option.bindings if tail == Tail.NONE and not is_a_range else option.bindings[:-1]
        message = f"This offers more than the limit of {limits.LISTED_MOVES:,} moves."
        site = frame.site(option.span, message, "Ask for its parts one after the other.")
        guard, has_a_twin = guards_of(option)[1], offers.options[number].twin != number
        if guard and listed and _only_picks_from(guard, listed[0]):
            listed, guard = [replace(listed[0], test=guard), *listed[1:]], None
        last_pool = self._pool_maker(option, listed, guard) if tail == Tail.CARD else None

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
            elif last_pool:
                pool = last_pool()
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

        if (
            len(listed) == 1
            and listed[0].source.type == CARDS
            and self.table.has_copies
            and not has_a_twin
            and not typed.counts_rows([option.bindings[1:], guard])
        ):
            self._for_unlike_cards(listed[0], make_offer, terms.steps_for(frame.context, [option.bindings[1:], guard]))
            return
        use = make_offer_once if has_a_twin or self._may_repeat(listed) else make_offer
        lists.through(frame, listed, use, alike=True)

    def _for_unlike_cards(self, clause: typed.Clause, make_offer: Callable[[], None], cost: int) -> None:
        """Once a card has made an offer, the copies that look like it are left out."""
        frame, builder, rows = self.frame, self.builder, self.offers.rows
        rest = builder.variable("rest", card_sets.kept_by(frame, clause), like=frame.context.range_of(CARDS))
        frame.spend(op("*", op("count", rest), cost), clause.source.span)
        with builder.loop(rest):
            frame.values[clause.variable] = card = card_sets.first_of(frame, rest)
            builder.assign(rest, op("without", rest, op("singleton", card)))
            before = builder.fixed(load(rows, 0))
            make_offer()
            has_copies_left = nonzero(op("&", rest, load(self.table.copies, card)))
            with builder.when(op("&", has_copies_left, op(">", load(rows, 0), before))):
                builder.assign(rest, op("without", rest, frame.kernel(self.table.group, card)))

    def _pool_maker(
        self, option: typed.Option, listed: list[typed.Clause], guard: typed.Value | None
    ) -> Callable[[], Expr]:
        """The cards for the last argument. If no earlier one bears on them, they are worked out for the first only."""
        builder, clause = self.builder, replace(option.bindings[-1], test=guard)
        earlier, parts = {each.variable for each in listed}, list(typed.walk(clause))
        if not listed or typed.counts_rows(clause) or any(getattr(part, "variable", None) in earlier for part in parts):
            return lambda: builder.fixed(card_sets.kept_by(self.frame, clause))
        is_known = builder.variable("is known", ZERO, like=ONE)
        pool = builder.variable("pool", NO_CARDS, like=self.frame.context.range_of(CARDS))

        def once() -> Expr:
            with builder.when(op("not", is_known)):
                builder.assign(pool, card_sets.kept_by(self.frame, clause))
                builder.assign(is_known, ONE)
            return pool

        return once

    def _may_repeat(self, clauses: list[typed.Clause]) -> bool:
        def is_distinct(source: typed.Value) -> bool:
            if lists.has_few_values(self.frame, source) or is_operation(source, Operator.PLAYERS_AMONG):
                return True
            if isinstance(source, typed.Items):
                constants = {item.value for item in source.items if isinstance(item, typed.Constant)}
                return len(constants) == len(source.items) and source.type.item != CARD
            return is_operation(source, Operator.RANGE, Operator.SUBSETS) or (
                source.type == CARDS and not self.table.has_copies
            )

        return not all(is_distinct(clause.source) for clause in clauses)


def _only_picks_from(guard: typed.Value, first: typed.Clause) -> bool:
    """Whether it compares what is printed on the first argument, and so can neither fail nor change anything."""
    match guard:
        case typed.Operation(operands=[typed.Lookup(key=typed.Local(variable=variable)), typed.Constant()]):
            return variable is first.variable and first.source.type == CARDS and guard.operator is Operator.EQUAL
    return False


def guards_of(option: typed.Option) -> tuple[typed.Value | None, typed.Value | None]:
    """The guard, as the one to test before the arguments or after. It comes first if it needs none of them."""
    bound = {clause.variable for clause in option.bindings}
    if any(isinstance(node, typed.Local) and node.variable in bound for node in typed.walk(option.guard)):
        return None, option.guard
    return option.guard, None
