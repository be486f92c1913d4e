"""Writes a program as LLVM assembly, plainly: LLVM's own passes tidy it.

Each function takes the address of the engine's memory. One that may halt gives only a flag that says so, which LLVM
sees through better than a pair, and puts its result at a second address.
The host passes arguments, and takes results, through a buffer. All addresses are worked out in bytes, by layout.py.
"""

import struct

from ..ir import nodes
from ..ir.nodes import Array, Block, Const, Expr, Function, Program, Stmt, Var
from ..ir.operations import may_fail
from .layout import Layout
from .llvm_helpers import helpers

_INSTRUCTIONS = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "<<": "shl", "subtract": "sub"}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}
_ON_REALS = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv"}
_REAL_COMPARISONS = {"==": "oeq", "!=": "une", "<": "olt", "<=": "ole", ">": "ogt", ">=": "oge"}
_HELPERS = {"//": "floor_divide", "%": "floor_modulo", "min": "llvm.smin.i64", "max": "llvm.smax.i64"}
_BIT_COUNTS = {"count": "ctpop", "lowest": "cttz", "highest": "ctlz"}
_MEMORY = "ptr noalias align 8 %memory"
_LARGEST_INLINED = 40
_SPLIT_INTO_WORDS = {"i192": 3, "i256": 4}  # LLVM would shift these through memory, and the processor would stall
_RARELY_SECOND = "!prof !0"


def to_llvm(program: Program, layout: Layout, can_deposit_bits: bool) -> str:
    module = _Module(program, layout)
    parts = [helpers(8 * layout.wide_size, can_deposit_bits)]
    parts += [_Function(module, function).text() for function in program.functions]
    parts += [module.entry(name, function) for name, function in program.entries.items()]
    parts += [module.constant(array) for array in program.arrays if array.storage == "constant"]
    return "\n".join([*parts, *module.metadata()])


def _zero(kind: str) -> str:
    return "0.0" if kind == "double" else "0"


def _is_cheap_and_safe(expr: Expr) -> bool:
    """Whether it may as well be worked out where it is not needed."""
    if isinstance(expr, nodes.Load):
        is_inside = expr.array.storage != "buffer" and 0 <= expr.index.low <= expr.index.high < expr.array.size
        return is_inside and _is_cheap_and_safe(expr.index)
    if isinstance(expr, nodes.Op):
        return expr.name in ("+", "&", "|", "without") and all(map(_is_cheap_and_safe, expr.arguments))
    return isinstance(expr, Const | Var)


