"""Remembers the moves that have been made, since the same ones are offered again and again."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from ..compiler.kernel.offers import Option
from .move_codes import choice_of_code
from .offers import Choice, Offer, choice_with
from .plain import cards_in

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M")  # `Move`, whose module needs this one
_Start = tuple[int, tuple[int, ...]]  # an option, and its arguments before the tail
_MOST_REMEMBERED = 30_000
_PLACES_AS_LARGE_AS_A_MOVE = 50


class _Memo(dict[K, V]):
    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._make(key))


class _Groups(Generic[M]):
    """Has a place for every group of one size: by its first card, and then by the rank of the others.

    Hundreds are offered at once. Lists this dense miss the processor's cache far less often than a dict.
    """

    def __init__(self, by_tail: _Memo[int | None, M], deck: int, size: int) -> None:
        self._by_tail, self._deck, self._size = by_tail, deck, size
        self._ranks = _Memo(self._rank)
        self._rows: list[list[Any]] = [[None] * math.comb(deck - 1 - first, size - 1) for first in range(deck)]

    def _rank(self, cards: tuple[int, ...]) -> int:
        return sum(math.comb(self._deck - 1 - card, len(cards) - index) for index, card in enumerate(cards))

    def among(self, cards: list[int]) -> list[M]:
        others = self._size - 1
        ranks = list(map(self._ranks.__getitem__, itertools.combinations(cards[1:], others)))
        # The cards that can follow a first one are the last of those that can follow the very first.
        parts = [
            (self._rows[first], ranks[-math.comb(len(cards) - taken, others) :])
            for taken, first in enumerate(cards[:-others], 1)
        ]
        moves = [row[rank] for row, following in parts for rank in following]
        if not all(moves):
            places = ((row, rank) for row, following in parts for rank in following)
            for index, (group, (row, rank)) in enumerate(zip(groups_of(cards, self._size), places, strict=True)):
                moves[index] = row[rank] = row[rank] or self._by_tail[group]
        return moves


def groups_of(cards: list[int], size: int) -> Iterable[int]:
    return map(sum, itertools.combinations([1 << card for card in cards], size))


class KnownMoves(Generic[M]):
    """For moves that are the same wherever they are offered. `make` makes one, and `deck` is the number of cards."""

    def __init__(self, make: Callable[[Choice], M], options: Sequence[Option], deck: int) -> None:
        self._make, self._deck, self._count = make, deck, 0
        self.by_code = _Memo[int, M](lambda code: self._new(choice_of_code(options, code)))
        self.by_tail = _Memo(self._new_tails)
        self._groups = _Memo(self._new_groups)

    def subsets(self, offer: Offer) -> list[M]:
        """All the moves of an offer of subsets, among whose cards are no copies."""
        cards, start = cards_in(offer.pool), (offer.option, offer.arguments)
        moves: list[M] = []
        for size in range(max(offer.least, 0), min(offer.most, len(cards)) + 1):
            groups = self._groups[start, size]
            moves += groups.among(cards) if groups else map(self.by_tail[start].__getitem__, groups_of(cards, size))
        return moves

    def _new_tails(self, start: _Start) -> _Memo[int | None, M]:
        return _Memo(lambda tail: self._new(choice_with(*start, tail)))

    def _new_groups(self, key: tuple[_Start, int]) -> _Groups[M] | None:
        start, size = key
        places = math.comb(self._deck, size)
        if size < 2 or places > _MOST_REMEMBERED:
            return None
        self._spend(places // _PLACES_AS_LARGE_AS_A_MOVE)
        return _Groups(self.by_tail[start], self._deck, size)

    def _new(self, choice: Choice) -> M:
        self._spend(1)
        return self._make(choice)

    def _spend(self, moves: int) -> None:
        self._count += moves
        if self._count > _MOST_REMEMBERED:
            self._count = 0
            for memo in self.by_code, self.by_tail, self._groups:
                memo.clear()
