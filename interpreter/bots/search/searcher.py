"""The searching bot. Its only inputs are the rules, a seed, and what one seat has seen."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...compiler.kernel.codes import Tail
from ...engine.histories import Entry
from ...engine.moves import Move, Moves
from ...engine.offers import offers_in
from ...engine.rules import Rules
from ...engine.sampling.worlds import Worlds
from ...interrupts import interruptibly
from ...language import limits
from .driver import POOL_SIZE, Search
from .ranges import FIRST_PART, PARTS, start_of
from .tree import DONE, REWARD, TREE_SIZE

_PYTHON_SECONDS_FOR_A_CHOICE, _PYTHON_SECONDS_FOR_AN_ITERATION = 0.05, 0.002
_LONGEST_SEARCHED_SUBSET = 8
_WORK_FOR_AN_ITERATION = 30  # of mixing; a replay of a deal of tricks takes about 250


class Estimate(NamedTuple):
    move: Move
    share: float  # of the search, which goes where it does best
    outlook: float  # from about -1 for a sure loss to 1 for a sure win


class _Action(NamedTuple):
    visits: int
    outlook: float
    row: int
    card: int


class Chooser:
    """A bot that makes its choices in worlds from the sampler."""

    worlds: Worlds
    iterations = 0  # of the tree search, for the last choice

    def hear(self, entries: Sequence[Entry]) -> None:
        self.worlds.hear(entries)

    def choose(self, view: Mapping[str, Any], moves: Sequence[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        return next((found.move for found in self.estimates(view, moves, 1)), None) or self.blind_choice(moves)

    def estimates(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        """Of the best moves. There are none if no world was found."""
        raise NotImplementedError

    def blind_choice(self, moves: Sequence[Move]) -> Move:
        return any_of(moves, str(self.worlds.key(-2)))


class Searcher(Chooser):
    def __init__(self, rules: Rules, seat: int, seed: int, iterations: int) -> None:
        self.rules, self.iterations = rules, iterations
        self.compiled = rules.compiled(Search)
        self.worlds = Worlds(self.compiled, seat, seed, size=min(max(iterations // 250, 2), 16))

    def estimates(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        self.compiled.expect(_PYTHON_SECONDS_FOR_A_CHOICE + self.iterations * _PYTHON_SECONDS_FOR_AN_ITERATION)
        return interruptibly(lambda: self._search(view, moves, most))

    def _search(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        each = max(min(POOL_SIZE, self.iterations // 4) // self.worlds.size, 1)
        work = _WORK_FOR_AN_ITERATION * (self.iterations + 100) // (each * self.worlds.size)
        pooled = 0
        for engine in self.worlds.each(view, moves):
            engine.call(Search.add_to_pool, pooled, each, work)
            pooled += each
        if not pooled:
            return []
        engine.call(Search.start_search, self.worlds.key(-1), min(TREE_SIZE, 1 << (8 * self.iterations).bit_length()))
        root = self._root_after(self.iterations)
        machine = self.compiled.driver.machine
        offers = offers_in(engine, machine.offers)
        offered = Moves(self.rules.stepper, offers, machine.table, lambda array, at: engine.get(array, at, 1)[0])
        visits = max(sum(action.visits for action in root), 1)
        found = ((among(moves, self._completed(offered, action)), action) for action in root[:most])
        return [Estimate(move, action.visits / visits, action.outlook) for move, action in found if move]

    def _root_after(self, iterations: int) -> list[_Action]:
        """The actions at the root after more iterations, best first."""
        engine, tree = self.worlds.engine, self.compiled.driver.tree
        engine.call(Search.run_iterations, iterations)
        first, last = int(not engine.get(tree.actions.untried)[0]), engine.get(tree.actions.tried)[0]
        columns = tree.actions.edge, tree.actions.row, tree.actions.card
        actions = []
        for edge, row, card in zip(*(engine.get(array, first, last + 1 - first) for array in columns), strict=True):
            visits, total = (engine.get(array, edge, 1)[0] for array in (tree.visits, tree.total))
            actions.append(_Action(visits, total / max(visits, 1) / REWARD, row, card))
        actions.sort(key=lambda action: (-action.visits, -action.outlook))
        # Moves that always come out alike are tried in turn, so the first listed would always be ahead.
        alike = [a for a in actions if a.outlook == actions[0].outlook and a.visits >= max(actions[0].visits - 1, 1)]
        return list(dict.fromkeys(random.Random(self.worlds.key(~len(actions))).sample(alike, len(alike)) + actions))

    def _completed(self, offered: Moves, action: _Action) -> Move:
        """A subset is searched again for each of its cards, and a range until one number is left."""
        offer = offered.offers[action.row]
        if offer.tail == Tail.RANGE:
            least, most = offer.least, offer.most
            while least < most:
                self.worlds.engine.call(Search.begin_range, action.row, least, most)
                part = FIRST_PART - self._root_after(self.iterations // 4 + PARTS)[0].card
                least, most = start_of(part, least, most), start_of(part + 1, least, most) - 1
            return offered.move(offer, least)
        if offer.tail != Tail.SUBSET:
            return offered.move(offer, action.card) if offer.tail == Tail.CARD else offered.move(offer)
        cards = 0
        while cards.bit_count() < offer.most:
            self.worlds.engine.call(Search.begin_subset, action.row, cards)
            iterations = self.iterations // (2 if cards.bit_count() < _LONGEST_SEARCHED_SUBSET else 20)
            if (card := self._root_after(iterations)[0].card) == DONE:
                break
            cards |= 1 << card
        return offered.move(offer, cards)


def any_of(moves: Sequence[Move], seed: str) -> Move:
    """Whatever their order, which may follow the copies of their cards."""
    return random.Random(seed).choice(sorted(moves, key=str) if len(moves) <= limits.LISTED_MOVES else moves)


def among(moves: Sequence[Move], of_a_world: Move) -> Move | None:
    if len(moves) < 50 or not isinstance(moves, Moves):
        return next((move for move in moves if move == of_a_world), None)
    choice = moves.texts.read(str(of_a_world))
    return choice and moves.of_choice(choice)