class _Module:
    def __init__(self, program: Program, layout: Layout) -> None:
        self.program = program
        self.layout = layout
        self.wide = f"i{8 * layout.wide_size}"
        self.numbers: dict[object, int] = {thing: n for n, thing in enumerate([*program.arrays, *program.functions])}
        self.halting = {function for function in program.functions if function.level}
        # In statements, with the small functions that each calls. One that may call itself is never small.
        self.sizes = dict.fromkeys(self.halting, _LARGEST_INLINED + 1)
        for function in (each for each in program.functions if not each.level):
            statements = list(nodes.statements_in(function.body))
            called = [each.function for each in statements if isinstance(each, nodes.Call)]
            self.sizes[function] = len(statements) + sum(self.sizes[each] for each in called if self.is_small(each))
            if any(map(self._may_halt, nodes.statements_in(function.body))):
                self.halting.add(function)

    def _may_halt(self, statement: Stmt) -> bool:
        if isinstance(statement, nodes.Call) and statement.function in self.halting and not statement.catches:
            return True
        return isinstance(statement, nodes.Halt | nodes.Fail) or any(map(may_fail, statement.operands))

    def is_small(self, function: Function) -> bool:
        return self.sizes[function] <= _LARGEST_INLINED

    def type_of(self, expr: Expr | None) -> str:
        return "i64" if not expr else self.wide if expr.wide else "double" if expr.real else "i64"

    def result_of(self, function: Function) -> str:
        return "i1" if function in self.halting else self.type_of(function.result)

    def has_result_address(self, function: Function) -> bool:
        return function in self.halting and function.result is not None

    def entry(self, name: str, function: Function) -> str:
        lines, arguments = [f"define void @entry_{name}(ptr %memory, ptr %buffer) {{"], ["ptr %memory"]
        for parameter, at in zip(function.parameters, self.layout.argument_offsets(function.parameters), strict=False):
            lines += [
                f"%at{at} = getelementptr i8, ptr %buffer, i64 {at}",
                f"%a{at} = load {self.type_of(parameter)}, ptr %at{at}, align 8",
            ]
            arguments.append(f"{self.type_of(parameter)} %a{at}")
        kind = self.type_of(function.result)
        if function in self.halting:
            lines.append(f"store {kind} {_zero(kind)}, ptr %buffer, align 8")
            arguments += ["ptr %buffer"] * self.has_result_address(function)
        lines.append(f"%result = call {self.result_of(function)} @f{self.numbers[function]}({', '.join(arguments)})")
        if function not in self.halting:
            lines.append(f"store {kind} %result, ptr %buffer, align 8")
        return "\n".join([*lines, "ret void }"])

    def constant(self, array: Array) -> str:
        data = self.layout.encode(array, array.values)
        text = "\\" + data.hex("\\")
        return f'@c{self.numbers[array]} = private unnamed_addr constant [{len(data)} x i8] c"{text}", align 16'

    def metadata(self) -> list[str]:
        """Each array is a type of its own, so LLVM knows that no two overlap."""
        lines = ['!0 = !{!"branch_weights", i32 100000, i32 1}', '!1 = !{!"arrays"}']
        for number in range(len(self.program.arrays) + 1):  # the last is for the addresses of buffers
            kind = 2 * number + 2
            lines += [f'!{kind} = !{{!"a{number}", !1, i64 0}}', f"!{kind + 1} = !{{!{kind}, !{kind}, i64 0}}"]
        return lines


