"""The parts of things: what follows a dot, and what stands in square brackets."""

from dataclasses import replace

from ..diagnostics import KNOCK_ON, Code, Mistake, Span, closest, listing, suggest
from ..files.holders import Counter, Holder, no_teams
from ..syntax import tree
from . import typed, types
from .conversions import misfit, number, operation
from .decks import deck_of
from .environment import Environment
from .functions import FUNCTIONS, attribute_of_card
from .names import Names
from .operators import Operators
from .scope import Undetermined
from .typed import Cells, Operator, Value
from .types import CARD, CARDS, NUMBER, PLAYER, TEAM, UNKNOWN

_METHODS = {
    **dict.fromkeys(["append", "add", "push", "remove", "pop", "draw"], "Cards change places with `move` or `deal`."),
    **dict.fromkeys(["length", "size"], "`count(...)` gives how many cards there are."),
    "shuffle": "Write `shuffle ZONE`.",
}
_OWNERS = {"player": PLAYER, "team": TEAM, "card": CARD}


class Parts:
    def __init__(self, env: Environment, names: Names, operators: Operators) -> None:
        self.definition, self.convert = env.definition, env.convert
        self.names, self.operators = names, operators

    def attribute(self, owner: Value, node: tree.Attribute) -> Value:
        name, span, definition = node.name.name, node.span, self.definition
        attributes, on_cards = definition.deck.attributes, {**definition.card_zones, **definition.card_counters}
        if owner.type.kind == "target" and name not in attributes and name not in on_cards:
            owner = self.convert.to(PLAYER, owner)
        if owner.type.kind in ("player", "team"):
            return self._belonging(owner, node)
        if owner.type.is_group and owner.type.member == CARD and name in definition.card_zones:
            whole = self.names.whole(on_cards[name], span)
            return operation(Operator.ON_CARDS, CARDS, span, whole, self.convert.to(CARDS, owner))
        if owner.type.is_group and owner.type.member == CARD and (name in attributes or name in on_cards):
            each = self.convert.mapped(owner)
            if (item := self.attribute(each.item, node)).type == UNKNOWN:
                raise Undetermined
            return replace(each.giving(item), span=span)
        card = self.convert.attempt(CARD, owner)
        if card is None and self.convert.spelling(owner) in self.definition.deck.copies:
            card = FUNCTIONS["card"].check(self.convert, owner.span, owner)
        if card and name in attributes:
            return attribute_of_card(self.convert, card, name, span)
        if card and name in on_cards:
            return self.select(self.names.whole(on_cards[name], span), card, span)
        if card:
            known = [*attributes, *on_cards]
            hint = suggest(name, known, f"They have {listing(known)}. Add more under `values` or in `deck`.")
            if other := definition.zones.get(name) or definition.counters.get(name):
                hint = f"To give each card its own, write `per: card` on line {other.span.line}."
            hint = f"Write `{name}({owner.span.text})`." if name in FUNCTIONS or self.names.routine(name) else hint
            message = f"Cards have no `{name}`."
            raise Mistake(node.name.span, message, hint, f"card.{name}", Code.UNKNOWN_ATTRIBUTE, name)
        if owner.type.kind == "nothing":
            message = f"`{owner.span.text}` is always `nothing`, so it has no `{name}`."
            raise Mistake(owner.span, message, "Give it a value first.", KNOCK_ON).about(owner.misfit)
        hint = "Only cards, players and teams have parts after a dot."
        if name in FUNCTIONS:
            hint = f"Write `{name}({owner.span.text})`."
        elif owner.type.is_group and owner.type.member == CARD:
            hint = _METHODS.get(name) or suggest(name, attributes)
        message = f"`{owner.span.text}` is {owner.type}, which has no `{name}`."
        raise Mistake(node.name.span, message, hint).about(owner.misfit)

    def _belonging(self, owner: Value, node: tree.Attribute) -> Value:
        name, span = node.name.name, node.span
        holders: dict[str, Holder] = {**self.definition.zones, **self.definition.counters}
        if name == "deck" and self.definition.lists.decks and owner.type.kind == "player":
            return deck_of(self.convert, self.definition, self.convert.to(PLAYER, owner), span)
        if holder := holders.get(name):
            if holder.per == "table":
                hint = f"Write `{name}` alone, or give it `per: player`."
                message = f"The table has one `{name}`, which belongs to no player."
                raise Mistake(node.name.span, message, hint, f"player.{name}")
            return self.select(self.names.whole(holder, span), owner, span)
        if name == "number":
            seat = self.convert.to(owner.type.or_nothing(False), owner)
            return operation(Operator.ADD, NUMBER, span, seat, number(1, span))
        if name == "team" and self.definition.seating.teams:
            return replace(self.convert.to(TEAM, owner), span=span)
        if name == "team":
            raise no_teams(node.name.span)
        owned = [holder.name for holder in holders.values() if holder.per != "table"]
        declaration = f"add it to `zones` or `counters`: {name}: {{per: {owner.type.kind}}}"
        near = closest(name, [*owned, "number", "team"])
        hint = f"Did you mean `{near}`? If not, {declaration}" if near else f"To give each one, {declaration}"
        if self.names.routine(name):
            hint = f"Write `{name}({owner.span.text})`."
        if name in self.definition.card_counters or name in self.definition.card_zones:
            hint = f"Each card has one, as in `c.{name}`."
        if name == "name":
            hint = f'In a text, "{{{owner.span.text}}}" alone gives the name.'
        raise Mistake(node.name.span, f"A {owner.type.kind} has no `{name}`.", hint, f"player.{name}")

    def item(self, group: Value, index: Value, node: tree.Index) -> Value:
        if (group.reach if isinstance(group, Cells) else group.type.reach) != "one":
            return self.select(group, index, node.span)
        if group.type == UNKNOWN:
            raise Undetermined
        if group.type.kind != "list":
            hint = "Use `top(...)`, `in_order(...)[n]` or `sorted(...)[n]`." if group.type.is_group else ""
            raise misfit(group, "{}, which has no numbered parts.", hint)
        if index.type.kind in ("player", "team"):
            index = operation(Operator.CAST, NUMBER, index.span, self.convert.to(index.type.or_nothing(False), index))
        kind = group.type.item or types.NOTHING
        return operation(Operator.ITEM, kind, node.span, group, self.convert.to(NUMBER, index))

    def select(self, whole: Value, index: Value, span: Span) -> Value:
        """One owner's part of a zone or counter, or one slot of it."""
        holder = whole.counter if isinstance(whole, Cells) else whole.type.zone
        reach = whole.reach if isinstance(whole, Cells) else whole.type.reach
        if reach == "all":
            owner = self.convert.to(_OWNERS[holder.per], index)
            offset: Value = operation(Operator.MULTIPLY, NUMBER, span, owner, number(holder.width, span))
            reach = "slots" if holder.slots else "one"
        else:
            offset, reach = self._slot(holder, index), "one"
        if isinstance(whole, Cells):
            assert isinstance(holder, Counter)
            return self.names.cells(holder, operation(Operator.ADD, NUMBER, span, whole.offset, offset), reach, span)
        return operation(Operator.ADD, replace(whole.type, reach=reach), span, whole, offset)

    def _slot(self, holder: Holder, label: Value) -> Value:
        span, first, slots = label.span, holder.slots[0], list(map(str, holder.slots))
        text = self.convert.spelling(label)
        if text is not None and text not in slots:
            hint = suggest(text, slots if isinstance(first, str) else (), f"Its slots are {listing(slots)}.")
            raise Mistake(span, f"`{holder.name}` has no slot `{text}`.", hint)
        if text is not None:
            return number(slots.index(text), span)
        if isinstance(first, int):
            position = self.operators.binary("-", self.convert.to(NUMBER, label), number(first, span), span)
        else:
            table = tuple(slots.index(word) if word in slots else -1 for word in self.convert.vocabulary.words)
            position = typed.Lookup(span, NUMBER, table, self.convert.to(types.word(), label))
        return operation(Operator.SLOT, NUMBER, span, position, number(holder.width, span))
