"""What `+`, `<`, `in` and the other operators mean for each kind of value."""

from collections.abc import Callable
from dataclasses import replace

from .. import limits
from ..diagnostics import Misfit, Mistake, Span
from ..files.deck import COURT_NUMBERS
from ..nodes import as_number
from . import types
from .conversions import Conversions, both, misfit, negation, number, number_range, once, operation
from .typed import Conditional, Constant, Items, Lookup, Operator, Value, is_operation
from .types import CARD, CARDS, FLAG, NUMBER, TARGET

_NOT_A_NUMBER = limits.NUMBER + 1


class Operators:
    def __init__(self, convert: Conversions) -> None:
        self.convert = convert

    def binary(self, operator: str, left: Value, right: Value, span: Span) -> Value:
        convert = self.convert
        if operator == "and":
            return both(convert.truth(left), convert.truth(right), span)
        if operator == "or":
            return self._either(left, right, span)
        if operator == "..":
            return number_range(convert.to(NUMBER, left), convert.to(NUMBER, right), span)
        may_mix = operator == "+" or (operator == "-" and left.type.item == TARGET)
        if may_mix and (targets := convert.as_targets([left, right])):
            return self._combine(operator, targets[0], targets[1], span)
        if operator in "+-" and (left.type.is_group or left.type.kind == "card") and right.type != NUMBER:
            return self._combine(operator, left, right, span)
        if operator == "+" and left.type.attribute == "name" and right.type != NUMBER:
            hint = f"For several cards, write a list: `[{left.span.text}, {right.span.text}]`."
            raise Mistake(span, "Names of cards cannot be added.", hint)
        if operator == "+" and left.type.kind == "list" and not isinstance(left, Items) and left.type.item == NUMBER:
            hint = "Pick one, as in `p.points`. To add an item to a list, put it in `[ ]`."
            raise misfit(left, "{}, not one number.", hint)
        return operation(Operator(operator), NUMBER, span, convert.to(NUMBER, left), convert.to(NUMBER, right))

    def _either(self, left: Value, right: Value, span: Span) -> Value:
        """Between values of one kind, the first that is not empty, 0 or `nothing`. Otherwise a test."""
        if is_operation(left, Operator.FIRST, Operator.MAX, Operator.MIN) and left.type != FLAG:
            left = replace(left, may_be_empty=True, type=left.type.or_nothing())
        sides = left.type, right.type
        if sides == (NUMBER, NUMBER):
            return operation(Operator.EITHER, NUMBER, span, left, right)
        if left.type.maybe and (spelled := self.convert.attempt(left.type, right)):
            right = spelled if isinstance(right, Constant) and right.type.kind != "nothing" else right
            sides = left.type, right.type
        # Released files may use this as a test, whose value is a flag. They have no counters on cards.
        may_mix = self.convert.has_card_counters and left.type.is_group == right.type.is_group
        if may_mix and self.convert.as_targets([left, right]):
            mixed = types.list_of(TARGET) if left.type.is_group else TARGET
            left, right = (self.convert.to(mixed.or_nothing(side.type.maybe), side) for side in (left, right))
            sides = left.type, right.type
        if all(side.is_group for side in sides) and (shared := types.join(*sides)):
            shared = CARDS if shared.kind == "zone" else shared
            return operation(Operator.EITHER, shared, span, *(self.convert.to(shared, side) for side in (left, right)))
        if left.type.maybe and (shared := types.join(*sides)):
            return operation(Operator.EITHER, shared.or_nothing(right.type.maybe), span, left, right)
        return Conditional(span, FLAG, self.convert.truth(left), Constant(span, FLAG, 1), self.convert.truth(right))

    def _combine(self, operator: str, left: Value, right: Value, span: Span) -> Value:
        convert = self.convert
        if left.type.kind != "list" or (left.type.item in (None, CARD) and right.type.kind != "list"):
            combined = Operator.UNION if operator == "+" else Operator.WITHOUT
            return operation(combined, CARDS, span, convert.to(CARDS, left), convert.to(CARDS, right))
        if right.type.kind != "list":
            is_cards = left.type.item == CARD
            right = convert.mapped(right) if is_cards else Items(right.span, types.list_of(right.type), [right])
        if operator == "+":
            shared, parts = convert.alike([left, right])
            return operation(Operator.JOINED, shared, span, *parts)
        return once(right, lambda unwanted: self._without(left, unwanted, span))

    def _without(self, items: Value, unwanted: Value, span: Span) -> Value:
        kept = self.convert.mapped(operation(Operator.CAST, items.type, items.span, items))
        kept.clauses[0].test = negation(self._within(kept.item, unwanted, span), span)
        return kept

    def compare(self, operator: str, left: Value, right: Value, span: Span) -> Value:
        if operator in ("in", "not in"):
            test = once(left, lambda member: self._within(member, right, span))
        elif operator in ("==", "!=", "is", "is not"):
            # Where cards have no ranks, `c == Joker` can mean only one thing.
            names_a_card = not self.convert.deck.ranked_by and Constant in (type(left), type(right))
            if operator in ("==", "!=") and left.type.kind == right.type.kind == "card" and not names_a_card:
                a, b = left.span.text, right.span.text
                same = "is" if operator == "==" else "is not"
                hint = f"Write `{a}.rank {operator} {b}.rank` to compare ranks, or `{a} {same} {b}` for the same card."
                raise Mistake(span, f"`{operator}` between two cards could mean two things.", hint)
            test = self._equal(left, right, span)
        else:
            return self._order(operator, left, right, span)
        return negation(test, span) if operator in ("not in", "!=", "is not") else test

    def _order(self, operator: str, left: Value, right: Value, span: Span) -> Value:
        convert, sides = self.convert, [left, right]
        if left.type.kind == right.type.kind == "list":
            return self._lists_in_order(Operator(operator), left, right, span, convert.strength)
        if any(side.type.kind in ("card", "word") for side in sides):
            for index, side in enumerate(sides):
                if (
                    side.type.kind == "number"
                    and isinstance(side, Constant)
                    and convert.deck.ranked_by in convert.vocabulary.domains
                ):
                    sides[index] = convert.to(types.word(convert.deck.ranked_by or ""), side)
                elif side.type.kind == "number":
                    convert.to(NUMBER, sides[1 - index])
        low, high = map(convert.strength, sides)
        return operation(Operator(operator), FLAG, span, low, high)

    def _lists_in_order(
        self, operator: Operator, left: Value, right: Value, span: Span, key: Callable[[Value], Value]
    ) -> Value:
        """The first items that differ decide. A list comes before a longer one that begins with it."""
        lists = [self.convert.mapped(side) for side in self.convert.alike([left, right])[1]]
        keys = [
            each.giving(key(each.item) if side.type.item else number(0, span))
            for each, side in zip(lists, (left, right), strict=True)
        ]
        return operation(operator, FLAG, span, operation(Operator.ORDER, NUMBER, span, *keys), number(0, span))

    def _equal(self, left: Value, right: Value, span: Span) -> Value:
        convert = self.convert
        if isinstance(left, Constant) and not isinstance(right, Constant):
            left, right = right, left
        kinds = left.type.kind, right.type.kind
        if "target" in kinds and kinds[1] != "word":
            left, right = (convert.to(TARGET.or_nothing(), side) for side in (left, right))
        elif kinds == ("card", "word") and convert.spelling(right) in convert.deck.copies:
            names = tuple(map(convert.vocabulary.id_of, convert.deck.names))
            left = Lookup(left.span, types.word("name"), names, convert.to(CARD, left))
        elif kinds[0] == "card" and kinds[1] in ("word", "number") and right.type != types.word():
            attribute = right.type.attribute or "rank"
            message = f"`{left.span.text}` is a card, and `{right.span.text}` is {right.type}."
            hint = f"Compare the card's {attribute}: `{left.span.text}.{attribute}`"
            raise Mistake(span, message, hint).about(left.misfit, right.misfit)
        elif set(kinds) == {"word", "number"} and not isinstance(right, Constant):
            left, right = (self._numeral(side) if side.type.kind == "word" else side for side in (left, right))
        elif kinds == ("word", "word") and not isinstance(right, Constant):
            ours, theirs = (convert.vocabulary.ids_of(side.type.attribute) for side in (left, right))
            if set(ours).isdisjoint(theirs):
                are = " and ".join(f"`{side.span.text}` is {side.type}" for side in (left, right))
                message = f"{are}, so they never match."
                raise Mistake(span, message, "Compare like with like.").about(left.misfit, right.misfit)
        elif left.type.is_group and right.type.is_group:
            are_cards = all(side.type.item != TARGET and convert.attempt(CARDS, side) for side in (left, right))
            if not are_cards and kinds == ("list", "list") and CARDS not in (left.type.item, right.type.item):
                return self._lists_in_order(Operator.EQUAL, left, right, span, lambda item: item)
            if not are_cards:
                raise Mistake(span, "These lists cannot be compared.", "Compare their items, or their `count(...)`.")
            left, right = convert.to(CARDS, left), convert.to(CARDS, right)
        elif not left.type.is_single:
            hint = "Test it with `empty(...)`, `count(...)` or `in`."
            message = f"`{left.span.text}` is {left.type}, and cannot equal {right.type}."
            raise Mistake(span, message, hint).about(left.misfit, Misfit(str(right.type)))
        elif kinds[0] != "nothing" and (kinds[0] != kinds[1] or not isinstance(left, Constant)):
            right = convert.to(NUMBER if kinds == ("flag", "number") else left.type.or_nothing(), right)
        return operation(Operator.EQUAL, FLAG, span, left, right)

    def _numeral(self, word: Value) -> Value:
        numbers = [as_number(text) for text in self.convert.vocabulary.words]
        table = tuple(_NOT_A_NUMBER if n is None or abs(n) > limits.NUMBER else n for n in [None, *numbers])
        return Lookup(word.span, NUMBER, table, operation(Operator.ADD, NUMBER, word.span, word, number(1, word.span)))

    def _means_several_copies(self, item: Value) -> bool:
        return len(self.convert.deck.copies.get(item.span.text.strip("\"'"), ())) > 1

    def _check_courts_are_not_numbers(self, member: Value, group: Value) -> None:
        if member.type.attribute != "rank" or not is_operation(group, Operator.RANGE):
            return
        ranks, (first, last) = self.convert.vocabulary.domains["rank"], group.operands
        if not (isinstance(first, Constant) and isinstance(last, Constant)):
            return
        for court, worth in COURT_NUMBERS.items():
            if first.value <= worth <= last.value and court in ranks and str(worth) not in ranks:
                hint = f"Test the card's `.number`, which is {worth} for `{court}`."
                raise Mistake(group.span, f"There is no rank `{worth}`.", hint)

    def _within(self, member: Value, group: Value, span: Span) -> Value:
        convert = self.convert
        if isinstance(group, Items) and 0 < len(group.items) <= 16 and member.type.is_single:
            *others, test = (self._equal(member, item, span) for item in group.items)
            for other in reversed(others):
                test = Conditional(span, FLAG, other, Constant(span, FLAG, 1), test)
            return test
        group = convert.group(group)
        if group.type.kind == "list":
            self._check_courts_are_not_numbers(member, group)
            each = convert.mapped(group)
            if group.type.item is None:
                return Constant(span, FLAG, 0)
            return operation(Operator.ANY, FLAG, span, each.giving(self._equal(each.item, member, span)))
        if member.type.kind == "target":
            holds = operation(Operator.HOLDS, FLAG, span, group, convert.to(CARD, member))
            return both(convert.is_a_card(member), holds, span)
        if member.type.kind == "card":
            return operation(Operator.HOLDS, FLAG, span, group, convert.to(CARD, member))
        if member.type.kind == "word" and convert.spelling(member) not in convert.deck.copies and member.type.attribute:
            hint = f"Write `any(c.{member.type.attribute} == {member.span.text} for c in {group.span.text})`."
            raise misfit(member, f"`{group.span.text}` holds cards, and {{}}.", hint)
        if isinstance(member, Items) and any(map(self._means_several_copies, member.items)):
            hint = f"Test each name by itself, as in `{member.items[0].span.text} in {group.span.text} and ...`."
            raise Mistake(member.span, "This could mean one copy of each of these cards, or every copy.", hint)
        cards = convert.to(CARDS, member)
        if member.type.kind == "word":
            return convert.truth(operation(Operator.COMMON, CARDS, span, cards, group))
        return negation(convert.truth(operation(Operator.WITHOUT, CARDS, span, cards, group)), span)
