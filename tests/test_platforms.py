"""What differs on Windows and macOS, against mocks. `.ci/windows` runs the real thing."""

import ctypes
import io
import os
import shlex
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest
import rulesrun
from packaging.requirements import Requirement
from rulesrun import cache, console, quoting, saving
from rulesrun.commands import main
from rulesrun.table.terminal.screen import Terminal

ROOT = Path(__file__).parents[1]
ANSI = 0x4
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")


class SysOnWindows:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


class Device(io.StringIO):
    """A Windows console if it has a mode, and otherwise NUL. Escape codes are garbled while ANSI is off."""

    def __init__(self, mode=None, is_legacy=False):
        super().__init__()
        self.mode, self.is_legacy, self.is_garbled, self.was_flushed = mode, is_legacy, False, False

    def isatty(self):
        return True

    def write(self, text):
        written = super().write(text)
        self.is_garbled |= "\x1b" in text and not (self.mode or 0) & ANSI
        return written


class Kernel32:
    def GetConsoleMode(self, device, mode):
        mode.contents.value = device.mode or 0
        return device.mode is not None

    def SetConsoleMode(self, device, mode):
        if is_taken := not (device.is_legacy and mode & ANSI):
            device.mode = mode
        return is_taken

    def FlushConsoleInputBuffer(self, device):
        device.was_flushed = True


@pytest.fixture
def windows(monkeypatch):
    """Gives a function that replaces standard streams."""
    for module in (console, quoting):
        monkeypatch.setattr(module, "sys", SysOnWindows())
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=Kernel32()), raising=False)
    monkeypatch.setattr(console, "_handle", lambda stream: stream)
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def attach(**streams):
        for name, stream in streams.items():
            monkeypatch.setattr(sys, name, stream)

    return attach


def command(*words):
    with pytest.raises(SystemExit) as leaving:
        main([str(word) for word in words])
    return leaving.value.code


def test_bots_play_alone_when_the_input_is_nul(windows):
    windows(stdin=Device(), stdout=io.StringIO())
    assert command("play", "life_and_death") == 0
    assert "Scores:" in sys.stdout.getvalue()


def test_a_person_plays_at_a_windows_console(windows):
    windows(stdin=Device(mode=7), stdout=io.StringIO())
    assert command("play", "life_and_death") == 0
    assert "left before its end" in sys.stdout.getvalue()
    Terminal(rulesrun.load("life_and_death"), []).drop_typed_ahead()
    assert sys.stdin.was_flushed


def test_no_progress_is_drawn_on_nul(windows):
    windows(stdout=io.StringIO(), stderr=Device())
    assert command("simulate", "kuhn_poker", "-n", 2, "--engine", "python") == 0
    assert sys.stderr.getvalue() == ""


@pytest.mark.parametrize("is_legacy", [False, True])
def test_colour_is_never_garbled_and_the_console_is_left_as_it_was(windows, small_game, is_legacy):
    broken = small_game("deal 1 to hnad\nend drawn")
    windows(stdout=Device(3, is_legacy), stderr=Device(3, is_legacy))
    assert command("validate", broken) == command("play", broken) == 1
    for stream in (sys.stdout, sys.stderr):
        assert "error:" in stream.getvalue() and ("\x1b[" in stream.getvalue()) != is_legacy
        assert (stream.is_garbled, stream.mode) == (False, 3)


@pytest.mark.parametrize("is_legacy", [False, True])
def test_the_screen_is_wiped_in_a_classic_console(windows, monkeypatch, is_legacy):
    ran = []
    monkeypatch.setattr(os, "system", ran.append)
    windows(stdin=Device(7), stdout=Device(3, is_legacy))
    with console.ansi_turned_on():
        Terminal(rulesrun.load("kuhn_poker"), []).clear()
    assert (ran, sys.stdout.getvalue()) == ((["cls"], "") if is_legacy else ([], "\x1b[H\x1b[2J\x1b[3J"))
    assert not sys.stdout.is_garbled


@pytest.mark.parametrize(
    ("word", "spelled"),
    [
        (r"games\mine.yaml", r"games\mine.yaml"),
        (r"C:\My Games\é.yaml", r'"C:\My Games\é.yaml"'),
        ("a&b(1).yaml", '"a&b(1).yaml"'),
        ("Ann's.yaml", '"Ann\'s.yaml"'),
        ("easy,random", '"easy,random"'),
        ("my games\\", r'"my games\\"'),
        (r'title=a "b\"', r'"title=a ""b\\"""'),
        ("", '""'),
    ],
)
def test_a_word_is_quoted_for_the_shell_at_hand(monkeypatch, word, spelled):
    monkeypatch.setattr(quoting, "sys", SimpleNamespace(platform="win32"))
    assert quoting.command_line("rulesrun", word) == f"rulesrun {spelled}"
    monkeypatch.setattr(quoting, "sys", SimpleNamespace(platform="darwin"))
    assert shlex.split(quoting.command_line("rulesrun", word)) == ["rulesrun", word]


