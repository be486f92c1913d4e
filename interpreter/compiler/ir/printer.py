"""Writes a program for people to read. Nothing reads this text back."""

from collections import Counter
from collections.abc import Iterator

from . import nodes
from .nodes import Array, Block, Expr, Function, Program, Stmt, Var


def program_text(program: Program) -> str:
    arrays = (f"{a.storage} {'cards ' * a.wide}{_identifier(a)}[{a.size}]" for a in program.arrays)
    return "\n\n".join(["\n".join(arrays), *map(function_text, program.functions)]) + "\n"


def function_text(function: Function) -> str:
    printer = _Printer()
    head = f"def {_identifier(function)}({', '.join(map(printer.expr, function.parameters))})"
    return "\n".join([f"{head}:", *printer.block(function.body)])


def _identifier(thing: Array | Function | Var) -> str:
    return "_".join(thing.name.split())


class _Printer:
    def __init__(self) -> None:
        self.names: dict[Var, str] = {}
        self.uses: Counter[str] = Counter()

    def block(self, block: Block) -> Iterator[str]:
        lines = [line for statement in block for line in self.statement(statement)]
        return (f"    {line}" for line in lines or ["pass"])

    def statement(self, statement: Stmt) -> Iterator[str]:
        operands = ", ".join(map(self.expr, statement.operands))
        match statement:
            case nodes.If() | nodes.While():
                yield f"{type(statement).__name__.lower()} {operands}:"
                yield from self.block(statement.blocks[0])
                if isinstance(statement, nodes.If) and statement.otherwise:
                    yield from ("else:", *self.block(statement.otherwise))
            case nodes.Assign(target):
                yield f"{self.expr(target)} = {operands}"
            case nodes.Store(array, index, value):
                yield f"{_identifier(array)}[{self.expr(index)}] = {self.expr(value)}"
            case nodes.Fill(array):
                yield f"{_identifier(array)}[:] = {operands}"
            case nodes.Clear(array):
                yield f"clear {_identifier(array)}, {operands}"
            case nodes.Call(target, function):
                call = f"{'attempt ' * statement.catches}{_identifier(function)}({operands})"
                yield f"{self.expr(target)} = {call}" if target else call
            case _:
                yield f"{type(statement).__name__.lower()} {operands}".rstrip()

    def expr(self, expr: Expr) -> str:
        parts = list(map(self.expr, expr.operands))
        match expr:
            case nodes.Const():
                return f"{expr.value:#x}" if expr.wide else str(expr.value)
            case nodes.RealConst():
                return repr(expr.value)
            case Var():
                if expr not in self.names:
                    self.uses[name := _identifier(expr)] += 1
                    self.names[expr] = f"{name}.{self.uses[name]}" if self.uses[name] > 1 else name
                return self.names[expr]
            case nodes.Load():
                return f"{_identifier(expr.array)}[{parts[0]}]"
            case nodes.Select():
                return f"({parts[1]} if {parts[0]} else {parts[2]})"
            case nodes.Checked():
                return f"checked({parts[0]} in {expr.least}..{expr.most}, site {parts[1]})"
        assert isinstance(expr, nodes.Op)
        return f"{expr.name}({', '.join(parts)})" if expr.name[0].isalpha() else f"({parts[0]} {expr.name} {parts[1]})"
