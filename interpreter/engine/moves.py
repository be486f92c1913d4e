"""The moves on offer in a position: listed, numbered, and found by their text."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, overload

from ..compiler.kernel.codes import Tail
from ..compiler.kernel.primitives import random_below
from ..compiler.kernel.table import Table
from ..language import limits
from ..language.diagnostics import closest, listing, printable
from .copies import Copies, Read, no_position
from .known_moves import KnownMoves, groups_of
from .move_texts import MoveTexts, words_of
from .offers import Choice, Offer, choice_with
from .plain import plain_value
from .stepping import Position, Stepper


class IllegalMove(ValueError):
    """The move is not on offer. The state is as it was."""


@dataclass(frozen=True, repr=False)
class Move:
    """An option's name with its arguments. `str(move)` is its text, which `State.play` also takes."""

    name: str
    arguments: tuple[Any, ...]  # seats from 0, cards and words by name, a group of cards as a tuple
    _text: str
    _choice: Choice = field(compare=False)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"


def choice_of(move: Move) -> Choice:
    return move._choice


def _move(texts: MoveTexts, choice: Choice) -> Move:
    types, arguments = texts.options[choice.option].types, []
    for kind, number in zip(types, choice.arguments, strict=True):
        value = plain_value(texts.game, kind, number)
        arguments.append(tuple(value) if isinstance(value, list) else value)
    return Move(texts.options[choice.option].name, tuple(arguments), texts.text(choice), choice)


def _known_moves(stepper: Stepper) -> KnownMoves[Move]:
    """Those that are written plainly."""
    if stepper.known_moves is None:
        stepper.known_moves = KnownMoves(partial(_move, stepper.plain_texts), stepper.options, stepper.table.cards)
    return stepper.known_moves


class Moves(Sequence[Move]):
    """Ordered by option, then by deck order. A move is only made when it is asked for.

    It keeps nothing of the position but the offers, so it is safe to hand to a bot.
    """

    def __init__(self, stepper: Stepper, offers: list[Offer], table: Table, read: Read) -> None:
        self.stepper, self.offers, self.game, self.options = stepper, offers, stepper.game, stepper.options
        self.total = sum([offer.moves for offer in offers])
        self._known, self._is_plain = _known_moves(stepper), stepper.has_plain_texts
        if not self._is_plain:  # the copies are told apart now, while the position is at hand
            self.texts = MoveTexts(self.options, stepper.plain_texts.may_clash, offers, table, read)
            self._is_plain = not (self.texts.may_clash or self.texts.has_qualifiers)

    @cached_property
    def texts(self) -> MoveTexts:
        return MoveTexts(self.options, False, self.offers, self.stepper.table, no_position)

    @property
    def _copies(self) -> Copies:
        return (self.stepper.plain_texts if self.stepper.has_plain_texts else self.texts).copies

    def __len__(self) -> int:
        return self.total

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[number] for number in range(self.total)[index]]
        index = range(self.total)[index]
        for offer in self.offers:
            if index < offer.moves:
                break
            index -= offer.moves
        if offer.tail == Tail.SUBSET:
            return self.move(offer, self.stepper.subset(offer, index, self._copies))
        if offer.tail == Tail.RANGE:
            return self.move(offer, offer.least + index)
        return self.move(offer, self._copies.in_order(offer.pool)[index] if offer.tail == Tail.CARD else None)

    def __iter__(self) -> Iterator[Move]:
        return itertools.chain.from_iterable(map(self.of_offer, self.offers))

    def __contains__(self, move: object) -> bool:
        choice = self.texts.read(str(move)) if isinstance(move, Move) else None
        return choice is not None and self.of_choice(choice) == move

    def of_offer(self, offer: Offer) -> Iterator[Move]:
        if offer.tail == Tail.SUBSET and self.stepper.has_plain_texts and offer.moves <= limits.LISTED_MOVES:
            return iter(self._known.subsets(offer))
        tails = _tails(offer, self._copies)
        if self._is_plain:
            return map(self._known.by_tail[offer[:2]].__getitem__, tails)
        return (self.move(offer, tail) for tail in tails)

    def move(self, offer: Offer, tail: int | None = None) -> Move:
        if self._is_plain:
            return self._known.by_tail[offer[:2]][tail]
        if offer.tail == Tail.SUBSET and tail is not None:
            tail = self.texts.copies.as_played(tail, offer.pool)
        return self.of_choice(choice_with(offer.option, offer.arguments, tail))

    def of_choice(self, choice: Choice) -> Move:
        return _move(self.texts, choice)

    # Finding a move

    def find(self, wanted: object) -> Move:
        if isinstance(wanted, Move) and (move := self._own(wanted)):
            return move
        if not isinstance(wanted, Move | str):
            raise IllegalMove(f"A move is one of `moves()` or its text, not {type(wanted).__name__}.")
        words = words_of(str(wanted))
        if choice := self.texts.read(str(wanted)) or self.texts.read_loosely(words):
            return self.of_choice(choice)
        names = dict.fromkeys(self.options[offer.option].name for offer in self.offers)
        completed = [choice for name in names if words and (choice := self.texts.read_loosely(words_of(name) + words))]
        if len(completed) == 1:
            return self.of_choice(completed[0])
        raise IllegalMove(self._refusal(printable(str(wanted))[:200]))

    def _own(self, move: Move) -> Move | None:
        """A move may come from another position, where it had other copies of its cards, or another text."""
        option, numbers = choice_of(move)
        for offer in self.offers:
            if offer.option == option and self._is_in(offer, numbers):
                own = self.move(offer, *numbers[len(offer.arguments) :])
                if own == move or (self.texts.may_clash and self._is_like(own, move)):
                    return own
        return None

    def _is_like(self, own: Move, move: Move) -> bool:
        written = {self.texts.written(choice_of(own), quoted) for quoted in (False, True)}
        return own.arguments == move.arguments and str(move) in written

    def _is_in(self, offer: Offer, numbers: tuple[int, ...]) -> bool:
        tail = offer.tail
        if tail == Tail.NONE or not numbers:
            return numbers == offer.arguments and tail == Tail.NONE
        if tail == Tail.RANGE:
            return numbers[:-1] == offer.arguments and offer.least <= numbers[-1] <= offer.most
        if numbers[:-1] != offer.arguments or numbers[-1] < 0:
            return False
        if tail == Tail.CARD:
            return bool(offer.pool >> numbers[-1] & 1)
        return not numbers[-1] & ~offer.pool and offer.least <= numbers[-1].bit_count() <= offer.most

    def _refusal(self, text: str) -> str:
        if not self.offers:
            return "The game is over."
        if any(offer.tail == Tail.RANGE for offer in self.offers):
            briefly = itertools.chain.from_iterable(map(self._briefly, self.offers))
            return f"`{text}` is not one of the moves: {listing(list(itertools.islice(briefly, 12)), 'or')}."
        some = [str(move) for move in itertools.islice(self, 300)]
        if len(meant := [move for move in some if words_of(re.sub(r" \(.*?\)", "", move)) == words_of(text)]) > 1:
            return f"`{text}` could mean {listing(meant[:12], 'or')}."
        if len(some) > 12 and (near := closest(text, some)):
            return f"`{text}` is not one of the moves. The nearest is `{near}`."
        more = f", and {self.total - 12:,} more" if self.total > 12 else ""
        return f"`{text}` is not one of the moves: {listing(some[:12], 'or')}{more}."

    def _briefly(self, offer: Offer) -> Iterator[str]:
        is_a_range = offer.tail == Tail.RANGE
        return (
            iter([f"{self.move(offer, offer.least)}..{offer.most}"]) if is_a_range else map(str, self.of_offer(offer))
        )


