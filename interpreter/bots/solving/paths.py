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
_MOST_TOLD = 40


def _turns_of(steps: Sequence[int]) -> list[_Turn]:
    turns: list[_Turn] = [(-1, [])]
    for step in steps:
        value, kind = divmod(step, len(Step))
        if kind == Step.MOVE:
            turns.append((value, []))
        else:
            turns[-1][1].append(~value if kind == Step.CARD else value)
    return turns


def _after(game: Game, position: Position | None, turn: _Turn) -> Position:
    stepper, (index, chance) = rules_of(game).stepper, turn
    if position is None:
        return stepper.begin(0, (), chance)
    move = moves_of(position)[index]
    return stepper.advance(position, choice_of(move), chance)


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
        played, turns = self._played, _turns_of(steps[::-1])
        for number, turn in enumerate(turns):
            if number < len(played) and played[number][0] == turn:
                continue
            del played[number:]
            played.append((turn, _after(self._game, played[-1][1] if played else None, turn)))
        return State(self._game, Origin(), played[len(turns) - 1][1])


def told(game: Game, steps: Sequence[int]) -> str:
    """The draws and moves of a path, whose last turn may fail."""
    names, turns, words = rules_of(game).definition.deck.names, _turns_of(steps), list[str]()
    position = None
    for number, (index, chance) in enumerate(turns, 1):
        words += [f"`{moves_of(position)[index]}`"] if position else []
        words += [f"{names[~each]} is drawn" if each < 0 else f"`random` takes item {each + 1}" for each in chance]
        if number < len(turns):
            position = _after(game, position, (index, chance))
    return ", ".join(["..."] * (len(words) > _MOST_TOLD) + words[-_MOST_TOLD:])
