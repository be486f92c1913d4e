"""Checks `end`, and works out who has won."""

from dataclasses import replace
from typing import Final

from ..diagnostics import Mistake, Span, suggest
from ..syntax import tree
from . import typed, types
from .conversions import operation
from .expressions import Expressions
from .scope import Undetermined
from .typed import Cells, Operator, Value
from .types import NUMBER, PLAYER, UNKNOWN

_PLAIN_ENDINGS: Final = ("won", "drawn", "lost", "unfinished")
_ENDINGS_WITH = ("highest", "lowest", "winner", "winners", "loser", "losers", "score")
_OTHER_WORDS_FOR = {"most": "highest", "fewest": "lowest", "least": "lowest", "tie": "drawn", "win": "won"}
_ALL_ENDINGS = (
    "Write `end with highest COUNTER`, `end with lowest COUNTER`, `end with winner PLAYER`,"
    " or `end drawn`, `won`, `lost` or `unfinished`."
)
_TIE_BREAKS = {"highest": Operator.MAX, "most": Operator.MAX, "lowest": Operator.MIN, "fewest": Operator.MIN}


class Endings:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions, self.env, self.convert = expressions, expressions.env, expressions.convert

    def end(self, node: tree.End) -> typed.End:
        how, span = node.how.name, node.span
        if node.value is None and how in _PLAIN_ENDINGS:
            return typed.End(span, _PLAIN_ENDINGS[_PLAIN_ENDINGS.index(how)])
        if node.value is None or how not in _ENDINGS_WITH:
            meant = _OTHER_WORDS_FOR.get(how, how)
            hint = suggest(meant, _ENDINGS_WITH if node.value else _PLAIN_ENDINGS, _ALL_ENDINGS)
            raise Mistake(node.how.span, f"A game cannot end `{'with ' * bool(node.value)}{how}`.", hint)
        if node.tie_breaks and how not in _TIE_BREAKS:
            raise Mistake(node.tie_breaks[0][0].span, "Only `highest` and `lowest` can have a tie to break.")
        value, everyone = self.expressions.value(node.value), self.convert.everyone(span)
        if how == "score":
            return self._with_score(value, span)
        if how.startswith("loser"):
            losers = self.convert.players(value)
            return typed.End(span, "winners", self.expressions.operators.binary("-", everyone, losers, span))
        if how.startswith("winner"):
            if isinstance(value, typed.Items) and not value.items:
                raise Mistake(value.span, "This names no winner.", "Write `end drawn` or `end lost`.")
            return typed.End(span, "winners", self.convert.players(value))
        counter = self._counter_of_each(value, how)
        self.env.deciding_counters.append((counter.counter, how == "lowest"))
        keys: list[tuple[Operator, Cells | tree.Routine]] = [(_TIE_BREAKS[how], counter)]
        keys += [self._tie_break(word, key) for word, key in node.tie_breaks]
        return typed.End(span, "winners", self._leaders(everyone, keys, span), self.env.deciding_counters[-1])

    def _with_score(self, value: Value, span: Span) -> typed.End:
        is_whole = isinstance(value, Cells) and value.reach == types.whole_reach(value.counter)
        if (
            not (isinstance(value, Cells) and is_whole and NUMBER in (value.type, value.type.item))
            or value.counter.slots
        ):
            hint = f"Keep it in one first: `points = {value.span.text}; end with score points`"
            raise Mistake(value.span, "`end with score` needs a counter that holds a number.", hint)
        self.env.deciding_counters.append((value.counter, False))
        return typed.End(span, "scored", None, self.env.deciding_counters[-1])

    def _tie_break(self, word: tree.Name, key: tree.Expression) -> tuple[Operator, Cells | tree.Routine]:
        if word.name not in _TIE_BREAKS:
            raise Mistake(word.span, f"A tie cannot be broken by `{word.name}`.", suggest(word.name, _TIE_BREAKS))
        term = self.expressions.names.routine(key.name) if isinstance(key, tree.Name) else None
        if term and len(term.parameters) == 1:
            return _TIE_BREAKS[word.name], term
        value = self.expressions.value(key)
        if not isinstance(value, Cells):
            hint = "For anything else, write a term such as `cards_left(p) = count(p.hand)`, and name that here."
            raise Mistake(key.span, "A tie is broken by a counter of each player, or by a term of one player.", hint)
        return _TIE_BREAKS[word.name], self._counter_of_each(value, word.name)

    def _counter_of_each(self, value: Value, how: str) -> Cells:
        if isinstance(value, Cells) and value.reach == "all" and not value.counter.slots and value.type.item == NUMBER:
            return value
        message = f"`end with {how}` needs a counter that holds a number for each player or team."
        hint = "To decide by something else, write `end with winner ...`."
        if isinstance(value, Cells) and value.counter.per == "table":
            hint = f"Give `{value.counter.name}` `per: player`, on line {value.counter.span.line}."
        elif isinstance(value, Cells) and value.type.item not in (None, NUMBER):
            origin = self.env.inferred.origins.get(value.counter, value.counter.span)
            hint = f"Line {origin.line} makes `{value.counter.name}` {value.type.item}. {hint}"
        elif isinstance(value, Cells) and value.reach == "one" and not value.counter.slots:
            hint = f"Name the counter alone: `end with {how} {value.counter.name}`"
        raise Mistake(value.span, message, hint)

    def _leaders(self, players: Value, keys: list[tuple[Operator, Cells | tree.Routine]], span: Span) -> Value:
        """Those of the players who are best by the first key, and among them by the next."""
        (extreme, key), *later = keys

        def score(player: Value) -> Value:
            if isinstance(key, Cells):
                return self.expressions.parts.select(key, player, span)
            if (value := self.expressions.invoke(key, [player], span, may_act=False)).type == UNKNOWN:
                raise Undetermined
            return self.convert.to(NUMBER, value)

        each, rivals = self.convert.mapped(players), self.convert.mapped(players)
        scores = rivals.giving(score(rivals.item))
        best = operation(extreme, NUMBER, span, replace(scores, key=scores.item))
        each.clauses[0].test = operation(Operator.EQUAL, types.FLAG, span, score(each.item), best)
        if not later:
            return each
        tied = typed.Local(span, types.list_of(PLAYER), typed.Variable("tied", types.list_of(PLAYER)))
        return typed.Let(span, tied.type, tied.variable, each, self._leaders(tied, later, span))
