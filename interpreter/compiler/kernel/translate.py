"""Turns kernel functions into IR. What it accepts means what it means in Python, and it refuses all else.

A parameter marked `int`, `float` or `Cards` is passed in play. Any other, such as `self` or a `bool`, is known at
translation, and the function is translated once for each value of it. docs/architecture.md lists what it may say.
"""

import ast
import builtins
import inspect
import math
import sys
from collections.abc import Callable, Sequence
from functools import cache
from types import FunctionType, MethodType
from typing import Any, Literal

from ..ir import nodes
from ..ir.builder import Builder
from ..ir.nodes import HIGHEST, LOWEST, UNBOUNDED, Array, Const, Expr, Function, Load, Var
from ..ir.operations import ON_REALS, ONE, ZERO, as_real, const, load, may_fail, nonzero, op, real_const, real_op
from . import primitives
from .memory import Register

# What a value is, by the name that marks it in a signature. `bits` is a whole number or a set of cards, and `number` is
# a whole or a real one.
Kind = Literal["int", "float", "Cards", "bits", "number", "any"]
_DESCRIPTIONS: dict[str, str] = {
    "int": "a whole number",
    "float": "a number",
    "number": "a number",
    "Cards": "a set of cards",
    "bits": "a whole number or a set of cards",
}
_MARKS: dict[str, Kind] = {"int": "int", "float": "float", "Cards": "Cards"}

