"""Runs playtests and experiments between networks."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from ...compiler.compiled import Compiled
from ...engine.inner import bits_of
from ...engine.rules import Rules
from ..learning.network import UNITS
from ..learning.saved import whole_weights_of
from ..learning.shards import aligned, make_room
from ..policies.files import PolicyFile
from .host import Playtests
from .leads import NOBODY
from .networks import NetworkPlaytest
from .overruling import MOST_DRAWS, Overrule
from .played import Result


class NetworkPlaytests(Playtests):
    driver: NetworkPlaytest

    def __init__(self, rules: Rules, most_moves: int, policies: Sequence[PolicyFile]) -> None:
        super().__init__(self.compile(rules), most_moves)
        network, self._policies = self.driver.network, [policy.data for policy in policies]
        self._weights = aligned(len(policies), network.rows, UNITS)
        self._weights[:] = [whole_weights_of(policy, network) for policy in policies]
        self._deck, self._overruling = self.machine.game.definition.deck, self.driver.overruling
        kinds = self.tallies.card_moves.all, self.tallies.keys, self._deck.copies
        self._numbers: dict[Hashable, int] = {each: number for kind in kinds for number, each in enumerate(kind)}
        make_room(self.engine, network, 1, 0)
        self.engine.lend(network.weights, self._weights)
        self.engine.put(self._overruling.how, [Overrule.NOTHING])

    @staticmethod
    def compile(rules: Rules) -> Compiled[NetworkPlaytest]:
        compiled = rules.compiled(NetworkPlaytest)
        compiled.expect(math.inf)
        return compiled

    def seat(self, lineup: Sequence[str]) -> None:
        """Each is one of its policies, or `random`."""
        numbers = [self._policies.index(name.data) if isinstance(name, PolicyFile) else NOBODY for name in lineup]
        self.engine.put(self.driver.network_of, numbers)

    def overruled(self, seed: int, how: Overrule, side: int, about: Hashable, time: int) -> Result:
        """It is about a card move, an option's key or a card's name."""
        of = self._overruling
        for register, value in (of.how, how), (of.side, side), (of.about, self._numbers[about]), (of.time, time):
            self.engine.put(register, [value])
        try:
            return self.result(seed)
        finally:
            self.engine.put(of.how, [Overrule.NOTHING])

    @property
    def forbade(self) -> bool:
        """Whether the last game's side did without the card from then on, and not just that once."""
        return bool(self.engine.get(self._overruling.is_forbidden)[0])

    def draws(self) -> Iterator[tuple[int, int, int]]:
        """Those of the last game: the time, the side that drew, and the cards that it might have drawn."""
        get, of = self.engine.get, self._overruling
        count = min(get(of.draws)[0], MOST_DRAWS)
        draws = zip(range(1, count + 1), get(of.takers, 0, count), get(of.pools, 0, count), strict=True)
        return (draw for draw in draws if draw[1] != NOBODY)

    def copies_in(self, cards: int) -> Counter[str]:
        return Counter(self._deck.names[card] for card in bits_of(cards))
