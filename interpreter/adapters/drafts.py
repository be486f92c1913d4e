"""A move that is made one action at a time.

A seat picks a token only where the moves on offer part ways, so that most moves take one action. The subsets of a
hand and the numbers of a long range are never listed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.inner import Tail
from ..engine.moves import IllegalMove, Move
from ..engine.stepping import Choice, Offer, Position
from .spelling import Speller
from .tokens import DIGITS, SMALL_NUMBERS, Actions, Tokens


def begin_move(actions: Actions, position: Position) -> Draft:
    speller = Speller(actions, position)
    ways: list[_Way] = []
    for offer in position.offers:
        start, closing = speller.start_of(offer.option, offer.arguments), actions.closings[offer.option]
        if offer.tail == Tail.NONE:
            ways.append(_Whole(start + closing, offer, ()))
        elif offer.tail == Tail.RANGE:
            ways.append(_Numbers(start, offer, range(offer.least, offer.most + 1), 0))
        else:
            cards = speller.of_cards(offer.pool, offer.option, len(offer.arguments))
            if offer.tail == Tail.CARD:
                ways += [_Whole(start + tokens + closing, offer, (card,)) for card, tokens in cards]
            else:
                ways.append(_Subsets(start, offer, 0, cards))
    return Draft(speller, (), (), ways)


class _Whole(NamedTuple):
    """One move."""

    tokens: Tokens
    offer: Offer
    tail: tuple[int, ...]  # the last card, subset or number, if the offer leaves one to pick


class _Subsets(NamedTuple):
    """All the subsets that start alike."""

    tokens: Tokens  # from the start of the move
    offer: Offer
    cards: int
    candidates: list[tuple[int, Tokens]]  # the cards that may yet join them

    def onwards(self, actions: Actions) -> Iterator[_Way]:
        """It is closed, or takes a card that leaves enough after it."""
        offer, size = self.offer, self.cards.bit_count()
        if size >= offer.least:
            yield _Whole((*self.tokens, actions.done, *actions.closings[offer.option]), offer, (self.cards,))
        for index, (card, tokens) in enumerate(self.candidates if size < offer.most else ()):
            repeats = index > 0 and tokens == self.candidates[index - 1][1]
            if not repeats and size + len(self.candidates) - index >= offer.least:
                yield _Subsets(self.tokens + tokens, offer, self.cards | 1 << card, self.candidates[index + 1 :])


class _Numbers(NamedTuple):
    """All the numbers of a range that start alike."""

    tokens: Tokens  # from the start of the move
    offer: Offer
    numbers: range
    spelled: int  # how many of the tokens are the number's

    def onwards(self, actions: Actions) -> Iterator[_Way]:
        offer = self.offer
        for part in filter(None, self._parts()):
            rest = actions.of_number(part[0])[self.spelled :]
            if len(part) == 1:
                yield _Whole(self.tokens + rest + actions.closings[offer.option], offer, (part[0],))
            else:
                yield _Numbers((*self.tokens, rest[0]), offer, part, self.spelled + 1)

    def _parts(self) -> Iterator[range]:
        """By their next token."""
        start, stop = self.numbers.start, self.numbers.stop
        if not self.spelled:
            yield range(start, min(stop, 0))
            yield from (range(number, number + 1) for number in SMALL_NUMBERS if number in self.numbers)
            yield range(max(start, SMALL_NUMBERS.stop), stop)
            return
        size = 10 ** (DIGITS - self.spelled)
        shift = 1 if start < 0 else 0  # -19 to -10 share a digit, as 10 to 19 do
        for low in range((start - shift) // size * size + shift, stop, size):
            yield range(max(low, start), min(low + size, stop))


_Way = _Whole | _Subsets | _Numbers


class Draft:
    """A move as far as it is spelled. It never changes: an action gives a new one."""

    def __init__(self, speller: Speller, taken: Tokens, tokens: Tokens, ways: list[_Way]) -> None:
        self._speller, self._actions = speller, speller.actions
        self.taken = taken  # the actions so far
        self.tokens = tokens  # those, with the tokens that had no rival
        self.move: Move | None = None  # once it is whole
        self._branches = self._next_tokens(ways)
        while len(self._branches) == 1:
            [(token, ways)] = self._branches.items()
            self.tokens += (token,)
            self._branches = self._next_tokens(ways)
        if not self._branches and taken:
            assert isinstance(ways[0], _Whole)
            self.move = speller.moves.move(ways[0].offer, *ways[0].tail)
        elif not self._branches and ways:
            # A forced move is one action: the one that names its last card or value.
            last = next(token for token in reversed(self.tokens) if not self._actions.names[token].startswith("("))
            self._branches = {last: ways}
            self.tokens = ()
        self.legal = sorted(self._branches)

    def _next_tokens(self, ways: list[_Way]) -> dict[int, list[_Way]]:
        branches: dict[int, list[_Way]] = {}
        at = len(self.tokens)
        for way in ways:
            if len(way.tokens) > at:
                branches.setdefault(way.tokens[at], []).append(way)
            elif not isinstance(way, _Whole):
                for longer in way.onwards(self._actions):
                    branches.setdefault(longer.tokens[at], []).append(longer)
        return branches

    def after(self, action: int) -> Draft:
        if action not in self._branches:
            raise IllegalMove(f"Action {action} is not legal here. The legal ones are {self.legal}.")
        ways = self._branches[action]
        return Draft(self._speller, (*self.taken, action), ways[0].tokens[: len(self.tokens) + 1], ways)

    def name_of(self, action: int) -> str:
        """The move that a legal action makes, or else as much of it as is known."""
        if move := self.after(action).move:
            return str(move)
        return f"{self.text} {self._actions.names[action]} ...".lstrip()

    def spelling(self, choice: Choice) -> Draft:
        """The whole draft of a move on offer."""
        tokens = self._speller.start_of(*choice) + self._actions.closings[choice.option]
        draft = self
        while not draft.move:
            draft = draft.after(tokens[len(draft.tokens)] if len(draft.legal) > 1 else draft.legal[0])
        return draft

    @property
    def text(self) -> str:
        return " ".join(self._actions.names[token] for token in self.tokens)
