"""Checks the formulas of the strategies. They are no part of the rules, so they may change nothing about the game."""

from collections.abc import Callable, Iterator, Sequence

from ..diagnostics import Mistake, Problems, Span, suggest
from ..syntax import strategies as written
from ..syntax import tree
from . import typed
from .environment import Environment
from .typed import Local, Operator, Variable
from .types import CARDS, NUMBER, PLAYER, UNKNOWN, Type, list_of

CheckTerm = Callable[[tree.Routine, Sequence[Type]], typed.Routine]
_OFFERED = "offered"
# For each kind of argument, the kinds of value that can say which moves are wanted.
_FITTING = {
    "card": ("card", "cards", "word", "target"),
    "cards": ("card", "cards", "word"),
    "player": ("player", "target"),
    "word": ("word", "number", "card"),  # a rank may be written as a number, and a name is read as its card
}


class Strategies:
    def __init__(self, env: Environment, game: typed.CheckedGame, check_term: CheckTerm, problems: Problems) -> None:
        self.convert, self.check_term, self.problems = env.convert, check_term, problems
        self.game, self.checked = game, game.strategies
        asks = (node for node in typed.walk([each.body for each in game.routines]) if isinstance(node, typed.Ask))
        self.options = [option for ask in asks for option in ask.options]

    def check(self) -> None:
        for name, strategy in self.game.definition.strategies.items():
            self.checked.by_name[name] = []
            for preference in strategy.preferences:
                with self.problems.catching():
                    self.checked.by_name[name].append(self._preference(strategy.seat, preference))

    def _preference(self, seat: tree.Name, line: written.Preference) -> typed.Preference:
        arguments = [
            self._argument(seat, node, line.option, at) if node else None for at, node in enumerate(line.arguments)
        ]
        test = None
        if node := line.test:
            holds = tree.Unary(node.span, "not", tree.Unary(node.span, "not", node))
            test = self._formula(seat, holds, self._kinds(line.option, 0))
        return typed.Preference(line.span, line.option, arguments, test)

    def _kinds(self, name: str, position: int) -> list[Type]:
        """Of an argument, in each option of this name. There are none if the params leave the option out."""
        named = (option for option in self.options if option.name == name)
        return [option.bindings[position].variable.type for option in named if position < len(option.bindings)]

    def _argument(self, seat: tree.Name, node: tree.Expression, name: str, position: int) -> typed.Value:
        kinds = self._kinds(name, position)
        value = self._formula(seat, node, kinds)
        if value.type.is_group:
            value = self.convert.attempt(CARDS, value) or value
        fits = any(value.type.kind in _FITTING.get(kind.kind, (kind.kind,)) for kind in kinds)
        if value.type != UNKNOWN and not (fits if kinds else value.type.is_single or value.type == CARDS):
            hint = "Give each a line of its own, the best first." if value.type.kind == "list" else ""
            wanted = kinds[0] if kinds else "one value"
            raise Mistake(node.span, f"`{name}` takes {wanted} here, but this is {value.type}.", hint)
        return value

    def _formula(self, seat: tree.Name, node: tree.Expression, kinds: list[Type]) -> typed.Value:
        span, vocabulary, checked = node.span, self.convert.vocabulary, self.checked
        offered: typed.Value = _read(checked.cards, span)
        if kinds and all(kind == NUMBER for kind in kinds):
            offered = typed.Items(span, list_of(NUMBER), [_read(checked.least, span), _read(checked.most, span)])
        parameters, body = [seat, tree.Name(span, _OFFERED)], [tree.Return(span, node)]
        term = tree.Routine(tree.Name(span, span.text), "strategy", parameters, list(body), pure=True)
        words = len(vocabulary.words)
        routine = self.check_term(term, [PLAYER, offered.type])
        needs_whose, self.convert.tells_whose = self.convert.tells_whose, self.game.tells_whose
        if new := vocabulary.take_back(words):
            raise Mistake(span, f"No card or rule has the word `{new[0]}`.", suggest(new[0], vocabulary.words))
        if needs_whose and not self.game.tells_whose:
            raise Mistake(span, "A strategy can use `whose` only if the rules do.", "Try `owner(...)`.")
        return typed.Invoke(span, routine.result, routine, [_read(checked.seat, span), offered])


def _read(variable: Variable, span: Span) -> Local:
    return Local(span, variable.type, variable)


def parts_of(formula: typed.Value) -> Iterator[typed.Value | typed.Statement]:
    """With those of all the terms that it uses."""
    calls = (part for part in typed.walk(formula) if isinstance(part, typed.Invoke))
    return typed.walk([formula, [routine.body for call in calls for routine in typed.reached_from(call.routine)]])


def check_reading(formula: typed.Value, game: typed.CheckedGame) -> None:
    """It needs to know which zones keep an order, so it comes last."""
    for part in parts_of(formula):
        if typed.is_operation(part, Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS):
            for zone in sorted(part.operands[0].type.zones, key=lambda zone: zone.name):
                if zone not in game.stacks:
                    hint = "Pick a card with `max(...)` or `min(...)`."
                    raise Mistake(formula.span, f"The rules keep `{zone.name}` in no order.", hint)
                if zone.seen_by == "nobody" and not zone.shows_top:
                    raise Mistake(formula.span, f"A strategy cannot see how `{zone.name}` is ordered.")
