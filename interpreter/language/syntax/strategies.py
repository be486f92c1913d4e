"""Parses a strategy. Each line is a move as a player would type it, with formulas for its arguments and an `if`."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from ..diagnostics import Mistake, Problems, Span, closest, counted, listing
from ..nodes import Node
from . import tree
from .lexer import Line, Word
from .parser import lines_of, parse_formula, parse_signature

PLAYERS = "human", "random", "easy", "normal", "hard", "mcts", "trained", "expert"  # no strategy may have these names
_ANY = "any"


@dataclass(frozen=True)
class Preference:
    span: Span
    option: str
    arguments: list[tree.Expression | None]  # None for `any`; later ones may be left out
    test: tree.Expression | None


@dataclass(frozen=True)
class Strategy:
    name: tree.Name
    seat: tree.Name
    preferences: list[Preference]

    @property
    def formulas(self) -> list[tree.Expression | None]:
        return [formula for each in self.preferences for formula in (*each.arguments, each.test)]


def parse_strategies(
    section: Node, options: Iterable[tree.Option], cards: Collection[str], problems: Problems
) -> dict[str, Strategy]:
    parser, strategies = _Parser(options, cards, problems), dict[str, Strategy]()
    for key, node in section.pairs():
        with problems.catching():
            strategy = parser.strategy(key, node)
            if (name := strategy.name.name) in strategies or name in PLAYERS:
                raise Mistake(strategy.name.span, f"There is already a player named `{name}`.", "Rename this strategy.")
            strategies[name] = strategy
    return strategies


def _outside_brackets(words: list[Word]) -> Iterator[int]:
    depth = 0
    for place, word in enumerate(words):
        depth += (word.text in ("(", "[")) - (word.text in (")", "]"))
        if not depth:
            yield place


class _Parser:
    def __init__(self, options: Iterable[tree.Option], cards: Collection[str], problems: Problems) -> None:
        self.cards, self.problems = cards, problems
        self.forms: dict[str, list[list[str]]] = {}  # by an option's name: the word before each of its arguments
        for option in options:
            self.forms.setdefault(option.name.name, []).append([clause.joiner for clause in option.bindings])

    def strategy(self, key: Node, node: Node) -> Strategy:
        name, parameters = parse_signature(key, self.problems)
        if len(parameters) > 1:
            hint = f"It reads like `{name.name}(p): |`."
            raise Mistake(parameters[1].span, "A strategy takes one value, which is its player.", hint)
        if not (lines := lines_of(node, self.problems)):
            raise Mistake(key.span, "This strategy is empty.", "List the moves that it likes, the best first.")
        preferences = []
        for line in lines:
            with self.problems.catching():
                preferences.append(self._preference(line))
        return Strategy(name, parameters[0] if parameters else tree.Name(name.span, "its player"), preferences)

    def _preference(self, line: Line) -> Preference:
        if line.mistake:
            raise line.mistake
        if colon := next((word for word in line.words if word.text == ":"), None):
            hint = "Write the move first, as in `pass if count(p.hand) < 3`."
            raise Mistake(colon.span, "A line of a strategy has no colon.", hint)
        if line.under:
            raise Mistake(line.under[0].span, "This line is indented.", "Line it up with the line above.")
        name = self._option(line)
        words, test = line.words[len(name.split()) :], None
        if (at := next((at for at in _outside_brackets(words) if words[at].text == "if"), None)) is not None:
            words, test = words[:at], self._formula(words[at + 1 :], words[at])
        return Preference(line.span, name, self._arguments(name, words) if words else [], test)

    def _option(self, line: Line) -> str:
        texts = [word.text for word in line.words]
        if fitting := [name for name in self.forms if name.split() == texts[: len(name.split())]]:
            return max(fitting, key=len)
        if texts[0] in ("else", "otherwise"):
            hint = "The first line that can be followed is, so just leave it out."
            raise Mistake(line.words[0].span, f"A strategy needs no `{texts[0]}`.", hint)
        near = closest(" ".join(texts[:3]), self.forms) or closest(texts[0], self.forms)
        hint = f"Did you mean `{near}`?" if near else f"The options are {listing(list(self.forms)[:12]) or 'none'}."
        raise Mistake(line.words[0].span, f"No `ask` has an option `{texts[0]}`.", hint)

    def _arguments(self, name: str, words: list[Word]) -> list[tree.Expression | None]:
        joiners = {",", *(joiner for form in self.forms[name] for joiner in form)}
        parts, before = [list[Word]()], [words[0]]
        outside = set() if self._card(words) else set(_outside_brackets(words))
        for place, word in enumerate(words):
            if place in outside and word.text in joiners and parts[-1] and parts[-1][-1].text != ".":
                parts.append([])
                before.append(word)
            else:
                parts[-1].append(word)
        if len(parts) > (most := max(map(len, self.forms[name]))):
            takes = counted(most, "argument") if most else "no argument"
            hint = "Give each move a line of its own, the best first. A condition starts with `if`."
            raise Mistake(before[most].span, f"`{name}` takes {takes}.", hint)
        return [
            None if [word.text for word in part] == [_ANY] else self._card(part) or self._formula(part, word)
            for part, word in zip(parts, before, strict=True)
        ]

    def _card(self, words: list[Word]) -> tree.Text | None:
        """A name of several words needs no quotes here, since it has none in a move."""
        span = words[0].span.through(words[-1].span) if len(words) > 1 else None
        return tree.Text(span, span.text) if span and span.text in self.cards else None

    def _formula(self, words: list[Word], before: Word) -> tree.Expression:
        if not words:
            raise Mistake(before.span, f"A value is needed after `{before.text}`.")
        return parse_formula(words, self.problems)