_ARITHMETIC: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.LShift: "<<",
}
_ON_NUMBERS: dict[type, str] = _ARITHMETIC | {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_ON_LIKE_VALUES: dict[type, str] = {ast.BitAnd: "&", ast.BitOr: "|", ast.Eq: "==", ast.NotEq: "!="}
_OPERATIONS: dict[object, tuple[str, tuple[Kind, ...]]] = {
    min: ("min", ("number", "number")),
    max: ("max", ("number", "number")),
    int: ("int", ("float",)),
    float: ("real", ("float",)),
    primitives.sqrt: ("sqrt", ("float",)),
    primitives.singleton: ("singleton", ("int",)),
    primitives.count: ("count", ("bits",)),
    primitives.has: ("has", ("bits", "int")),
    primitives.lowest: ("lowest", ("bits",)),
    primitives.highest: ("highest", ("bits",)),
    primitives.subtract: ("subtract", ("Cards", "Cards")),
    primitives.nth: ("nth", ("Cards", "int")),
    primitives.isqrt: ("isqrt", ("int",)),
    primitives.random_below: ("random_below", ("int", "int", "int")),
    primitives.hash_combine: ("hash_combine", ("int", "int")),
}
_STATEMENTS: dict[object, tuple[Callable[..., nodes.Stmt], int]] = {
    primitives.fail: (nodes.Fail, 2),
    primitives.halt: (nodes.Halt, 0),
    primitives.wait: (nodes.Wait, 0),
    primitives.save: (nodes.Save, 1),
    primitives.restore: (nodes.Restore, 1),
}


class Untranslatable(Exception):
    """Kernel code says something outside the subset."""


@cache
def _definitions(module: str) -> dict[int, ast.FunctionDef]:
    """By line."""
    top = ast.parse(inspect.getsource(sys.modules[module])).body
    inner = [node for outer in top if isinstance(outer, ast.ClassDef) for node in outer.body]
    return {node.lineno: node for node in (*top, *inner) if isinstance(node, ast.FunctionDef)}


@cache
def _definition(source: FunctionType) -> ast.FunctionDef:
    if definition := _definitions(source.__module__).get(source.__code__.co_firstlineno):
        return definition
    raise Untranslatable(f"{source.__qualname__} is not a plain function or method.")


@cache
def _body(source: FunctionType) -> list[ast.stmt]:
    definition = _definition(source)
    return definition.body[ast.get_docstring(definition, clean=False) is not None :]


@cache
def _callees(node: ast.expr) -> list[ast.expr]:
    return [part.func for part in ast.walk(node) if isinstance(part, ast.Call)]


def _marked(annotation: ast.expr | None) -> Kind | None:
    return _MARKS.get(annotation.id) if isinstance(annotation, ast.Name) else None


def _kind_of(thing: Expr | Array) -> Kind:
    return "Cards" if thing.wide else "float" if thing.real else "int"


def _converted(value: Expr, kind: Kind) -> Expr | None:
    """A whole number does for a real one."""
    if kind == "any":
        return value
    if kind == "float" and not value.wide:
        return as_real(value)
    if (kind == "bits" and not value.real) or (kind == "number" and not value.wide):
        return value
    return value if kind == _kind_of(value) else None


def _unknown(name: str, kind: Kind) -> Var:
    return Var(False, -UNBOUNDED, UNBOUNDED, name) if kind == "float" else Var(kind == "Cards", LOWEST, HIGHEST, name)


def _as_value(thing: object) -> object:
    if isinstance(thing, float) and math.isfinite(thing):
        return real_const(thing)
    return const(thing, isinstance(thing, primitives.CardSet)) if isinstance(thing, int) else thing


def _operation(name: str, *arguments: Expr) -> Expr:
    if name == "real":
        return arguments[0]
    return (real_op if name == "/" or any(each.real for each in arguments) else op)(name, *arguments)


class Kernel:
    """The kernel functions of one program. Their bodies wait for `finish`, so they may use what lowering finds out."""

    def __init__(self, cards: int) -> None:
        self.cards = cards
        self._functions: dict[object, Function] = {}
        self._waiting: dict[Function, _Translation] = {}
        self._under_way: list[Function] = []

    def call(self, builder: Builder, source: Callable[..., Any], *arguments: object) -> Expr:
        """Raises TypeError if the arguments do not fit."""
        if isinstance(source, MethodType):
            return self.call(builder, source.__func__, source.__self__, *arguments)
        if not isinstance(source, FunctionType):
            raise TypeError("this is not a kernel function")
        parameters, body = _definition(source).args.args, _body(source)
        if len(parameters) != len(arguments):
            raise TypeError(f"`{source.__name__}` takes {len(parameters)} arguments")
        known, passed = [], []
        for parameter, argument in zip(parameters, map(_as_value, arguments), strict=True):
            kind = _marked(parameter.annotation)
            if kind is None and (isinstance(argument, Const) or not isinstance(argument, Expr)):
                known.append(argument.value if isinstance(argument, Const) else argument)
            elif kind and isinstance(argument, Expr) and (value := _converted(argument, kind)):
                passed.append(value)
            else:
                raise TypeError(f"`{parameter.arg}` must be {_DESCRIPTIONS[kind] if kind else 'known at translation'}")
        if len(body) > 1 or (body and not isinstance(body[0], ast.Return)):
            return builder.call(self.function(source, *known), *passed)
        passed = [
            each if isinstance(each, Var) or not (body or may_fail(each)) else builder.fixed(each) for each in passed
        ]
        return _Translation(self, source, known, builder, passed).written_out()

    def function(self, source: Callable[..., Any], *known: object) -> Function:
        if isinstance(source, MethodType):
            return self.function(source.__func__, source.__self__, *known)
        assert isinstance(source, FunctionType)
        if (function := self._functions.get(key := (source, *known))) is None:
            translation = _Translation(self, source, known, Builder())
            function = self._functions[key] = Function(source.__name__, translation.parameters, translation.result, [])
            self._waiting[function] = translation
        if function in self._under_way:
            raise TypeError(f"`{source.__name__}` calls itself")
        if self._under_way and function in self._waiting:
            self._translate(function)
        return function

    def finish(self) -> None:
        while self._waiting:
            self._translate(next(iter(self._waiting)))

    def _translate(self, function: Function) -> None:
        self._under_way.append(function)
        function.body = self._waiting.pop(function).body()
        self._under_way.pop()


def _falls_through(block: Sequence[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _falls_through(last.body) or _falls_through(last.orelse)
    return not isinstance(last, ast.Return)


class _Translation:
    def __init__(
        self,
        kernel: Kernel,
        source: FunctionType,
        known: Sequence[object],
        builder: Builder,
        passed: Sequence[Expr] = (),
    ) -> None:
        self.kernel, self.source, self.builder = kernel, source, builder
        self.names: dict[str, object] = {}
        self.parameters: list[Var] = []
        definition, given, values = _definition(source), iter(known), iter(passed)
        for parameter in definition.args.args:
            if kind := _marked(parameter.annotation):
                self.parameters.append(_unknown(parameter.arg, kind))
            self.names[parameter.arg] = next(values, self.parameters[-1]) if kind else _as_value(next(given))
        self.result = _unknown("result", gives) if (gives := _marked(definition.returns)) else None
        signature = definition.args
        if signature.defaults or signature.vararg or signature.kwarg or signature.kwonlyargs or signature.posonlyargs:
            raise self.refusal(definition, "parameters must be plain")
        if self.result and _falls_through(definition.body):
            raise self.refusal(definition, "it must end in a `return`")

    def refusal(self, node: ast.stmt | ast.expr, why: str = "kernel code cannot say this") -> Untranslatable:
        line = ast.unparse(node).partition("\n")[0]
        return Untranslatable(f"{self.source.__code__.co_filename}:{node.lineno}: `{line}`: {why}.")

    def body(self) -> nodes.Block:
        self.block(_body(self.source))
        return self.builder.block

    def written_out(self) -> Expr:
        """The value of a function that is empty or only returns one. It is read at once, as a call's would be."""
        match _body(self.source):
            case [ast.Return(value=ast.expr() as node)] if self.result:
                value = self.value(node, _kind_of(self.result))
                return self.builder.fixed(value) if any(isinstance(part, Load) for part in value.parts()) else value
            case [ast.Return(value=ast.expr()) as node]:
                raise self.refusal(node)
        return ZERO

    # Statements

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        builder = self.builder
        match node:
            case ast.Expr(value=ast.Call() as call):
                self.call(call)
            case ast.Pass():
                pass
            case ast.Assign(targets=[target]):
                self.assign(target, node.value)
            case ast.AugAssign():
                if isinstance(node.target, ast.Subscript) and self.has_effects(node.target.slice):
                    raise self.refusal(node, "the index would be worked out twice")
                self.assign(node.target, ast.copy_location(ast.BinOp(node.target, node.op, node.value), node))
            case ast.If():
                self.branch(self.test(node.test), node.body, node.orelse)
            case ast.While(orelse=[]):
                with builder.loop_while(lambda: self.test(node.test)):
                    self.block(node.body)
            case ast.For(target=ast.Name(id=name), orelse=[]) if name not in self.names:
                self.loop(node, name)
                self.names.pop(name, None)
            case ast.Return(value=None) if not self.result:
                builder.add(nodes.Return(None))
            case ast.Return(value=ast.expr() as value) if self.result:
                builder.add(nodes.Return(self.value(value, _kind_of(self.result))))
            case ast.Break():
                builder.add(nodes.Break())
            case ast.Continue():
                builder.add(nodes.Continue())
            case _:
                raise self.refusal(node)

    def loop(self, node: ast.For, name: str) -> None:
        source = node.iter
        if isinstance(things := self.thing(source), tuple):
            if any(isinstance(part, ast.Break | ast.Continue) for part in ast.walk(node)):
                raise self.refusal(node, "a loop over a tuple is written out, so it cannot be left early")
            for thing in things:
                self.names[name] = _as_value(thing)
                self.block(node.body)
            return
        if not isinstance(source, ast.Call) or source.keywords:
            raise self.refusal(node)
        kind = self.known(source.func)
        if kind is primitives.each:
            [bits] = self.arguments(source, ["bits"])
            loop = self.builder.each_bit(bits, self.kernel.cards - 1 if bits.wide else 63)
        elif kind is range and len(source.args) in (1, 2):
            *first, end = self.arguments(source, ["int"] * len(source.args))
            loop = self.builder.counting(first[0] if first else ZERO, op("-", end, 1))
        else:
            raise self.refusal(node, "a loop goes over `each(bits)`, or over a `range` without a step")
        with loop as self.names[name]:
            self.block(node.body)

    def branch(self, test: Expr, then: list[ast.stmt], otherwise: list[ast.stmt]) -> None:
        if isinstance(test, Const):
            self.block(then if test.value else otherwise)
            return
        with self.builder.sub_block() as first:
            self.block(then)
        with self.builder.sub_block() as second:
            self.block(otherwise)
        self.builder.branch(test, first, second)

    def assign(self, target: ast.expr, source: ast.expr) -> None:
        if isinstance(target, ast.Name) and target.id not in self.names and (thing := self.thing(source)):
            self.names[target.id] = thing  # a short name for a part of the machine
            return
        if isinstance(target, ast.Name):
            value = self.value(source)
            variable = self.names.setdefault(target.id, _unknown(target.id, _kind_of(value)))
            if not isinstance(variable, Var) or variable.fixed or not (fit := _converted(value, _kind_of(variable))):
                raise self.refusal(target, "it cannot take this value")
            self.builder.assign(variable, fit)
            return
        array, index = self.cell(target)
        if array.storage == "constant":
            raise self.refusal(target, "it is constant")
        value, at = self.values([source, index], [_kind_of(array), "int"])
        self.builder.store(array, self.inside(at, target), value)

    def cell(self, node: ast.expr) -> tuple[Array, ast.expr]:
        if isinstance(node, ast.Subscript) and isinstance(array := self.known(node.value), Array):
            return array, node.slice
        if (
            isinstance(node, ast.Attribute)
            and node.attr == "value"
            and isinstance(register := self.known(node.value), Register)
        ):
            return register, ast.copy_location(ast.Constant(0), node)
        raise self.refusal(node)

    def inside(self, index: Expr, node: ast.expr) -> Expr:
        if isinstance(index, Const) and index.value < 0:
            raise self.refusal(node, "an array is not counted from its end")
        return index

    # Expressions

    def known(self, node: ast.expr) -> object:
        """What a name stands for at translation."""
        if isinstance(node, ast.Attribute) and not isinstance(owner := self.known(node.value), Expr):
            return load(owner, 0) if isinstance(owner, Register) and node.attr == "value" else getattr(owner, node.attr)
        if isinstance(node, ast.Name):
            is_local = node.id in self.source.__code__.co_varnames
            for names in (self.names,) if is_local else (self.source.__globals__, vars(builtins)):
                if node.id in names:
                    return names[node.id]
            raise self.refusal(node, "it has no value here")
        raise self.refusal(node)

    def has_effects(self, node: ast.expr) -> bool:
        return any(self.known(callee) not in _OPERATIONS for callee in _callees(node))

    def values(self, sources: Sequence[ast.expr], kinds: Sequence[Kind]) -> list[Expr]:
        """From left to right: what was read before a call must not see what the call changes."""
        values: list[Expr] = []
        for source, kind in zip(sources, kinds, strict=True):
            if values and self.has_effects(source):
                values = [self.builder.fixed(value) for value in values]
            values.append(self.value(source, kind))
        return values

    def arguments(self, call: ast.Call, kinds: Sequence[Kind]) -> list[Expr]:
        if len(call.args) != len(kinds):
            raise self.refusal(call, f"it takes {len(kinds)} arguments")
        return self.values(call.args, kinds)

    def value(self, node: ast.expr, kind: Kind = "any") -> Expr:
        if not (value := _converted(self.expression(node), kind)):
            raise self.refusal(node, f"it must be {_DESCRIPTIONS[kind]}")
        if isinstance(value, Const) and not value.wide and not LOWEST <= value.value <= HIGHEST:
            raise self.refusal(node, "it does not fit 64 bits")
        return value

    def expression(self, node: ast.expr) -> Expr:
        match node:
            case ast.Name() | ast.Attribute() if isinstance(found := _as_value(self.known(node)), Expr):
                return found
            case ast.Constant() if isinstance(number := _as_value(node.value), Expr):
                return number
            case ast.Subscript():
                array, index = self.cell(node)
                return load(array, self.inside(self.value(index, "int"), node))
            case ast.BinOp(op=ast.BitAnd(), right=ast.UnaryOp(op=ast.Invert(), operand=removed)):
                return self.on_like_values("without", node.left, removed)
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                if name := _ON_NUMBERS.get(type(operator)):
                    return _operation(name, *self.values([left, right], ["number" if name in ON_REALS else "int"] * 2))
                if type(operator) in _ON_LIKE_VALUES:
                    return self.on_like_values(_ON_LIKE_VALUES[type(operator)], left, right)
            case ast.UnaryOp(op=ast.Not()):
                return op("not", self.test(node.operand))
            case ast.UnaryOp(op=ast.USub()):
                return _operation("-", ZERO, self.value(node.operand, "number"))
            case ast.BoolOp():
                return self.logic(isinstance(node.op, ast.And), node.values, lambda each: self.value(each, "bits"))
            case ast.IfExp():
                return self.choose(
                    node, self.test(node.test), lambda: self.value(node.body), lambda: self.value(node.orelse)
                )
            case ast.Call():
                if result := self.call(node):
                    return result
                raise self.refusal(node, "it gives no value")
        raise self.refusal(node)

    def on_like_values(self, name: str, left: ast.expr, right: ast.expr) -> Expr:
        a, b = self.values([left, right], ["any" if name in ON_REALS else "bits"] * 2)
        if a.wide != b.wide:
            raise self.refusal(right, f"it must be {_DESCRIPTIONS[_kind_of(a)]}")
        return _operation(name, a, b)

    def choose(self, node: ast.expr, test: Expr, *branches: Callable[[], Expr]) -> Expr:
        taken: list[Expr] = []

        def take(index: int) -> Expr:
            taken.append(branches[index]())
            if _kind_of(taken[-1]) != _kind_of(taken[0]):
                raise self.refusal(node, "it mixes kinds of values")
            return taken[-1]

        return self.builder.choose(test, lambda: take(0), lambda: take(1))

    def test(self, node: ast.expr) -> Expr:
        """Only its truth counts, so `and` and `or` may mix numbers and cards."""
        if isinstance(node, ast.BoolOp):
            return self.logic(isinstance(node.op, ast.And), node.values, lambda each: nonzero(self.test(each)))
        return self.value(node, "bits")

    def logic(self, is_and: bool, operands: list[ast.expr], value: Callable[[ast.expr], Expr]) -> Expr:
        first = value(operands[0])
        if len(operands) == 1:
            return first
        is_flag = not first.wide and first.low >= 0 and first.high <= 1
        first = first if is_and or is_flag else self.builder.fixed(first)
        settled = const(0, first.wide) if is_and else ONE if is_flag else first
        branches = [lambda: settled, lambda: self.logic(is_and, operands[1:], value)]
        return self.choose(operands[0], first, *(reversed(branches) if is_and else branches))

    def call(self, node: ast.Call) -> Expr | None:
        builder, callee = self.builder, self.known(node.func)
        if node.keywords:
            raise self.refusal(node, "arguments go by position")
        if callee in _OPERATIONS:
            return _operation(_OPERATIONS[callee][0], *self.arguments(node, _OPERATIONS[callee][1]))
        if callee in _STATEMENTS:
            statement, arity = _STATEMENTS[callee]
            builder.add(statement(*self.arguments(node, ["int"] * arity)))
        elif callee is primitives.attempt and len(node.args) == 1:
            if not isinstance(function := self.known(node.args[0]), Function) or function.parameters:
                raise self.refusal(node)
            builder.call(function, catches=True)
        elif callee is primitives.fill and len(node.args) == 2:
            if not isinstance(array := self.known(node.args[0]), Array) or array.storage not in ("state", "scratch"):
                raise self.refusal(node)
            builder.add(nodes.Fill(array, self.value(node.args[1], _kind_of(array))))
        elif callee is primitives.clear and len(node.args) == 3:
            if not isinstance(array := self.known(node.args[0]), Array) or array.storage != "buffer":
                raise self.refusal(node)
            builder.add(nodes.Clear(array, *self.values(node.args[1:], ["int", "int"])))
        elif isinstance(callee, Function):
            result = builder.call(callee, *self.arguments(node, [_kind_of(each) for each in callee.parameters]))
            return result if callee.result else None
        else:
            return self.kernel_call(node, callee)
        return None

    def kernel_call(self, node: ast.Call, callee: object) -> Expr | None:
        if not isinstance(callee, FunctionType | MethodType) or callee.__module__ == primitives.__name__:
            raise self.refusal(node)
        things = {argument: thing for argument in node.args if (thing := self.thing(argument)) is not None}
        sources = [argument for argument in node.args if argument not in things]
        given = things | dict(zip(sources, self.values(sources, ["any"] * len(sources)), strict=True))
        try:
            result = self.kernel.call(self.builder, callee, *(given[argument] for argument in node.args))
        except TypeError as error:
            raise self.refusal(node, str(error)) from None
        return result if callee.__annotations__.get("return") in (int, float, *_MARKS) else None

    def thing(self, node: ast.expr) -> object:
        """What an argument names, unless that is a number or cards."""
        found = self.known(node) if isinstance(node, ast.Name | ast.Attribute) else None
        return None if isinstance(found, Expr | int | float) else found
