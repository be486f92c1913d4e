"""Does a user's main job with the rulesrun that this Python has installed, and writes or checks the seeded figures."""

import argparse
import contextlib
import difflib
import hashlib
import http.client
import importlib
import json
import os
import platform
import re
import runpy
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

HERE = Path(__file__).resolve().parent
GAME = str(HERE.parent / "games" / "life_and_death.yaml")
COMMAND = [sys.executable, "-m", "rulesrun"]
PATIENCE = 300  # seconds, after which a command counts as stuck


def run(*words: str, typed: str | None = None, status: int = 0) -> str:
    """Gives standard output, or standard error if the command is to fail. Unless typed to, it reads the null device."""
    done = subprocess.run(
        [*COMMAND, *words],
        input=typed,
        stdin=subprocess.DEVNULL if typed is None else None,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PATIENCE,
    )
    assert done.returncode == status and "Traceback" not in done.stderr, f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stderr if status else done.stdout


def figures_of(text: str) -> dict[str, Any]:
    """To nine digits, since systems differ in the last bits of a logarithm, and Pythons in those of a sum."""
    figures: dict[str, Any] = json.loads(text, parse_float=lambda number: float(f"{float(number):.9g}"))
    figures.pop("seconds", None)
    return figures


def scores_in(screen: str) -> str:
    return screen[screen.index("Scores:") :].splitlines()[0]


def validate() -> None:
    assert run("validate", GAME).endswith(": ok\n")


def play_record_and_replay() -> object:
    screen = run("play", GAME, "--seed", "1", "--record", "bots.json")
    assert scores_in(screen) == scores_in(run("replay", "bots.json"))
    return scores_in(screen), json.loads(Path("bots.json").read_bytes())["log"]


def leave_and_resume() -> object:
    """The hint goes through this system's own shell."""
    screen = run("play", GAME, "--players", "human,random", "--seed", "2", "--record", "a & b.json", typed="1\n")
    hint = screen[screen.index("Go on with: rulesrun") :].splitlines()[0]
    command = hint.replace("Go on with: rulesrun", f'"{sys.executable}" -m rulesrun')
    rest = subprocess.check_output(
        command, shell=True, input="1\n" * 500, text=True, errors="replace", timeout=PATIENCE
    )
    return scores_in(rest)


def simulate_on_two_threads() -> object:
    figures = figures_of(
        run("simulate", GAME, "-n", "200000", "--seed", "1", "--engine", "native", "--jobs", "2", "--json")
    )
    assert figures["engine"] == "native"

    # Once more in this process, where the threads can be seen.
    simulation, workers = (importlib.import_module(f"rulesrun.lab.{name}") for name in ("simulation", "workers"))
    play, threads, both = simulation.Games.__call__, set[int](), threading.Barrier(2, timeout=PATIENCE)

    def play_once_both_have_started(*arguments: object) -> object:
        if threading.current_thread() is not threading.main_thread() and threading.get_ident() not in threads:
            threads.add(threading.get_ident())
            both.wait()
        return play(*arguments)

    again = simulation.Simulation(importlib.import_module("rulesrun").load(GAME), ["random"] * 2, 1, "native")
    with mock.patch.object(simulation.Games, "__call__", play_once_both_have_started), workers.Workers(2) as two:
        list(again.run(200_000, two))
    assert len(threads) == 2 and again.summary()["wins"] == figures["wins"]
    return figures


def search_in_two_processes() -> object:
    shutil.copy(HERE / "witness.py", ".")
    words = "-n", "40", "--players", "mcts:50,witness:Witness", "--seed", "1", "--engine", "native", "--jobs", "2"
    figures = figures_of(run("simulate", "attack_and_defense", *words, "--json"))
    assert figures["engine"] == "native" and len(list(Path().glob("worker-*"))) == 2
    return figures


def search_a_wide_deck() -> object:
    """Its machine code has the largest stack frames, for which Windows has rules of its own."""
    Path("wide.yaml").write_text(runpy.run_path(str(HERE.parent / "tests" / "generated_games.py"))["wide_game"](960))
    words = "-n", "3", "--players", "mcts:20", "--seed", "1", "--engine", "native", "--jobs", "1"
    return figures_of(run("simulate", "wide.yaml", *words, "--json"))


def report() -> object:
    words = "kuhn_poker", "--players", "mcts:20", "--effort", "0.05", "--seed", "1", "--jobs", "2"
    figures = figures_of(run("report", *words, "--json", "-o", "report.html"))
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")
    return figures


def solve() -> object:
    figures = figures_of(run("solve", "kuhn_poker", "--json", "-o", "kuhn.policy"))
    assert abs(figures["values"][0] + 1 / 18) <= figures["nash_conv"] <= figures["target"]
    measured = figures_of(run("solve", "kuhn_poker", "--measure", "kuhn.policy", "--json"))
    assert abs(measured["nash_conv"] - figures["nash_conv"]) < figures["target"]
    assert len(figures.pop("strategy")) == 12  # their order may hang on the last bits of a sum
    return figures


