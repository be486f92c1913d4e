"""Gives each expression its type, and each name its meaning."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from ..diagnostics import KNOCK_ON, Misfit, Mistake, Span, counted, suggest
from ..syntax import tree
from . import typed, types
from .conversions import both, negation, number, once
from .environment import Environment
from .functions import FUNCTIONS, TAKE_A_KEY, conditional
from .names import Names
from .operators import Operators
from .parts import Parts
from .previews import DEEPEST, preview_of
from .scope import Scope, Setting, Undetermined
from .typed import Constant, Value, Variable
from .types import CARD, CARDS, FLAG, NUMBER, PLAYER, TEAM, UNKNOWN


class Expressions:
    def __init__(self, env: Environment, scope: Scope) -> None:
        self.env = env
        self.definition = env.definition
        self.scope = scope
        self.convert = env.convert
        self.operators = Operators(env.convert)
        self.names = Names(env, scope)
        self.parts = Parts(env, self.names, self.operators)

    def value(self, node: tree.Expression, may_act: bool = False) -> Value:
        """With `may_act`, this is the whole of a statement's value, so it may run a phase."""
        value = self._dispatch(node, may_act)
        if value.type == UNKNOWN:
            raise Undetermined
        return value

    def test(self, node: tree.Expression, may_act: bool = False) -> Value:
        return self.convert.truth(self.value(node, may_act))

    def attempt(self, check: Callable[[], Value], span: Span) -> Value:
        """For the head of a block, whose lines are checked whatever becomes of it."""
        with self.scope.problems.catching():
            return check()
        return Value(span, UNKNOWN)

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
                return self.invoke(found, [], span, may_act) if isinstance(found, tree.Routine) else found
            case tree.Numbered():
                return self._numbered(node)
            case tree.ExactCard():
                return Constant(span, types.CARD, node.card)
            case tree.Attribute():
                return self.parts.attribute(self.value(node.owner), node)
            case tree.Index():
                return self.parts.item(self.holder_or_value(node.group), self.value(node.index), node)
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
            case tree.WouldOffer():
                return self._would_offer(node.call, self.scope.setting.previews) or Constant(span, FLAG, 1)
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

            right = self._as_a_word(node.operands[index + 1], left) or self.value(node.operands[index + 1])
            if node.operators[index] in ("in", "not in"):
                self._notice_a_target(left, right)
            if index + 1 == len(node.operators):
                return compared(right)
            return once(right, lambda middle: both(compared(middle), from_operand(index + 1, middle), node.span))

        if len(node.operators) > 8:
            raise Mistake(node.span, "This chain of comparisons is too long to follow.", "Join its parts with `and`.")
        return from_operand(0, self.value(node.operands[0]))

    def _as_a_word(self, node: tree.Expression, other: Value) -> Value | None:
        """In `c.kind == curse`, a zone or a phase of that name could not be meant."""
        words = self.convert.vocabulary.domains.get(other.type.attribute, ())
        if not isinstance(node, tree.Name) or node.name not in words or node.name in self.scope.variables:
            return None
        routine = self.env.routines.get(node.name)
        is_no_value = node.name in self.definition.all_zones or (routine and (routine.parameters or not routine.pure))
        return self.convert.word(node.name, node.span) if is_no_value and other.type.attribute != "name" else None

    def _notice_a_target(self, member: Value, group: Value) -> None:
        """A routine that asks whether what it is given is a card or a player means to take either."""
        is_given = isinstance(member, typed.Local) and member.variable in self.scope.parameters
        kinds = {member.type.or_nothing(False), group.type.member if group.type.is_group else None}
        # In a file with counters on cards, this is not asked of a player for any other reason.
        is_surely_true = member.type == PLAYER and group.span.text == "players" and self.definition.card_counters
        if is_given and (kinds == {CARD, PLAYER} or is_surely_true):
            assert isinstance(member, typed.Local)
            self.env.inferred.widen((self.scope.key, member.variable.name), types.TARGET, member.span)
            raise Undetermined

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

    def bind(self, clause: tree.Clause, stack: ExitStack) -> typed.Clause:
        with self.scope.problems.catching():
            return stack.enter_context(self.clause(clause))
        variable = Variable(clause.name.name, UNKNOWN)
        stack.enter_context(self.scope.binding(variable))
        return typed.Clause(variable, Value(clause.name.span, UNKNOWN))

    def _comprehension(self, node: tree.Comprehension) -> Value:
        with ExitStack() as stack:
            clauses = [stack.enter_context(self.clause(clause)) for clause in node.clauses]
            item, key = self._member(node.item), self.value(node.key) if node.key else None
        each = typed.Comprehension(node.span, types.list_of(item.type), item, clauses, key)
        last = clauses[-1]
        keeps_cards = isinstance(item, typed.Local) and item.variable is last.variable and last.source.type == CARDS
        return replace(each, type=CARDS) if keeps_cards and key is None else each

    def holder_or_value(self, node: tree.Expression) -> Value:
        """Unlike `value`, this accepts a counter whose type is still to be inferred."""
        return self._dispatch(node, may_act=False)

    # Calls

    def _call(self, node: tree.Call, may_act: bool) -> Value:
        callee, span = node.callee, node.span
        if isinstance(callee, tree.Attribute) and (effect := self.definition.effects.get(callee.name.name)):
            card = self.convert.to(types.CARD, self.value(callee.owner))
            return self.invoke(effect, [card, *map(self.value, node.arguments)], span, may_act)
        if not isinstance(callee, tree.Name):
            hint = "Only terms, tables and phases take values in brackets."
            hint = hint if node.arguments else "Remove the brackets."
            if isinstance(callee, tree.Attribute) and callee.name.name in self.definition.deck.attributes:
                hint += f"\nIf it holds rules, say so at the top of the file: `effects: [{callee.name.name}(p)]`"
            raise Mistake(callee.span, f"`{self.value(callee).span.text}` cannot be called.", hint)
        if routine := self.names.routine(callee.name):
            return self.invoke(routine, [self.value(argument) for argument in node.arguments], span, may_act)
        if callee.name == "can" and not self.names.is_value("can"):
            return self._can(node)
        if callee.name not in FUNCTIONS:
            raise self.names.not_callable(callee)
        return self._function(callee.name, node)

    def _can(self, node: tree.Call) -> Value:
        """Inside a second `can`, a third is false. So an effect that copies effects is not offered itself for ever."""
        previews = self.scope.setting.previews
        if previews >= DEEPEST:
            return Constant(node.span, FLAG, 0)
        if len(node.arguments) == 1 and (test := self._would_offer(node.arguments[0], previews + 1, is_first=True)):
            return replace(test, span=node.span)
        hint = "It reads like `can(c.effect(p))`, and says whether the `ask` with which that begins has a move."
        raise Mistake(node.span, "`can` takes a call of an effect or a phase.", hint)

    def _would_offer(self, call: tree.Expression, previews: int, is_first: bool = False) -> Value | None:
        callee, given = (call.callee, call.arguments) if isinstance(call, tree.Call) else (call, [])
        routine = self.names.routine(callee.name) if isinstance(callee, tree.Name) else None
        arguments = list(map(self.value, given))
        if isinstance(callee, tree.Attribute) and callee is not call and (is_first or previews < DEEPEST):
            routine, previews = self.definition.effects.get(callee.name.name), previews + (not is_first)
            arguments.insert(0, self.convert.to(types.CARD, self.value(callee.owner)))
        if routine is None or routine.pure:
            return None
        if routine not in self.env.previews:
            self.env.previews[routine] = preview_of(routine, routine in self.definition.effects.values())
        return self.invoke(self.env.previews[routine], arguments, call.span, False, Setting(previews=previews))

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
            return self.invoke(self.env.library["_next_among"], arguments, node.span, may_act=False)
        return function.check(self.convert, node.span, *arguments)

    def invoke(
        self, routine: tree.Routine, arguments: list[Value], span: Span, may_act: bool, setting: Setting | None = None
    ) -> typed.Invoke:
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
        kinds = [argument.type for argument in arguments]
        instance = self.env.instantiate(routine, kinds, span, self.scope, setting or self.scope.setting)
        given = list(map(self.convert.to, [parameter.type for parameter in instance.parameters], arguments))
        return typed.Invoke(span, instance.result, instance, given)

    def _check_ranks_exist(self, routine: tree.Routine, arguments: list[Value]) -> None:
        """Once inside `of_rank`, an 11 meant for a jack would match nothing in silence."""
        for parameter, argument in zip(routine.parameters, arguments, strict=True):
            is_a_numeral = isinstance(argument, Constant) and argument.type == NUMBER
            if is_a_numeral and parameter.name in self.convert.vocabulary.domains:
                self.convert.to(types.word(parameter.name), argument)
