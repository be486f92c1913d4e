"""Ctrl-C stops machine code, even where that would never stop by itself."""

import os
import signal
import subprocess
import sys

import pytest

pytest.importorskip("llvmlite")

# The entry that is called this often says so, and then spins in machine code.
STUCK = """
import itertools, sys
from rulesrun.compiler.backends import native_engine
from rulesrun.compiler.ir import nodes
from rulesrun.compiler.ir.operations import ONE

fault, spin = nodes.Array("fault", "scratch", 2), nodes.Function("spin", [], None, [nodes.While(ONE, [])])
stuck = native_engine.NativeCode(nodes.Program({"spin": spin}, [spin], [fault], fault, 1), optimised=False)
run, calls = native_engine._run, itertools.count(1 - int(sys.argv[1]))


def run_or_spin(code, entry, *memory):
    if next(calls) == 0:
        print("stuck", flush=True)
        code, entry = stuck, "spin"
    run(code, entry, *memory)


native_engine._run = run_or_spin
"""


def interrupted(script, call):
    with subprocess.Popen(
        [sys.executable, "-c", STUCK + script, str(call)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout.readline() == "stuck\n"
            os.kill(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert "Traceback" not in err
    return process.returncode, out, err


@pytest.mark.parametrize(
    ("call", "words"),
    [(1, "--jobs 1"), (5, "--jobs 2"), (3, "--jobs 1 --players easy")],
    ids=["on the main thread", "on a worker thread", "in a search"],
)
def test_a_stuck_simulation_stops_and_tells_what_it_has(call, words):
    command = f"rulesrun simulate kuhn_poker -n {10**12} --engine native {words}"
    status, out, err = interrupted(f"sys.argv = {command.split()}\nfrom rulesrun.__main__ import run as go\ngo()", call)
    assert status == 130 and "Stopped after" in err and "Kuhn" in out


def test_a_program_can_go_on_after_ctrl_c():
    script = """
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay, play_at_random
compiled = rules_of(rulesrun.load("kuhn_poker")).compiled(RandomPlay)
expected = play_at_random(compiled, 1, 0, 50)
compiled.insist_on("native")
try:
    play_at_random(compiled, 1, 0, 50)
except KeyboardInterrupt:
    print(play_at_random(compiled, 1, 0, 50) == expected)
"""
    assert interrupted(script, 1)[:2] == (0, "True\n")
