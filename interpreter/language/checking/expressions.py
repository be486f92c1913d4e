"""Gives each expression its type, and each name its meaning."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from ..diagnostics import KNOCK_ON, Code, Misfit, Mistake, Span, closest, counted, listing, suggest
from ..files.holders import Counter, Holder, no_teams
from ..syntax import tree
from . import typed, types
from .conversions import both, misfit, negation, number, once, operation
from .environment import Environment
from .functions import FUNCTIONS, TAKE_A_KEY, attribute_of_card, conditional
from .names import Names
from .operators import Operators
from .scope import Scope, Undetermined
from .typed import Cells, Constant, Operator, Value, Variable
from .types import CARDS, FLAG, NUMBER, PLAYER, TEAM, UNKNOWN

_METHODS = {
    **dict.fromkeys(["append", "add", "push", "remove", "pop", "draw"], "Cards change places with `move` or `deal`."),
    **dict.fromkeys(["length", "size"], "`count(...)` gives how many cards there are."),
    "shuffle": "Write `shuffle ZONE`.",
}


class Expressions:
    def __init__(self, env: Environment, scope: Scope) -> None:
        self.env = env
        self.definition = env.definition
        self.scope = scope
        self.convert = env.convert
        self.operators = Operators(env.convert)
        self.names = Names(env, scope)

    def value(self, node: tree.Expression, may_act: bool = False) -> Value:
        """With `may_act`, this is the whole of a statement's value, so it may run a phase."""
        value = self._dispatch(node, may_act)
        if value.type == UNKNOWN:
            raise Undetermined
        return value

    def test(self, node: tree.Expression, may_act: bool = False) -> Value:
        return self.convert.truth(self.value(node, may_act))

    def _dispatch(self, node: tree.Expression, may_act: bool) -> Value:
        span, convert = node.span, self.convert
        self.definition.document.files.work += 3 + len(convert.deck.names) // 100
        match node:
            case tree.Number():
                return number(node.value, span)
            case tree.Text():
                return convert.word(node.value, span)
            case tree.Name():
                found = self.names.meaning(node)
                return self._invoke(found, [], span, may_act) if isinstance(found, tree.Routine) else found
            case tree.Numbered():
                return self._numbered(node)
            case tree.ExactCard():
                return Constant(span, types.CARD, node.card)
            case tree.Attribute():
                return self._attribute(node)
            case tree.Index():
                return self._index(node)
            case tree.Call():
                return self._call(node, may_act)
            case tree.Unary(operator="not"):
                return negation(self.test(node.operand, may_act), span)
            case tree.Unary():
                return self.operators.binary("-", number(0, span), self.value(node.operand), span)
            case tree.Binary():
                may_act = may_act and node.operator in ("and", "or")
                left, right = self.value(node.left, may_act), self.value(node.right, may_act)
                return self.operators.binary(node.operator, left, right, span)
            case tree.Comparison():
                return self._comparison(node)
            case tree.Conditional():
                parts = node.test, node.then, node.otherwise
                return conditional(convert, span, *(self.value(part, may_act) for part in parts))
            case tree.ListOf():
                return self._list(node)
        assert isinstance(node, tree.Comprehension)
        if node.key:
            message = "`by` gives an order, which only `max`, `min` and `sorted` use."
            raise Mistake(node.key.span, message, "Use `if` to pick some.")
        return self._comprehension(node)

    def _numbered(self, node: tree.Numbered) -> Value:
        noun, seating = node.noun.name, self.definition.seating
        if noun not in ("player", "team"):
            hint = suggest(noun, ["player", "team"], "Is an operator or a comma missing between them?")
            raise Mistake(node.span, f"A number cannot follow `{noun}`.", hint)
        most = seating.owners(noun)
        if not 1 <= node.number <= most:
            hint = f"This game has {counted(most, noun)}, counted from 1."
            raise Mistake(node.span, f"There is no {noun} {node.number}.", hint)
        return Constant(node.span, PLAYER if noun == "player" else TEAM, node.number - 1)

    def _comparison(self, node: tree.Comparison) -> Value:
        last = node.operands[-1]
        if node.operators[-1] in ("is", "is not", "==") and isinstance(last, tree.Name) and last.name == "empty":
            fix = f"{'not ' * (node.operators[-1] == 'is not')}empty({node.operands[-2].span.text})"
            if not self.names.is_value("empty") and not self.names.routine("empty"):
                raise Mistake(node.span, "`empty` takes its group in brackets.", f"Write `{fix}`.")

        def from_operand(index: int, left: Value) -> Value:
            def compared(right: Value) -> Value:
                return self.operators.compare(node.operators[index], left, right, left.span.through(right.span))

            right = self.value(node.operands[index + 1])
            if index + 1 == len(node.operators):
                return compared(right)
            return once(right, lambda middle: both(compared(middle), from_operand(index + 1, middle), node.span))

        if len(node.operators) > 8:
            raise Mistake(node.span, "This chain of comparisons is too long to follow.", "Join its parts with `and`.")
        return from_operand(0, self.value(node.operands[0]))

    def _list(self, node: tree.ListOf) -> Value:
        if not node.items:
            return typed.Items(node.span, types.list_of(None), [])
        shared, items = self.convert.alike([self._member(item) for item in node.items])
        return typed.Items(node.span, types.list_of(shared), items)

    def _member(self, node: tree.Expression) -> Value:
        item = self.value(node)
        if item.type.is_single or item.type == CARDS:
            return item
        if cards := self.convert.attempt(CARDS, item):
            return cards
        hint = "Join lists with `+`, or use a second `for`."
        raise Mistake(node.span, f"A list cannot hold {item.type}.", hint).about(Misfit(str(item.type)))

    @contextmanager
    def clause(self, node: tree.Clause) -> Iterator[typed.Clause]:
        source = self.convert.group(self.value(node.source))
        if source.type.member is None:
            message = f"`{source.span.text}` is always empty."
            raise Mistake(source.span, message, "Nothing is ever added to it.", KNOCK_ON).about(source.misfit)
        variable = Variable(node.name.name, source.type.member)
        with self.scope.binding(variable):
            yield typed.Clause(variable, source, self.test(node.test) if node.test else None)

    def _comprehension(self, node: tree.Comprehension) -> Value:
        with ExitStack() as stack:
            clauses = [stack.enter_context(self.clause(clause)) for clause in node.clauses]
            item, key = self._member(node.item), self.value(node.key) if node.key else None
        each = typed.Comprehension(node.span, types.list_of(item.type), item, clauses, key)
        last = clauses[-1]
        keeps_cards = isinstance(item, typed.Local) and item.variable is last.variable and last.source.type == CARDS
        return replace(each, type=CARDS) if keeps_cards and key is None else each

    # Parts of things

    def _attribute(self, node: tree.Attribute) -> Value:
        owner, name, span = self.value(node.owner), node.name.name, node.span
        attributes = self.definition.deck.attributes
        if owner.type.kind in ("player", "team"):
            return self._belonging(owner, node)
        if owner.type.is_group and owner.type.member == types.CARD and name in attributes:
            each = self.convert.mapped(owner)
            return replace(each.giving(attribute_of_card(self.convert, each.item, name, span)), span=span)
        card = self.convert.attempt(types.CARD, owner)
        if card is None and self.convert.spelling(owner) in self.definition.deck.copies:
            card = FUNCTIONS["card"].check(self.convert, owner.span, owner)
        if card and name in attributes:
            return attribute_of_card(self.convert, card, name, span)
        if card:
            hint = suggest(name, attributes, f"They have {listing(attributes)}. Add more under `values` or in `deck`.")
            hint = f"Write `{name}({owner.span.text})`." if name in FUNCTIONS or self.names.routine(name) else hint
            message = f"Cards have no `{name}`."
            raise Mistake(node.name.span, message, hint, f"card.{name}", Code.UNKNOWN_ATTRIBUTE, name)
        if owner.type.kind == "nothing":
            message = f"`{owner.span.text}` is always `nothing`, so it has no `{name}`."
            raise Mistake(owner.span, message, "Give it a value first.", KNOCK_ON).about(owner.misfit)
        hint = "Only cards, players and teams have parts after a dot."
        if name in FUNCTIONS:
            hint = f"Write `{name}({owner.span.text})`."
        elif owner.type.is_group and owner.type.member == types.CARD:
            hint = _METHODS.get(name) or suggest(name, attributes)
        message = f"`{owner.span.text}` is {owner.type}, which has no `{name}`."
        raise Mistake(node.name.span, message, hint).about(owner.misfit)

    def _belonging(self, owner: Value, node: tree.Attribute) -> Value:
        name, span = node.name.name, node.span
        holders: dict[str, Holder] = {**self.definition.zones, **self.definition.counters}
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
        if name == "name":
            hint = f'In a text, "{{{owner.span.text}}}" alone gives the name.'
        raise Mistake(node.name.span, f"A {owner.type.kind} has no `{name}`.", hint, f"player.{name}")

    def _index(self, node: tree.Index) -> Value:
        group, index = self.holder_or_value(node.group), self.value(node.index)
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

    def holder_or_value(self, node: tree.Expression) -> Value:
        """Unlike `value`, this accepts a counter whose type is still to be inferred."""
        return self._dispatch(node, may_act=False)

    def select(self, whole: Value, index: Value, span: Span) -> Value:
        """One owner's part of a zone or counter, or one slot of it."""
        holder = whole.counter if isinstance(whole, Cells) else whole.type.zone
        reach = whole.reach if isinstance(whole, Cells) else whole.type.reach
        if reach == "all":
            owner = self.convert.to(PLAYER if holder.per == "player" else TEAM, index)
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

    # Calls

    def _call(self, node: tree.Call, may_act: bool) -> Value:
        callee, span = node.callee, node.span
        if isinstance(callee, tree.Attribute) and (effect := self.definition.effects.get(callee.name.name)):
            card = self.convert.to(types.CARD, self.value(callee.owner))
            return self._invoke(effect, [card, *map(self.value, node.arguments)], span, may_act)
        if not isinstance(callee, tree.Name):
            hint = "Only terms, tables and phases take values in brackets."
            hint = hint if node.arguments else "Remove the brackets."
            if isinstance(callee, tree.Attribute) and callee.name.name in self.definition.deck.attributes:
                hint += f"\nIf it holds rules, say so at the top of the file: `effects: [{callee.name.name}(p)]`"
            raise Mistake(callee.span, f"`{self.value(callee).span.text}` cannot be called.", hint)
        if routine := self.names.routine(callee.name):
            return self._invoke(routine, [self.value(argument) for argument in node.arguments], span, may_act)
        if callee.name not in FUNCTIONS:
            raise self.names.not_callable(callee)
        return self._function(callee.name, node)

    def _function(self, name: str, node: tree.Call) -> Value:
        function = FUNCTIONS[name]
        if not function.least <= len(node.arguments) <= function.most:
            message = f"`{name}` cannot take {counted(len(node.arguments), 'value')}."
            raise Mistake(node.span, message, f"It reads like `{function.usage}`.")
        if name == "random" and self.scope.only_reads:
            hint = "Draw it in a phase, keep it in a variable, and use that."
            raise Mistake(node.span, f"`random` cannot be used in {self.scope.only_reads}.", hint)
        has_key = name in TAKE_A_KEY
        arguments = [
            self._comprehension(each) if has_key and isinstance(each, tree.Comprehension) else self.value(each)
            for each in node.arguments
        ]
        if name == "next" and arguments[-1].type.kind == "list" and len(arguments) == 2:
            return self._invoke(self.env.library["_next_among"], arguments, node.span, may_act=False)
        return function.check(self.convert, node.span, *arguments)

    def _invoke(self, routine: tree.Routine, arguments: list[Value], span: Span, may_act: bool) -> Value:
        name = routine.name.name
        if routine.body is None:
            raise Undetermined
        if len(arguments) != len(routine.parameters):
            form = f"{name}({', '.join(parameter.name for parameter in routine.parameters)})"
            message = f"`{name}` takes {counted(len(routine.parameters), 'value')}, but is given {len(arguments)}."
            raise Mistake(span, message, f"It reads like `{form if routine.parameters else name}`.", message)
        if not routine.pure and self.scope.only_reads:
            where = self.scope.only_reads
            message = f"`{name}` is a {routine.kind}, which changes the game, so it cannot run in {where}."
            raise Mistake(span, message, "If it only works something out, move it to `terms`.")
        if not routine.pure and not may_act:
            hint = f"Run it on a line of its own, and keep its answer: `result = {span.text}`"
            raise Mistake(span, f"`{name}` is a {routine.kind}, so it cannot run in the middle of a formula.", hint)
        for argument in arguments:
            if argument.type == types.VOID:
                self.convert.to(FLAG, argument)
        if self.env.library.get(name) is routine:
            self._check_ranks_exist(routine, arguments)
        instance = self.env.instantiate(routine, [argument.type for argument in arguments], span, self.scope)
        given = list(map(self.convert.to, [parameter.type for parameter in instance.parameters], arguments))
        return typed.Invoke(span, instance.result, instance, given)

    def _check_ranks_exist(self, routine: tree.Routine, arguments: list[Value]) -> None:
        """Once inside `of_rank`, an 11 meant for a jack would match nothing in silence."""
        for parameter, argument in zip(routine.parameters, arguments, strict=True):
            is_a_numeral = isinstance(argument, Constant) and argument.type == NUMBER
            if is_a_numeral and parameter.name in self.convert.vocabulary.domains:
                self.convert.to(types.word(parameter.name), argument)
