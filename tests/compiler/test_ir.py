"""Range analysis, suspension, the printer and the verifier, each by itself."""

import itertools

import pytest
import rulesrun
from hypothesis import given
from hypothesis import strategies as st
from rulesrun.compiler.backends.python_engine import PythonEngine
from rulesrun.compiler.ir import nodes
from rulesrun.compiler.ir.builder import Builder
from rulesrun.compiler.ir.nodes import Array, Function, Program, Var
from rulesrun.compiler.ir.operations import MEANINGS, NO_CARDS, ONE, ZERO, checked, const, load, op
from rulesrun.compiler.ir.printer import function_text, program_text
from rulesrun.compiler.ir.suspension import make_suspendable
from rulesrun.compiler.ir.verifier import InvalidProgram, verify
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay

FAULT, LOG = Array("fault", "scratch", 2), Array("log", "state", 1)
RANGES = st.tuples(st.integers(-6, 6), st.integers(0, 5)).map(lambda pair: range(pair[0], sum(pair) + 1))


def evaluated(expr, values):
    if isinstance(expr, nodes.Op):
        return MEANINGS[expr.name](*(evaluated(each, values) for each in expr.arguments))
    return expr.value if isinstance(expr, nodes.Const) else values[expr]


@pytest.mark.parametrize("name", ["+", "-", "*", "//", "%", "min", "max", "==", "!=", "<", "<=", ">", ">="])
@given(first=RANGES, second=RANGES)
def test_a_range_holds_every_value_and_simplifying_changes_none(name, first, second):
    a, b = (Var(False, each[0], each[-1], "x") if len(each) > 1 else const(each[0]) for each in (first, second))
    result = op(name, a, b)
    for x, y in itertools.product(first, second):
        if y or name not in ("//", "%"):
            assert result.low <= MEANINGS[name](x, y) == evaluated(result, {a: x, b: y}) <= result.high


def test_a_check_is_dropped_only_where_it_cannot_fail():
    die = Var(False, 1, 6, "die")
    assert checked(die, 0, 6, lambda: ONE) is die
    kept = checked(op("+", die, 1), 0, 6, lambda: ONE)
    assert isinstance(kept, nodes.Checked) and (kept.low, kept.high) == (2, 6)


def program_of(function, *arrays):
    return Program({"main": function}, nodes.called_from([function]), [FAULT, LOG, *arrays], FAULT, 1)


def main():
    """Only its name is used."""


def test_a_suspended_program_goes_on_from_its_block_alone():
    digit, inner, outer = Var(False, 0, 9, "digit"), Builder(), Builder()
    inner.add(nodes.Wait())
    inner.store(LOG, 0, op("+", op("*", load(LOG, 0), 10), digit))
    inner.add(nodes.Return(op("*", digit, 2)))
    append = Function("append", [digit], Var(False, 0, 18, "twice"), inner.block)
    total = outer.variable("total", ZERO, like=const(99))
    with outer.counting(ONE, const(4)) as number, outer.when(op("!=", number, 3)):
        outer.assign(total, op("+", total, outer.call(append, number)))
    outer.add(nodes.Return(total))
    function = Function("main", [], total, outer.block)
    program = program_of(function, *make_suspendable(nodes.called_from([function])))
    verify(program)
    block, steps = [0] * program.block_size, []
    for _ in range(4):
        engine = PythonEngine(program)
        engine.use_block(block)
        steps.append((engine.call(main), *engine.get(LOG)))
        block = engine.block()
    assert steps == [(0, 0), (0, 1), (0, 12), (2 + 4 + 8, 124)]


def test_a_function_is_printed():
    builder, limit = Builder(), Var(False, 0, 9, "limit")
    with builder.counting(ONE, limit) as number, builder.when(op(">", number, 2)):
        builder.store(LOG, 0, op("max", number, load(LOG, 0)))
    assert function_text(Function("count up", [limit], None, builder.block)).splitlines() == [
        "def count_up(limit):",
        "    last = limit",
        "    upcoming = 1",
        "    while (upcoming <= last):",
        "        number = upcoming",
        "        upcoming = (upcoming + 1)",
        "        if (number > 2):",
        "            log[0] = max(number, log[0])",
    ]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (nodes.Break(), "outside any loop"),
        (nodes.Wait(), "not rewritten"),
        (nodes.Store(LOG, ZERO, NO_CARDS), "mixed up"),
        (nodes.Store(LOG, ZERO, Var(False, 0, 1, "ghost")), "`ghost` is never set"),
        (nodes.Store(Array("stray", "state", 1), ZERO, ONE), "`stray` cannot be written"),
        (nodes.Return(ONE), "number of values"),
        (nodes.Call(None, Function("other", [Var(False, 0, 1, "x")], None, []), ()), "number of values"),
        (nodes.If(nodes.Op(False, 0, 1, "+", (NO_CARDS, ONE)), [], []), "mixed up"),
    ],
)
def test_the_verifier_refuses(statement, message):
    with pytest.raises(InvalidProgram, match=message):
        verify(program_of(Function("main", [], None, [statement])))


def test_a_bundled_game_lowers_to_a_valid_program(bundled):
    rules = rules_of(rulesrun.load(bundled))
    for program in rules.stepper.lowered.program, rules.compiled(RandomPlay).program:
        verify(program)
        assert "def game(" in program_text(program)
