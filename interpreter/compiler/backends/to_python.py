"""Writes a program as Python source. Only numbers and made-up names go into it: no text of a game file."""

from ..ir import nodes
from ..ir.nodes import Array, Block, Const, Expr, Function, Program, Stmt, Var

_FORMS = {
    "not": "(not {0})",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "without": "({0} & ~{1})",
    "has": "({0} >> {1} & 1)",
    "field": "({0} >> {1} & {2})",
    "singleton": "(1 << {0})",
    "count": "({0}).bit_count()",
    "lowest": "lowest({0})",
    "highest": "(({0}).bit_length() - 1)",
    "rest": "({0} & {0} - 1)",
    "subtract": "({0} - {1})",
    "nth": "nth({0}, {1})",
    "isqrt": "isqrt({0})",
    "sqrt": "sqrt({0})",
    "real": "({0} + 0.0)",
    "int": "int({0})",
    "random_below": "random_below({0}, {1}, {2})",
    "random_word": "(random_below({0}, {1}, 1 << 64) - (1 << 63))",
    "scaled": "(({0} + (1 << 63)) * {1} >> 64)",
    "hash_combine": "hash_combine({0}, {1})",
}
_JUMPS: dict[type, str] = {nodes.Break: "break", nodes.Continue: "continue", nodes.Halt: "raise Halt"}


class Source:
    """State arrays share the list `block`. Every other array, and every function, is a global with its own name."""

    def __init__(self, program: Program) -> None:
        self.names: dict[object, str] = {}
        self.offsets = program.offsets
        self._checked = {array: n for n, array in enumerate(program.arrays)} if program.checks_accesses else {}
        self._lines: list[str] = []
        for function in program.functions:
            self._function(function)
        self.text = "\n".join(self._lines)

    def name(self, thing: Var | Array | Function) -> str:
        if thing not in self.names:
            self.names[thing] = f"{type(thing).__name__[0].lower()}{len(self.names)}"
        return self.names[thing]

    def _function(self, function: Function) -> None:
        self._lines.append(f"def {self.name(function)}({', '.join(map(self.name, function.parameters))}):")
        if isinstance(function, nodes.RowFunction):
            given = ", ".join([*map(self.name, function.arrays), *map(self.name, function.parameters)])
            self._lines.append(f" return {function.operation}({given}, {function.width})")
        self._block(function.body, " ")

    def _block(self, block: Block, indent: str) -> None:
        for statement in block:
            self._statement(statement, indent)
        if not block:
            self._lines.append(f"{indent}pass")

    def _statement(self, statement: Stmt, indent: str, keyword: str = "if") -> None:
        write = self._lines.append
        match statement:
            case nodes.If(test, then, otherwise):
                write(f"{indent}{keyword} {self._expr(test)}:")
                self._block(then, indent + " ")
                if len(otherwise) == 1 and isinstance(otherwise[0], nodes.If):
                    self._statement(otherwise[0], indent, "elif")
                elif otherwise:
                    write(f"{indent}else:")
                    self._block(otherwise, indent + " ")
            case nodes.While(test, body):
                write(f"{indent}while {self._expr(test)}:")
                self._block(body, indent + " ")
            case nodes.Call(catches=True):
                write(f"{indent}try: {self._simple(statement)}")
                write(f"{indent}except Halt: pass")
            case _:
                write(indent + self._simple(statement))

    def _simple(self, statement: Stmt) -> str:
        expr = self._expr
        match statement:
            case nodes.Assign(target, value):
                return f"{self.name(target)} = {expr(value)}"
            case nodes.Store(array, index, value):
                return f"{self._cell(array, index)} = {self._stored(array, value)}"
            case nodes.Fill(array, value):
                start = self.offsets.get(array, 0)
                values = f"[{self._stored(array, value)}] * {array.size}"
                return f"{self._holder(array)}[{start}:{start + array.size}] = {values}"
            case nodes.Clear(array, first, count):
                return f"clear({self.name(array)}, {expr(first)}, {expr(count)})"
            case nodes.Call(target, function, arguments):
                call = f"{self.name(function)}({', '.join(map(expr, arguments))})"
                return f"{self.name(target)} = {call}" if target else call
            case nodes.Return(value):
                return f"return {expr(value)}" if value else "return"
            case nodes.Restore(snapshot):
                return f"block[:] = snapshots[{expr(snapshot)}]"
            case nodes.Save(snapshot):
                return f"snapshots[{expr(snapshot)}] = block[:]"
            case nodes.Fail(site, detail):
                return f"fail({expr(site)}, {expr(detail)})"
        return _JUMPS[type(statement)]

    def _holder(self, array: Array) -> str:
        return "block" if array in self.offsets else self.name(array)

    def _stored(self, array: Array, value: Expr) -> str:
        if array in self._checked and not array.wide and not array.real:
            return f"within({self._expr(value)}, {array.low}, {array.high}, {self._checked[array]})"
        return self._expr(value)

    def _cell(self, array: Array, index: Expr) -> str:
        offset = self.offsets.get(array, 0)
        if array in self._checked:
            last = f"len({self.name(array)}) - 1" if array.storage == "buffer" else array.size - 1
            checked = f"within({self._expr(index)}, 0, {last}, {self._checked[array]})"
            return f"{self._holder(array)}[{checked} + {offset}]"
        if isinstance(index, nodes.Op) and index.name == "+" and isinstance(step := index.arguments[1], Const):
            index, offset = index.arguments[0], offset + step.value
        if isinstance(index, Const):
            return f"{self._holder(array)}[{index.value + offset}]"
        return f"{self._holder(array)}[{self._expr(index)}{f' + {offset}' if offset else ''}]"

    def _expr(self, expr: Expr) -> str:
        match expr:
            case Const():
                return f"{expr.value:#x}" if expr.wide else str(expr.value)
            case nodes.RealConst():
                return f"({expr.value!r})"
            case Var():
                return self.name(expr)
            case nodes.Load():
                return self._cell(expr.array, expr.index)
            case nodes.Op(name="lowest", arguments=(Var() as bits,)):
                return f"(({self.name(bits)} & -{self.name(bits)}).bit_length() - 1)"
            case nodes.Op():
                return _FORMS.get(expr.name, f"({{0}} {expr.name} {{1}})").format(*map(self._expr, expr.arguments))
            case nodes.Select():
                return f"({self._expr(expr.then)} if {self._expr(expr.test)} else {self._expr(expr.otherwise)})"
        assert isinstance(expr, nodes.Checked)
        least = f"{expr.least} <= " if expr.value.low < expr.least else ""
        most = f" <= {expr.most}" if expr.value.high > expr.most else ""
        return f"(t if {least}(t := {self._expr(expr.value)}){most} else fail({self._expr(expr.site)}, t))"
