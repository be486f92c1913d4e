"""One fixed list of actions for a game, in which any of its moves can be spelled. Each action is a token."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...compiler.ir.nodes import Array
from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...compiler.kernel.offers import Option
from ...language import limits
from ...language.checking.typed import CheckedGame
from ...language.checking.types import Type
from ..faults import cell_name
from ..plain import plain_value, spelled

NO_TOKEN = -1
SMALL_NUMBERS = 101  # those from 0 that are one token
DIGITS = len(str(limits.NUMBER))
_DONE, _PLUS, _MINUS = "(done)", "(+)", "(-)"
_DIGITS = [f"(digit {digit})" for digit in range(10)]


def values_of(game: CheckedGame, kind: Type) -> range:
    """Every value of a flag, player, team, card or word, but for `nothing`."""
    if kind.kind == "word":
        words = game.vocabulary.ids_of(kind.attribute)
        return range(min(words, default=0), max(words, default=-1) + 1)
    seating, cards = game.definition.seating, len(game.definition.deck.names)
    sizes = {"flag": 2, "player": seating.seats, "team": seating.teams, "card": cards, "target": cards + seating.seats}
    return range(sizes.get(kind.kind, 0))


class Actions:
    """A token is its text: the rank 5 and the number 5 are one action. Its arrays are for kernel code."""

    def __init__(self, machine: Machine) -> None:
        self._game, self._table, options = machine.game, machine.table, machine.offers.options
        kinds = dict.fromkeys(kind for option in options for kind in option.types)
        forms = list(_forms(options))
        names = [option.name for option in options] + [name for kind in kinds for name in self._names_for(kind)]
        self.names = list(dict.fromkeys([*names, *filter(None, forms)])) or [_DONE]
        self.by_name = {name: token for token, name in enumerate(self.names)}
        longest = max((sum(map(self._most_for, option.types)) for option in options), default=0)
        self.most_in_a_move = 1 + longest + any(forms)

        deck = self._game.definition.deck
        self.of_option = self._tokens("option", (option.name for option in options))
        self.closing = self._tokens("closing", (form or None for form in forms))
        self.of_card = self._tokens("card", deck.names)
        self.of_pile = self._tokens("pile", map(self._pile_name, range(self._table.piles)))
        self.of_place = self._tokens("copy", self._places())
        self.of_small_number = self._tokens("number", map(str, range(SMALL_NUMBERS)))
        self.of_digit = self._tokens("digit", _DIGITS)
        self.done, self.plus, self.minus = (self.by_name.get(name, NO_TOKEN) for name in (_DONE, _PLUS, _MINUS))
        self.is_a_mark = constant("is a mark", (name.startswith("(") for name in self.names))
        self.is_a_number = machine.offers.by_argument("is a number", lambda kind: kind.kind == "number")
        self.takes_numbers = any(self.is_a_number.values)

        # For each type, the token of `nothing` and then those of its values.
        texts: list[str | None] = []
        zeros: dict[Type, int] = {}
        for kind in kinds:
            zeros[kind], values = len(texts) + 1, range(values_of(self._game, kind).stop)
            texts += [spelled(kind, None) if kind.maybe else None, *(self._text(kind, value) for value in values)]
        self._value_tokens = self._tokens("value", texts)
        self._value_zero = machine.offers.by_argument("value zero", zeros.__getitem__)

    def of_value(self, argument: int, value: int) -> int:
        """Kernel code, for a value that is not a number. `argument` is an index that `Offers.at` gives."""
        return self._value_tokens[self._value_zero[argument] + value]

    def _tokens(self, name: str, texts: Iterable[str | None]) -> Array:
        return constant(f"{name} token", (NO_TOKEN if t is None else self.by_name.get(t, NO_TOKEN) for t in texts))

    def _places(self) -> list[str]:
        return [f"(copy {place + 1})" for place in range(max(map(len, self._game.definition.deck.copies.values())))]

    def _names_for(self, kind: Type) -> Iterator[str]:
        copies = self._game.definition.deck.copies
        if kind.kind == "number":
            yield from map(str, range(SMALL_NUMBERS))
            yield from (_PLUS, _MINUS, *_DIGITS)
        elif kind.kind == "cards":
            yield from (*copies, _DONE)
        else:
            yield from (self._text(kind, value) for value in values_of(self._game, kind))
        if kind.maybe:
            yield spelled(kind, None)
        if kind.kind in ("card", "cards") and self._table.has_copies:
            yield from map(self._pile_name, range(self._table.piles))
            if self._table.card_state.exists:
                yield from self._places()

    def _most_for(self, kind: Type) -> int:
        card = 1 + self._table.has_copies + self._table.card_state.orders_copies
        most: dict[str, int] = {"number": 1 + DIGITS, "card": card, "cards": card * self._table.cards + 1}
        return most.get(kind.kind, 1)

    def _text(self, kind: Type, value: int) -> str:
        return spelled(kind, plain_value(self._game, kind, value))

    def _pile_name(self, pile: int) -> str:
        """The piles of a zone on cards share a name, since the numbers of those cards are secret."""
        zone, owner, slot = self._table.pile_names[pile]
        return f"({cell_name(zone, None if zone.per == 'card' else owner, slot)})"


def _forms(options: Sequence[Option]) -> Iterator[str]:
    """Options that share a name each end in a token of their own, or one's move could be the start of another's."""
    keys = [(option.ask, option.name) for option in options]
    totals, so_far = Counter(keys), Counter[tuple[int, str]]()
    for key in keys:
        so_far[key] += 1
        yield f"(form {so_far[key]})" if totals[key] > 1 else ""
