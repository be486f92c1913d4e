"""Looks for a value of one param at which a game that is too large would fit."""

import time
from collections.abc import Callable

from ...engine.game import Game, rules_of
from ...language.diagnostics import GameError

_SECONDS = 2.5  # a refusal must come soon, so on a slow machine it may lack this hint


def lower_values(game: Game) -> dict[str, range | list[int]]:
    """For each param that is a number and could be lower, those values in order."""
    found: dict[str, range | list[int]] = {}
    for name, param in rules_of(game).definition.settings.params.items():
        if name != "players" and type(value := game.params[name]) is int:
            choices = sorted(choice for choice in map(int, param.choices) if choice < value)
            found[name] = choices if param.choices else range(max(param.least, min(value, 0)), value)
    return {name: values for name, values in found.items() if values}


def setting_that_fits(game: Game, fits: Callable[[Game], bool], seconds_for_a_trial: float) -> str | None:
    """It assumes that a lower value never makes a game larger."""
    document, deadline = rules_of(game).definition.document, time.perf_counter() + _SECONDS - seconds_for_a_trial

    def is_small(name: str, value: int) -> bool:
        try:
            return time.perf_counter() < deadline and fits(Game(document, game.variant, game.params | {name: value}))
        except GameError:
            return False

    for name, values in lower_values(game).items():
        if is_small(name, values[0]):
            low, high = 0, len(values)
            while high - low > 1:
                middle = min((low + high) // 2, 2 * low + 2)
                low, high = (middle, high) if is_small(name, values[middle]) else (low, middle)
            return f"{name}={values[low]}"
    return None
