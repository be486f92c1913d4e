"""Draws that are begun ahead of need, so that the processor has them at hand after it guesses a branch wrong."""

from ..ir.nodes import HIGHEST, LOWEST, Function, Return, Var
from ..ir.operations import op
from .memory import Memory


def _operation(name: str) -> Function:
    parameters = [Var(False, LOWEST, HIGHEST, "argument") for _ in range(2)]
    return Function(name, parameters, result := op(name, *parameters), [Return(result)])


_random_word, _scaled = _operation("random_word"), _operation("scaled")


class DrawnAhead:
    def __init__(self, memory: Memory, name: str) -> None:
        self.word = memory.register(name)

    def begin(self, key: int, counter: int) -> None:
        self.word.value = _random_word(key, counter)

    def below(self, limit: int) -> int:
        """What `random_below` gives for the key and the counter that the draw was begun with."""
        return _scaled(self.word.value, limit)