def test_hints_are_quoted_for_windows(windows, run, small_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'rulesrun play "my game.yaml"' in run("new", "my game.yaml").stdout
    left = run("play", "my game.yaml", "--players", "human", "--record", "a b.json", typed="save c d.json\n").stdout
    assert 'play --resume "a b.json"' in left and 'play --resume "c d.json"' in left
    small_game("ask player 1:\n  go: deal 30 to hand\nend drawn", "params: {unused: 1}\n").rename("bad game.yaml")
    said = run("simulate", "bad game.yaml").stderr
    assert 'rulesrun validate "bad game.yaml"' in said and 'rulesrun play "bad game.yaml"' in said
    said = run("play", "bad game.yaml", "--players", "human", "--record", "e f.json", typed="go\n").stderr
    assert 'rulesrun replay "e f.json"' in said


@pytest.mark.parametrize(
    ("call", "home"), [("import shlex", "quoting.py"), (".isatty(", "console.py"), ("os.replace(", "saving.py")]
)
def test_what_differs_between_systems_has_one_home(call, home):
    sources = (ROOT / "interpreter").rglob("*.py")
    assert [path.name for path in sources if call in path.read_text(encoding="utf-8")] == [home]


@pytest.fixture
def locked(monkeypatch):
    """Gives a function that makes the next so many replacements fail as they do on Windows."""
    refusals, replace = [], os.replace

    def replace_unless_locked(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(os, "replace", replace_unless_locked)
    monkeypatch.setattr(saving, "time", SimpleNamespace(sleep=lambda _: None))
    return lambda times: refusals.extend(PermissionError(13, "Access is denied") for _ in range(times))


def test_a_brief_lock_ends_no_recorded_game(run, locked, tmp_path):
    rulesrun.load("life_and_death")  # so that it is not the cache that meets the lock
    locked(3)
    assert run("play", "life_and_death", "--players", "random", "--record", tmp_path / "game.json").exit_code == 0
    assert rulesrun.load_record(tmp_path / "game.json").over
    assert os.listdir(tmp_path) == ["game.json"]


def test_a_file_held_by_its_viewer_is_kept_and_gets_a_hint(run, locked, tmp_path):
    output = tmp_path / "cards.pdf"
    output.write_bytes(b"%PDF-old")
    locked(1000)
    result = run("print", "kuhn_poker", "-o", output)
    assert result.exit_code == 1
    assert "cannot be written: Access is denied. If it is open in another program, close it there." in result.stderr
    assert (os.listdir(tmp_path), output.read_bytes()) == (["cards.pdf"], b"%PDF-old")


def test_the_cache_outlasts_a_brief_lock_and_leaves_no_litter_after_a_long_one(locked, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path / "cache"))
    for key, times in (("brief", 3), ("long", 1000)):
        locked(times)
        cache.keep(key, b"code")
    assert (os.listdir(tmp_path / "cache"), cache.fetch("brief")) == (["brief.code"], b"code")


def test_a_file_is_drafted_in_the_folder_whose_rights_it_should_inherit(tmp_path, monkeypatch):
    folders = []
    monkeypatch.setattr(os, "replace", lambda draft, _: folders.append(draft.parent))
    saving.write_atomically(tmp_path / "file", b"")
    assert folders == [tmp_path.resolve()]


@posix_only
def test_a_new_file_has_the_usual_mode_and_an_old_one_keeps_its_own(tmp_path):
    usual, new, old = (tmp_path / name for name in ("usual", "new", "old"))
    usual.touch()
    old.touch(0o640)
    before = old.stat().st_mode
    for path in (new, old):
        saving.write_atomically(path, b"data")
    assert (new.stat().st_mode, old.stat().st_mode) == (usual.stat().st_mode, before)


@pytest.mark.parametrize(
    ("system", "machine", "python", "versions"),
    [
        ("linux", "x86_64", "3.11", [">=0.45"]),
        ("linux", "aarch64", "3.14", [">=0.45"]),
        ("linux", "i686", "3.11", []),
        ("linux", "armv7l", "3.11", []),
        ("win32", "AMD64", "3.11", [">=0.45"]),
        ("win32", "x86", "3.11", []),
        ("darwin", "arm64", "3.14", [">=0.45"]),
        ("darwin", "x86_64", "3.13", ["<0.46,>=0.45"]),
        ("darwin", "x86_64", "3.14", []),
        ("freebsd14", "amd64", "3.11", []),
    ],
)
def test_llvmlite_is_asked_for_where_it_has_a_wheel(system, machine, python, versions):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = [each for each in map(Requirement, project["dependencies"]) if each.name == "llvmlite"]
    assert [str(each.specifier) for each in wanted if each.marker.evaluate(there)] == versions


def test_a_checkout_names_a_missing_library():
    done = subprocess.run([sys.executable, "-S", "-E", ROOT / "cli.py", "list"], capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("rulesrun needs the library `click`.")


def test_a_checkout_that_is_not_installed_answers_for_its_version(run, monkeypatch):
    assert run("--version").stdout == f"rulesrun, version {metadata.version('rulesrun')}\n"
    monkeypatch.setattr(metadata, "version", lambda _: metadata.distribution("not-installed").version)
    assert "not installed" in run("--version").stdout