class _Function:
    def __init__(self, module: _Module, function: Function) -> None:
        self.module = module
        self.function = function
        self.type_of = module.type_of
        self.lines: list[str] = []
        self.allocas: list[str] = []
        self.slots: dict[Var, str] = {}
        self.loops: list[tuple[str, str]] = []
        self.labels = 0

    def text(self) -> str:
        module, function = self.module, self.function
        parameters = [f"{self.type_of(parameter)} %p{index}" for index, parameter in enumerate(function.parameters)]
        for parameter, typed in zip(function.parameters, parameters, strict=True):
            self.lines.append(f"store {typed}, ptr {self.slot(parameter)}")
        self.row_function(function) if isinstance(function, nodes.RowFunction) else self.block(function.body)
        self.give(_zero(self.type_of(function.result)))
        result = module.result_of(function)
        halt = ["halt:", "ret i1 true"] * (function in module.halting)
        parameters += ["ptr noalias %result"] * module.has_result_address(function)
        hint = " alwaysinline" if module.is_small(function) else ""
        name = f"@f{module.numbers[function]}"
        head = f"define internal {result} {name}({', '.join([_MEMORY, *parameters])}) nounwind{hint} {{"
        return "\n".join([head, *self.allocas, *self.lines, "unreachable", *halt, "}"])

    def new(self, instruction: str) -> str:
        name = f"%t{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def label(self) -> str:
        self.labels += 1
        return f"b{self.labels}"

    def leave(self, instruction: str, next_label: str = "") -> None:
        self.lines += [instruction, f"{next_label or self.label()}:"]

    def allocate(self, kind: str) -> str:
        name = f"%v{len(self.allocas)}"
        self.allocas.append(f"{name} = alloca {kind}\nstore {kind} {_zero(kind)}, ptr {name}")
        return name

    def slot(self, variable: Var) -> str:
        if variable not in self.slots:
            self.slots[variable] = self.allocate(self.type_of(variable))
        return self.slots[variable]

    def give(self, value: str) -> None:
        typed = f"{self.type_of(self.function.result)} {value}"
        if self.module.has_result_address(self.function):
            self.lines.append(f"store {typed}, ptr %result, align 8")
        self.leave("ret i1 false" if self.function in self.module.halting else f"ret {typed}")

    # Statements

    def block(self, block: Block) -> None:
        for statement in block:
            self.statement(statement)

    def statement(self, statement: Stmt) -> None:
        match statement:
            case nodes.Assign(target, value):
                self.lines.append(f"store {self.typed(value)}, ptr {self.slot(target)}")
            case nodes.Store(array, index, value):
                self.store(array, self.value(value), self.value(index))
            case nodes.Fill(array, value):
                self.fill(array, self.value(value))
            case nodes.Clear(array, start, count):
                self.clear(array, self.value(start), self.value(count))
            case nodes.If(test, then, otherwise):
                first, second, after = self.label(), self.label(), self.label()
                self.leave(f"br i1 {self.test(test)}, label %{first}, label %{second}", first)
                self.block(then)
                self.leave(f"br label %{after}", second)
                self.block(otherwise)
                self.leave(f"br label %{after}", after)
            case nodes.While(test, body):
                head, inside, after = self.label(), self.label(), self.label()
                self.leave(f"br label %{head}", head)
                self.leave(f"br i1 {self.test(test)}, label %{inside}, label %{after}", inside)
                self.loops.append((after, head))
                self.block(body)
                self.leave(f"br label %{self.loops.pop()[1]}", after)
            case nodes.Break() | nodes.Continue():
                self.leave(f"br label %{self.loops[-1][isinstance(statement, nodes.Continue)]}")
            case nodes.Call():
                self.call(statement)
            case nodes.Return(value):
                self.give(self.value(value) if value else "0")
            case nodes.Fail(site, detail):
                self.fail(self.value(site), self.value(detail))
            case nodes.Save(snapshot):
                size = self.module.layout.block_size
                at = self.new(f"mul i64 {self.value(snapshot)}, {size}")
                copy = self.new(f"getelementptr i8, ptr {self.outside('snapshots')}, i64 {at}")
                to, source = ("%memory", copy) if isinstance(statement, nodes.Restore) else (copy, "%memory")
                self.lines.append(f"call void @llvm.memcpy.p0.p0.i64(ptr {to}, ptr {source}, i64 {size}, i1 false)")
            case _:
                self.leave("br label %halt")

    def fail(self, site: str, detail: str, next_label: str = "") -> None:
        self.store(self.module.program.fault, site, "0")
        self.store(self.module.program.fault, detail, "1")
        self.leave("br label %halt", next_label)

    def call(self, statement: nodes.Call) -> None:
        module, function = self.module, statement.function
        arguments = [self.typed(argument) for argument in statement.arguments]
        if module.has_result_address(function):
            address = self.slot(statement.target) if statement.target else self.allocate(self.type_of(function.result))
            arguments.append(f"ptr {address}")
        kind = module.result_of(function)
        result = self.new(f"call {kind} @f{module.numbers[function]}({', '.join(['ptr %memory', *arguments])})")
        if function in module.halting:
            if not statement.catches:
                after = self.label()
                goes_on = self.new(f"xor i1 {result}, true")
                self.leave(f"br i1 {goes_on}, label %{after}, label %halt, {_RARELY_SECOND}", after)
        elif statement.target:
            self.lines.append(f"store {self.type_of(statement.target)} {result}, ptr {self.slot(statement.target)}")

    def row_function(self, function: nodes.RowFunction) -> None:
        new, vector, addresses = self.new, f"<{function.width} x float>", []
        for array, parameter in zip(function.arrays, ("%p0", "%p1"), strict=True):
            last = self.within(array, new(f"add i64 {parameter}, {function.width - 1}"), 0, self.last_index(array))
            addresses.append(self.element(array, new(f"sub i64 {last}, {function.width - 1}"))[1])
        first, second = (new(f"load {vector}, {address}") for address in addresses)
        if function.operation == "dot":
            products, width = new(f"fmul {vector} {first}, {second}"), function.width
            while width > 1:  # halves are added, in an order that is the same on every processor
                whole, width = f"<{width} x float>", width // 2
                masks = (", ".join(f"i32 {n}" for n in range(start, start + width)) for start in (0, width))
                low, high = (
                    new(f"shufflevector {whole} {products}, {whole} poison, <{width} x i32> <{m}>") for m in masks
                )
                products = new(f"fadd <{width} x float> {low}, {high}")
            self.give(new(f"fpext float {new(f'extractelement <1 x float> {products}, i32 0')} to double"))
            return
        if function.operation == "gate":
            is_open = new(f"fcmp ogt {vector} {second}, zeroinitializer")
            kept = new(f"select <{function.width} x i1> {is_open}, {vector} {first}, {vector} zeroinitializer")
            self.lines.append(f"store {vector} {kept}, {addresses[0]}")
            return
        factor = new(f"insertelement {vector} poison, float {new('fptrunc double %p2 to float')}, i32 0")
        factors = new(f"shufflevector {vector} {factor}, {vector} poison, <{function.width} x i32> zeroinitializer")
        total = new(f"fadd {vector} {first}, {new(f'fmul {vector} {factors}, {second}')}")
        self.lines.append(f"store {vector} {total}, {addresses[0]}")

    # Memory

    def address(self, thing: object) -> str:
        return self.new(f"getelementptr inbounds i8, ptr %memory, i64 {self.module.layout.offsets[thing]}")

    def outside(self, thing: object) -> str:
        """The address of a buffer, or of the snapshots."""
        return self.new(f"load ptr, ptr {self.address(thing)}, !tbaa !{2 * len(self.module.program.arrays) + 3}")

    def last_index(self, array: Array) -> int | str:
        if array.storage != "buffer" or not self.module.program.checks_accesses:
            return array.size - 1
        size = self.new(f"load i64, ptr {self.new(f'getelementptr i8, ptr {self.address(array)}, i64 8')}")
        return self.new(f"sub i64 {size}, 1")

    def clear(self, array: Array, start: str, count: str) -> None:
        if self.module.program.checks_accesses:
            last = self.last_index(array)
            start = self.within(array, start, 0, self.new(f"add i64 {last}, 1"))
            count = self.within(array, count, 0, self.new(f"sub i64 {self.new(f'add i64 {last}, 1')}, {start}"))
        size = self.module.layout.item_size[array]
        first = self.new(f"getelementptr [{size} x i8], ptr {self.outside(array)}, i64 {start}")
        length = self.new(f"mul i64 {count}, {size}")
        self.lines.append(f"call void @llvm.memset.p0.i64(ptr {first}, i8 0, i64 {length}, i1 false)")

    def element(self, array: Array, index: str) -> tuple[str, str]:
        """Its type, and its address with what LLVM may assume of it."""
        size, number = self.module.layout.item_size[array], self.module.numbers[array]
        find = self.outside if array.storage == "buffer" else self.address
        start = f"@c{number}" if array.storage == "constant" else find(array)
        index = self.within(array, index, 0, self.last_index(array))
        address = self.new(f"getelementptr inbounds [{size} x i8], ptr {start}, i64 {index}")
        kind = f"i{8 * size}" if not array.real else "float" if array.is_single_precision else "double"
        return kind, f"ptr {address}, align {min(size, 8)}, !tbaa !{2 * number + 3}"

    def within(self, array: Array, value: str, low: int, high: int | str) -> str:
        if not self.module.program.checks_accesses:
            return value
        note = f"ptr {self.address('bad access')}, i64 {self.module.numbers[array] + 1}"
        return self.new(f"call i64 @within(i64 {value}, i64 {low}, i64 {high}, {note})")

    def store(self, array: Array, value: str, index: str) -> None:
        kind, address = self.element(array, index)
        value = value if array.wide or array.real else self.within(array, value, array.low, array.high)
        if kind in ("i8", "i16", "float"):
            value = self.new(f"{'fptrunc double' if array.real else 'trunc i64'} {value} to {kind}")
        self.lines.append(f"store {kind} {value}, {address}")

    def fill(self, array: Array, value: str) -> None:
        counter, (head, inside, after) = self.allocate("i64"), (self.label() for _ in range(3))
        self.lines.append(f"store i64 0, ptr {counter}")
        self.leave(f"br label %{head}", head)
        index = self.new(f"load i64, ptr {counter}")
        self.leave(f"br i1 {self.new(f'icmp slt i64 {index}, {array.size}')}, label %{inside}, label %{after}", inside)
        self.store(array, value, index)
        self.lines.append(f"store i64 {self.new(f'add i64 {index}, 1')}, ptr {counter}")
        self.leave(f"br label %{head}", after)

    # Expressions

    def typed(self, expr: Expr) -> str:
        return f"{self.type_of(expr)} {self.value(expr)}"

    def test(self, expr: Expr) -> str:
        if isinstance(expr, nodes.Op) and expr.name in _COMPARISONS:
            a, b = expr.arguments
            comparison = f"fcmp {_REAL_COMPARISONS[expr.name]}" if a.real else f"icmp {_COMPARISONS[expr.name]}"
            return self.new(f"{comparison} {self.typed(a)}, {self.value(b)}")
        if isinstance(expr, nodes.Op) and expr.name == "not":
            return self.new(f"icmp eq {self.typed(expr.arguments[0])}, 0")
        return self.new(f"icmp ne {self.typed(expr)}, 0")

    def value(self, expr: Expr) -> str:
        match expr:
            case Const():
                return str(expr.value)
            case nodes.RealConst():
                return f"0x{struct.pack('>d', expr.value).hex()}"
            case Var():
                return self.new(f"load {self.type_of(expr)}, ptr {self.slot(expr)}")
            case nodes.Load():
                kind, address = self.element(expr.array, self.value(expr.index))
                loaded = self.new(f"load {kind}, {address}")
                if kind == "float":
                    return self.new(f"fpext float {loaded} to double")
                return (
                    self.new(f"{'s' if expr.low < 0 else 'z'}ext {kind} {loaded} to i64")
                    if kind in ("i8", "i16")
                    else loaded
                )
            case nodes.Select() if expr.wide and all(map(_is_cheap_and_safe, (expr.then, expr.otherwise))):
                test, then, otherwise = self.test(expr.test), self.typed(expr.then), self.typed(expr.otherwise)
                return self.new(f"select i1 {test}, {then}, {otherwise}, !unpredictable !{{}}")
            case nodes.Select():
                chosen = Var(expr.wide, expr.low, expr.high, "chosen")
                self.statement(
                    nodes.If(expr.test, [nodes.Assign(chosen, expr.then)], [nodes.Assign(chosen, expr.otherwise)])
                )
                return self.value(chosen)
            case nodes.Checked():
                value, outside, after = self.value(expr.value), self.label(), self.label()
                above = self.new(f"icmp sge i64 {value}, {expr.least}") if expr.value.low < expr.least else "true"
                below = self.new(f"icmp sle i64 {value}, {expr.most}") if expr.value.high > expr.most else "true"
                self.leave(
                    f"br i1 {self.new(f'and i1 {above}, {below}')}, label %{after}, label %{outside}, {_RARELY_SECOND}",
                    outside,
                )
                self.fail(self.value(expr.site), value, after)
                return value
        assert isinstance(expr, nodes.Op)
        if expr.name in _COMPARISONS or expr.name == "not":
            return self.new(f"zext i1 {self.test(expr)} to i64")
        write = self.real_operation if expr.real or expr.name == "int" else self.operation
        return write(expr, *map(self.value, expr.arguments))

    def real_operation(self, expr: nodes.Op, a: str, b: str = "") -> str:
        if expr.name in _ON_REALS:
            return self.new(f"{_ON_REALS[expr.name]} double {a}, {b}")
        if expr.name in ("min", "max"):
            is_second = self.new(f"fcmp {'olt' if expr.name == 'min' else 'ogt'} double {b}, {a}")
            return self.new(f"select i1 {is_second}, double {b}, double {a}")
        if expr.name == "sqrt":
            return self.new(f"call double @llvm.sqrt.f64(double {a})")
        return self.new(f"sitofp i64 {a} to double" if expr.real else f"fptosi double {a} to i64")

    def singleton(self, card: str) -> str:
        new, wide = self.new, self.module.wide
        word, bit = new(f"lshr i64 {card}, 6"), new(f"shl i64 1, {new(f'and i64 {card}, 63')}")
        cards = "0"
        for index in range(_SPLIT_INTO_WORDS[wide]):
            part = new(f"select i1 {new(f'icmp eq i64 {word}, {index}')}, i64 {bit}, i64 0")
            part = new(f"shl {wide} {new(f'zext i64 {part} to {wide}')}, {64 * index}")
            cards = new(f"or {wide} {cards}, {part}")
        return cards

    def bit_of(self, wide: str, cards: str, card: str) -> str:
        new = self.new
        word, bits = new(f"lshr i64 {card}, 6"), new(f"trunc {wide} {cards} to i64")
        for index in range(1, _SPLIT_INTO_WORDS[wide]):
            part = new(f"trunc {wide} {new(f'lshr {wide} {cards}, {64 * index}')} to i64")
            bits = new(f"select i1 {new(f'icmp eq i64 {word}, {index}')}, i64 {part}, i64 {bits}")
        shifted = new(f"lshr i64 {bits}, {new(f'and i64 {card}, 63')}")
        return new(f"and i64 {shifted}, 1")

    def operation(self, expr: nodes.Op, a: str, b: str = "", c: str = "") -> str:
        new, name, kind = self.new, expr.name, self.type_of(expr.arguments[0])

        def resized(value: str, source: str, target: str) -> str:
            return (
                value
                if source == target
                else new(f"{'zext' if source == 'i64' else 'trunc'} {source} {value} to {target}")
            )

        if name in _INSTRUCTIONS:
            return new(f"{_INSTRUCTIONS[name]} {kind} {a}, {b}")
        if name in _BIT_COUNTS:
            bits = new(f"call {kind} @llvm.{_BIT_COUNTS[name]}.{kind}({kind} {a}{', i1 false' * (name != 'count')})")
            bits = resized(bits, kind, "i64")
            return new(f"sub i64 {int(kind[1:]) - 1}, {bits}") if name == "highest" else bits
        match name:
            case "without":
                return new(f"and {kind} {a}, {new(f'xor {kind} {b}, -1')}")
            case "rest":
                return new(f"and {kind} {a}, {new(f'sub {kind} {a}, 1')}")
            case "singleton" | "has" if (kind if name == "has" else self.module.wide) in _SPLIT_INTO_WORDS:
                return self.singleton(a) if name == "singleton" else self.bit_of(kind, a, b)
            case "singleton":
                return new(f"shl {self.module.wide} 1, {resized(a, 'i64', self.module.wide)}")
            case "has" | "field":
                shifted = new(f"lshr {kind} {a}, {resized(b, 'i64', kind)}")
                return new(f"and i64 {resized(shifted, kind, 'i64')}, {c or 1}")
            case "nth" if kind == "i64":
                name = "nth_in_word"
            case "//" | "%" if expr.arguments[0].low >= 0 and expr.arguments[1].low > 0:
                return new(f"{'udiv' if name == '//' else 'urem'} i64 {a}, {b}")
        arguments = ", ".join([f"{kind} {a}", *(f"i64 {other}" for other in (b, c) if other)])
        return new(f"call i64 @{_HELPERS.get(name, name)}({arguments})")
