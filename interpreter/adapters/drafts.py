"""A move that is made one action at a time, and the tensors of a position, as the `Acting` driver works them out."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from ..engine.acting import Acting
from ..engine.moves import IllegalMove, Move, moves_of
from ..engine.stepping import Choice, Position, Stepper
from .parts import Floats

_PYTHON_SECONDS_FOR_A_TENSOR, _PYTHON_SECONDS_FOR_AN_ARGUMENT = 60e-6, 3e-6


class Actor:
    """The host's side of the driver."""

    def __init__(self, stepper: Stepper) -> None:
        assert isinstance(stepper.driver, Acting)
        self.stepper, self._driver, self.actions = stepper, stepper.driver, stepper.driver.draft.actions
        self.shapes = [observer.tensor.shapes for observer in self._driver.observers]
        self._tensors = [np.zeros(observer.tensor.size, np.float32) for observer in self._driver.observers]
        self._tokens = array("q", [0] * (1 + self.actions.most_in_a_move))
        self._legal = array("q", [0] * (1 + len(self.actions.names)))
        self._is_a_group = [[kind.kind == "cards" for kind in option.types] for option in stepper.options]
        self._engine: Any = None
        self._call: dict[str, Callable[..., int]] = {}

    def _load(self, position: Position, draft: Draft | None = None) -> dict[str, Callable[..., int]]:
        """Gives the entries by name. Hold the stepper's lock."""
        engine, driver = self.stepper.load(position), self._driver
        if engine is not self._engine:
            engine.lend(driver.tokens, self._tokens)
            engine.lend(driver.legal, self._legal)
            for observer, tensor in zip(driver.observers, self._tensors, strict=True):
                engine.lend(observer.tensor.entries, tensor)
            self._call, self._engine = {each.__name__: self.stepper.caller(each) for each in driver.entries()}, engine
        if draft and draft.tokens:
            self._tokens[1 : 1 + len(draft.tokens)] = draft.tokens
        return self._call

    def _count_the_work(self, seconds: float) -> None:
        if self._engine.name == "python":
            self.stepper.expect(seconds)

    def _draft(self, position: Position, taken: tuple[int, ...]) -> Draft:
        tokens, legal = self._tokens, self._legal
        return Draft(self, position, taken, tokens[1 : 1 + tokens[0]], sorted(legal[1 : 1 + legal[0]]))

    def begin(self, position: Position) -> Draft:
        if not position.move_count:
            return Draft(self, position, (), array("q"), [])
        with self.stepper.lock:
            self._load(position)["begin_draft"]()
            draft = self._draft(position, ())
        self._count_the_work(len(position.offer_sets) * _PYTHON_SECONDS_FOR_AN_ARGUMENT)
        return draft

    def add(self, draft: Draft, action: int) -> Draft:
        with self.stepper.lock:
            call = self._load(draft.position, draft)
            call["add_action"](len(draft.tokens), len(draft.legal) == 1, action)
            longer = self._draft(draft.position, (*draft.taken, action))
            if not longer.legal:
                option = call["chosen_option"]()
                kinds = enumerate(self._is_a_group[option])
                arguments = [call["chosen_cards" if is_a_group else "chosen_number"](at) for at, is_a_group in kinds]
                longer.choice = Choice(option, tuple(arguments))
        self._count_the_work(len(draft.position.offer_sets) * _PYTHON_SECONDS_FOR_AN_ARGUMENT)
        return longer

    def spelling(self, position: Position, choice: Choice) -> list[int]:
        """All the tokens of a move on offer."""
        with self.stepper.lock:
            call = self._load(position)
            call["begin_draft"]()
            for at, (is_a_group, value) in enumerate(zip(self._is_a_group[choice.option], choice[1], strict=True)):
                call["set_argument"](at, *((0, value) if is_a_group else (value, 0)))
            call["spell_move"](choice.option, self.stepper.options[choice.option].tail)
            return list(self._draft(position, ()).tokens)

    def tensor(self, which: int, draft: Draft, viewer: int) -> Floats:
        """A new one, by its place among the driver's observers."""
        with self.stepper.lock:
            self._load(draft.position, draft)["observe"](which, viewer, len(draft.tokens))
            tensor = self._tensors[which].copy()
        self._count_the_work(_PYTHON_SECONDS_FOR_A_TENSOR)
        return tensor


class Draft:
    """A move as far as it is spelled. It never changes: an action gives a new one."""

    __slots__ = "_actor", "choice", "legal", "position", "taken", "tokens"

    def __init__(
        self, actor: Actor, position: Position, taken: tuple[int, ...], tokens: array[int], legal: list[int]
    ) -> None:
        self._actor, self.position, self.legal = actor, position, legal
        self.taken = taken  # the actions so far
        self.tokens = tokens  # those, with the tokens that had no rival
        self.choice: Choice | None = None  # once it is whole

    @property
    def move(self) -> Move | None:
        return moves_of(self.position).of_choice(self.choice) if self.choice else None

    def after(self, action: int) -> Draft:
        if action not in self.legal:
            raise IllegalMove(f"Action {action} is not legal here. The legal ones are {self.legal}.")
        return self._actor.add(self, action)

    def name_of(self, action: int) -> str:
        """The move that a legal action makes, or else as much of it as is known."""
        if move := self.after(action).move:
            return str(move)
        return f"{self.text} {self._actor.actions.names[action]} ...".lstrip()

    def spelling(self, choice: Choice) -> Draft:
        """The whole draft of a move on offer."""
        tokens, draft = self._actor.spelling(self.position, choice), self
        while not draft.choice:
            draft = draft.after(tokens[len(draft.tokens)] if len(draft.legal) > 1 else draft.legal[0])
        return draft

    @property
    def text(self) -> str:
        return " ".join(self._actor.actions.names[token] for token in self.tokens)
