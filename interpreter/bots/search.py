"""The searching bot. It knows only what its seat has seen, as every world that it tries is resampled."""

import random
from typing import NamedTuple

from ..engine.game import State
from ..engine.guided import TooLongToResample, Walk
from ..engine.ir.operations import scaled
from ..engine.kernel.codes import DONE, KEYS, REWARD, Tail
from ..engine.kernel.guide import TREE_SIZE
from ..engine.moves import Move, Moves
from ..interrupts import interruptibly

_PYTHON_SECONDS_FOR_AN_ITERATION = 0.002
_LONGEST_SEARCHED_SUBSET = 8


class Estimate(NamedTuple):
    move: Move
    share: float  # of the search, which goes where it does best
    outlook: float  # from about -1 for a sure loss to 1 for a sure win


class _Action(NamedTuple):
    visits: int
    outlook: float
    row: int
    card: int


class Search:
    def __init__(self, state: State, iterations: int) -> None:
        position, guide = state._position, state.game._guide
        read, machine = position.read, position.stepper.machine
        self.moves, self.iterations = Moves(position), iterations
        guide.engines.expect(iterations * _PYTHON_SECONDS_FOR_AN_ITERATION)
        key = scaled(read(machine.choice_key), -1 - read(machine.moves), KEYS)
        self.chooser = random.Random(key)
        self.walk = Walk(guide, position, read(machine.asked), key, for_search=True)
        self.walk.engine.call("plant", min(TREE_SIZE, 1 << (8 * iterations).bit_length()))
        self.root = self._grown(iterations)

    def _grown(self, iterations: int) -> list[_Action]:
        """The actions at the root after more iterations, best first."""
        engine, machine = self.walk.engine, self.walk.machine
        engine.call("grow", iterations)
        engine.call("list_root")
        columns = machine.action_edge, machine.action_row, machine.action_card
        actions = []
        first, last = int(not engine.get(machine.untried)[0]), engine.get(machine.tried)[0]
        for edge, row, card in zip(*(engine.get(array, first, last + 1 - first) for array in columns), strict=True):
            visits, total = (engine.get(array, edge, 1)[0] for array in (machine.edge_visits, machine.edge_total))
            actions.append(_Action(visits, total / max(visits, 1) / REWARD, row, card))
        actions.sort(key=lambda action: (-action.visits, -action.outlook))
        # Moves that always come out alike are tried in turn, so the first listed would always be ahead.
        alike = [a for a in actions if a.outlook == actions[0].outlook and a.visits >= max(actions[0].visits - 1, 1)]
        return list(dict.fromkeys(self.chooser.sample(alike, len(alike)) + actions))

    def _completed(self, action: _Action) -> Move:
        """A subset is searched again for each of its cards."""
        offer, machine = self.moves.offers[action.row], self.walk.machine
        tail = self.moves.options[offer.option].tail
        if tail != Tail.SUBSET:
            return self.moves.move(offer, action.card) if tail == Tail.CARD else self.moves.move(offer)
        self.walk.set(machine.begun_row, action.row)
        cards = 0
        while cards.bit_count() < offer.most:
            self.walk.set(machine.begun_cards, cards)
            card = self._grown(self.iterations // (2 if cards.bit_count() < _LONGEST_SEARCHED_SUBSET else 20))[0].card
            if card == DONE:
                break
            cards |= 1 << card
        return self.moves.move(offer, cards)

    def best(self) -> Move:
        return self._completed(self.root[0])

    def estimates(self, most: int) -> list[Estimate]:
        visits = max(sum(action.visits for action in self.root), 1)
        return [
            Estimate(self._completed(action), action.visits / visits, action.outlook) for action in self.root[:most]
        ]


def searched_move(state: State, iterations: int) -> Move:
    moves = Moves(state._position)
    try:
        return interruptibly(lambda: Search(state, iterations).best()) if len(moves) > 1 else moves[0]
    except TooLongToResample:
        return moves.at_random()
