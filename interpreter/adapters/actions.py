"""One fixed list of actions for a game, in which any of its moves can be spelled.

A move is a sequence of tokens: its option's name, then each argument. A seat picks a token only where the moves on
offer part ways, so that most moves take one action, and a subset of a large hand is never listed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.faults import cell_name
from ..engine.inner import Tail, bits_of
from ..engine.moves import IllegalMove, Move, Moves, moves_of
from ..engine.plain import plain_value, spelled
from ..engine.stepping import Choice, Offer, Position, Stepper
from ..language import limits
from ..language.checking.typed import CheckedGame
from ..language.checking.types import Type

Tokens = tuple[int, ...]

_SMALL_NUMBERS = range(101)
_DIGITS = len(str(limits.NUMBER))
_DONE, _PLUS, _MINUS = "(done)", "(+)", "(-)"


def values_of(game: CheckedGame, kind: Type) -> range:
    """Every value of a flag, player, team, card or word, but for `nothing`."""
    if kind.kind == "word":
        words = game.vocabulary.ids_of(kind.attribute)
        return range(min(words, default=0), max(words, default=-1) + 1)
    seating, cards = game.definition.seating, len(game.definition.deck.names)
    return range({"flag": 2, "player": seating.seats, "team": seating.teams, "card": cards}.get(kind.kind, 0))


class Actions:
    """A token is its text: the rank 5 and the number 5 are one action."""

    def __init__(self, stepper: Stepper) -> None:
        self._game, self._table, options = stepper.game, stepper.table, stepper.options
        kinds = dict.fromkeys(kind for option in options for kind in option.types)
        names = [option.name for option in options] + [name for kind in kinds for name in self._names_for(kind)]
        self.names = list(dict.fromkeys(names)) or [_DONE]
        self.by_name = {name: token for token, name in enumerate(self.names)}
        self.most_in_a_move = 1 + max((sum(map(self._most_for, option.types)) for option in options), default=0)

    def _names_for(self, kind: Type) -> Iterator[str]:
        if kind.kind == "number":
            yield from map(str, _SMALL_NUMBERS)
            yield from (_PLUS, _MINUS, *(f"(digit {digit})" for digit in range(10)))
        elif kind.kind == "cards":
            yield from (*self._game.definition.deck.copies, _DONE)
        else:
            yield from (self._text(kind, value) for value in values_of(self._game, kind))
        if kind.maybe:
            yield spelled(kind, None)
        if kind.kind in ("card", "cards") and self._table.has_copies:
            yield from (f"({cell_name(*pile)})" for pile in self._table.pile_names)

    def _most_for(self, kind: Type) -> int:
        card = 2 if self._table.has_copies else 1
        most: dict[str, int] = {"number": 1 + _DIGITS, "card": card, "cards": card * self._table.cards + 1}
        return most.get(kind.kind, 1)

    def _text(self, kind: Type, value: int) -> str:
        return spelled(kind, plain_value(self._game, kind, value))

    def of_arguments(self, moves: Moves, option: int, arguments: tuple[int, ...]) -> Tokens:
        tokens: Tokens = (self.by_name[moves.options[option].name],)
        for kind, value in zip(moves.options[option].types, arguments, strict=False):
            tokens += self._of_value(moves, kind, value)
        return tokens

    def _of_value(self, moves: Moves, kind: Type, value: int) -> Tokens:
        if kind.kind == "cards":
            return (*(token for _, tokens in self.of_cards(moves, value) for token in tokens), self.done)
        if kind.kind == "card" and value >= 0:
            return self._of_card(moves, value)
        if kind.kind == "number" and value not in _SMALL_NUMBERS:
            digits = (f"(digit {digit})" for digit in f"{abs(value):0{_DIGITS}}")
            return tuple(self.by_name[name] for name in (_MINUS if value < 0 else _PLUS, *digits))
        return (self.by_name[self._text(kind, value)],)

    def of_cards(self, moves: Moves, cards: int) -> list[tuple[int, Tokens]]:
        """In deck order. Copies go by their piles, as nobody may know which copy is which."""
        spellings = [(card, self._of_card(moves, card)) for card in bits_of(cards)]
        if self._table.has_copies:
            deck = self._game.definition.deck
            spellings.sort(key=lambda pair: (deck.copies[deck.names[pair[0]]][0], pair[1]))
        return spellings

    def _of_card(self, moves: Moves, card: int) -> Tokens:
        name = self._game.definition.deck.names[card]
        pile = moves.texts.label(card)[len(name) + 1 :] if self._table.has_copies else ""
        return (self.by_name[name], self.by_name[pile]) if pile else (self.by_name[name],)

    @property
    def done(self) -> int:
        return self.by_name[_DONE]

    def begin_move(self, position: Position) -> Draft:
        moves = moves_of(position)
        ways: list[_Way] = []
        for offer in position.offers:
            start, tail = self.of_arguments(moves, offer.option, offer.arguments), moves.options[offer.option].tail
            if tail == Tail.NONE:
                ways.append(_Way(start, offer, ()))
            elif tail == Tail.CARD:
                ways += [_Way(start + tokens, offer, (card,)) for card, tokens in self.of_cards(moves, offer.pool)]
            else:
                ways.append(_Way(start, offer, (0,), self.of_cards(moves, offer.pool)))
        return Draft(self, moves, (), (), ways)


class _Way(NamedTuple):
    """A move, or all the subsets that start alike."""

    tokens: Tokens  # from the start of the move
    offer: Offer
    tail: tuple[int, ...]  # the last card or subset, if the offer leaves one to pick
    candidates: list[tuple[int, Tokens]] | None = None  # the cards that may yet join the subset

    def onwards(self, done: int) -> Iterator[_Way]:
        """An open subset is closed, or takes a card that leaves enough after it."""
        assert self.candidates is not None
        [cards], offer = self.tail, self.offer
        size = cards.bit_count()
        if size >= offer.least:
            yield _Way((*self.tokens, done), offer, self.tail)
        for index, (card, tokens) in enumerate(self.candidates if size < offer.most else ()):
            repeats = index > 0 and tokens == self.candidates[index - 1][1]
            if not repeats and size + len(self.candidates) - index >= offer.least:
                yield _Way(self.tokens + tokens, offer, (cards | 1 << card,), self.candidates[index + 1 :])


class Draft:
    """A move as far as it is spelled. It never changes: an action gives a new one."""

    def __init__(self, actions: Actions, moves: Moves, taken: Tokens, tokens: Tokens, ways: list[_Way]) -> None:
        self._actions = actions
        self._moves = moves
        self.taken = taken  # the actions so far
        self.tokens = tokens  # those, with the tokens that had no rival
        self.move: Move | None = None  # once it is whole
        self._branches = self._next_tokens(ways)
        while len(self._branches) == 1:
            [(token, ways)] = self._branches.items()
            self.tokens += (token,)
            self._branches = self._next_tokens(ways)
        if not self._branches and taken:
            self.move = moves.move(ways[0].offer, *ways[0].tail)
        elif not self._branches and ways:
            # A forced move is one action: the one that names its last card or value.
            last = next(token for token in reversed(self.tokens) if not actions.names[token].startswith("("))
            self._branches = {last: ways}
            self.tokens = ()
        self.legal = sorted(self._branches)

    def _next_tokens(self, ways: list[_Way]) -> dict[int, list[_Way]]:
        branches: dict[int, list[_Way]] = {}
        at = len(self.tokens)
        for way in ways:
            if len(way.tokens) > at:
                branches.setdefault(way.tokens[at], []).append(way)
            elif way.candidates is not None:
                for longer in way.onwards(self._actions.done):
                    branches.setdefault(longer.tokens[at], []).append(longer)
        return branches

    def after(self, action: int) -> Draft:
        if action not in self._branches:
            raise IllegalMove(f"Action {action} is not legal here. The legal ones are {self.legal}.")
        ways = self._branches[action]
        return Draft(self._actions, self._moves, (*self.taken, action), ways[0].tokens[: len(self.tokens) + 1], ways)

    def name_of(self, action: int) -> str:
        """The move that a legal action makes, or else as much of it as is known."""
        if move := self.after(action).move:
            return str(move)
        return f"{self.text} {self._actions.names[action]} ...".lstrip()

    def spelling(self, choice: Choice) -> Draft:
        """The whole draft of a move on offer."""
        tokens = self._actions.of_arguments(self._moves, *choice)
        draft = self
        while not draft.move:
            draft = draft.after(tokens[len(draft.tokens)] if len(draft.legal) > 1 else draft.legal[0])
        return draft

    @property
    def text(self) -> str:
        return " ".join(self._actions.names[token] for token in self.tokens)
