"""Writes what a seat knows as numbers, for the matcher.

An entry is a header of five numbers (its kind, three fields and its size) and then that many more. The kinds and
fields are those of the kernel's events. A card is given by its name, as the number of that name's first copy.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any

from ...compiler.kernel.codes import EventKind, Role, Status, Tail
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.primitives import each, hash_combine
from ...language.checking.types import Type
from ...language.files.holders import Holder
from ..histories import Entry
from ..moves import Move, Moves, choice_of
from ..stepping import Choice

A, B, C, SIZE, HEADER = 1, 2, 3, 4, 5
LARGEST_NUMBER = 2**40  # a token beyond it stands for a text, or for a group of cards
CARDS = 2**50  # plus their count; then come the number of names, and the names
SECRET, EVERYONE = -1, -1
WHOSE, SHOWN, LOAD = -1, 10**6, 2 * 10**6  # where the numbers of a card's facts start, besides its counters' cells
ROW_DIGESTS, CARD_DIGESTS, DIGESTS = 2**30, 2**20, 2**61  # a digest is taken modulo these, so no sum overflows


class Fact(IntEnum):
    """The kinds of entry that tell a view and its moves."""

    KNOWN = 100  # a pile, 0, a count; the names known to lie there
    DEPTH = 101  # a pile, a depth, 1; the name of the card there
    CELL = 102  # a counter's cell, its value
    OFFERS = 103  # the number of moves, their digest, a count; the names that they take
    STATES = 104  # 0, a digest of all that lies on the cards that are seen, and of what they show


@lru_cache(maxsize=4096)
def token_of(text: str) -> int:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,10}", text):
        return int(text)
    return 2 * LARGEST_NUMBER + int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:6])


def token_of_part(part: str | Mapping[str, int]) -> int:
    return token_of(part if isinstance(part, str) else "\0{} {}".format(*next(iter(part.items()))))


def _bits(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in set(seats) if 0 <= seat < 62)


def _entry(kind: int, a: int, b: int = 0, c: int = 0, rest: Sequence[int] = ()) -> list[int]:
    if max(abs(int(b)), abs(int(c))) > DIGESTS:
        raise ValueError
    return [kind, int(a), int(b), int(c), len(rest), *rest]


class Encoder:
    """Its methods raise LookupError, TypeError, ValueError or AttributeError for what no game of these rules gives."""

    def __init__(self, machine: Machine) -> None:
        self.game, self.table, self.options = machine.game, machine.table, machine.offers.options
        deck = self.game.definition.deck
        self.names = {name: copies[0] for name, copies in deck.copies.items()}
        self.name_of = [self.names[name] for name in deck.names]
        self.words = {word: number for number, word in enumerate(self.game.vocabulary.words)}
        self.piles, self.cells = (
            {
                (holder.name, owner, slot if slot is None else str(slot)): n
                for n, (holder, owner, slot) in enumerate(names)
            }
            for names in (self.table.pile_names, self.table.cell_names)
        )
        state = self.table.card_state
        self.piles |= {(piles.zone.name, None, None): piles.first for piles in state.piles}
        self.cells |= {(cells.counter.name, None, None): cells.cell for cells in state.counters}
        self.counters = [*(counter for counter, _, _ in self.table.cell_names), *(c.counter for c in state.counters)]
        self.with_ranges = machine.offers.with_ranges

    def entry(self, told: Entry) -> list[int]:
        if not self.table.card_state.exists:
            return self._event(told)
        named = [(Role.SUBJECT, card) for card in ([told] if "card" in told else told.get("which", ()))]
        ends = (Role.SOURCE, told.get("from")), (Role.TARGET, told.get("to"))
        named += [(role, pile["on"]) for role, pile in ends if told["event"] == "move" and pile and "on" in pile]
        which = (
            _entry(EventKind.WHICH, self._pile(card["at"]), card["copy"], role, [self.names[card["card"]]])
            for role, card in named
        )
        return [*(token for tokens in which for token in tokens), *self._event(told)]

    def _event(self, told: Entry) -> list[int]:
        match told["event"]:
            case "move":
                source, target = self._pile(told["from"]), self._pile(told["to"])
                return _entry(EventKind.MOVED, source, target, told["count"], self._names(told["cards"]))
            case "choice":
                option = SECRET if told["option"] is None else token_of(told["option"])
                return _entry(EventKind.CHOSE, range(self.table.seats)[told["seat"]], option, 0, self._parts(told))
            case "count":
                cell = self.cells[told["counter"], told.get("seat", told.get("team")), told.get("slot")]
                value, was = (self._number(cell, told[key]) for key in ("value", "was"))
                return _entry(EventKind.CHANGED if "by" in told else EventKind.SET, cell, value, was)
            case "say":
                return _entry(EventKind.SAID, _bits(told["to"]) if "to" in told else EVERYONE, 0, 0, self._parts(told))
            case "reveal":
                pile, names = self._pile(told["at"]), self._names(told["cards"])
                return _entry(EventKind.REVEALED, pile, _bits(told["to"]), told["count"], names)
            case "gather":
                return _entry(EventKind.GATHERED, self._pile(told["to"]))
            case "shuffle":
                return _entry(EventKind.SHUFFLED, self._pile(told["at"]))
            case "row":
                return _entry(EventKind.ROW, token_of(repr((told["table"], told["row"], told["when"]))))
        return _entry(EventKind.ENDED, Status[told["outcome"].upper()], _bits(told["winners"]))

    def _pile(self, pile: Entry) -> int:
        return self.piles[pile["zone"], pile.get("seat", pile.get("team")), pile.get("slot")]

    def _names(self, names: Iterable[str]) -> list[int]:
        return [self.names[name] for name in names]

    def _number(self, cell: int, value: Any) -> int:
        kind: Type = self.game.counter_types[self.counters[cell]]
        if value is None:
            return -1
        if isinstance(value, str):
            return (self.words if kind.kind == "word" else self.names)[value]
        return int(value) + (self.table.cards if kind.kind == "target" else 0)

    def _parts(self, told: Entry) -> list[int]:
        tokens = []
        for part in told["parts"]:
            if isinstance(part, str) or "cards" not in part:
                tokens.append(token_of_part(part))
            else:
                names = self._names(part["cards"])
                tokens += [CARDS + len(names) + range(self.table.cards + 1)[part["hidden"]], len(names), *names]
        return tokens

    def view(self, view: Mapping[str, Any]) -> list[int]:
        """Leaves out the open piles that have no order, since a history settles those."""
        seat, tokens, states = view["seat"], [], 0
        for pile, (zone, owner, slot) in enumerate(self.table.pile_names):
            if zone.per == "card":
                continue
            shown = _cell_of(view["zones"], zone, owner, slot)
            states += self._states(pile, shown) if "states" in shown else 0
            names, is_open = self._names(shown["cards"]), self.table.first_audience.values[pile] >> seat & 1
            if "depths" in shown or (is_open and pile < self.table.ordered):
                for depth, name in zip(shown.get("depths", range(len(names))), names, strict=True):
                    tokens += _entry(Fact.DEPTH, pile, depth, 1, [name])
            elif names and not is_open:
                tokens += _entry(Fact.KNOWN, pile, 0, len(names), names)
        for cell, (counter, owner, slot) in enumerate(self.table.cell_names):
            if self.table.cell_audience.values[cell] >> seat & 1:
                tokens += _entry(
                    Fact.CELL, cell, self._number(cell, _cell_of(view["counters"], counter, owner, slot)), -1
                )
        has_states = self.table.card_state.exists or self.game.shown
        return tokens + (_entry(Fact.STATES, 0, states % DIGESTS) if has_states else [])

    def _states(self, pile: int, shown: Mapping[str, Any]) -> int:
        """As `States.digest` tells them."""
        total, zone = 0, self.table.pile_names[pile][0]
        for name, state in zip(self._names(shown["cards"]), shown["states"], strict=True):
            facts = [(WHOSE, state["whose"])] if "whose" in state else []
            for counter, value in state.get("counters", {}).items():
                cell = self.cells[counter, None, None]
                facts.append((cell, self._number(cell, value)))
            shows = {None: state.get("turned", False), **state.get("shows", {})}
            faces = ((index, each.label) for index, each in enumerate(self.game.shown) if each.zone is zone)
            facts += [(SHOWN + index, int(shows[label])) for index, label in faces if shows.get(label)]
            for on_it, load in state.get("zones", {}).items():
                facts.append((LOAD + self.piles[on_it, None, None], load["count"]))
                total += self._states(self.piles[on_it, None, None], load)
            digest = sum(hash_combine(fact, value) % ROW_DIGESTS for fact, value in facts)
            total += hash_combine(digest, pile * self.table.cards + name) % ROW_DIGESTS if facts else 0
        return total

    def moves(self, moves: Sequence[Move]) -> list[int]:
        """Their order counts for nothing, and nor does which copy of a card each takes."""
        digest, cards = 0, 0
        for (number, arguments), tail in self._offers(moves):
            option, row = self.options[number], token_of(self.options[number].name)
            for kind, value in zip(option.types, arguments, strict=False):
                taken = value if kind.kind == "cards" else 1 << value if kind.kind == "card" and value >= 0 else 0
                row, cards = hash_combine(row, self._digest(taken) if taken else value), cards | taken
            if option.tail != Tail.SUBSET and number not in self.with_ranges:
                digest += row % ROW_DIGESTS * (self._digest(tail) if tail else 1)
            cards |= tail
        names = sorted({self.name_of[card] for card in each(cards)})
        return _entry(Fact.OFFERS, len(moves), digest % DIGESTS, len(names), names)

    def _offers(self, moves: Sequence[Move]) -> Iterator[tuple[Choice, int]]:
        """Each with the cards of its tail apart."""
        if isinstance(moves, Moves):
            for offer in moves.offers:
                has_cards = offer.tail == Tail.CARD or (offer.tail == Tail.SUBSET and offer.most > 0)
                yield Choice(offer.option, offer.arguments), offer.pool if has_cards else 0
            return
        for choice in map(choice_of, moves):
            if (tail := self.options[choice.option].tail) == Tail.NONE:
                yield choice, 0
            else:
                *first, last = choice.arguments
                yield Choice(choice.option, tuple(first)), 1 << last if tail == Tail.CARD else last

    def _digest(self, cards: int) -> int:
        return sum(hash_combine(self.name_of[card], 0) % CARD_DIGESTS + 1 for card in each(cards))


def _cell_of(holders: Mapping[str, Any], holder: Holder, owner: int | None, slot: int | str | None) -> Any:
    cell = holders[holder.name] if owner is None else holders[holder.name][owner]
    return cell if slot is None else cell[str(slot)]
