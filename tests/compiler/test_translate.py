"""Kernel code means what it means in Python, on both engines, or it is refused."""

import importlib.util
import random
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from rulesrun.compiler.backends.python_engine import PythonEngine
from rulesrun.compiler.ir.nodes import Array, BadAccess, Program, called_from
from rulesrun.compiler.ir.verifier import verify
from rulesrun.compiler.kernel import memory
from rulesrun.compiler.kernel.translate import Kernel, Untranslatable

HEAD = """from rulesrun.compiler.kernel.primitives import *


def bump(m, by: int) -> int:
    m.cells[0] = (m.cells[0] + by) % 1000
    return m.cells[0]


def pick(a: int, b: int, first: bool) -> int:
    return a if first else b


def half(a: float) -> float:
    return a / 2


def silent(m) -> None:
    m.cells[1] = 5


def first(m, other: int) -> int:
    return m.cells[0] - other


def main(m, a: int, b: int, s: Cards) -> int:
"""
CARDS = 130
FORMS = {
    "n": [
        *[
            "a",
            "b",
            "0",
            "1",
            "7",
            "10",
            "(-3)",
            "True",
            "m.cells[0]",
            "m.cells[{n} % 4]",
            "bump(m, {n})",
            "first(m, {n})",
        ],
        *["({n} + {n})", "({n} - {n})", "({n} % 50 * ({n} % 50))", "({n} // ({n} or 2))", "({n} % ({n} or -3))"],
        *["int({r} * 7)", "({r} < {r})", "(not {r} >= {n})", "({r} == {n})"],
        *["({n} and {n})", "({n} or {n})", "({n} or {n} and {n})", "(not {n})", "(not {s})", "(-{n})"],
        *["({n} < {n})", "({n} >= {n})", "({n} == {n})", "({s} != {s})", "(not ({n} > {n} or {s}))"],
        *["({n} & {n})", "({n} | {n})", "({n} & ~{n})", "(1 << {n} % 9)", "min({n}, {n})", "max({n}, {n})"],
        *["({n} if {n} else {n})", "({n} if {s} and {n} else {n})", "pick({n}, {n}, False)", "isqrt({n} % 999)"],
        *["count({s})", "has({s}, {n} % 130)", "lowest({s} | singleton(129))", "highest({s} | singleton(0))"],
        *[
            "nth({s} | singleton(3) | singleton(70), {n} % 2)",
            "random_below({n}, {n}, 100)",
            "(hash_combine({n}, {n}) % 100)",
        ],
    ],
    "r": [
        *["0.25", "(-1.5)", "({n} % 99 / 3)", "float({n} % 99)", "({r} + {n} % 9)", "({r} - {r})", "({r} * 0.7)"],
        *["(-{r})", "min({r}, {r})", "max({r}, 1)", "sqrt(max({r}, 0))", "({r} if {n} else {r})", "half({n} % 99)"],
    ],
    "s": ["s", "NO_CARDS", "singleton({n} % 130)", "({s} | {s})", "({s} & {s})", "({s} & ~{s})", "({s} or {s})"],
}
LINES = ["a = {n} % 1000", "b += {n} % 9", "s = {s}", "m.cells[{n} % 4] = {n} % 99", "m.cells[0] += {n} % 9"]
LOOPS = ["range({n} % 4)", "range({n} % 3, {n} % 5)", "each({s} & (singleton(1) | singleton(129)))", "each({n} % 8)"]


def filled(form, chooser, depth=3):
    for kind, forms in FORMS.items():
        while f"{{{kind}}}" in form:
            choice = chooser.choice([each for each in forms if depth or "{" not in each])
            form = form.replace(f"{{{kind}}}", filled(choice, chooser, depth - 1), 1)
    return form


def block(chooser, depth, in_loop=False):
    for _ in range(chooser.randint(1, 3)):
        kind = chooser.choice(["line", "line", "if", "for", "while", "jump"] if depth else ["line"])
        inner = (f"    {line}" for line in block(chooser, depth - 1, in_loop or kind != "if"))
        if kind == "if":
            yield from (filled("if {n} or {s}:", chooser), *inner, "else:", filled("    " + LINES[0], chooser))
        elif kind == "for":
            yield from (filled(f"for i{depth} in {chooser.choice(LOOPS)}:", chooser), f"    b += i{depth}", *inner)
        elif kind == "while":
            yield from (
                f"w{depth} = 0",
                filled(f"while w{depth} < 3 and {{n}}:", chooser),
                f"    w{depth} += 1",
                *inner,
            )
        elif kind == "jump":
            yield filled(f"if {{n}} > 3: {chooser.choice(['break', 'continue']) if in_loop else 'return b'}", chooser)
        else:
            yield filled(chooser.choice(LINES), chooser)


class Memory:
    cells = Array("cells", "scratch", 4)
    grown, lent = memory.Memory("buffer").array("grown"), memory.Memory("buffer").reals("lent", single_precision=True)
    add, gate = memory.row_adder(lent, lent, 4), memory.row_gate(lent, lent, 4)
    dot = memory.row_multiplier(lent, lent, 4)
    table = Array("table", "constant", 2, values=(1, 2))


@pytest.fixture
def kernel_function(tmp_path, monkeypatch):
    def define(lines):
        path = tmp_path / f"kernel_{tmp_path.name}.py"
        path.write_text(HEAD + "".join(f"    {line}\n" for line in lines))
        spec = importlib.util.spec_from_file_location(path.stem, path)
        monkeypatch.setitem(sys.modules, path.stem, importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules[path.stem])
        return sys.modules[path.stem].main

    return define


def main():
    """Only its name is used."""


