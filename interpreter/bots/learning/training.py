"""Makes a game's policy: by solving the game if it is small, and else by self-play. The cache keeps what is made."""

import inspect
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ...cache import fetch, keep, key_of
from ...cores import every_core
from ...engine.game import Game
from ...engine.inner import has_native_engine
from ...engine.observations.observer import Observer
from ...language.diagnostics import printable
from ..own import UnknownBot
from ..policies.files import BadPolicy, PolicyFile, policy_bytes, policy_from
from ..policies.fingerprint import fingerprint_of
from ..policies.network import NetworkPolicy
from ..solving.refusals import Unsolvable
from ..solving.solver import Solver
from .saved import body_of, weights_of
from .shards import Shards
from .trainer import Learned, Point, Trainer

SOLVED_TO = 0.001  # as a NashConv, at effort 1
_LEAST_SHARED = 0.5  # of the rows of a network that training starts from
_CERTAINTY_AFTER_AN_EDIT = 0.25  # of the scores; else a move that was hopeless would never be tried again
_STARTING, TRAINING = "Sizing the game up", "Training"
_PERCENT_BETWEEN_NOTICES = 20
_log = logging.getLogger("rulesrun")

Progress = Callable[[str, float], None]


@dataclass
class Made:
    data: bytes  # of a policy file
    how: str  # `solved`, `trained` or `cached`
    decisions: int = 0
    curve: list[Point] = field(default_factory=list)
    has_rivals: bool = True
    effort_left: float = 0  # after Ctrl-C


@cache
def _recipe() -> str:
    """Any change to the learner or its observations gives other policies."""
    folders = (Path(inspect.getfile(part)).parent for part in (Trainer, Observer, Solver))
    files = (path for folder in folders for path in sorted(folder.glob("*.py")))
    return key_of(*(path.read_text(encoding="utf-8") for path in files))


def key_of_policy(game: Game, effort: float = 1, seed: int = 0, start: PolicyFile | None = None) -> str:
    """Games with the same key get the same policy."""
    rules = fingerprint_of(game), game.name, sorted(game.params.items())
    return key_of(_recipe(), *rules, float(effort), seed, start and start.head["checksum"])


def make_policy(
    game: Game,
    effort: float = 1,
    seed: int = 0,
    jobs: int | None = None,
    start: PolicyFile | None = None,
    progress: Progress = lambda *_: None,
) -> Made:
    """After Ctrl-C in self-play, it gives what has been learned."""
    key = key_of_policy(game, effort, seed, start)
    if data := fetch(key, "policy"):
        policy = policy_from("", data).policy
        return Made(data, "cached", policy.training.decisions if isinstance(policy, NetworkPolicy) else 0)
    progress(_STARTING, 0)
    try:
        solution = Solver(game, progress).solve(SOLVED_TO / max(effort, 1))
        made = Made(policy_bytes(game, "table", solution.as_bytes()), "solved")
    except Unsolvable:
        made = _by_self_play(game, effort, seed, jobs or every_core(), start, progress)
    if not made.effort_left:
        keep(key, made.data, "policy")
    return made


def _by_self_play(
    game: Game, effort: float, seed: int, jobs: int, start: PolicyFile | None, progress: Progress
) -> Made:
    if not has_native_engine():
        raise UnknownBot("Training needs llvmlite, which is not installed here. A policy made elsewhere can be played.")
    with Shards(game, jobs) as shards:
        trainer, left = Trainer(game, shards, seed, earlier_learning(start, game, shards) if start else None), 0.0
        try:
            trainer.run(effort, lambda share: progress(TRAINING, share))
        except KeyboardInterrupt:
            if not trainer.learned.decisions:
                raise
            left = effort * max(1 - trainer.done, 0.01)
    learned = trainer.learned
    body = body_of(shards.network, learned)
    return Made(
        policy_bytes(game, "network", body), "trained", learned.decisions, learned.curve, trainer.has_rivals, left
    )


def earlier_learning(start: PolicyFile, game: Game, shards: Shards) -> Learned:
    if not isinstance(start.policy, NetworkPolicy):
        raise BadPolicy(f"`{start}` is a solution, and only a trained policy can be trained further.")
    weights, shared = weights_of(start, shards.network)
    if shared < _LEAST_SHARED:
        made_for = start.head["game"][:100]
        raise BadPolicy(f"`{start}` is for {made_for}, and fits only {shared:.0%} of this {game.name}. Train afresh.")
    weights, network = weights.copy(), shards.network
    if (start.head["rules"], start.head["params"]) != (fingerprint_of(game), game.params):
        weights[network.score_row : network.value_row] *= _CERTAINTY_AFTER_AN_EDIT
    return Learned(weights, start.policy.training.entropy_bonus)


def cached_policy(name: str, game: Game) -> PolicyFile | None:
    """What `trained_policy` gives, if there would be no wait."""
    data = fetch(key_of_policy(game), "policy")
    return policy_from(name, data) if data else None


def notice_of_learning(name: str, game: Game) -> str:
    title = printable(" ".join(game.name.split()))
    return f"`{name}` is learning {title}. That takes up to a few minutes, and happens once."


def trained_policy(name: str, game: Game, progress: Progress | None = None) -> PolicyFile:
    """That of effort 1, under this name. Whoever has to wait for it is told: by `progress`, or else in the log."""
    told = 0

    def tell(stage: str, share: float) -> None:
        nonlocal told
        if stage == _STARTING:
            _log.warning("%s", notice_of_learning(name, game))
        elif stage == TRAINING and 100 * share >= told + _PERCENT_BETWEEN_NOTICES:
            told += _PERCENT_BETWEEN_NOTICES
            _log.warning("%d%% learned.", told)

    made = make_policy(game, progress=progress or tell)
    if made.effort_left:
        raise KeyboardInterrupt
    return policy_from(name, made.data)
