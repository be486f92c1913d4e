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
from ..policies.files import PolicyFile
from ..policies.network import NetworkPolicy, Training
from ..search.searcher import Chooser, Estimate, among
from .playing import Playing
from .saved import whole_weights_of
from .shards import Weights, make_room


class NetworkPlayer(Chooser):
    driver_class: type[Playing] = Playing
    worlds_held, python_seconds_for_a_choice = 2, 0.05

    def __init__(self, rules: Rules, seat: int, seed: int, weights: Weights, training: Training) -> None:
        self.rules, self.weights, self.training = rules, weights, training
        self.compiled = rules.compiled(self.driver_class)
        self.driver, self.worlds = self.compiled.driver, Worlds(self.compiled, seat, seed, self.worlds_held)

    @classmethod
    def maker(cls, rules: Rules, file: PolicyFile) -> Callable[[int, int], Chooser]:
        """It takes a seat and a seed. BadPolicy is raised at once, and not at the first move."""
        assert isinstance(file.policy, NetworkPolicy)
        weights = whole_weights_of(file, rules.compiled(cls.driver_class).driver.network)
        return partial(cls, rules, weights=weights, training=file.policy.training)

    def estimates(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        self.compiled.expect(self.python_seconds_for_a_choice)
        return interruptibly(lambda: self._decide(view, moves, most))

    def _decide(self, view: Mapping[str, Any], moves: Sequence[Move], most: int) -> list[Estimate]:
        return next((drawn for engine in self.worlds.each(view, moves) if (drawn := self._draw(engine, moves))), [])

    def _draw(self, engine: Engine, moves: Sequence[Move]) -> list[Estimate]:
        """A move by the network's odds, in the world that is in the engine."""
        network = self.driver.network
        make_room(engine, network, 1, 0)
        engine.lend(network.weights, self.weights)
        if engine.call(Playing.decide, self.worlds.key(-1)) and (move := among(moves, self._taken(engine))):
            return [Estimate(move, 1, engine.get(network.value)[0])]
        return []

    def _taken(self, engine: Engine) -> Move:
        machine = self.driver.machine
        offers, listed = machine.offers, offers_in(engine, machine.offers)
        offered = Moves(self.rules.stepper, listed, machine.table, lambda array, at: engine.get(array, at, 1)[0])
        [row] = engine.get(offers.taken)
        if (offer := listed[row]).tail == Tail.NONE:
            return offered.move(offer)
        if offer.tail == Tail.RANGE:
            return offered.move(offer, engine.get(offers.numbers, offers.at(row, len(offer.arguments)), 1)[0])
        return offered.move(offer, engine.get(offers.taken_card if offer.tail == Tail.CARD else offers.taken_subset)[0])
