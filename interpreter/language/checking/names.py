"""Looks a name up: a variable first, then the game's own names, then the language's."""

import re
from collections.abc import Callable

from ..diagnostics import MOST_SHOWN, Code, Mistake, Span, suggest
from ..files.holders import Counter, Holder, Zone, no_teams
from ..syntax import tree
from ..syntax.syntax_errors import no_such_verb
from . import typed, types
from .conversions import number, operation
from .environment import Environment
from .functions import FUNCTIONS
from .scope import Scope, Undetermined
from .typed import Constant, Value
from .types import CARDS, FLAG, NOTHING, TEAM, UNKNOWN

_CONSTANTS = {"true": (FLAG, 1), "yes": (FLAG, 1), "false": (FLAG, 0), "no": (FLAG, 0), "nothing": (NOTHING, -1)}
_OTHER_WORDS_FOR = {
    **dict.fromkeys(["len", "length", "size"], "count"),
    **dict.fromkeys(["none", "null", "nil", "nobody"], "nothing"),
    **dict.fromkeys(["everyone", "everybody"], "players"),
    **dict.fromkeys(["choice", "rand", "randint"], "random"),
    "highest": "max",
    "lowest": "min",
    "total": "sum",
    "sort": "sorted",
    "combinations": "subsets",
}
_RANKS = {"ace": "A", "king": "K", "queen": "Q", "jack": "J"}
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_HINTS = {
    **{word: f"Write numbers in digits: `{value}`" for value, word in enumerate(_NUMBERS)},
    **dict.fromkeys(
        ["player", "current_player", "me"],
        "Say which: `player 1`, or a name such as the `p` of `for p in players:`. All of them are `players`.",
    ),
    "left": "The player to the left, whose turn comes next, is `next(p)`.",
    "right": "The player to the right is `previous(p)`.",
    **{word: f'A word of your own needs quotes: "{word}"' for word in ("up", "down")},
    "odd": "Write `n % 2 == 1`.",
    "even": "Write `n % 2 == 0`.",
    **dict.fromkeys(
        ["red", "black"], "Cards have no colour unless the deck gives one. Write `c.suit in [hearts, diamonds]`."
    ),
}


