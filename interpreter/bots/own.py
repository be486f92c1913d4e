"""A user's own bot, named as `module:Class`."""

import importlib
import inspect
import os
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from typing import Any

from ..engine.game import Game
from ..engine.moves import IllegalMove, Move


class UnknownBot(ValueError):
    pass


class BotFailed(Exception):
    """A user's own bot raised an error, or chose no legal move."""


class OwnBot:
    """It is given what its seat knows, and never the state. What it prints stays out of a command's results."""

    def __init__(self, name: str, game: Game) -> None:
        self.name = name
        module, _, attribute = name.partition(":")
        if os.getcwd() not in sys.path:
            sys.path.append(os.getcwd())
        try:
            with redirect_stdout(sys.stderr):
                make = getattr(importlib.import_module(module), attribute)
                self._choose: Callable[..., Any] = (make(game=game) if _needs_the_game(make) else make()).choose
        except (Exception, SystemExit) as error:
            raise UnknownBot(f"The bot `{name}` cannot be made: {self._told(error)}") from None

    def choose(
        self, seen: tuple[Any, Any, Sequence[Move]], find: Callable[[object], Move], seed: str, who: str
    ) -> Move:
        random.seed(seed)  # so that a seed repeats a bot that uses `random`
        try:
            with redirect_stdout(sys.stderr):
                return find(self._choose(*seen))
        except IllegalMove as refusal:
            raise BotFailed(f"{who} `{self.name}` chose no legal move. {refusal}") from None
        except (Exception, SystemExit) as error:
            raise BotFailed(f"{who} `{self.name}` failed: {self._told(error)}") from error

    def _told(self, error: BaseException) -> str:
        """With the last line that ran in the bot's own module."""
        places = [
            f" ({frame.f_code.co_filename}:{line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__") == self.name.partition(":")[0]
        ]
        return f"{type(error).__name__}: {error}".removesuffix(": ") + "".join(places[-1:])


def _needs_the_game(make: Callable[..., object]) -> bool:
    """Only a parameter without a default counts, since a bot that has one could always be made with no arguments."""
    try:
        parameter = inspect.signature(make).parameters.get("game")
    except ValueError:
        return False
    return parameter is not None and parameter.default is parameter.empty
