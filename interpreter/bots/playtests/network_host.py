"""Runs playtests and experiments between networks."""

import math
from collections.abc import Sequence

from ...compiler.compiled import Compiled
from ...engine.rules import Rules
from ..learning.network import UNITS
from ..learning.saved import whole_weights_of
from ..learning.shards import aligned, make_room
from ..policies.files import PolicyFile
from .host import Playtests
from .leads import NOBODY
from .networks import NetworkPlaytest, Overrule
from .played import CardMove, Result


class NetworkPlaytests(Playtests):
    driver: NetworkPlaytest

    def __init__(self, rules: Rules, most_moves: int, policies: Sequence[PolicyFile]) -> None:
        super().__init__(self.compile(rules), most_moves)
        network, self._policies = self.driver.network, [policy.data for policy in policies]
        self._weights = aligned(len(policies), network.rows, UNITS)
        self._weights[:] = [whole_weights_of(policy, network) for policy in policies]
        self._numbers = {move: number for number, move in enumerate(self.tallies.card_moves.all)}
        make_room(self.engine, network, 1, 0)
        self.engine.lend(network.weights, self._weights)
        self.engine.put(self.driver.experiment, [Overrule.NOTHING])

    @staticmethod
    def compile(rules: Rules) -> Compiled[NetworkPlaytest]:
        compiled = rules.compiled(NetworkPlaytest)
        compiled.expect(math.inf)
        return compiled

    def seat(self, lineup: Sequence[str]) -> None:
        """Each is one of its policies, or `random`."""
        numbers = [self._policies.index(name.data) if isinstance(name, PolicyFile) else NOBODY for name in lineup]
        self.engine.put(self.driver.network_of, numbers)

    def overruled(self, seed: int, how: Overrule, side: int, move: CardMove, time: int) -> tuple[Result, bool]:
        """With whether the side did without the card from then on, and not just that once."""
        self.engine.put(self.driver.experiment, [how, side, self._numbers[move], time])
        try:
            return self.result(seed), bool(self.engine.get(self.driver.is_forbidden)[0])
        finally:
            self.engine.put(self.driver.experiment, [Overrule.NOTHING])