class Names:
    def __init__(self, env: Environment, scope: Scope) -> None:
        self.env = env
        self.definition = env.definition
        self.scope = scope
        self.convert = env.convert
        self.in_library = scope.library_site is not None

    def routine(self, name: str) -> tree.Routine | None:
        own = None if self.in_library else self.env.routines.get(name)
        return own or (self.env.library.get(name) if self.in_library or name[0] != "_" else None)

    def meaning(self, node: tree.Name) -> Value | tree.Routine:
        name, span = node.name, node.span
        if variable := self.scope.variables.get(name):
            if not self.scope.has_value(variable):
                hint = f"Start with `{name} = {_blank(variable.type)}` before the `if`, `ask` or loop that sets it."
                message = f"`{name}` may have no value yet when this line runs."
                raise Mistake(span, message, hint, message)
            local = typed.Local(span, variable.type, variable)
            return self.convert.to(types.TARGET, local) if variable in self.scope.as_targets else local
        found = (None if self.in_library else self._of_the_game(name, span)) or self._of_the_language(name, span)
        if found:
            return found
        if self.convert.vocabulary.attribute_of(name):
            return self.convert.word(name, span)
        if routine := self.routine(name):
            return routine
        if name in FUNCTIONS and not self._is_unparsed(name):
            hint = f"It reads like `{FUNCTIONS[name].usage}`." + " For everyone, write `players`." * (name == "all")
            raise Mistake(span, f"`{name}` needs values in brackets.", hint, name)
        raise self._unknown(node, lambda: self._values() + self._callables())

    def _of_the_game(self, name: str, span: Span) -> Value | tree.Routine | None:
        definition = self.definition
        if holder := definition.all_zones.get(name) or definition.counters.get(name):
            return self.whole(holder, span)
        if name in definition.card_counters:
            hint = f"Say which card's, as in `c.{name}`. `board.{name}` stands for that of each card in a zone."
            raise Mistake(span, f"Each card has its own `{name}`.", hint)
        if name in definition.settings.values and name != "players":
            value = definition.settings.values[name]
            if isinstance(value, str):
                domain = name if value in self.convert.vocabulary.domains.get(name, ()) else ""
                word = Constant(span, types.word(), self.convert.vocabulary.id_of(value))
                return operation(typed.Operator.CAST, types.word(domain), span, word)
            return Constant(span, FLAG, int(value)) if isinstance(value, bool) else number(value, span)
        return self.env.routines.get(name)

    def _of_the_language(self, name: str, span: Span) -> Value | None:
        vocabulary = self.convert.vocabulary
        if name in _CONSTANTS and not vocabulary.attribute_of(name):
            return Constant(span, *_CONSTANTS[name])
        if name == "players":
            return self.convert.everyone(span)
        if name == "teams" and self.definition.seating.teams:
            return self.convert.everyone(span, TEAM)
        if name == "all_cards":
            return Constant(span, CARDS, (1 << len(self.definition.deck.names)) - 1)
        attribute = self.definition.deck.attributes.get(name[:-1]) if name.endswith("s") else None
        if attribute and attribute.kind == "word":
            kind = types.word(name[:-1])
            words: list[Value] = [Constant(span, kind, word) for word in vocabulary.ids_of(name[:-1])]
            return typed.Items(span, types.list_of(kind), words)
        if attribute and attribute.kind == "number":
            numbers = sorted({int(value or 0) for value in attribute.values})
            return typed.Items(span, types.list_of(types.NUMBER), [number(value, span) for value in numbers])
        return None

    def whole(self, holder: Holder, span: Span) -> Value:
        reach = types.whole_reach(holder)
        if isinstance(holder, Zone):
            return typed.WholeZone(span, types.Type("zone", zones=frozenset([holder]), reach=reach), holder)
        assert isinstance(holder, Counter)
        return self.cells(holder, number(0, span), reach, span)

    def cells(self, counter: Counter, offset: Value, reach: types.Reach, span: Span) -> typed.Cells:
        held = self.env.inferred.types.get(counter, UNKNOWN)
        kind = held if reach == "one" or held == UNKNOWN else types.list_of(held)
        return typed.Cells(span, kind, counter, offset, reach)

    def not_callable(self, node: tree.Name) -> Exception:
        if self.is_value(node.name):
            hint = "A player's part is written with a dot, as in `p.hand`, and a slot in `[ ]`."
            return Mistake(node.span, f"`{node.name}` takes no values in round brackets.", hint)
        if node.name == "range":
            return Mistake(node.span, "There is no `range`.", "Write `1..5`, which includes both ends.")
        return self._unknown(node, self._callables)

    def require_phase(self, node: tree.Name) -> None:
        """For a name that stands where a verb or a phase should."""
        name, env = node.name, self.env
        if self.routine(name) or name in FUNCTIONS or self._is_unparsed(name) or self.is_value(name):
            return
        phases = [other for other, routine in env.routines.items() if not routine.pure] if self._hints(name) else []
        hint = suggest(name, phases, no_such_verb(name) or "Add it under `phases`.")
        if name in env.moments:
            hint = "It is a moment, so write `announce` before it."
        if name == "pass":
            hint = "A choice to pass is an option, under `ask p:`. To leave a phase, write `return`."
        raise Mistake(node.span, f"There is no phase or verb `{name}`.", hint, name, Code.UNKNOWN_VERB)

    def _is_unparsed(self, name: str) -> bool:
        """A heading that could not be read may have run into the name of a value: `trickleader)`."""
        return any(
            name in (other, other.replace(" ", "_")) or (other.startswith(name) and not other.isidentifier())
            for other in self.env.unparsed_names
        )

    def _hints(self, name: str) -> bool:
        """Finding a spelling is slow, and is wasted on errors that will not be shown."""
        if len(self.env.unknown_names) < 2 * MOST_SHOWN:
            self.env.unknown_names.add(name)
        return name in self.env.unknown_names

    def _unknown(self, node: tree.Name, known: Callable[[], list[str]]) -> Exception:
        name, lower = node.name, node.name.lower()
        if self._is_unparsed(name):
            return Undetermined()
        if name in ("teams", "team") and not self.definition.seating.teams:
            return no_teams(node.span, "teams")
        names = known() if self._hints(name) else []
        meant = _OTHER_WORDS_FOR.get(lower) or _RANKS.get(lower.removesuffix("s"))
        if seat := re.fullmatch(r"(player|team)_?(\d+)", lower):
            hint = f"Did you mean `{seat[1]} {seat[2]}`?"
        elif meant and (meant in names or lower in _OTHER_WORDS_FOR):
            hint = f"Did you mean `{meant}`?"
        else:
            hint = _HINTS.get(name) or suggest(name, names, self._where_names_come_from(name))
        return Mistake(node.span, f"Nothing is named `{name}` here.", hint, name, Code.UNKNOWN_NAME)

    def _where_names_come_from(self, name: str) -> str:
        if name in self.definition.deck.attributes:
            return f"Cards have a `{name}`. Say which card's, as in `c.{name}`."
        if self.scope.only_reads == "the test of a trigger":
            return f"To watch each player or card, write `when {name} in GROUP has TEST:`."
        if name in self.env.variable_names:
            how = "Pass it in brackets, or make it one of the `counters`."
            return f"A variable belongs to the phase that sets it. {how}"
        return f'Set it first, as in `{name} = 0`, or add it to `zones`, `counters` or `params`. Text needs "quotes".'

    def is_value(self, name: str) -> bool:
        is_noun = name in self.env.declared or name in self.scope.variables
        is_a_word = self.convert.vocabulary.attribute_of(name)
        return bool(is_noun or is_a_word or self._of_the_language(name, self.definition.settings.span))

    def _values(self) -> list[str]:
        definition, vocabulary = self.definition, self.convert.vocabulary
        plurals = [f"{name}s" for name in definition.deck.attributes]
        words = [word for word in vocabulary.words if vocabulary.attribute_of(word)]
        nouns = [*definition.all_zones, *definition.counters, *definition.settings.values]
        return [*words, *plurals, *_CONSTANTS, "all_cards", *nouns, *self.scope.variables]

    def _callables(self) -> list[str]:
        return [*FUNCTIONS, "can", *(name for name in self.env.library if name[0] != "_"), *self.env.routines]


def _blank(kind: types.Type) -> str:
    return "nothing" if kind.can_be_nothing else "[]" if kind.is_group else "false" if kind == FLAG else "0"
