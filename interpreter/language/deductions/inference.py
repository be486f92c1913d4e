"""Turns a fact about one hidden pile into a public formula for the cards that the pile must then lack.

Two facts that both hold give the union of their sets. If only one of them need hold, they give the intersection.
A fact that cannot hold gives every card, and one that is not understood gives none.
"""

from dataclasses import fields, replace
from functools import reduce

from ..checking import typed
from ..checking.conversions import operation
from ..checking.typed import Operator, Value, is_operation
from ..checking.types import CARD, CARDS, FLAG
from .flow import plain
from .publicity import Known, Publicity


def shape(node: object) -> object:
    """Equal for values that are written alike."""
    if isinstance(node, Value | typed.Clause):
        node = plain(node) if isinstance(node, Value) else node
        return type(node), *(shape(getattr(node, part.name)) for part in fields(node) if part.name != "span")
    return tuple(map(shape, node)) if isinstance(node, list) else node


class Inference:
    """All values that it is given have been inlined."""

    def __init__(self, pile: Value, cards: int, publicity: Publicity, known: Known) -> None:
        self.pile, self.span = pile, pile.span
        self.publicity, self.known = publicity, known
        self.none: Value = typed.Constant(self.span, CARDS, 0)
        self.every: Value = typed.Constant(self.span, CARDS, (1 << cards) - 1)
        self._findings: set[object] = set()

    def is_telling(self, lacked: Value) -> bool:
        """Otherwise the formula only says which facts cannot hold."""
        return any(part in self._findings for part in typed.walk(lacked))

    def both(self, *sets: Value) -> Value:
        kept = [each for each in sets if each is not self.none]
        return reduce(lambda a, b: self._set(Operator.UNION, a, b), kept) if kept else self.none

    def either(self, a: Value, b: Value) -> Value:
        if a is self.none or b is self.every:
            return a
        return b if b is self.none or a is self.every else self._set(Operator.COMMON, a, b)

    def branching(self, test: Value, then: Value, otherwise: Value) -> Value:
        if isinstance(test, typed.Constant):
            return then if test.value else otherwise
        if self._is_public(test):
            return then if then is otherwise else typed.Conditional(self.span, CARDS, test, then, otherwise)
        return self.either(self.both(self.if_test(test, True), then), self.both(self.if_test(test, False), otherwise))

    def if_test(self, test: Value, holds: bool) -> Value:
        if self._is_public(test):
            return self.branching(test, *((self.none, self.every) if holds else (self.every, self.none)))
        match test:
            case typed.Conditional():
                return self.branching(test.test, self.if_test(test.then, holds), self.if_test(test.otherwise, holds))
            case typed.Operation(operator=Operator.NOT, operands=[inner]):
                return self.if_test(inner, not holds)
            case typed.Operation(operator=Operator.NONEMPTY, operands=[cards]) if not holds:
                return self.if_empty(cards)
            case typed.Operation(operands=[typed.Operation(operator=Operator.COUNT) as count, typed.Constant(value=0)]):
                means_empty = (Operator.EQUAL, Operator.AT_MOST) if holds else (Operator.UNEQUAL, Operator.ABOVE)
                return self.if_empty(count.operands[0]) if test.operator in means_empty else self.none
            case typed.Operation(operator=Operator.ANY, operands=[typed.Comprehension(clauses=[clause]) as tests]):
                return self.none if holds else self.if_none_pass(clause, tests.item)
            case typed.Operation(operator=Operator.HOLDS, operands=[cards, card]) if holds:
                return self.if_among(card, cards)
            case typed.Operation(operator=Operator.HOLDS, operands=[cards, card]) if self._is_exact(card):
                return self.if_empty(self._set(Operator.COMMON, cards, self._set(Operator.SINGLETON, card)))
        return self.none

    def if_empty(self, cards: Value) -> Value:
        if mask := self._mask(cards):
            self._findings.add(finding := replace(mask))
            return finding
        match plain(cards):
            case typed.Conditional() as choice:
                return self.branching(choice.test, self.if_empty(choice.then), self.if_empty(choice.otherwise))
            case typed.Operation(operator=Operator.EITHER | Operator.UNION, operands=parts):
                return self.both(*map(self.if_empty, parts))
        return self.none

    def if_none_pass(self, clause: typed.Clause, test: Value) -> Value:
        if clause.source.type != CARDS:
            return self.none
        if clause.test:
            test = typed.Conditional(self.span, FLAG, clause.test, test, typed.Constant(self.span, FLAG, 0))
        card = typed.Local(self.span, CARD, clause.variable)
        return self.if_empty(typed.Comprehension(self.span, CARDS, card, [replace(clause, test=test)]))

    def if_among(self, card: Value, cards: Value) -> Value:
        if cards.type != CARDS or not self._is_public(card):
            return self.none
        if bound := cards if self._is_exact(cards) else self._mask(cards):
            is_in = operation(Operator.HOLDS, FLAG, self.span, bound, card)
            return (
                self.none if bound is self.every else typed.Conditional(self.span, CARDS, is_in, self.none, self.every)
            )
        match plain(cards):
            case typed.Conditional() as choice:
                return self.branching(choice.test, *(self.if_among(card, s) for s in (choice.then, choice.otherwise)))
            case typed.Operation(operator=Operator.EITHER, operands=[first, fallback]):
                fell_back = self.both(self.if_empty(first), self.if_among(card, fallback))
                return self.either(self.if_among(card, first), fell_back)
            case typed.Operation(operator=Operator.UNION, operands=parts):
                return reduce(self.either, (self.if_among(card, part) for part in parts), self.every)
            case typed.Operation(operator=Operator.WITHOUT, operands=[whole, _]):
                return self.if_among(card, whole)
            case typed.Comprehension(clauses=[clause]) as picked if _is_a_filter(picked):
                return self.if_among(card, clause.source)
        return self.none

    def if_moved(self, cards: Value, target: Value) -> Value:
        if cards.type != CARDS or (lacked := self.if_empty(cards) if self._mask(cards) else self.none) is self.none:
            return self.none
        if not target.type.zones & self.pile.type.zones:
            return lacked
        return self.branching(operation(Operator.EQUAL, FLAG, self.span, target, self.pile), self.none, lacked)

    def _mask(self, cards: Value) -> Value | None:
        """A public set, such that these cards are just those of the pile that are in it."""
        match plain(cards):
            case typed.Operation(operator=Operator.CONTENTS, operands=[pile]) if shape(pile) == shape(self.pile):
                return self.every
            case typed.Comprehension(clauses=[clause]) as picked if _is_a_filter(picked):
                is_public = not clause.test or self._is_public(clause.test, clause.variable)
                if is_public and (source := self._mask(clause.source)):
                    return replace(picked, clauses=[replace(clause, source=source)])
            case typed.Conditional() as choice if self._is_public(choice.test):
                if (then := self._mask(choice.then)) and (otherwise := self._mask(choice.otherwise)):
                    return self.branching(choice.test, then, otherwise)
            case typed.Operation(operator=Operator.UNION, operands=parts):
                masks = [mask for mask in map(self._mask, parts) if mask]
                return self.both(*masks) if parts and len(masks) == len(parts) else None
            case typed.Operation(operator=Operator.WITHOUT | Operator.COMMON as operator, operands=[a, b]):
                if (first := self._mask(a)) and (second := b if self._is_exact(b) else self._mask(b)):
                    return self._set(operator, first, second)
        return None

    def _set(self, operator: Operator, *operands: Value) -> Value:
        return operation(operator, CARDS, self.span, *operands)

    def _is_public(self, value: Value, *given: typed.Variable) -> bool:
        return self.publicity.is_public(value, self.known.union(given)) and not typed.counts_rows(value)

    def _is_exact(self, value: Value) -> bool:
        return self.publicity.is_exactly_public(value, self.known) and not typed.counts_rows(value)


def _is_a_filter(node: typed.Comprehension) -> bool:
    [clause] = node.clauses
    is_kept = isinstance(node.item, typed.Local) and node.item.variable is clause.variable
    return is_kept and node.type == clause.source.type == CARDS


def piles_read(rules: object) -> list[Value]:
    """The single piles whose cards these values read, each once."""
    piles = (node.operands[0] for node in typed.walk(rules) if is_operation(node, Operator.CONTENTS))
    return list({shape(pile): pile for pile in piles if pile.type.reach == "one"}.values())
