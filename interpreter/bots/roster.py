"""The built-in bots by name, and how any bot is seated at a game."""

from __future__ import annotations

import hashlib
import operator
import pickle
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeGuard
from weakref import WeakKeyDictionary

from ..engine.game import Game, State, position_of, rules_of
from ..engine.histories import Entry, entries_of
from ..engine.inner import has_native_engine, has_native_engine_installed
from ..engine.move_texts import words_of
from ..engine.moves import IllegalMove, Move, Moves, moves_of, random_move
from ..engine.sampling.worlds import seat_of
from ..engine.stepping import Turn
from ..language.diagnostics import suggest
from .own import OwnBot, UnknownBot
from .policies.files import PolicyFile, is_a_policy, open_policy, policy_from
from .policies.network import NetworkPolicy
from .policies.table import TablePolicy
from .search.searcher import Chooser, Estimate, Searcher, any_of

ITERATIONS = {"easy": 30, "normal": 2_000, "hard": 20_000, "mcts": 1_000}
TRAINED, EXPERT = LEARNERS = "trained", "expert"
BUILT_IN = ("random", *ITERATIONS, *LEARNERS)
_TRAINED: WeakKeyDictionary[Game, PolicyFile] = WeakKeyDictionary()
_MOST_ITERATIONS = 10_000_000


def default_opponent() -> str:
    return "normal" if has_native_engine_installed() else "easy"


def iterations_of(name: str) -> int | None:
    """Of a searching bot."""
    kind, colon, budget = name.partition(":")
    if kind != "mcts" or not colon or is_a_policy(name):
        return ITERATIONS.get(name)
    if not (budget.isascii() and budget.isdigit() and len(budget) < 10 and 1 <= int(budget) <= _MOST_ITERATIONS):
        raise UnknownBot(f"`{name}` needs a number of iterations from 1 to {_MOST_ITERATIONS:,}, as in `mcts:500`.")
    return int(budget)


def strategies_of(game: Game) -> list[str]:
    return list(rules_of(game).checked.strategies.by_name)


def _own_bot(name: str, game: Game) -> OwnBot | None:
    if name in ("random", *LEARNERS, *strategies_of(game)) or is_a_policy(name) or iterations_of(name):
        return None
    if name == "human":
        raise UnknownBot("`human` is a person, and a bot is needed here.")
    if ":" not in name:
        known = ["human", *BUILT_IN, *strategies_of(game), "FILE.policy", "module:Class"]
        raise UnknownBot(f"There is no player `{name}`. {suggest(name, known)}")
    return OwnBot(name, game)


def _policy(name: str, game: Game) -> PolicyFile | None:
    """It has the player's name."""
    if is_a_policy(name):
        if isinstance(name, PolicyFile) or not name.startswith(f"{EXPERT}:"):
            return open_policy(name, game)
        return policy_from(name, open_policy(name.partition(":")[2], game).data)
    if name not in LEARNERS:
        return None
    if game not in _TRAINED:
        from .learning.training import trained_policy

        _TRAINED[game] = trained_policy(name, game)
    return policy_from(name, _TRAINED[game].data)


def is_a_network(name: str) -> TypeGuard[PolicyFile]:
    """Whether this is a trained policy that has been opened, and plays with no search."""
    is_a_policy_file = isinstance(name, PolicyFile) and isinstance(name.policy, NetworkPolicy)
    return is_a_policy_file and name.partition(":")[0] != EXPERT


def table_of(name: str, game: Game) -> PolicyFile | None:
    """The player's policy, if that is a solution."""
    file = _policy(name, game)
    return file if file and isinstance(file.policy, TablePolicy) else None


def _chooser_maker(name: str, game: Game) -> Callable[[int, int], Chooser] | None:
    """For a bot that needs worlds. It takes a seat and a seed."""
    if iterations := iterations_of(name):
        return partial(Searcher, rules_of(game), iterations=iterations)
    if name in strategies_of(game):
        from .strategies.player import StrategyPlayer

        helper = partial(Searcher, rules_of(game), iterations=ITERATIONS[default_opponent()])
        return partial(StrategyPlayer, rules_of(game), name=name, helper=helper)
    if (file := _policy(name, game)) and isinstance(file.policy, NetworkPolicy):
        from .learning.expert import Expert
        from .learning.player import NetworkPlayer

        searches = name.partition(":")[0] == EXPERT and has_native_engine()  # in Python, a choice would take minutes
        return (Expert if searches else NetworkPlayer).maker(rules_of(game), file)
    return None


