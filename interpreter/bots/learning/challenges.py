"""Tests a policy by training another from it, and measuring how much better that one does."""

import json
from collections.abc import Callable
from typing import NamedTuple

from ...cache import fetch, keep, key_of
from ...cores import every_core
from ...engine.game import Game
from ..policies.files import PolicyFile
from .shards import Shards
from .trainer import Trainer
from .training import earlier_learning, key_of_policy


class Gains(NamedTuple):
    """Of the challenger, in each of some equal sets of deals."""

    games_in_a_set: int
    wins: list[float]  # as a share of the games
    points: list[float]


def challenged(
    game: Game, policy: PolicyFile, as_a_rival: bool, effort: float, jobs: int | None, progress: Callable[[float], None]
) -> Gains:
    """A rival learns against the policy alone. Any other challenger goes on with self-play."""
    key = key_of(key_of_policy(game, effort, 0, policy), as_a_rival)
    if data := fetch(key, "gains"):
        return Gains(*json.loads(data))
    with Shards(game, jobs or every_core()) as shards:
        start = earlier_learning(policy, game, shards)
        holder = start.weights.copy()
        trainer = Trainer(game, shards, 0, start, holder if as_a_rival else None)
        gains = Gains(*trainer.gains(trainer.run(effort, progress).weights, holder))
    keep(key, json.dumps(gains).encode(), "gains")
    return gains
