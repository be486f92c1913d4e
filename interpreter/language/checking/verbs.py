"""Checks the verbs of the card table: gather, shuffle, deal, move, create, swap, reveal, say and explain."""

from dataclasses import replace

from .. import limits
from ..diagnostics import Misfit, Mistake, Span
from ..files.built_in import RESERVE
from ..syntax import tree
from . import typed, types
from .conversions import in_sequence, kept, misfit, mismatch, number, number_range, once, operation
from .environment import Environment
from .expressions import Expressions
from .functions import attribute_of_card, one_pile
from .typed import Constant, Operator, Value
from .types import CARD, CARDS, NUMBER, PLAYER, TEAM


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
            case tree.Create():
                return self._create(node)
            case tree.Explain():
                with self.expressions.scope.reading_only("`explain`"):
                    words = self.say(node, self.audience(node.audience))
                return typed.Explain(span, [(Constant(span, types.FLAG, 1), [words])])
        assert isinstance(node, tree.Say)
        return self.say(node, self.audience(node.audience))

    def say(self, node: tree.Say, audience: Value | None) -> typed.Statement:
        span = node.span
        parts = [part if isinstance(part, str) else self._spoken(self.value(part)) for part in node.parts]
        if sum(isinstance(part, Value) and part.type.kind == "target" for part in parts) > limits.TARGETS:
            raise Mistake(span, f"A text is limited to {limits.TARGETS} values that may be a card or a player.")
        return self._say(span, parts, audience)

    def _say(self, span: Span, parts: list[str | Value], audience: Value | None) -> typed.Statement:
        """A target is said in one way if it is a card, and in another if it is a player."""
        for at, part in enumerate(parts):
            if isinstance(part, Value) and part.type.kind == "target":
                keeps, target = kept(part, "the target")
                as_card, as_player = (
                    self._say(span, [*parts[:at], self.convert.to(kind, target), *parts[at + 1 :]], audience)
                    for kind in (CARD, PLAYER)
                )
                branches = [(self.convert.is_a_card(target), [as_card]), (Constant(span, types.FLAG, 1), [as_player])]
                return in_sequence(span, [keeps, typed.If(span, branches)])
        return typed.Say(span, parts, audience)

    def audience(self, node: tree.Expression | None) -> Value | None:
        return self.convert.players(self.value(node)) if node else None

    def _zone(self, node: tree.Expression) -> Value:
        zone = self.value(node)
        if zone.type.kind != "zone":
            raise mismatch(zone, "a zone", "zone")
        return one_pile(zone) if zone.type.zone.per == "card" else zone

    def _names_copies(self, items: list[tree.Expression]) -> bool:
        return any(self.value(item).type.attribute == "name" for item in items)

    def _moved(self, cards: Value) -> Value:
        """A zone and a list keep their order, so they stay as they are."""
        is_on_every_card = cards.type.reach == "all" and cards.type.zone.per == "card"
        if (cards.type.kind == "zone" and not is_on_every_card) or cards.type == types.list_of(CARD):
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
            return once(wanted, lambda name: operation(Operator.ONE_OF, CARD, span, self._named(name, there, span)))
        if typed.is_operation(wanted, Operator.TOP, Operator.BOTTOM, Operator.TOP_CARDS):
            hint = f"Remove `from {source.span.text}`."
            raise Mistake(source.span, f"`{what.span.text}` already says where the cards lie.", hint)
        cards = operation(Operator.COMMON, CARDS, what.span, convert.to(CARDS, wanted), there)
        return operation(Operator.ONE_OF, CARD, span, cards) if wanted.type.kind == "card" else cards

    def _named(self, wanted: Value, cards: Value, span: Span) -> Value:
        each = self.convert.mapped(cards)
        name = attribute_of_card(self.convert, each.item, "name", span)
        each.clauses[0].test = operation(Operator.EQUAL, types.FLAG, span, name, wanted)
        return replace(each, span=wanted.span, type=CARDS)

    def _spoken(self, value: Value) -> Value:
        if value.type == types.VOID or value.type.item == types.TARGET:
            raise mismatch(value, "a value" if value.type == types.VOID else "one card or player")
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

    def _create(self, node: tree.Create) -> typed.Statement:
        """As many as the reserve still has."""
        span, lists, convert = node.span, self.env.definition.lists, self.convert
        token = self.value(node.token)
        written = convert.spelling(token)
        named = None if written is None else convert.to(CARDS, token)
        if isinstance(named, Constant) and not named.value & lists.tokens:
            hint = (
                f"Name it at the top of the file, as in `tokens: [{written}]`. Its quantity is how many there can be."
            )
            raise Mistake(token.span, f"`{written}` is not a token.", hint)
        if not lists.tokens:
            raise Mistake(span, "This game has no tokens.", "Name them at the top of the file, under `tokens`.")
        is_a_card = token.type.kind in ("card", "target")
        name = attribute_of_card(convert, token, "name", span) if is_a_card else convert.to(types.word("name"), token)
        keeps_name, name = kept(name, "the token")
        reserve = self.expressions.names.whole(self.env.definition.zones[RESERVE], span)
        there = operation(Operator.COMMON, CARDS, span, convert.to(CARDS, reserve), Constant(span, CARDS, lists.tokens))
        left = self._named(name, there, span)
        made = typed.Move(span, operation(Operator.ONE_OF, CARD, span, left), one_pile(self.value(node.target)), False)
        count = convert.to(NUMBER, self.value(node.count)) if node.count else number(1, span)
        each = typed.If(
            span, [(convert.truth(left), [made]), (Constant(span, types.FLAG, 1), [typed.Jump(span, "break")])]
        )
        times = number_range(number(1, span), count, span)
        return in_sequence(span, [keeps_name, typed.For(span, typed.Variable("made", NUMBER), times, [each])])

    def swap_cards(self, one: Value, other: Value, span: Span) -> typed.Statement:
        """Two cards, or two piles."""
        if "zone" in (one.type.kind, other.type.kind):
            return typed.SwapPiles(span, one_pile(one), one_pile(other))
        (keeps_one, one), (keeps_other, other) = (
            kept(self.convert.to(CARD, card), "the card") for card in (one, other)
        )
        anywhere = types.Type("zone", zones=frozenset(self.env.definition.all_zones.values()))
        (keeps_here, here), (keeps_there, there) = (
            kept(operation(Operator.PILE_OF, anywhere, span, card), "its pile") for card in (one, other)
        )
        moves: typed.Block = [typed.Move(span, one, there, False), typed.Move(span, other, here, False)]
        apart = typed.If(span, [(operation(Operator.UNEQUAL, types.FLAG, span, here, there), moves)])
        return in_sequence(span, [keeps_one, keeps_other, keeps_here, keeps_there, apart])
