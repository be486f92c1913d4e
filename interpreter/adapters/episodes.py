"""One game at a time on the `Episodes` driver. Its seed and its actions are all that it needs to be played again."""

import numpy as np
from numpy.typing import NDArray

from ..engine.episodes import Episodes, Halted, PlainEpisodes
from ..engine.faults import play_fault
from ..engine.game import Game, rules_of
from ..engine.moves import IllegalMove
from .parts import Floats

_PYTHON_SECONDS_FOR_AN_ACTION = 200e-6
_FAULT = int(Halted.FAULT)  # an enum's members are slow to look up


class Episode:
    def __init__(self, game: Game, observation: str) -> None:
        self.game, self.observation = game, observation
        self._compiled = rules_of(game).compiled(PlainEpisodes if observation == "plain" else Episodes)
        self._driver = driver = self._compiled.driver
        self.actions, self.shapes = driver.draft.actions, driver.observer.tensor.shapes
        self._tensor, self._mask = np.zeros(driver.observer.tensor.size, np.float32), np.zeros(driver.actions, np.int8)
        self.seed: int | None = None
        self.taken: list[int] = []
        self.asked = int(Halted.ENDED)  # a seat, or how the game ended
        self._use_a_new_engine()

    def _use_a_new_engine(self) -> None:
        self._engine = engine = self._compiled.new_engine()
        self._is_in_python = engine.name == "python"
        engine.lend(self._driver.observer.tensor.entries, self._tensor)
        engine.lend(self._driver.mask, self._mask)
        entries = Episodes.set_up, Episodes.begin, Episodes.act, Episodes.observe
        set_up, self._begin, self._act, self._observe = (engine.caller(entry, True) for entry in entries)
        set_up()
        self._replay()

    def _replay(self) -> None:
        if self.seed is not None:
            self.asked = self._begin(self.seed % 2**63)
            for action in self.taken:
                self.asked = self._act(action)

    def _raise_the_error(self, halted: int, seed: int) -> None:
        try:
            if halted == Halted.BAD_PAYOFF:
                self._driver.payoffs.check(self.returns())
            raise play_fault(self._compiled.lowered, self._engine, seed)
        finally:
            self._replay()

    def begin(self, seed: int) -> None:
        if (asked := self._begin(seed % 2**63)) <= _FAULT:
            self._raise_the_error(asked, seed)
        self.seed, self.taken, self.asked = seed, [], asked

    def act(self, action: int) -> None:
        """Raises IllegalMove, or GameError if the rules fail. Either way nothing changes."""
        if not 0 <= action < len(self._mask) or (asked := self._act(action)) == self._driver.seats:
            raise IllegalMove(f"Action {action} is not legal here. The legal ones are {self.legal()}.")
        if asked <= _FAULT:
            self._raise_the_error(asked, self.seed or 0)
        self.asked = asked
        self.taken.append(action)
        if self._is_in_python:
            self._compiled.expect(_PYTHON_SECONDS_FOR_AN_ACTION)
            if self._compiled.name != "python":
                self._use_a_new_engine()

    def observe(self, seat: int) -> tuple[Floats, NDArray[np.int8]]:
        """Its tensor and its mask."""
        self._observe(seat)
        return self._tensor.copy(), self._mask.copy()

    def legal(self) -> list[int]:
        return [int(action) for action in np.flatnonzero(self.observe(self.asked)[1])]

    def returns(self) -> list[int]:
        return self._engine.get(self._driver.returns)

    def __reduce__(self) -> tuple[object, ...]:
        return episode_after, (self.game, self.observation, self.seed, self.taken)


def episode_after(game: Game, observation: str, seed: int | None, taken: list[int]) -> Episode:
    episode = Episode(game, observation)
    if seed is not None:
        episode.begin(seed)
        for action in taken:
            episode.act(action)
    return episode
