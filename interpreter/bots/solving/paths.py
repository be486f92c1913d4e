"""Plays the paths that the walk has kept, which gives a `State` for any information state."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...engine.game import Game, Origin, State, rules_of
from ...engine.moves import choice_of, moves_of
from ...engine.stepping import Position
from .driver import Step

Numbers = NDArray[np.int64]
_Turn = tuple[int, list[int]]  # the index of a move, and the chance that follows it


def _turns_of(steps: Sequence[int]) -> list[_Turn]:
    turns: list[_Turn] = [(-1, [])]
    for step in steps:
        value, kind = divmod(step, len(Step))
        if kind == Step.MOVE:
            turns.append((value, []))
        else:
            turns[-1][1].append(~value if kind == Step.CARD else value)
    return turns


class Paths:
    """It goes on from where a path parts from the one before, so neighbours are quick."""

    def __init__(self, game: Game, link_step: Numbers, link_before: Numbers) -> None:
        self._game, self._step, self._before = game, link_step, link_before
        self._played: list[tuple[_Turn, Position]] = []

    def state(self, link: int) -> State:
        steps = []
        while link:
            steps.append(int(self._step[link]))
            link = int(self._before[link])
        stepper, played, turns = rules_of(self._game).stepper, self._played, _turns_of(steps[::-1])
        for number, turn in enumerate(turns):
            if number < len(played) and played[number][0] == turn:
                continue
            del played[number:]
            index, chance = turn
            if played:
                move = moves_of(played[-1][1])[index]
                played.append((turn, stepper.advance(played[-1][1], choice_of(move), str(move), chance)))
            else:
                played.append((turn, stepper.begin(0, (), chance)))
        return State(self._game, Origin(), played[len(turns) - 1][1])


def told(game: Game, steps: Sequence[int]) -> str:
    """The draws and moves of a path, whose last turn may fail."""
    names, stepper = rules_of(game).definition.deck.names, rules_of(game).stepper
    turns, words = _turns_of(steps), []
    position = None
    for number, (index, chance) in enumerate(turns):
        move = moves_of(position)[index] if position else None
        words += [f"`{move}`"] if move else []
        words += [f"{names[~each]} is drawn" if each < 0 else f"`random` gives choice {each + 1}" for each in chance]
        if number < len(turns) - 1 and position and move:
            position = stepper.advance(position, choice_of(move), str(move), chance)
        elif number < len(turns) - 1:
            position = stepper.begin(0, (), chance)
    return ", ".join(["..."] * (len(words) > 40) + words[-40:])
