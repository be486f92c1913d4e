"""Trains a study's players, and tests how far they can be trusted."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...bots.policies.files import BadPolicy, PolicyFile, policy_from
from ...bots.roster import TRAINED, is_a_network
from ...engine.game import Game
from ..statistics import Mean, Ratio

Progress = Callable[[float], None]  # from 0 to 1

NAMES = TRAINED, "second trained"  # no strategy can have these
FURTHER = 0.25  # of the effort, for a player that starts from another


@dataclass(frozen=True)
class Training:
    effort: float = 1
    seeds: tuple[int, ...] = (0, 1)  # a player for each
    earlier: tuple[PolicyFile, ...] = ()  # the players of a similar game, from which they start

    def starting_from(self, players: list[PolicyFile]) -> "Training":
        return replace(self, earlier=tuple(filter(is_a_network, players)))

    @property
    def amount(self) -> float:
        """In all, as an effort."""
        return self.effort * len(self.seeds) * (FURTHER if self.earlier else 1)


def trained_players(game: Game, training: Training, jobs: int | None, progress: Progress) -> list[PolicyFile]:
    """A game that is solved has just the one."""
    players: list[PolicyFile] = []

    def show(part: float) -> None:
        progress((len(players) + part) / len(training.seeds))

    for name, seed in zip(NAMES, training.seeds, strict=False):
        start = training.earlier[len(players)] if len(players) < len(training.earlier) else None
        try:
            data = _policy(game, training.effort * (FURTHER if start else 1), seed, jobs, start, show)
        except BadPolicy:  # the game has changed too much
            data = _policy(game, training.effort, seed, jobs, None, show)
        players.append(policy_from(name, data))
        if not is_a_network(players[0]):
            break
    return players


def _policy(
    game: Game, effort: float, seed: int, jobs: int | None, start: PolicyFile | None, progress: Progress
) -> bytes:
    from ...bots.learning.training import TRAINING, make_policy

    made = make_policy(game, effort, seed, jobs, start, lambda stage, part: progress(part * (stage == TRAINING)))
    if made.effort_left:
        raise KeyboardInterrupt
    return made.data


def gain_over(
    game: Game,
    player: PolicyFile,
    as_a_rival: bool,
    in_points: bool,
    effort: float,
    jobs: int | None,
    progress: Progress,
) -> Mean | None:
    """Of a player that is trained on from this one."""
    from ...bots.learning.challenges import challenged

    gains, ratio = challenged(game, player, as_a_rival, effort * FURTHER, jobs, progress), Ratio()
    for gain in gains.points if in_points else gains.wins:
        ratio.add(gain)
    mean = ratio.mean()
    return mean and replace(mean, games=mean.games * gains.games_in_a_set)