def step_a_batch() -> object:
    """Machine code writes straight into NumPy's arrays."""
    game = importlib.import_module("rulesrun").load("leduc_poker")
    games = importlib.import_module("rulesrun.adapters.batch").BatchEnv(game, size=8, seed=1)
    step, digest, ended = games.reset(), hashlib.sha256(), 0
    for turn in range(40):
        step = games.step((step.mask.cumsum(axis=1) > turn % step.mask.sum(axis=1, keepdims=True)).argmax(axis=1))
        ended += int(step.done.sum())
        for array in step.observation, step.mask, step.player, step.rewards:
            digest.update(array.tobytes())
    assert ended
    return ended, digest.hexdigest()


def print_cards() -> object:
    said = run("print", GAME, "-o", "cards.pdf")
    assert Path("cards.pdf").read_bytes().startswith(b"%PDF-")
    if sys.platform == "win32":
        with open("cards.pdf", "rb"):  # as its viewer holds it
            assert "open in another program" in run("print", GAME, "-o", "cards.pdf", status=1)
    assert not list(Path().glob(".rulesrun-*"))
    return said


@contextlib.contextmanager
def server() -> Iterator[int]:
    words = [*COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(
        words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            assert process.stdout
            address = re.search(r"http://127.0.0.1:(\d+)/", line := process.stdout.readline())
            assert address, line
            yield int(address[1])
        finally:
            process.kill()


def serve() -> None:
    from websockets.sync.client import connect

    def request(path: str, body: object = None) -> bytes:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST" if body else "GET", path, json.dumps(body) if body else None)
            response = connection.getresponse()
            assert response.status in (200, 201), (path, response.status, response.read())
            return response.read()

    with server() as port:
        assert b"<html" in request("/") and request("/static/main.js")
        plan = {"game": "kuhn_poker", "seats": [{"player": "human", "name": name} for name in ("Ann", "Bob")]}
        key = json.loads(request("/api/tables", plan))["key"]
        assert b"<svg" in request(f"/api/tables/{key}/code")
        seat = json.loads(request(f"/api/tables/{key}/links"))["links"][-1]["key"]
        # With its own socket, the client looks for no proxy.
        with connect(
            f"ws://127.0.0.1:{port}/socket/{seat}", sock=socket.create_connection(("127.0.0.1", port))
        ) as table:
            while (message := json.loads(table.recv(PATIENCE)))["type"] != "table":
                assert message["type"] != "refused", message
        assert "in use by another" in run("serve", "--port", "0", status=1)


def extras() -> None:
    from distributed import LocalCluster

    words = "simulate", GAME, "-n", "200", "--seed", "1", "--engine", "python", "--json"
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        assert figures_of(run(*words, "--cluster", cluster.scheduler_address)) == figures_of(run(*words))
    game = importlib.import_module("rulesrun").load("kuhn_poker")
    spiel = importlib.import_module("rulesrun.adapters.openspiel").OpenSpielGame(game)
    importlib.import_module("pyspiel").random_sim_test(spiel, num_sims=3, serialize=False, verbose=False)
    zoo = importlib.import_module("rulesrun.adapters.pettingzoo").env(game)
    zoo.reset(seed=1)
    for _ in zoo.agent_iter():
        seen, _, is_over, is_cut_short, _ = zoo.last()
        zoo.step(None if is_over or is_cut_short else seen["action_mask"].argmax())


STEPS: list[Callable[[], object]] = [
    validate,
    play_record_and_replay,
    leave_and_resume,
    simulate_on_two_threads,
    search_in_two_processes,
    search_a_wide_deck,
    report,
    solve,
    step_a_batch,
    print_cards,
    serve,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--write", type=Path, metavar="FILE", help="Save the figures.")
    goal.add_argument("--expect", type=Path, metavar="FILE", help="Fail unless the figures are these.")
    parser.add_argument("--extras", action="store_true", help="Also try Dask, OpenSpiel and PettingZoo.")
    options = parser.parse_args()

    print(f"Smoke test on Python {platform.python_version()}, {sys.platform}", flush=True)
    figures = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.chdir(folder):
        os.environ.update(RULESRUN_CACHE=os.path.abspath("cache"), RULESRUN_DATA=os.path.abspath("data"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command would compile its libraries again
        for step in STEPS + [extras] * options.extras:
            started = time.monotonic()
            if (found := step()) is not None:
                figures[step.__name__] = found
            print(f"  ok  {step.__name__} ({time.monotonic() - started:.0f} s)", flush=True)

    text = json.dumps(figures, indent=1)
    if options.write:
        options.write.write_text(text, encoding="utf-8")
    elif text != (expected := options.expect.read_text(encoding="utf-8")):
        sys.exit(
            "\n".join(difflib.unified_diff(expected.splitlines(), text.splitlines(), "expected", "here", lineterm=""))
        )
    else:
        print("  ok  the seeded figures are as expected")


if __name__ == "__main__":
    main()
