"""What a driver asks of a tensor."""

from ...compiler.kernel.primitives import Cards
from .tensors import Tensor


class Observer:
    """Its methods are kernel code. It is made in `Driver.complete`, and the driver hands it all that it hears."""

    tensor: Tensor

    def start(self) -> None:
        """Once the table is set out."""

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        pass

    def lacks(self, pile: int, cards: Cards) -> None:
        pass

    def pause(self) -> None:
        """When the game waits for a move, or has ended."""

    def write(self, viewer: int, asked: int, start: int) -> None:
        """`asked` is the seat that must move, or -1. That seat's tensor also has its draft."""
        raise NotImplementedError
