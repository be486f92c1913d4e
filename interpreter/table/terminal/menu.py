"""The moves as a person picks them: by number, by text, or a subset by the letters of its cards."""

import contextlib
import itertools
import string
from collections.abc import Iterator, Sequence
from operator import itemgetter

from rich.text import Text

from ...engine.inner import Tail, bits_of
from ...engine.move_texts import words_of
from ...engine.moves import IllegalMove, Move, Moves, choice_of
from ...engine.stepping import Choice, Offer
from ...language.diagnostics import counted
from ..faces import spoken
from ..narration import between
from .drawing import Drawing

_MOST_SUBSETS_LISTED = 20
_MOST_LISTED = 60
_LETTERS = [first + second for first in ["", *string.ascii_lowercase] for second in string.ascii_lowercase]


class Menu:
    def __init__(self, moves: Moves, drawing: Drawing, at_a_keyboard: bool) -> None:
        self.moves = moves
        self.drawing = drawing
        subsets = [offer for offer in moves.offers if moves.options[offer.option].tail == Tail.SUBSET]
        self.by_letters = subsets if sum(offer.moves for offer in subsets) > _MOST_SUBSETS_LISTED else []
        cards = sorted({card for offer in self.by_letters for card in bits_of(offer.pool)})
        self.letters = dict(zip(_LETTERS, cards, strict=False))
        self.numbers = _matching_numbers(moves) if at_a_keyboard and not self.by_letters else range(1, len(moves) + 1)

    def lines(self, in_full: bool = False) -> Iterator[Text]:
        numbered, start = [], 0
        for offer in self.moves.offers:
            if offer not in self.by_letters:
                numbered += [(self.numbers[at], move) for at, move in enumerate(self.moves.of_offer(offer), start)]
            start += offer.moves
        shown = numbered if in_full else _some_of_each_option(numbered)
        entries = [(move.name, Text.assemble((f"{n:>2}) ", "cyan"), self.described(move))) for n, move in shown]
        # One long move would put all the short ones in a single column.
        by_option = [self._columns([text for _, text in own]) for _, own in itertools.groupby(entries, itemgetter(0))]
        yield from min(list(self._columns([text for _, text in entries])), list(itertools.chain(*by_option)), key=len)
        if len(shown) < len(numbered):
            yield Text(f"  ... and {len(numbered) - len(shown):,} more. `moves` lists them all.", "dim")
        if self.by_letters:
            yield from (
                Text(f"  {self._start(offer)}: {self._sizes(offer)}", "bold")
                for offer in self.by_letters[:_MOST_LISTED]
            )
            yield from self._columns(
                [Text.assemble((f"{letter:>2}) ", "cyan"), self._card(card)) for letter, card in self.letters.items()]
            )
            yield Text(f"  Type their letters or their names, as in: {self._example()}", "dim")

    def cards(self) -> set[str]:
        """The names of the cards that some move takes."""
        names = self.drawing.definition.deck.names
        return {names[card] for card in bits_of(self.moves.texts.cards_on_offer)}

    def described(self, move: Move) -> Text:
        if str(move) != self.moves.texts.written(choice_of(move)):
            return Text(str(move))  # it needs its quotes to be told from another
        words, option = [Text(spoken(move.name))], self.moves.options[choice_of(move).option]
        arguments = zip(option.types, option.joiners, choice_of(move).arguments, move.arguments, strict=True)
        for index, (kind, joiner, number, value) in enumerate(arguments):
            follows_a_card = index and option.types[index - 1].kind in ("card", "cards")
            words += [Text(joiner)] * bool(joiner)
            if value in (None, ()):
                words.append(Text("none"))
            elif kind.kind in ("card", "cards"):
                cards = list(map(self._card, bits_of(number) if kind.kind == "cards" else [number]))
                gap = between(card.plain for card in cards)
                words.append(Text(gap).join([words.pop(), *cards] if follows_a_card and not joiner else cards))
            elif kind.kind in ("player", "team"):
                words.append(
                    Text(
                        self.drawing.narrator.names[value]
                        if kind.kind == "player"
                        else self.drawing.narrator.team(value)
                    )
                )
            else:
                words.append(Text(("yes" if value else "no") if kind.kind == "flag" else str(value)))
        return Text(" ").join(words)

    def pick(self, typed: str) -> Move:
        """Raises IllegalMove, with what to type instead."""
        total = len(self.moves)
        if not typed:
            if total > 1:
                raise IllegalMove("Type the number of a move, or `help`.")
            return self.moves[0]
        is_number = typed.isascii() and typed.isdigit()
        if is_number and len(typed) < 20 and int(typed) in self.numbers:
            return self.moves[self.numbers.index(int(typed))]
        with contextlib.suppress(IllegalMove):
            return self.moves.find(typed)
        if move := self._lettered(typed) or self._abbreviated(typed):
            return move
        if total == 1:
            raise IllegalMove("There is only one move. Press Enter.")
        if is_number and isinstance(self.numbers, range):
            raise IllegalMove(f"The moves are numbered from 1 to {total:,}.")
        if len(self.by_letters) == 1 and self.moves.offers == self.by_letters:
            raise IllegalMove(f"Choose {self._sizes(self.by_letters[0])}, as in: {self._example()}")
        if self.moves.offers == self.by_letters:
            raise IllegalMove(f"Type the move and then its cards, as in: {self._example()}")
        raise IllegalMove(f"`{typed[:40]}` is not one of the moves. Type the number of one, or `help`.")

    def _abbreviated(self, typed: str) -> Move | None:
        """The only move that has these words in this order, as it is shown."""

        def fits(move: Move) -> bool:
            shown = iter(words_of(self.described(move).plain))
            return all(word in shown for word in words_of(typed))

        listed = (
            move for offer in self.moves.offers if offer not in self.by_letters for move in self.moves.of_offer(offer)
        )
        fitting = list(filter(fits, listed)) if words_of(typed) else []
        return fitting[0] if len(fitting) == 1 else None

    def _lettered(self, typed: str) -> Move | None:
        words = typed.replace(",", " ").split()
        for start in range(len(words)):
            letters = [word.lower() for word in words[start:]]
            letters = list(letters[0]) if len(letters) == 1 and len(self.letters) <= 26 else letters
            if all(letter in self.letters for letter in letters) and len(set(letters)) == len(letters):
                cards = [self.letters[letter] for letter in letters]
                if move := self._subset(words_of(" ".join(words[:start])), sum(1 << card for card in cards)):
                    return move
                with contextlib.suppress(IllegalMove):
                    return self.moves.find(" ".join([*words[:start], *map(self.moves.texts.label, cards)]))
        return None

    def _subset(self, start: list[str], cards: int) -> Move | None:
        """Not by their names, which might run together into another card's."""
        fitting = [
            offer
            for offer in self.by_letters
            if words_of(self._start(offer)) in (start, words_of(self.moves.options[offer.option].name) + start)
            and not cards & ~offer.pool
            and offer.least <= cards.bit_count() <= offer.most
        ]
        return self.moves.move(fitting[0], cards) if len(fitting) == 1 else None

    def _card(self, card: int) -> Text:
        name = self.drawing.definition.deck.names[card]
        return self.drawing.card(name) + self.moves.texts.label(card)[len(name) :]

    def _start(self, offer: Offer) -> str:
        return self.moves.texts.written(Choice(offer.option, offer.arguments)).rstrip()

    def _sizes(self, offer: Offer) -> str:
        most = min(offer.most, offer.pool.bit_count())
        return (
            f"{max(offer.least, 0)} to " * (offer.least < most)
            + f"{counted(most, 'card')}"
            + " (`none` for 0)" * (offer.least < 1)
        )

    def _example(self) -> str:
        offer = self.by_letters[0]
        letters = [letter for letter, card in self.letters.items() if offer.pool >> card & 1][: max(offer.least, 1)]
        return " ".join([self._start(offer)] * (len(self.moves.offers) > 1) + letters)

    def _columns(self, entries: list[Text]) -> Iterator[Text]:
        width = max((entry.cell_len for entry in entries), default=0) + 2
        across = max((self.drawing.width - 1) // width, 1)
        for start in range(0, len(entries), across):
            line = Text.assemble(
                " ", *(entry + " " * (width - entry.cell_len) for entry in entries[start : start + across])
            )
            line.rstrip()
            yield line


def _some_of_each_option(numbered: list[tuple[int, Move]]) -> list[tuple[int, Move]]:
    options = [list(moves) for _, moves in itertools.groupby(numbered, lambda entry: entry[1].name)]
    in_turn = (entry for entries in itertools.zip_longest(*options) for entry in entries if entry)
    kept = {number for number, _ in itertools.islice(in_turn, _MOST_LISTED)}
    return [entry for entry in numbered if entry[0] in kept]


def _matching_numbers(moves: Moves) -> Sequence[int]:
    """Whoever types 2 beside `bid 2` means that. So where no two moves name one number, each gets its own."""
    in_order = range(1, len(moves) + 1)
    if len(moves) > _MOST_LISTED:
        return in_order
    named = [_number_in(move, moves) for move in moves]
    taken = [number for number in named if number is not None]
    if not taken or len(set(taken)) < len(taken):
        return in_order
    numbers: list[int] = []
    for own in named:
        free = (n for n in itertools.count(numbers[-1] + 1 if numbers else 1) if n not in taken and n not in numbers)
        numbers.append(next(free) if own is None else own)
    return numbers


def _number_in(move: Move, moves: Moves) -> int | None:
    kinds = moves.options[choice_of(move).option].types
    words = (str(value) for kind, value in zip(kinds, move.arguments, strict=True) if kind.kind in ("number", "word"))
    return next((int(word) for word in words if word.isascii() and word.isdigit() and len(word) < 10), None)
