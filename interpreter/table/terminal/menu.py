"""The moves as a person picks them: by number, by text, by an amount, or by the letters of their cards."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import itemgetter, or_

from rich.text import Text

from ...engine.inner import Tail, bits_of
from ...engine.move_texts import words_of
from ...engine.moves import IllegalMove, Move, Moves, choice_of
from ...engine.stepping import Choice, Offer
from ...language.diagnostics import counted
from ..faces import spoken
from ..narration.naming import between
from .drawing import Drawing
from .pairs import LETTERS, Pairs, pairs_among
from .tiles import in_columns

_MOST_SUBSETS_LISTED = 20
_MOST_LISTED = 60


class Menu:
    def __init__(self, moves: Moves, drawing: Drawing, at_a_keyboard: bool) -> None:
        self.moves = moves
        self.drawing = drawing
        subsets = [offer for offer in moves.offers if offer.tail == Tail.SUBSET]
        self.by_letters = subsets if sum(offer.moves for offer in subsets) > _MOST_SUBSETS_LISTED else []
        cards = sorted({card for offer in self.by_letters for card in bits_of(offer.pool)})
        self.letters = dict(zip(LETTERS, cards, strict=False))
        self.ranges = [offer for offer in moves.offers if offer.tail == Tail.RANGE and offer.moves > 1]
        self.listed: dict[int, Move] = {}  # by their places among the moves
        for offer, start in zip(
            moves.offers, itertools.accumulate((o.moves for o in moves.offers), initial=0), strict=False
        ):
            if offer not in self.by_letters and offer not in self.ranges:
                self.listed.update(enumerate(moves.of_offer(offer), start))
        pairs_up = drawing.piles.marks_cards and not self.by_letters
        self.pairs: list[Pairs] = pairs_among(list(self.listed.values()), self._arguments) if pairs_up else []
        self.paired = {move for pairs in self.pairs for move in pairs.moves.values()}
        # The places of the moves that have numbers, and those numbers.
        self.places: Sequence[int] = range(len(moves))
        if self.ranges or self.pairs or (self.by_letters and self.listed and drawing.piles.marks_cards):
            self.places = sorted(self.listed, key=lambda place: self.listed[place] in self.paired)
        matches = at_a_keyboard and not (self.by_letters or self.ranges or self.pairs)
        self.numbers = _matching_numbers(moves) if matches else _clear_of(self.ranges, len(self.places))

    def lines(self, in_full: bool = False) -> Iterator[Text]:
        numbers = (
            zip(self.numbers, self.places, strict=True)
            if isinstance(self.places, list)
            else ((self.numbers[at], at) for at in self.listed)
        )
        numbered = [(n, self.listed[at]) for n, at in numbers if in_full or self.listed[at] not in self.paired]
        shown = numbered if in_full else _some_of_each_option(numbered)
        entries = [(move.name, Text.assemble((f"{n:>2}) ", "cyan"), self.described(move))) for n, move in shown]
        # One long move would put all the short ones in a single column.
        by_option = [self._columns([text for _, text in own]) for _, own in itertools.groupby(entries, itemgetter(0))]
        yield from min(list(self._columns([text for _, text in entries])), list(itertools.chain(*by_option)), key=len)
        if len(shown) < len(numbered):
            yield Text(f"  ... and {len(numbered) - len(shown):,} more. `moves` lists them all.", "dim")
        decks = self.drawing.definition.lists.decks
        if shown and (first := shown[0][1]).name == "take deck" and (name := next(iter(first.arguments), "")) in decks:
            yield Text(f"  To see the cards of a deck, type as in: look {name}", "dim")
        for pairs in () if in_full else self.pairs:
            yield from pairs.lines(self.drawing.width)
        if self.pairs and not in_full:
            yield Text(f"  Type a number, or two letters, as in: {' '.join(next(iter(self.pairs[0].moves)))}", "dim")
        yield from (
            Text(f"  {self._start(each)} {each.least}..{each.most}", "bold") + self._how_to_type(each)
            for each in self.ranges[:_MOST_LISTED]
        )
        if self.by_letters:
            yield from (
                Text(f"  {self._start(offer)}: {self._sizes(offer)}", "bold")
                for offer in self.by_letters[:_MOST_LISTED]
            )
            yield from self._columns(
                [
                    Text.assemble((f"{letter:>2}) ", "cyan"), self._card(card, self._rivals_of_letters()))
                    for letter, card in self.letters.items()
                ]
            )
            yield Text(f"  Type their letters or their names, as in: {self._example()}", "dim")

    def cards(self) -> set[str]:
        """The names of the cards that some move takes."""
        cards = 0
        for offer in self.moves.offers:
            cards |= offer.pool if offer.tail in (Tail.CARD, Tail.SUBSET) else 0
            for kind, number in zip(self.moves.options[offer.option].types, offer.arguments, strict=False):
                cards |= number if kind.kind == "cards" else 1 << number if kind.kind == "card" and number >= 0 else 0
        return {self.drawing.definition.deck.names[card] for card in bits_of(cards)}

    def described(self, move: Move) -> Text:
        if str(move) != self.moves.texts.written(choice_of(move)):
            return Text(str(move))  # it needs its quotes to be told from another
        words, kinds = [Text(spoken(move.name))], self.moves.options[choice_of(move).option].types
        for index, (joiner, text) in enumerate(self._arguments(move)):
            are_cards = index and all(kinds[at].kind in ("card", "cards") for at in (index - 1, index))
            if are_cards and not joiner and move.arguments[index] not in (None, ()):
                text = Text(between([text.plain])).join([words.pop(), text])
            words += [Text(joiner), text] if joiner else [text]
        return Text(" ").join(words)

    def _arguments(self, move: Move) -> list[tuple[str, Text]]:
        """Each with the word before it."""
        choice, naming, texts = choice_of(move), self.drawing.naming, []
        option = self.moves.options[choice.option]
        for index, (kind, number, value) in enumerate(zip(option.types, choice.arguments, move.arguments, strict=True)):
            if value in (None, ()):
                texts.append(Text("none"))
            elif kind.kind in ("card", "cards"):
                rivals = self.moves.texts.rivals(choice.option, index)
                cards = [self._card(card, rivals) for card in (bits_of(number) if kind.kind == "cards" else [number])]
                texts.append(Text(between(card.plain for card in cards)).join(cards))
            elif kind.kind in ("player", "team"):
                texts.append(Text(naming.names[value] if kind.kind == "player" else naming.team(value)))
            else:
                texts.append(Text(("yes" if value else "no") if kind.kind == "flag" else str(value)))
        return [(joiner or "", text) for joiner, text in zip(option.joiners, texts, strict=True)]

    def pick(self, typed: str) -> Move:
        """Raises IllegalMove, with what to type instead."""
        total = len(self.moves)
        if not typed:
            if total > 1:
                raise IllegalMove("Type the number of a move, or `help`.")
            return self.moves[0]
        is_number = typed.isascii() and typed.isdigit()
        if is_number and len(typed) < 20 and int(typed) in self.numbers:
            return self.moves[self.places[self.numbers.index(int(typed))]]
        with contextlib.suppress(IllegalMove):
            return self.moves.find(typed)
        if move := self._paired(typed) or self._lettered(typed) or self._abbreviated(typed):
            return move
        if total == 1:
            only = self.described(self.moves[0]).plain
            raise IllegalMove(f"`{typed[:40]}` is not on offer. There is only one move, `{only}`. Press Enter.")
        if self.ranges and typed.split()[-1].lstrip("-").isdigit():
            ranges = [f"`{self._start(each)}` takes {each.least} to {each.most}" for each in self.ranges[:3]]
            raise IllegalMove(f"{', and '.join(ranges)}." + " Type the move with its number." * (len(ranges) > 1))
        if is_number and isinstance(self.numbers, range):
            raise IllegalMove(f"The moves are numbered from 1 to {len(self.numbers):,}.")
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

        fitting = list(filter(fits, self.listed.values())) if words_of(typed) else []
        return fitting[0] if len(fitting) == 1 else None

    def _paired(self, typed: str) -> Move | None:
        words = words_of(typed)
        letters = tuple(words[0] if len(words) == 1 else words)
        return next((pairs.moves[letters] for pairs in self.pairs if letters in pairs.moves), None)

    def _how_to_type(self, offer: Offer) -> Text:
        is_clear = len(self.ranges) == 1 and not offer.arguments
        example = (
            f"the number, as in: {offer.least}"
            if is_clear
            else f"it in full, as in: {self._start(offer)} {offer.least}"
        )
        return Text(f"   Type {example}", "dim not bold")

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
                    return self.moves.find(
                        " ".join([*words[:start], *(self._label(card, self._rivals_of_letters()) for card in cards)])
                    )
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

    def _rivals_of_letters(self) -> int:
        return reduce(or_, (self.moves.texts.rivals(each.option, len(each.arguments)) for each in self.by_letters), 0)

    def _label(self, card: int, rivals: int) -> str:
        return self.moves.texts.label(card, False, rivals)

    def _card(self, card: int, rivals: int) -> Text:
        name = self.drawing.definition.deck.names[card]
        return self.drawing.card(name) + self._label(card, rivals)[len(name) :]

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
        return in_columns(entries, self.drawing.width)


def _some_of_each_option(numbered: list[tuple[int, Move]]) -> list[tuple[int, Move]]:
    options = [list(moves) for _, moves in itertools.groupby(numbered, lambda entry: entry[1].name)]
    in_turn = (entry for entries in itertools.zip_longest(*options) for entry in entries if entry)
    kept = {number for number, _ in itertools.islice(in_turn, _MOST_LISTED)}
    return [entry for entry in numbered if entry[0] in kept]


def _clear_of(ranges: list[Offer], count: int) -> range:
    """Numbers for the menu's lines. Whoever types 2 beside `bid 1..200` means that bid."""
    overlaps = any(offer.least <= count and offer.most >= 1 for offer in ranges)
    first = max(offer.most for offer in ranges) + 1 if overlaps else 1
    return range(first, first + count)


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
