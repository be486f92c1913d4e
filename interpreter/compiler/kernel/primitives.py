"""What kernel code may call, besides `min`, `max`, `int`, `float` and `range`. Each becomes the IR node of its name."""

import math
from collections.abc import Callable, Iterator
from typing import NoReturn, TypeAlias

from ..ir import operations
from ..ir.nodes import Array

Cards: TypeAlias = int  # marks a set of cards in a signature


class CardSet(int):
    """A set of cards that is known before play."""


NO_CARDS: Cards = CardSet(0)


def singleton(card: int) -> Cards:
    return 1 << card


def count(bits: Cards) -> int:
    return bits.bit_count()


def has(bits: Cards, index: int) -> int:
    return bits >> index & 1


def highest(bits: Cards) -> int:
    return bits.bit_length() - 1


def subtract(bits: Cards, fewer: Cards) -> Cards:
    return bits - fewer


def each(bits: Cards) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1


lowest, nth, isqrt, sqrt = operations.lowest, operations.nth, math.isqrt, math.sqrt
random_below, hash_combine = operations.random_below, operations.hash_combine


# These act on the engine, so they have no meaning in Python.


def fill(array: Array, value: int) -> None:
    raise TypeError


def clear(buffer: Array, start: int, count: int) -> None:
    raise TypeError


def fail(site: int, detail: int) -> NoReturn:
    raise TypeError


def halt() -> NoReturn:
    raise TypeError


def wait() -> None:
    raise TypeError


def attempt(function: Callable[[], object]) -> None:
    raise TypeError


def save(snapshot: int) -> None:
    raise TypeError


def restore(snapshot: int) -> None:
    raise TypeError
