"""One fixed list of actions for a game, in which any of its moves can be spelled. Each action is a token."""

from collections import Counter
from collections.abc import Iterator

from ..engine.faults import cell_name
from ..engine.plain import plain_value, spelled
from ..engine.stepping import Stepper
from ..language import limits
from ..language.checking.typed import CheckedGame
from ..language.checking.types import Type

Tokens = tuple[int, ...]

SMALL_NUMBERS = range(101)
DIGITS = len(str(limits.NUMBER))
_DONE, _PLUS, _MINUS = "(done)", "(+)", "(-)"


def values_of(game: CheckedGame, kind: Type) -> range:
    """Every value of a flag, player, team, card or word, but for `nothing`."""
    if kind.kind == "word":
        words = game.vocabulary.ids_of(kind.attribute)
        return range(min(words, default=0), max(words, default=-1) + 1)
    seating, cards = game.definition.seating, len(game.definition.deck.names)
    sizes = {"flag": 2, "player": seating.seats, "team": seating.teams, "card": cards, "target": cards + seating.seats}
    return range(sizes.get(kind.kind, 0))


class Actions:
    """A token is its text: the rank 5 and the number 5 are one action."""

    def __init__(self, stepper: Stepper) -> None:
        self._game, self._table, options = stepper.game, stepper.table, stepper.options
        kinds = dict.fromkeys(kind for option in options for kind in option.types)
        forms = list(_forms(stepper))
        names = [option.name for option in options] + [name for kind in kinds for name in self._names_for(kind)]
        self.names = list(dict.fromkeys([*names, *filter(None, forms)])) or [_DONE]
        self.by_name = {name: token for token, name in enumerate(self.names)}
        self.closings: list[Tokens] = [(self.by_name[form],) if form else () for form in forms]  # by option
        longest = max((sum(map(self._most_for, option.types)) for option in options), default=0)
        self.most_in_a_move = 1 + longest + any(forms)

    def _names_for(self, kind: Type) -> Iterator[str]:
        copies = self._game.definition.deck.copies
        if kind.kind == "number":
            yield from map(str, SMALL_NUMBERS)
            yield from (_PLUS, _MINUS, *(f"(digit {digit})" for digit in range(10)))
        elif kind.kind == "cards":
            yield from (*copies, _DONE)
        else:
            yield from (self._text(kind, value) for value in values_of(self._game, kind))
        if kind.maybe:
            yield spelled(kind, None)
        if kind.kind in ("card", "cards") and self._table.has_copies:
            yield from map(self._pile_name, range(self._table.piles))
            if self._table.card_state.exists:
                yield from (f"(copy {place + 1})" for place in range(max(map(len, copies.values()))))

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

    def of_value(self, kind: Type, value: int) -> Tokens:
        """For a card, this is only its name."""
        return self.of_number(value) if kind.kind == "number" else (self.by_name[self._text(kind, value)],)

    def of_number(self, number: int) -> Tokens:
        if number in SMALL_NUMBERS:
            return (self.by_name[str(number)],)
        digits = (f"(digit {digit})" for digit in f"{abs(number):0{DIGITS}}")
        return tuple(self.by_name[name] for name in (_MINUS if number < 0 else _PLUS, *digits))

    def of_pile(self, pile: int) -> int:
        return self.by_name[self._pile_name(pile)]

    def of_copy(self, place: int) -> int:
        return self.by_name[f"(copy {place + 1})"]

    @property
    def done(self) -> int:
        return self.by_name[_DONE]


def _forms(stepper: Stepper) -> Iterator[str]:
    """Options that share a name each end in a token of their own, or one's move could be the start of another's."""
    keys = [(option.ask, option.name) for option in stepper.options]
    totals, so_far = Counter(keys), Counter[tuple[int, str]]()
    for key in keys:
        so_far[key] += 1
        yield f"(form {so_far[key]})" if totals[key] > 1 else ""
