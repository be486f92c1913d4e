"""The bot that follows a strategy. Its only inputs are the rules, a seed, and what one seat has seen."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ...compiler.backends.engines import Engine
from ...engine.histories import Entry
from ...engine.moves import Move, Moves
from ...engine.offers import Offer, offers_in
from ...engine.rules import Rules
from ...engine.sampling.worlds import Worlds
from ...interrupts import interruptibly
from ...language.checking import typed
from ...language.checking.types import CARDS
from ..search.searcher import Chooser, Estimate, among, any_of
from .driver import Reading
from .wishes import Wish, on_offer

_PYTHON_SECONDS_FOR_A_CHOICE = 0.02
_MOST_LISTED, _MOST_RANKED = 500, 100  # moves, where the strategy leaves several


class StrategyPlayer(Chooser):
    """Each line in turn keeps only the moves that it likes, if there are any. Another bot picks among those left."""

    def __init__(self, rules: Rules, seat: int, seed: int, name: str, helper: Callable[[int, int], Chooser]) -> None:
        self.rules, self.preferences = rules, rules.checked.strategies.by_name[name]
        self.compiled = rules.compiled(Reading)
        self.machine, self.worlds = self.compiled.driver.machine, Worlds(self.compiled, seat, seed, 2)
        self._numbers = {formula: number for number, formula in enumerate(rules.checked.strategies.formulas)}
        self._new_helper, self._unheard = partial(helper, seat, seed), list[Entry]()
        self._helper: Chooser | None = None  # a strategy that settles everything never needs one

    def hear(self, entries: Sequence[Entry]) -> None:
        super().hear(entries)
        self._unheard += entries

    def estimates(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        self.compiled.expect(_PYTHON_SECONDS_FOR_A_CHOICE)
        liked, self.iterations = interruptibly(lambda: self._liked(view, moves)), 0
        if len(liked) == 1:
            return [Estimate(liked[0], 1, 0)]
        helper = self._helper = self._helper or self._new_helper()
        helper.hear(self._unheard)
        self._unheard, self.iterations = [], helper.iterations
        if not liked:
            return helper.estimates(view, moves, most)
        ranked = [each for each in helper.estimates(view, moves, _MOST_RANKED) if each.move in liked]
        return ranked[:most] or [Estimate(any_of(liked, str(self.worlds.key(-2))), 1, 0)]

    def _liked(self, view: Mapping[str, Any], moves: Sequence[Move]) -> list[Move]:
        """There are none if no line can be followed."""
        engine = next((each for each in self.worlds.each(view, moves) if each.call(Reading.go_to_the_offers)), None)
        if not engine:
            return []
        offers = left = offers_in(engine, self.machine.offers)
        for preference in self.preferences:
            left = self._followed(engine, preference, left) or left
        if left is offers:
            return []
        offered = Moves(self.rules.stepper, offers, self.machine.table, lambda array, at: engine.get(array, at, 1)[0])
        listed = itertools.islice(itertools.chain.from_iterable(map(offered.of_offer, left)), _MOST_LISTED)
        return list(dict.fromkeys(filter(None, (among(moves, move) for move in listed))))

    def _followed(self, engine: Engine, line: typed.Preference, offers: list[Offer]) -> list[Offer]:
        options = self.machine.offers.options
        offers = [offer for offer in offers if options[offer.option].name == line.option]
        if offers and line.test and not self._value(engine, line.test, offers, 0):
            return []
        for position, formula in enumerate(line.arguments):
            if offers and formula:
                if (value := self._value(engine, formula, offers, position)) is None:
                    return []
                wish = Wish(self.rules.checked, formula.type, value, partial(self._with_copies, engine))
                offers = list(wish.narrowed(offers, options, position))
        return offers

    def _with_copies(self, engine: Engine, cards: int) -> int:
        engine.put(self.machine.formula.cards, [cards])
        engine.caller(Reading.add_copies)()
        found: int = engine.get(self.machine.formula.cards)[0]
        return found

    def _value(self, engine: Engine, formula: typed.Value, offers: list[Offer], position: int) -> int | None:
        memory, given = self.machine.formula, on_offer(offers, self.machine.offers.options, position)
        for register, value in zip((memory.cards, memory.least, memory.most), given, strict=True):
            engine.put(register, [value])
        if not engine.caller(Reading.work_out)(self._numbers[formula]):
            return None
        found: int = engine.get(memory.cards if formula.type == CARDS else memory.number)[0]
        return found