def moves_of(position: Position) -> Moves:
    return Moves(position.stepper, position.offers, position.stepper.table, position.read)


def listed_moves(position: Position) -> Sequence[Move]:
    """A new list, unless there are too many."""
    if position.listed:
        return list(position.listed)
    stepper = position.stepper
    if position.move_codes and stepper.has_plain_texts:
        moves = list(map(_known_moves(stepper).by_code.__getitem__, position.move_codes))
    elif position.move_count <= limits.LISTED_MOVES:
        moves = list(moves_of(position))
    else:
        return moves_of(position)
    position.listed = tuple(moves)
    return moves


def after_move(position: Position, wanted: Move | str, script: Sequence[int] | None = None) -> Position:
    """Raises IllegalMove. A move that this very position has listed needs no checking."""
    move = wanted if isinstance(wanted, Move) and id(wanted) in map(id, position.listed) else None
    move = move or moves_of(position).find(wanted)
    return position.stepper.advance(position, move._choice, script, move._text)


def random_move(position: Position) -> Move:
    """The move that random play makes here, in any engine."""
    machine, is_quick = position.stepper.machine, position.move_codes and position.stepper.has_plain_texts
    moves = listed_moves(position) if is_quick else moves_of(position)
    return moves[random_below(position.read(machine.choice_key), position.read(machine.moves), len(moves))]


def _tails(offer: Offer, copies: Copies) -> Iterable[int | None]:
    if not offer.tail:
        return (None,)
    if offer.tail == Tail.CARD:
        return copies.in_order(offer.pool)
    if offer.tail == Tail.RANGE:
        return range(offer.least, offer.most + 1)
    cards = copies.in_order(offer.pool)
    sizes = range(max(offer.least, 0), min(offer.most, len(cards)) + 1)
    if copies.piles and len(groups := copies.groups(offer.pool)) < len(cards):
        return itertools.chain.from_iterable(_subsets(groups, size, len(cards)) for size in sizes)
    return itertools.chain.from_iterable(groups_of(cards, size) for size in sizes)


def _subsets(groups: list[list[int]], size: int, cards: int) -> Iterator[int]:
    """`cards` is how many the groups hold."""
    if size == 0:
        yield 0
    for index, group in enumerate(groups if size else ()):
        cards -= len(group)
        for taken in range(min(len(group), size), max(size - cards, 1) - 1, -1):
            head = sum(1 << card for card in group[:taken])
            yield from (head | rest for rest in _subsets(groups[index + 1 :], size - taken, cards))
