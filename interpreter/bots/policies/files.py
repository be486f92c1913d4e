"""Policy files. One is a line of JSON that says what it is and which game it is for, and then a body of its kind."""

import hashlib
import json
import os
import random
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...engine.game import Game
from ...engine.histories import Entry
from ...engine.moves import Move
from ...language import limits
from ...language.diagnostics import Mistake
from ...language.files.params import written
from ...language.files.sources import read_bytes
from ..own import UnknownBot
from .fingerprint import fingerprint_of
from .network import NetworkPolicy
from .table import TablePolicy

FORMAT = 1
SUFFIX = ".policy"
_START = b'{"policy":'
_HOW_TO_MAKE_ONE = "`rulesrun train` and `rulesrun solve` write one with `-o FILE.policy`."
_LONGEST_HEAD = 1_000_000
_HEAD = {"kind": str, "game": str, "rules": str, "params": dict, "checksum": str}


Policy = TablePolicy | NetworkPolicy

# Each reads a body, and raises ValueError if it is damaged.
_KINDS: dict[str, Callable[[bytes], Policy]] = {"table": TablePolicy, "network": NetworkPolicy}


class BadPolicy(UnknownBot):
    """A policy file cannot be read, or is not for this game."""


def is_a_policy(name: str) -> bool:
    return isinstance(name, PolicyFile) or name.lower().endswith(SUFFIX)


def is_free_for_a_policy(path: Path) -> bool:
    """Whether saving here would lose nothing but an earlier policy."""
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        return _START.startswith(file.read(len(_START)))


def policy_bytes(game: Game, kind: str, body: bytes) -> bytes:
    head = {"policy": FORMAT, "kind": kind, "game": game.name, "rules": fingerprint_of(game), "params": game.params}
    line = json.dumps(head | {"checksum": hashlib.sha256(body).hexdigest()})
    return line.encode() + b"\n" + body


class PolicyFile(str):
    """A player's name that holds its file. So a worker on another machine plays the very policy that was checked."""

    data: bytes
    head: dict[str, Any]
    policy: Policy

    def __reduce__(self) -> tuple[Any, ...]:
        return policy_from, (str(self), self.data)

    def check_fits(self, game: Game) -> None:
        head, again = self.head, "Make a new one for this game."
        if head["rules"] != fingerprint_of(game):
            if head["game"] != game.name:
                raise BadPolicy(f"`{self}` is a policy for {head['game'][:100]}, not for {game.name}.")
            raise BadPolicy(f"`{self}` was made for other rules or cards than {game.name} has now. {again}")
        made_for = head["params"]
        # A param that only one of them has is not used, since the rules are the same.
        if changed := [name for name, value in game.params.items() if made_for.get(name, value) != value]:
            then, now = (", ".join(f"{n}={written(of[n])}"[:100] for n in changed) for of in (made_for, game.params))
            raise BadPolicy(f"`{self}` was made for {then}, but this game has {now}. {again}")

    def odds(self, view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move]) -> list[float]:
        """Of a table. A network spells its move action by action, and has no odds for whole moves."""
        assert isinstance(self.policy, TablePolicy)
        odds = [1.0] if len(moves) == 1 else self.policy.odds(view, history, moves)
        if odds is None:
            raise BadPolicy(f"`{self}` has no move for this view and history, which its game cannot come to.")
        return odds

    def choose(self, view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move], seed: int) -> Move:
        moves = sorted(moves, key=str)  # their order may follow the copies of their cards
        chance = random.Random(f"{seed} {view['seat']} {len(history)}")
        return chance.choices(moves, self.odds(view, history, moves))[0]


def open_policy(name: str, game: Game) -> PolicyFile:
    """Raises BadPolicy."""
    file = name if isinstance(name, PolicyFile) else read_policy(name)
    file.check_fits(game)
    return file


def read_policy(name: str) -> PolicyFile:
    """For whichever game. Raises BadPolicy."""
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        raise BadPolicy(f"There is no file `{name}`. {_HOW_TO_MAKE_ONE}") from None
    return _read(name, status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4)
def _read(name: str, *_version: int) -> PolicyFile:
    try:
        return policy_from(name, read_bytes(Path(name), limits.POLICY_BYTES))
    except Mistake as mistake:
        raise BadPolicy(f"`{name}`: {mistake.diagnostics[0].message}") from None


@lru_cache(maxsize=4)
def policy_from(name: str, data: bytes) -> PolicyFile:
    if not data.startswith(_START):
        raise BadPolicy(f"`{name}` is not a policy file. {_HOW_TO_MAKE_ONE}")
    damaged = BadPolicy(f"`{name}` is damaged or cut short. Make it again, or copy it again.")
    line, _, body = data.partition(b"\n")
    try:
        head = json.loads(line[:_LONGEST_HEAD])
    except (ValueError, RecursionError):
        raise damaged from None
    if type(head["policy"]) is int and head["policy"] > FORMAT:
        told = f"is in format {head['policy']}, from a later rulesrun, and this one reads format {FORMAT}"
        raise BadPolicy(f"`{name}` {told}. Install a newer one.")
    is_whole = head["policy"] == FORMAT and all(isinstance(head.get(key), kind) for key, kind in _HEAD.items())
    if not is_whole or head["checksum"] != hashlib.sha256(body).hexdigest():
        raise damaged
    if head["kind"] not in _KINDS:
        raise BadPolicy(f"`{name}` is of the kind `{head['kind'][:50]}`, which needs a later rulesrun.")
    file = PolicyFile(name)
    try:
        file.data, file.head, file.policy = data, head, _KINDS[head["kind"]](body)
    except ValueError:
        raise damaged from None
    return file
