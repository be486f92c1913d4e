"""Checks that a program is one that both backends can spell out, and that it means the same in both."""

from collections.abc import Sequence

from . import nodes
from .nodes import Array, Block, Expr, Function, Program, Stmt, Var
from .operations import MEANINGS, ON_REALS
from .printer import function_text

_ON_LIKE_VALUES = ("&", "|", "without", "subtract", "==", "!=")
_ON_BITS = ("not", "has", "field", "count", "lowest", "highest", "rest", "nth")  # the first argument may be cards


class InvalidProgram(Exception):
    pass


def verify(program: Program) -> None:
    arrays, earlier = set(program.arrays), set[Function]()
    for function in program.functions:
        try:
            _Verifier(function, arrays, earlier).block(function.body, in_loop=False)
        except InvalidProgram as error:
            raise InvalidProgram(f"{error}, in:\n{function_text(function)}") from None
        earlier.add(function)
    _require(set(program.entries.values()) <= earlier, "An entry is not among the functions")


def _require(holds: object, message: str) -> None:
    if not holds:
        raise InvalidProgram(message)


def _require_widths(values: Sequence[Expr], widths: Sequence[bool]) -> None:
    _require(len(values) == len(widths), "The number of values is wrong")
    _require([value.wide for value in values] == list(widths), "A number and a set of cards are mixed up")


class _Verifier:
    def __init__(self, function: Function, arrays: set[Array], earlier: set[Function]) -> None:
        self.function, self.arrays, self.earlier = function, arrays, earlier
        statements = nodes.statements_in(function.body)
        self.variables = {
            *function.parameters,
            *(s.target for s in statements if isinstance(s, nodes.Assign | nodes.Call)),
        }

    def block(self, block: Block, in_loop: bool) -> None:
        for statement in block:
            for operand in statement.operands:
                for part in operand.parts():
                    self.expr(part)
            self.statement(statement, in_loop)
            for inner in statement.blocks:
                self.block(inner, in_loop or isinstance(statement, nodes.While))

    def statement(self, statement: Stmt, in_loop: bool) -> None:
        match statement:
            case nodes.Assign(target, value):
                _require_widths([value], [target.wide])
                _require(value.real == target.real, "A whole and a real number are mixed up")
            case nodes.Store(array) | nodes.Fill(array):
                _require(array in self.arrays and array.storage != "constant", f"`{array.name}` cannot be written")
                _require_widths(statement.operands, [array.wide, False][: len(statement.operands)])
                _require(statement.value.real == array.real, "A whole and a real number are mixed up")
            case nodes.Clear(array):
                _require(array in self.arrays and array.storage == "buffer", f"`{array.name}` is not a buffer")
            case nodes.Call(target, function, arguments):
                _require(
                    function in self.earlier or function.level, f"`{function.name}` is called before it is defined"
                )
                _require_widths(arguments, [parameter.wide for parameter in function.parameters])
                _require(not target or (function.result and function.result.wide == target.wide), "No such result")
            case nodes.Return():
                _require_widths(statement.operands, [self.function.result.wide] if self.function.result else [])
            case nodes.Break() | nodes.Continue():
                _require(in_loop, "A jump is outside any loop")
            case nodes.Fail() | nodes.Save():
                _require_widths(statement.operands, [False] * len(statement.operands))
            case nodes.Wait():
                raise InvalidProgram("A wait was not rewritten")

    def expr(self, expr: Expr) -> None:
        match expr:
            case Var():
                _require(expr in self.variables, f"`{expr.name}` is never set")
            case nodes.Load(array=array):
                _require(array in self.arrays, f"`{array.name}` is not in the program")
                _require_widths([expr, expr.index], [array.wide, False])
            case nodes.Select():
                _require_widths([expr.then, expr.otherwise], [expr.wide] * 2)
            case nodes.Checked():
                _require_widths(expr.operands, [False, False])
            case nodes.Op(name=name, arguments=(first, *rest)):
                _require(name in (ON_REALS if first.real or expr.real else MEANINGS), f"There is no operation `{name}`")
                may_be_cards = first.wide and name in (*_ON_LIKE_VALUES, *_ON_BITS)
                _require_widths([first, *rest], [may_be_cards, *[may_be_cards and name in _ON_LIKE_VALUES] * len(rest)])
