"""rulesrun: write a card game as one YAML file, then play, test and simulate it.

The names in `__all__`, and the adapters, are the public interface. All else is private and may change.
"""

import importlib
from typing import TYPE_CHECKING

__all__ = [
    "Bot",
    "Diagnostic",
    "Game",
    "GameError",
    "IllegalMove",
    "Move",
    "NoWorldFound",
    "State",
    "bot",
    "load",
    "load_record",
    "nash_conv",
    "save_record",
]

if TYPE_CHECKING:
    from .bots.measuring import nash_conv
    from .bots.roster import Bot, bot
    from .engine.game import Game, State, load
    from .engine.moves import IllegalMove, Move
    from .engine.records import load_record, save_record
    from .engine.sampling.worlds import NoWorldFound
    from .language.diagnostics import Diagnostic, GameError
else:

    def __getattr__(name: str) -> object:
        """The engine loads on first use, so that the command line can set the interpreter up before it."""
        if name not in __all__:
            raise AttributeError(f"module 'rulesrun' has no attribute '{name}'")
        modules = "engine.game", "engine.records", "engine.sampling.worlds", "language.diagnostics", "bots.roster"
        homes = (importlib.import_module(f"rulesrun.{module}") for module in (*modules, "bots.measuring"))
        return globals().setdefault(name, next(getattr(home, name) for home in homes if hasattr(home, name)))

    def __dir__() -> list[str]:
        return __all__
