"""The bot that plays by a network alone. Its only inputs are the rules, a seed, and what one seat has seen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ...compiler.backends.engines import Engine
from ...compiler.kernel.codes import Tail
from ...engine.moves import Move, Moves
from ...engine.offers import offers_in
from ...engine.rules import Rules
from ...engine.sampling.worlds import Worlds
from ...interrupts import interruptibly
from ..policies.files import BadPolicy, PolicyFile
from ..search.searcher import Chooser, Estimate, among
from .playing import Playing
from .saved import weights_of
from .shards import Weights, make_room

_PYTHON_SECONDS_FOR_A_CHOICE = 0.05
_WORLDS = 2


def players_of(rules: Rules, file: PolicyFile) -> Callable[[int, int], Chooser]:
    """Raises BadPolicy at once, and not at the first move."""
    weights, shared = weights_of(file, rules.compiled(Playing).driver.network)
    if shared < 1:
        raise BadPolicy(f"`{file}` does not fit what this rulesrun observes of the game. Renew it with `train --from`.")
    return partial(NetworkPlayer, rules, weights=weights)


class NetworkPlayer(Chooser):
    def __init__(self, rules: Rules, seat: int, seed: int, weights: Weights) -> None:
        self.rules, self.weights, self.compiled = rules, weights, rules.compiled(Playing)
        self.worlds = Worlds(self.compiled, seat, seed, _WORLDS)

    def estimates(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        """Only of the move that it draws."""
        self.compiled.expect(_PYTHON_SECONDS_FOR_A_CHOICE)
        return interruptibly(lambda: self._decide(view, moves))

    def _decide(self, view: Mapping[str, Any], moves: Sequence[Move]) -> list[Estimate]:
        network = self.compiled.driver.network
        for engine in self.worlds.each(view, moves):
            make_room(engine, network, 1, 0)
            engine.lend(network.weights, self.weights)
            if engine.call(Playing.decide, self.worlds.key(-1)) and (move := among(moves, self._taken(engine))):
                return [Estimate(move, 1, engine.get(network.value)[0])]
        return []

    def _taken(self, engine: Engine) -> Move:
        machine = self.compiled.driver.machine
        offers, listed = machine.offers, offers_in(engine, machine.offers)
        offered = Moves(self.rules.stepper, listed, machine.table, lambda array, at: engine.get(array, at, 1)[0])
        [row] = engine.get(offers.taken)
        if (offer := listed[row]).tail == Tail.NONE:
            return offered.move(offer)
        if offer.tail == Tail.RANGE:
            return offered.move(offer, engine.get(offers.numbers, offers.at(row, len(offer.arguments)), 1)[0])
        return offered.move(offer, engine.get(offers.taken_card if offer.tail == Tail.CARD else offers.taken_subset)[0])
