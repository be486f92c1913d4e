"""`ask`: offer the moves, have one chosen, tell the table, and run its body."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...language import limits
from ...language.checking import typed
from ...language.checking.types import CARD, CARDS, PLAYER
from ..ir.nodes import Expr
from ..ir.operations import ONE, ZERO, const, load, op
from ..kernel import choices, sight
from ..kernel.codes import ASIDE, CauseKind, EventKind, Tail
from . import deductions, verbs
from .causes import Causes
from .context import Frame
from .counting import Counting
from .offering import Offering
from .values import value

Branches = list[tuple[Callable[[], Expr], Callable[[], None]]]


@dataclass
class _Choice:
    is_option: Callable[[int], Expr]  # once the options before it are ruled out
    argument: Callable[[int, int], Expr]  # by option, then by position


class Asking:
    def __init__(
        self,
        frame: Frame,
        node: typed.Ask,
        block: Callable[[typed.Block], None],
        chain: Callable[[Branches], None],
        causes: Causes,
    ) -> None:
        self.frame = frame
        self.builder = frame.builder
        self.table, self.offers = frame.table, frame.offers
        self.node = node
        self.block = block
        self.chain = chain
        self.causes = causes
        self.offering = (Counting if self.table.driver.picks_by_number else Offering)(frame, node)
        self.first_id, self.tails = self.offering.first_id, self.offering.tails

    def lower(self) -> None:
        if self.node.each:
            self._together(self.node.each)
            return
        seat = self.builder.fixed(value(self.frame, self.node.who), "seat")
        choice = self._choose(seat)
        if isinstance(self.offering, Counting):
            self.offering.guess_piles(seat)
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
            self._dispatch(
                _Choice(self._told_by(load(chosen, place())), recall), partial(self._carry_out, seat, others)
            )

    def _choose(self, seat: Expr) -> _Choice:
        frame, offers = self.frame, self.offers
        frame.kernel(choices.begin, offers, seat)
        self.offering.lower()
        hint = "End the options with one such as `otherwise pass`, or test before asking."
        if self.frame.context.game.definition.effects:
            hint += "\nTo leave a card off the menu when its effect has no target, add `if can(c.effect(p))`."
        site = frame.site(self.node.span, "{} is asked, but has no move to make.", hint, "seat")
        message = f"The game passes the limit of {limits.GAME_STEPS:,} steps beyond {limits.STEPS_A_MOVE:,} a move."
        too_slow = frame.site(self.node.span, message, "Let the rules work out less between two moves.")
        if isinstance(self.offering, Counting) and self.offering.is_plain:
            move = frame.kernel(choices.pick, frame.machine, seat, site, too_slow)
            return _Choice(partial(self.offering.is_option, move), partial(self.offering.argument_of, move))
        frame.kernel(choices.choose, frame.machine, seat, self.first_id, site, too_slow, Tail.SUBSET in self.tails)
        row = load(offers.taken, 0)

        def argument(option: int, position: int) -> Expr:
            bindings = self.node.options[option].bindings
            wide = bindings[position].variable.type == CARDS
            if position == len(bindings) - 1 and self.tails[option] != Tail.NONE:
                return load(offers.taken_subset if wide else offers.taken_card, 0)
            return load(offers.sets if wide else offers.numbers, frame.kernel(offers.at, row, position))

        return _Choice(self._told_by(load(offers.option, row)), argument)

    def _told_by(self, option: Expr) -> Callable[[int], Expr]:
        chosen = self.builder.fixed(option, "option") if len(self.node.options) > 1 else ZERO
        return lambda index: op("==", chosen, self.first_id + index)

    def _dispatch(self, choice: _Choice, use: Callable[[typed.Option, int], None]) -> None:
        options = self.node.options

        def is_chosen(index: int) -> Expr:
            return ONE if index == len(options) - 1 else choice.is_option(index)

        def run(index: int) -> None:
            for position, clause in enumerate(options[index].bindings):
                self.frame.values[clause.variable] = self.frame.narrowed(
                    choice.argument(index, position), clause.variable.type
                )
            use(options[index], self.first_id + index)

        self.chain([(partial(is_chosen, index), partial(run, index)) for index in range(len(options))])

    def _carry_out(self, seat: Expr, audience: Expr, option: typed.Option, number: int) -> None:
        with self.causes.scope():
            self.causes.open(CauseKind.CHOICE, op("<<", op("without", self.table.everyone, audience), ASIDE))
            self._announce(seat, audience, option, number)
            deduced = self.frame.context.deductions.get(option)
            self.block(deductions.marked_body(self.frame, deduced) if deduced else option.body)

    def _announce(self, seat: Expr, audience: Expr, option: typed.Option, number: int) -> None:
        if self.node.secret and self.table.driver.hears_events:
            in_the_know = self.builder.fixed(op("&", audience, op("|", op("<<", 1, seat), 1 << self.table.referee)))
            self._tell(seat, in_the_know, option, number)
            verbs.emit(self.frame, EventKind.CHOSE, op("without", audience, in_the_know), seat, -1)
        else:
            self._tell(seat, audience, option, number)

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
