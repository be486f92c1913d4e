"""Checks the verbs of the card table: gather, shuffle, deal, move, reveal, say and end."""

from dataclasses import replace
from typing import Final

from ..diagnostics import Misfit, Mistake, Span, suggest
from ..syntax import tree
from . import typed, types
from .conversions import misfit, mismatch, once, operation
from .environment import Environment
from .expressions import Expressions
from .functions import attribute_of_card, one_pile
from .typed import Cells, Operator, Value
from .types import CARD, CARDS, NUMBER, PLAYER, TEAM

_PLAIN_ENDINGS: Final = ("won", "drawn", "lost", "unfinished")
_ENDINGS_WITH = ("highest", "lowest", "winner", "winners", "loser", "losers")
_OTHER_WORDS_FOR = {"most": "highest", "fewest": "lowest", "least": "lowest", "tie": "drawn", "win": "won"}
_ALL_ENDINGS = (
    "Write `end with highest COUNTER`, `end with lowest COUNTER`, `end with winner PLAYER`,"
    " or `end drawn`, `won`, `lost` or `unfinished`."
)


def in_sequence(span: Span, block: typed.Block) -> typed.Statement:
    """Several statements as one."""
    return typed.If(span, [(typed.Constant(span, types.FLAG, 1), block)])


class Verbs:
    def __init__(self, env: Environment, expressions: Expressions) -> None:
        self.env = env
        self.convert = env.convert
        self.expressions = expressions
        self.value = expressions.value

    def verb(self, node: tree.Statement) -> typed.Statement:
        span = node.span
        match node:
            case tree.Gather():
                return typed.Gather(span, one_pile(self.value(node.zone)))
            case tree.Shuffle():
                return typed.Shuffle(span, self._zone(node.zone))
            case tree.Deal():
                return self._deal(node)
            case tree.Move(cards=tree.ListOf(items=items), source=source) if source and self._names_copies(items):
                one_by_one = [self.verb(replace(node, cards=item)) for item in items[:: 1 if node.under else -1]]
                return in_sequence(span, one_by_one)
            case tree.Move():
                cards = self._taken_from(node.source, node.cards) if node.source else self.value(node.cards)
                return typed.Move(span, self._moved(cards), one_pile(self.value(node.target)), node.under)
            case tree.Reveal():
                return typed.Reveal(span, self.convert.to(CARDS, self.value(node.cards)), self.audience(node.audience))
            case tree.Say():
                parts = [part if isinstance(part, str) else self._spoken(self.value(part)) for part in node.parts]
                return typed.Say(span, parts, self.audience(node.audience))
        assert isinstance(node, tree.End)
        return self._end(node)

    def audience(self, node: tree.Expression | None) -> Value | None:
        return self.convert.players(self.value(node)) if node else None

    def _zone(self, node: tree.Expression) -> Value:
        zone = self.value(node)
        if zone.type.kind != "zone":
            raise mismatch(zone, "a zone", "zone")
        return zone

    def _names_copies(self, items: list[tree.Expression]) -> bool:
        return any(self.value(item).type.attribute == "name" for item in items)

    def _moved(self, cards: Value) -> Value:
        """A zone and a list keep their order, so they stay as they are."""
        if cards.type.kind == "zone" or cards.type == types.list_of(CARD):
            return cards
        return self.convert.attempt(CARD, cards) or self.convert.to(CARDS, cards)

    def _taken_from(self, source: tree.Expression, what: tree.Expression) -> Value:
        """Those of the cards that lie there. A card, or one copy of a name, must be among them."""
        convert, span = self.convert, what.span.through(source.span)
        wanted, there = self.value(what), convert.to(CARDS, self.value(source))
        if wanted.type == NUMBER:
            hint = f"Write `deal {what.span.text} from {source.span.text} to ...`."
            message = "`move` takes the cards themselves, not a number."
            raise Mistake(what.span, message, hint).about(Misfit(str(NUMBER)))
        if wanted.type.kind == "word" and wanted.type.attribute == "name":
            return once(wanted, lambda name: self._one_named(name, there, span))
        if typed.is_operation(wanted, Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS):
            hint = f"Remove `from {source.span.text}`."
            raise Mistake(source.span, f"`{what.span.text}` already says where the cards lie.", hint)
        cards = operation(Operator.COMMON, CARDS, what.span, convert.to(CARDS, wanted), there)
        return operation(Operator.ONE_OF, CARD, span, cards) if wanted.type.kind == "card" else cards

    def _one_named(self, wanted: Value, cards: Value, span: Span) -> Value:
        each = self.convert.mapped(cards)
        name = attribute_of_card(self.convert, each.item, "name", span)
        each.clauses[0].test = operation(Operator.EQUAL, types.FLAG, span, name, wanted)
        return operation(Operator.ONE_OF, CARD, span, replace(each, span=wanted.span, type=CARDS))

    def _spoken(self, value: Value) -> Value:
        if value.type == types.VOID:
            raise mismatch(value, "a value")
        return self.convert.to(CARDS, value) if value.type.kind == "zone" else value

    def _deal(self, node: tree.Deal) -> typed.Deal:
        deals_all = isinstance(node.count, tree.Name) and node.count.name == "all"
        count = None if deals_all else self.value(node.count)
        if count and (count.type.is_group or count.type.kind == "card"):
            hint = "To move chosen cards, write `move CARDS to ZONE`."
            raise misfit(count, "`deal` needs a number of cards, but {}.", hint)
        deck = self.expressions.names.whole(self.env.definition.zones["deck"], node.span)
        source, target = one_pile(self.value(node.source)) if node.source else deck, self._zone(node.target)
        first = None
        if node.first and target.type.reach != "all":
            raise Mistake(node.first.span, "`starting at` is for a deal around the table.", "Remove it.")
        if node.first:
            first = self.convert.to(PLAYER if target.type.zone.per == "player" else TEAM, self.value(node.first))
        return typed.Deal(node.span, self.convert.to(NUMBER, count) if count else None, source, target, first)

    def _end(self, node: tree.End) -> typed.End:
        how, span = node.how.name, node.span
        if node.value is None and how in _PLAIN_ENDINGS:
            return typed.End(span, _PLAIN_ENDINGS[_PLAIN_ENDINGS.index(how)])
        if node.value is None or how not in _ENDINGS_WITH:
            meant = _OTHER_WORDS_FOR.get(how, how)
            hint = suggest(meant, _ENDINGS_WITH if node.value else _PLAIN_ENDINGS, _ALL_ENDINGS)
            raise Mistake(node.how.span, f"A game cannot end `{'with ' * bool(node.value)}{how}`.", hint)
        value = self.value(node.value)
        if how.startswith("loser"):
            everyone, losers = self.convert.everyone(span), self.convert.players(value)
            return typed.End(span, "winners", self.expressions.operators.binary("-", everyone, losers, span))
        if how.startswith("winner"):
            if isinstance(value, typed.Items) and not value.items:
                raise Mistake(value.span, "This names no winner.", "Write `end drawn` or `end lost`.")
            return typed.End(span, "winners", self.convert.players(value))
        if not isinstance(value, Cells) or value.reach != "all" or value.counter.slots or value.type.item != NUMBER:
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
        self.env.deciding_counters.append((value.counter, how == "lowest"))
        each, scores = self.convert.mapped(self.convert.everyone(span)), self.convert.mapped(value)
        extreme = Operator.MAX if how == "highest" else Operator.MIN
        best = operation(extreme, NUMBER, span, replace(scores, key=scores.item))
        own = self.expressions.select(value, each.item, span)
        each.clauses[0].test = operation(Operator.EQUAL, types.FLAG, span, own, best)
        return typed.End(span, "winners", each)
