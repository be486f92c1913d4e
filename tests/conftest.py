import gc
import os
import random
import signal
import sys
import tempfile
import threading
from contextlib import nullcontext
from pathlib import Path

import pytest
import rulesrun.games
from click.testing import CliRunner
from hypothesis import settings
from playing import UNOPTIMISED, unoptimised
from reuse import bundled_games_reused
from rulesrun.commands import main
from rulesrun.engine.game import game_from_text
from rulesrun.engine.inner import has_native_engine
from rulesrun.lab.balance import game_spec

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("fuzz", deadline=None, database=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# A run has one cache of compiled games, which its workers inherit and which is never the user's own. So whether a
# game is compiled depends on other tests, and a test that cares names its engine or sets a cache of its own.
if "PYTEST_XDIST_WORKER" not in os.environ:
    _CACHE = tempfile.TemporaryDirectory(prefix="rulesrun-tests-")
    os.environ["RULESRUN_CACHE"] = _CACHE.name
    Path(_CACHE.name, UNOPTIMISED).mkdir()
    # With no bytecode kept anywhere, each process that a test starts would compile all that it imports.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        _BYTECODE = tempfile.TemporaryDirectory(prefix="rulesrun-bytecode-")
        os.environ["PYTHONPYCACHEPREFIX"] = _BYTECODE.name

# The terminal in which the tests are started must not shape what the commands print.
TERMINAL_SETTINGS = ["COLUMNS", "LINES", "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"]

# Started in the background, a shell ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

POOLS = "ThreadPoolExecutor", "moving", "loading", "thinking"  # how the names of the product's threads start
GAMES = Path(rulesrun.games.__file__).parent


def pytest_generate_tests(metafunc):
    if "bundled" in metafunc.fixturenames:
        metafunc.parametrize("bundled", sorted(path.stem for path in GAMES.glob("*.yaml")))


def pytest_collection_finish():
    """As in the command itself. Otherwise every library and collected test is searched for garbage again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(300_000)


@pytest.fixture(autouse=True, scope="session")
def reused():
    with bundled_games_reused():
        yield


@pytest.fixture(autouse=True, scope="module")
def survivors_frozen():
    """The games and programs that are kept for reuse would be searched for garbage too."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def optimised_if_marked(request):
    """Most tests would wait far longer for LLVM than for their games."""
    is_marked = request.node.get_closest_marker("optimised")
    with nullcontext() if is_marked or not has_native_engine() else unoptimised():
        yield


@pytest.fixture(autouse=True)
def isolated(monkeypatch):
    """Takes back what the product and its libraries change for the whole process."""
    environment, path, threads = dict(os.environ), list(sys.path), set(threading.enumerate())
    modules, unchanged = set(sys.modules), folder_and_signal_handlers()
    for name in TERMINAL_SETTINGS:
        monkeypatch.delenv(name, raising=False)
    random.seed(0)
    yield
    monkeypatch.undo()
    # Commands and servers do not wait for their last work, which would count as the next test's processor time.
    for thread in set(threading.enumerate()) - threads:
        if thread.name.startswith(POOLS):
            thread.join(120)
            assert not thread.is_alive()
    # A user's bot is imported from the current folder.
    if added := set(sys.path) - set(path):
        for name in set(sys.modules) - modules:
            if os.path.dirname(getattr(sys.modules[name], "__file__", None) or "") in added:
                del sys.modules[name]
    sys.path[:] = path
    # Dask sets PYTHONHASHSEED, among others.
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment)
    # A kept game remembers the engine that was chosen for it.
    game_from_text.cache_clear()
    game_spec._subject.cache_clear()
    assert folder_and_signal_handlers() == unchanged


def folder_and_signal_handlers():
    return os.getcwd(), signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)


@pytest.fixture
def run():
    """Runs the command line. An exception that would reach the user as a traceback fails the test."""

    def invoke(*words, typed=None):
        return CliRunner().invoke(main, [str(word) for word in words], input=typed, catch_exceptions=False)

    return invoke


@pytest.fixture
def little_mixing(monkeypatch):
    """For tests of resampling that do not look at the odds of the worlds."""
    monkeypatch.setattr("rulesrun.engine.sampling.worlds._WORK_TO_MIX", 1000)


@pytest.fixture
def edited(tmp_path):
    """A copy of a bundled game with some of its text replaced."""

    def edit(game, *replacements):
        text = (GAMES / f"{game}.yaml").read_text(encoding="utf-8")
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new, 1)
        path = tmp_path / f"{game}.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    return edit


@pytest.fixture
def small_game(tmp_path):
    """A file with these rules as its `game` phase, for two players with hands and points."""

    def write(rules, more="", deck="standard", players=2):
        body = "".join(f"    {line}\n" for line in rules.strip("\n").split("\n"))
        path = tmp_path / "small.yaml"
        path.write_text(
            f"format: 1\nname: Small\nplayers: {players}\ndeck: {deck}\n"
            "zones:\n  hand: {per: player, seen_by: owner}\n  table:\n  box: {seen_by: nobody}\n"
            f"counters:\n  points: {{per: player}}\nphases:\n  game: |\n{body}{more}",
            encoding="utf-8",
        )
        return path

    return write
