"""Checks the lines that set a variable, a counter or an item of a list."""

from collections.abc import Hashable
from dataclasses import replace

from ..diagnostics import Misfit, Mistake
from ..syntax import tree
from . import typed, types
from .conversions import in_sequence, number, number_range, operation
from .expressions import Expressions
from .scope import Undetermined
from .typed import Cells, Constant, Operator, Value, Variable
from .types import CARDS, NOTHING, NUMBER, UNKNOWN, VOID


class Assignments:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions, self.env = expressions, expressions.env
        self.scope, self.convert = expressions.scope, expressions.convert

    def assign(self, node: tree.Assign) -> typed.Statement:
        target = node.target
        if isinstance(target, tree.Name) and (target.name in self.scope.variables or self._is_free(target.name)):
            return self._set_variable(target, node)
        if isinstance(target, tree.Index) and (items := self._list_variable(target.group)):
            return self._set_item(items, target, node)
        if isinstance(target, tree.Attribute) and target.name.name in self.env.definition.card_counters:
            cards = self.expressions.value(target.owner)
            if cards.type.is_group or cards.type.attribute == "name":
                return self._set_on_each(self.convert.to(CARDS, cards), target, node)
        may_be_a_counter = not isinstance(target, tree.Name) or target.name in self.env.definition.all_counters
        cells = self.expressions.holder_or_value(target) if may_be_a_counter else None
        if not isinstance(cells, Cells):
            raise self._cannot_set(target, cells)
        if self.scope.only_reads:
            raise Mistake(node.span, f"A counter cannot change in {self.scope.only_reads}.", "Move this to a phase.")
        counter = cells.counter
        if node.operator:
            self.hold(counter, counter.name, number(0, node.span))
            return self._change(cells, node)
        holds_cards = self.env.inferred.types.get(counter, UNKNOWN).kind in ("card", "target")
        if isinstance(node.value, tree.ExactCard) and not holds_cards:  # a scenario gives a card by its name
            node = replace(node, value=tree.Text(node.value.span, self.convert.deck.names[node.value.card]))
        value = self._new_value(node)
        if not value.type.is_single:
            hint = "Cards lie in `zones`. A counter holds one number, flag, player, suit or card."
            message = f"The counter `{counter.name}` cannot hold {value.type}."
            raise Mistake(value.span, message, hint).about(Misfit(str(value.type)))
        if counter.start is None and value.type.can_be_nothing:
            self.env.inferred.widen(counter, NOTHING, value.span)
        return typed.Assign(node.span, cells, self.hold(counter, counter.name, value))

    def _set_on_each(self, cards: Value, target: tree.Attribute, node: tree.Assign) -> typed.Statement:
        card = Variable("each card", types.CARD)
        with self.scope.binding(card):
            one = self.assign(replace(node, target=replace(target, owner=tree.Name(target.owner.span, card.name))))
        return typed.For(node.span, card, cards, [one])

    def _list_variable(self, node: tree.Expression) -> typed.Local | None:
        is_a_variable = isinstance(node, tree.Name) and node.name in self.scope.variables
        value = self.expressions.value(node) if is_a_variable else None
        return value if isinstance(value, typed.Local) and value.type.kind == "list" else None

    def _set_item(self, items: typed.Local, target: tree.Index, node: tree.Assign) -> typed.SetItem:
        name, item = items.variable.name, self.expressions.value(target)
        assert isinstance(item, typed.Operation)
        new = self._new_value(node)
        as_a_list = self.hold((self.scope.key, name), name, typed.Items(new.span, types.list_of(new.type), [new]))
        return typed.SetItem(node.span, items, item.operands[1], self.convert.to(as_a_list.type.item or new.type, new))

    def swap(self, node: tree.Swap) -> typed.Statement:
        span = node.span
        held = tree.Name(node.one.span, f"the value of {node.one.span.text} on line {span.line}")
        pairs = (held, node.one), (node.one, node.other), (node.other, held)
        return in_sequence(span, [self.assign(tree.Assign(span, target, "", value)) for target, value in pairs])

    def _change(self, cells: Cells, node: tree.Assign) -> typed.Statement:
        """`+=` and the like. Which cells, and by how much, are each worked out once."""
        span, amount = node.span, self.convert.to(NUMBER, self._right_side(node))

        def change(offset: Value, by: Value) -> typed.Assign:
            cell = Cells(cells.span, NUMBER, cells.counter, offset, "one")
            return typed.Assign(span, cell, operation(Operator(node.operator), NUMBER, span, cell, by), adds=True)

        if cells.reach == "one" and typed.is_repeatable(cells):
            return change(cells.offset, amount)
        by, first, step = (typed.Local(span, NUMBER, Variable(name, NUMBER)) for name in ("by", "first", "step"))
        last = number(types.cells_in(cells.counter, cells.reach) - 1, span)
        steps = number_range(number(0, span), last, span)
        each = typed.For(span, step.variable, steps, [change(operation(Operator.ADD, NUMBER, span, first, step), by)])
        return in_sequence(span, [typed.Assign(span, by, amount), typed.Assign(span, first, cells.offset), each])

    def _is_free(self, name: str) -> bool:
        return self.scope.library_site is not None or name not in self.env.declared

    def _right_side(self, node: tree.Assign) -> Value:
        value = self.expressions.value(node.value, may_act=True)
        if value.type == VOID:
            raise Mistake(value.span, f"`{value.span.text}` gives no value.", "A phase gives a value with `return`.")
        if node.operator and isinstance(value, typed.Invoke) and not value.routine.pure:
            hint = f"Keep its answer first: `result = {value.span.text}`"
            raise Mistake(value.span, f"A phase cannot run in the middle of `{node.operator}=`.", hint)
        return value

    def _new_value(self, node: tree.Assign) -> Value:
        value = self._right_side(node)
        binary = self.expressions.operators.binary
        return binary(node.operator, self.expressions.value(node.target), value, node.span) if node.operator else value

    def _set_variable(self, target: tree.Name, node: tree.Assign) -> typed.Assign:
        scope, name = self.scope, target.name
        if scope.variables.get(name) in scope.bound:
            hint = "Use another name."
            raise Mistake(target.span, f"`{name}` is set by its loop or option, and cannot be changed.", hint)
        try:
            value = self._new_value(node)
            value = self.convert.to(CARDS, value) if value.type.kind == "zone" else value
            value = self.hold((scope.key, name), name, value)
        finally:
            variable = scope.variables.setdefault(name, Variable(name, UNKNOWN))
            variable.type = self.env.inferred.types.get((scope.key, name), UNKNOWN)
            if scope.assigned is not None:
                scope.assigned = scope.assigned | {name}
        return typed.Assign(node.span, typed.Local(target.span, variable.type, variable), value)

    def hold(self, key: Hashable, name: str, value: Value) -> Value:
        """Widens what `key` holds to take this value too."""
        inferred = self.env.inferred
        known = inferred.types.get(key)
        if known and isinstance(value, Constant | typed.Items) and (converted := self.convert.attempt(known, value)):
            return converted
        if known and known.kind in ("number", "cards") and (converted := self.convert.attempt(known, value)):
            return converted
        if widened := inferred.widen(key, value.type, value.span):
            return self.convert.to(widened, value)
        origin = inferred.origins[key]
        hint = f"Line {origin.line} makes it {known}: {origin.source_line.strip()[:80]}"
        if NUMBER in (known, value.type) and NOTHING in (known, value.type):
            hint = "A number cannot be `nothing`. Use 0 or -1 for that."
        elif known and known.kind in ("player", "team") and isinstance(value, Constant) and value.type == NUMBER:
            hint = f"Write `{known.kind} {max(value.value, 1)}`.\n{hint}"
        what = name if " " in name else f"`{name}`"
        message = f"{what} is {known} elsewhere, but {value.type} here."
        misfits = Misfit(str(known), name), Misfit(str(value.type))
        raise Mistake(value.span, message, hint, f"{name} {origin.line}").about(*misfits)

    def _cannot_set(self, target: tree.Expression, found: Value | None) -> Exception:
        text = target.span.text
        if found and found.type == UNKNOWN:
            return Undetermined()
        if text in self.env.definition.all_zones or (found and found.type.kind == "zone"):
            return Mistake(target.span, f"`{text}` is a zone, which cannot be set.", f"Write `move CARDS to {text}`.")
        if text in self.env.declared:
            message = f"`{text}` is {self.env.declared[text]}, which cannot be set."
            is_param = text in self.env.definition.settings.params
            hint = f"For a number that changes, add a counter with `start: {text}`." if is_param else ""
            return Mistake(target.span, message, hint or "Give the variable another name.")
        hint = "Only variables and counters can. To compare, write `==`."
        if isinstance(target, tree.Attribute) and target.name.name in self.env.definition.deck.attributes:
            hint = "What is printed on a card never changes. Add a counter for the change: `bonus: {per: card}`"
        return Mistake(target.span, f"`{text}` cannot be set.", hint)