def _find(moves: Sequence[Move], wanted: object) -> Move:
    if isinstance(moves, Moves):
        return moves.find(wanted)
    for same in (str, words_of):
        for move in moves:
            if same(str(move)) == same(str(wanted)):
                return move
    raise IllegalMove(f"`{str(wanted)[:200]}` is not one of the moves.")


class Bot:
    """A bot for one seat of one game. `bot` makes one."""

    def __init__(self, name: str, game: Game, seed: int) -> None:
        self._game, self._seed = game, seed
        self._own, self._table, self._new_chooser = (
            _own_bot(name, game),
            table_of(name, game),
            _chooser_maker(name, game),
        )
        self._searcher: Chooser | None = None
        self._heard: list[Entry] = []

    def choose(self, view: Mapping[str, Any], history: Sequence[Entry], moves: Sequence[Move]) -> Move:
        """One of the moves. The same seed, view, history and moves always give the same one."""
        seat = seat_of(view, history, moves, self._game.players)
        if view.get("player") != seat or not moves:
            raise ValueError(f"Seat {seat} has no move to make. Give the view and history of the seat that is to move.")
        if self._own:
            return self._own.choose(
                (view, history, moves), partial(_find, moves), f"{self._seed} {len(history)}", "The bot"
            )
        if self._table:
            return self._table.choose(view, history, moves, self._seed)
        if not self._new_chooser:
            return any_of(moves, f"{self._seed} {seat} {len(history)}")
        searcher, self._searcher = self._searcher, None  # it is not kept if anything goes wrong
        if not searcher or searcher.worlds.seat != seat or list(history[: len(self._heard)]) != self._heard:
            searcher, self._heard = self._new_chooser(seat, self._seed), []
        news = pickle.loads(pickle.dumps(list(history[len(self._heard) :])))  # a quick deep copy
        searcher.hear(news)
        move = searcher.choose(view, moves)
        self._searcher, self._heard = searcher, self._heard + news
        return move


def bot(name: str, game: Game, seed: int | None = None) -> Bot:
    """Any bot that `--players` can name. Raises ValueError if there is none."""
    if not isinstance(game, Game):
        raise TypeError(f"A bot takes a game from `rulesrun.load`, not {type(game).__name__}.")
    return Bot(name, game, secrets.randbelow(1_000_000_000) if seed is None else operator.index(seed))


def seed_of_bots(seed_of_game: int) -> int:
    """The game's own seed would tell the deal."""
    return int.from_bytes(hashlib.sha256(str(seed_of_game).encode()).digest()[:7])


class SeatedBot:
    """Tells a bot what the seat to move has seen of a state, and only the news each time."""

    def __init__(self, name: str, game: Game) -> None:
        self._own, self._table, self._new_chooser = (
            _own_bot(name, game),
            table_of(name, game),
            _chooser_maker(name, game),
        )
        self.name = _policy(name, game) or name  # a policy's name carries its file to any worker
        self._searcher: Chooser | None = None
        self._turn: Turn | None = None  # the last that the searcher has heard of
        self.searches = self.without_a_world = 0

    @property
    def iterations(self) -> int:
        """Of the tree search, for the last choice that was not forced."""
        return self._searcher.iterations if self._searcher else 0

    def __call__(self, state: State) -> Move:
        position = position_of(state)
        if self._own:
            when = f"At move {state.moves_played + 1} of the game with seed {state.seed}, the bot"
            seen = state.view(position.asked), state.history(position.asked), state.moves()
            return self._own.choose(seen, moves_of(position).find, f"{state.seed} {state.moves_played}", when)
        if self._table:
            seen = state.view(position.asked), state.history(position.asked), state.moves()
            return self._table.choose(*seen, seed_of_bots(state.seed))
        if not self._new_chooser:
            return random_move(position)
        moves = moves_of(position)
        if len(moves) == 1:
            return moves[0]
        best = self.estimates(state, 1)
        self.searches, self.without_a_world = self.searches + 1, self.without_a_world + (not best)
        assert self._searcher
        return best[0].move if best else self._searcher.blind_choice(moves)

    def estimates(self, state: State, most: int) -> list[Estimate]:
        """Of the best moves, by a searching bot. There are none if it finds no world."""
        position, searcher, last = position_of(state), self._searcher, self._turn
        seat, self._searcher = position.asked, None  # it is not kept if anything goes wrong
        if searcher and last and searcher.worlds.seat == seat and position.turn.since(last.number)[:1] == [last]:
            searcher.hear(entries_of(position, seat, last.number + 1))
        else:
            assert self._new_chooser
            searcher = self._new_chooser(seat, seed_of_bots(state.seed))
            searcher.hear(entries_of(position, seat, 0))
        found = searcher.estimates(state.view(seat), moves_of(position), most)
        self._searcher, self._turn = searcher, position.turn
        return found
