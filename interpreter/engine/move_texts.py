"""Writes a move as text, and reads it back. No two moves on offer share a text, since records replay the texts.

A move is written plainly: `spend Fire Bolt`. Where that could mean several moves, it stands for the first reading,
and the others have their names in quotes: `spend "Fire" "Bolt"`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, reduce
from operator import or_

from ..compiler.kernel.codes import Tail
from ..compiler.kernel.offers import Option
from ..compiler.kernel.primitives import each
from ..compiler.kernel.table import Table
from ..language.checking.types import Type
from .copies import Copies, Read
from .offers import Choice, Offer
from .plain import card_names, joined, plain_value, spelled

_AS_TYPED = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", "_": " ", ",": " "})


def words_of(text: str) -> list[str]:
    return text.casefold().translate(_AS_TYPED).split()


def _quote(name: str, quoted: bool) -> str:
    return json.dumps(name, ensure_ascii=False) if quoted else name


def texts_may_clash(table: Table, options: Sequence[Option]) -> bool:
    """Whether two moves could be written alike. In most games they cannot, and no text need be read back."""
    game, names = table.game, {option.name for option in options}
    if table.card_state.exists or len({(o.ask, o.name) for o in options}) < len(options):
        return True
    if any(name.startswith(f"{other} ") for name in names if " " in name for other in names):
        return True
    for kinds in {option.types for option in options}:
        groups = sum(kind.kind == "cards" for kind in kinds)
        words = (word for kind in kinds if kind.kind == "word" for word in game.vocabulary.ids_of(kind.attribute))
        texts = {game.vocabulary.words[word] for word in words}
        texts.update(game.definition.deck.copies if any(kind.kind in ("card", "cards") for kind in kinds) else ())
        unclear = r"^(none|nothing|)$|[()]" + (r"|\s" if groups or len(kinds) > 1 else "")
        if groups > 1 or any(re.search(unclear, text) for text in texts):
            return True
    return False


class MoveTexts:
    def __init__(
        self, options: Sequence[Option], may_clash: bool, offers: Sequence[Offer], table: Table, read: Read
    ) -> None:
        self.options, self.may_clash = options, may_clash
        self.offers, self.game, self.table = offers, table.game, table
        self.copies = Copies(table, read, self.cards_on_offer if table.has_copies else 0)
        self._starts: dict[bool, dict[str, list[tuple[int, Offer]]]] = {}
        self._labels: dict[tuple[int, int, bool], dict[str, list[int]]] = {}

    # Writing

    def text(self, choice: Choice) -> str:
        plain = self.written(choice)
        first = self._first_reading(plain, False) if self.may_clash else None
        if first is None or first == choice or self.written(first, True) == self.written(choice, True):
            return plain
        return self.written(choice, True)

    def written(self, choice: Choice, quoted: bool = False) -> str:
        """Given only the first arguments, it stops where the next would start."""
        option = self.options[choice.option]
        text = _quote(option.name, quoted and self._is_name_unclear(option.name))
        for index, (kind, joiner) in enumerate(zip(option.types, option.joiners, strict=True)):
            text += f" {joiner} " if joiner else ", " if quoted and index else " "
            if index == len(choice.arguments):
                break
            text += self._argument(kind, choice.arguments[index], quoted, self.rivals(choice.option, index))
        return text

    def _is_name_unclear(self, name: str) -> bool:
        """Whether quotes around the arguments alone might not set the text apart."""
        others = {self.options[offer.option].name for offer in self.offers} - {name}
        return self._has_quotes_in_names or any(other.split()[0] == name.split()[0] for other in others)

    @cached_property
    def _has_quotes_in_names(self) -> bool:
        return any('"' in name for name in (*self.game.definition.deck.copies, *self.game.vocabulary.words))

    def _argument(self, kind: Type, number: int, quoted: bool, rivals: int) -> str:
        if kind.kind == "cards" and number:
            if not (quoted or self.table.has_copies):
                return joined(card_names(self.game, number))
            labels = [self.label(card, quoted, rivals) for card in self.copies.in_order(number)]
            return " ".join(labels) if quoted else joined(labels)
        if kind.kind == "card" and number >= 0:
            return self.label(number, quoted, rivals)
        return _quote(
            spelled(kind, plain_value(self.game, kind, number)), quoted and kind.kind == "word" and number >= 0
        )

    def label(self, card: int, quoted: bool = False, rivals: int | None = None) -> str:
        """Its name, and what sets it apart from its copies among the rivals, which may be all the cards on offer."""
        name = _quote(self.game.definition.deck.names[card], quoted)
        if not self.table.has_copies:
            return name
        qualifier = self.copies.qualifiers(self.cards_on_offer if rivals is None else rivals).get(card)
        return f"{name} ({qualifier})" if qualifier else name

    def rivals(self, option: int, position: int) -> int:
        """The cards that an argument is told apart from. Games that the first release could read count every card."""
        if self.table.card_state.exists or self.table.has_places:
            return self._by_argument.get((self.options[option].name, position), 0)
        return self.cards_on_offer if self.table.has_copies else 0

    @property
    def has_qualifiers(self) -> bool:
        return self.table.has_copies and bool(self.copies.qualifiers(self.cards_on_offer))

    @cached_property
    def cards_on_offer(self) -> int:
        return reduce(or_, self._by_argument.values(), 0)

    @cached_property
    def _by_argument(self) -> dict[tuple[str, int], int]:
        found: dict[tuple[str, int], int] = {}
        for offer in self.offers:
            option = self.options[offer.option]
            given = zip(option.types, offer.arguments, strict=False)
            taken = [
                n if kind.kind == "cards" else 1 << n if kind.kind == "card" and n >= 0 else 0 for kind, n in given
            ]
            for position, cards in enumerate([*taken, offer.pool]):
                found[option.name, position] = found.get((option.name, position), 0) | cards
        return found

    # Reading a text to the letter

    def read(self, text: str) -> Choice | None:
        return self._first_reading(text, False) or (self._first_reading(text, True) if '"' in text else None)

    def _first_reading(self, text: str, quoted: bool) -> Choice | None:
        """Records of format 1 fix which is first: that of the earliest offer, with the longest last name."""
        if quoted not in self._starts:
            self._starts[quoted] = {}
            for row, offer in enumerate(self.offers):
                start = self.written(Choice(offer.option, offer.arguments), quoted)
                self._starts[quoted].setdefault(start, []).append((row, offer))
        ends = [len(text), *(at + 1 for at, letter in enumerate(text) if letter == " ")]
        found = [(*entry, end) for end in dict.fromkeys(ends) for entry in self._starts[quoted].get(text[:end], ())]
        for _, offer, end in sorted(found):
            for tail in self._tails(offer, text[end:], quoted):
                if self.written(choice := Choice(offer.option, offer.arguments + tail), quoted) == text:
                    return choice
        return None

    def _tails(self, offer: Offer, rest: str, quoted: bool) -> Iterator[tuple[int, ...]]:
        if offer.tail == Tail.NONE:
            yield ()
            return
        if offer.tail == Tail.RANGE:
            yield from _numbers(rest, offer)
            return
        rivals = self.rivals(offer.option, len(offer.arguments))
        labels = self._labels.setdefault((offer.pool, rivals, quoted), {})
        for card in () if labels else each(offer.pool):
            labels.setdefault(self.label(card, quoted, rivals), []).append(card)
        if offer.tail == Tail.CARD:
            yield from ((card,) for card in labels.get(rest, ()))
            return
        if rest == "none" and offer.least <= 0:
            yield (0,)
        if self.copies.arrivals:  # they are not written in the order of their numbers
            cards = self._typed_cards(words_of(rest), offer.pool, rivals, quoted)
            yield from [(cards,)] if cards and offer.least <= cards.bit_count() <= offer.most else []
            return
        for separator in (" ",) if quoted else (", ", " "):
            if cards := _listed_cards(rest, separator, labels, offer, whole_words=not quoted and separator == " "):
                yield (cards,)

    # Reading what a person typed

    def read_loosely(self, words: list[str]) -> Choice | None:
        """In any case and spacing, and with the cards of a last group in any order."""
        return next(self._loose_readings(words), None)

    def _loose_readings(self, words: list[str]) -> Iterator[Choice]:
        for offer in self.offers:
            option = self.options[offer.option]
            if words[:1] != words_of(option.name)[:1]:
                continue
            ends_in_a_group = bool(option.types) and option.types[-1].kind == "cards"
            if not ends_in_a_group:
                tails: list[tuple[int, ...]] = (
                    [(card,) for card in each(offer.pool)] if offer.tail == Tail.CARD else [()]
                )
                tails = _numbers(words[-1], offer) if offer.tail == Tail.RANGE else tails
                choices = (Choice(offer.option, offer.arguments + tail) for tail in tails)
                yield from (choice for choice in choices if words_of(self.written(choice)) == words)
                continue
            first = offer.arguments[: len(option.types) - 1]
            start = words_of(self.written(Choice(offer.option, first)))
            if words[: len(start)] != start:
                continue
            rivals = self.rivals(offer.option, len(first))
            if offer.tail == Tail.SUBSET:
                cards = self._typed_cards(words[len(start) :], offer.pool, rivals)
                if cards is not None and offer.least <= cards.bit_count() <= offer.most:
                    yield Choice(offer.option, (*first, cards))
            elif self._typed_cards(words[len(start) :], offer.arguments[-1], rivals) == offer.arguments[-1]:
                yield Choice(offer.option, offer.arguments)

    def _typed_cards(self, words: list[str], pool: int, rivals: int, quoted: bool = False) -> int | None:
        if words == ["none"]:
            return 0
        labels = [(words_of(self.label(card, quoted, rivals)), card) for card in self.copies.in_order(pool)]
        labels.sort(key=lambda pair: -len(pair[0]))
        readings = {0: 0}  # by the number of words read
        for read in range(len(words)):
            for label, card in labels if read in readings else ():
                if words[read : read + len(label)] == label and not readings[read] >> card & 1:
                    readings.setdefault(read + len(label), readings[read] | 1 << card)
        return readings.get(len(words)) if words else None


def _numbers(text: str, offer: Offer) -> list[tuple[int, ...]]:
    """The number, if the offer's range holds it."""
    return [(int(text),)] if re.fullmatch(r"-?[0-9]{1,10}", text) and offer.least <= int(text) <= offer.most else []


def _listed_cards(text: str, separator: str, labels: dict[str, list[int]], offer: Offer, whole_words: bool) -> int:
    """The cards that the text lists in deck order, or none. Of copies that look alike, they are the first."""
    parts = text.split(separator)
    longest = 1 if whole_words else max((label.count(separator) + 1 for label in labels), default=1)

    @cache
    def before(end: int, later: int, taken: int) -> tuple[str, ...] | None:
        """The labels in the first `end` parts, of cards that come before the card `later`."""
        if end == 0:
            return () if offer.least <= taken <= offer.most else None
        for start in range(max(end - longest, 0), end):
            label = separator.join(parts[start:end])
            card = max((card for card in labels.get(label, ()) if card < later), default=None)
            if card is not None and taken < offer.most and (rest := before(start, card, taken + 1)) is not None:
                return (*rest, label)
        return None

    cards, card = 0, -1
    for label in before(len(parts), offer.pool.bit_length(), 0) or ():
        card = next(copy for copy in labels[label] if copy > card)
        cards |= 1 << card
    return cards