def translated(source):
    kernel = Kernel(CARDS)
    function = kernel.function(source, Memory())
    kernel.finish()
    return function


def engines_for(source):
    function, fault = translated(source), Array("fault", "scratch", 2)
    arrays = [Memory.cells, Memory.grown, Memory.lent, fault]
    program = Program({"main": function}, called_from([function]), arrays, fault, CARDS, 0, True)
    verify(program)
    yield PythonEngine(program)
    if importlib.util.find_spec("llvmlite"):
        from rulesrun.compiler.backends.native_engine import NativeCode, NativeEngine

        yield NativeEngine(NativeCode(program, optimised=False))


def assert_runs_as_in_python(source, chooser):
    for engine in engines_for(source):
        for _ in range(12):
            arguments = chooser.randint(-5, 20), chooser.randint(-1, 1), chooser.getrandbits(chooser.choice([1, CARDS]))
            plain = SimpleNamespace(cells=[chooser.randint(0, 5) for _ in range(4)])
            engine.put(Memory.cells, plain.cells)
            assert engine.call(main, *arguments) == source(plain, *arguments)
            assert engine.get(Memory.cells) == plain.cells


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_function_runs_as_in_python(seed, kernel_function):
    chooser = random.Random(seed)
    source = kernel_function([*block(chooser, 2), filled("return a + b + count(s) + {n}", chooser)])
    assert_runs_as_in_python(source, chooser)


@pytest.mark.parametrize(
    "code",
    [
        "return 10 or 7",
        "return a and 7",
        "return m.cells[0] + bump(m, 1)",
        "m.cells[bump(m, 1) % 4] = m.cells[0]\nreturn 0",
        "for i in range(a):\n    a -= 1\nreturn a",
    ],
)
def test_a_hard_case_runs_as_in_python(code, kernel_function):
    assert_runs_as_in_python(kernel_function(code.split("\n")), random.Random(1))


@pytest.mark.parametrize(
    "code",
    [
        *["for i in range(0, 10, 2): b += i", "for i in [1, 2]: b += i", "for i in reversed(range(3)): b += i"],
        *["for i in range(3): i = 5", "for a in range(3): b += a", "for i in range(3): pass\nb = i"],
        *["for i in range(3): pass\nelse: b = 1", "while a: break\nelse: b = 1"],
        *["a = b = 1", "a, b = b, a", "c: int = 1", "del a", "assert a", "raise TypeError", "a + 1", "import os"],
        *["a = 1 < b < 3", "a = a / 2", "a = a >> 1", "a = a ^ b", "a = a ** 2", "a = ~a", "a = +a", "a = a is b"],
        *["a = 1.5", "a = 'text'", "a = None", "a = 1 << 70", "a = [1][0]", "a = (c := 1)", "a = unknown"],
        *["a = min(a, b, 1)", "a = abs(a)", "a = pick(a, b, first=True)", "a = pick(a, b)", "a = pick(a, b, a)"],
        *["a = 1.5 // 2", "a = count(0.5)", "a = m.cells[a / 1]", "a = not 0.5", "a = int(0.5 if a else 1)"],
        *["a = s", "s = a", "a = count(s + 1)", "s &= 1", "a = s < s", "s = s or a", "a = bump(m, s)", "return s"],
        *["a = silent(m)", "a = main(m, a, b, s)", "return", "m = 1", "a = m.cells"],
        *["a = m.cells[-1]", "a = m.cells[1:2]", "m.table[0] = 1", "m.cells[bump(m, 1)] += 1"],
    ],
)
def test_what_it_cannot_translate_is_refused_at_its_line(code, kernel_function):
    with pytest.raises(Untranslatable, match=r"kernel_.*\.py:(26|27): `"):
        translated(kernel_function([*code.split("\n"), "return a"]))


def test_a_function_must_give_its_value_on_every_path(kernel_function):
    with pytest.raises(Untranslatable, match="must end in a `return`"):
        translated(kernel_function(["if a:", "    return 1"]))


@pytest.mark.parametrize("index", [-1, 4])
def test_a_checked_program_catches_an_index_outside_its_array(index, kernel_function):
    for engine in engines_for(kernel_function(["return m.cells[a]"])):
        with pytest.raises(BadAccess, match="cells"):
            engine.call(main, index, 0, 0)
        assert engine.call(main, 3, 0, 0) == 0


def test_a_buffer_grows_or_lies_in_the_hosts_memory(kernel_function):
    source = kernel_function(["m.grown[a] += 5", "clear(m.lent, 1, 2)", "m.lent[b] = m.lent[0] / 3", "return a"])
    for engine in engines_for(source):
        engine.resize(Memory.grown, 2)
        engine.lend(Memory.lent, floats := np.ones((2, 2), np.float32))
        engine.call(main, 1, 3, 0)
        engine.resize(Memory.grown, 4)
        engine.call(main, 3, 3, 0)
        assert engine.get(Memory.grown) == [0, 5, 0, 5]
        assert floats.tolist() == [[1, 0], [0, np.float32(1 / 3)]]
        with pytest.raises(BadAccess, match="grown"):
            engine.call(main, 4, 0, 0)


def test_rows_of_reals_are_worked_on_at_once(kernel_function):
    source = kernel_function(["m.add(0, 4, 0.5)", "m.gate(4, 0)", "return int(m.dot(0, 4))"])
    for engine in engines_for(source):
        engine.lend(Memory.lent, floats := np.array([1, -9, 0, 2, 4, 6, 0, -2], np.float32))
        assert engine.call(main, 0, 0, 0) == 10
        assert floats.tolist() == [3, -6, 0, 1, 4, 0, 0, -2]
