"""`validate` counts its work, so that it is bounded and gives the same answer on every machine."""

import itertools
import time

import pytest
import rulesrun
from rulesrun.lab.validation import validate
from rulesrun.language.analysis import check
from rulesrun.language.definition import Document
from rulesrun.language.diagnostics import Problems
from rulesrun.language.explaining.repairs import pinpointed
from rulesrun.language.files.sources import open_game

VARIANTS = "params: {k: 1}\nvariants:\n" + "".join(f"  v{n}: {{k: {n}}}\n" for n in range(10))


def messages(path, severity="error"):
    return [found.message for found in validate(str(path)) if found.severity == severity]


@pytest.fixture
def slow_machine(monkeypatch):
    """An hour passes between any two looks at a clock."""
    hours = itertools.count(step=3600.0)
    for clock in ("process_time", "thread_time", "perf_counter", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: next(hours))


def test_a_slow_machine_traces_a_misspelt_declaration(small_game, slow_machine):
    path = small_game("points = bonus\npoints += bonus\nend drawn", "params: {bonsu: 1}\n")
    assert messages(path) == ["`bonsu` seems to be misspelt."]


def test_a_slow_machine_plays_on_after_the_first_game(small_game, slow_machine):
    """Whichever face the first game rolls, the faults of the other three take a later game to find."""
    for face in range(1, 5):
        path = small_game(f"points = 1 // (random(1..4) - {face})\nend drawn")
        assert messages(path) == ["This divides by zero."]


def test_fewer_repairs_are_tried_on_a_file_that_is_much_work(small_game):
    def readings(more):
        read = []

        def checked(files):
            read.append(files)
            problems = Problems()
            return check(Document(files).define(None, {}, problems), problems)

        rules = "points = coins + gems + hats + rats\nend drawn"
        path = small_game(rules, "params: {coinz: 1, gemz: 1, hatz: 1, ratz: 1}\n" + more)
        with pytest.raises(rulesrun.GameError):
            pinpointed(open_game(path), checked)
        return len(read)

    assert readings("# a long file\n" * 8_000) == 2 < readings("")


def test_setups_that_are_too_much_work_to_play_are_named(small_game):
    path = small_game("points = k\nfor n in 1..900000: break\nend drawn", VARIANTS)
    (warning,) = [message for message in messages(path, "warning") if "Left out" in message]
    assert "`v9`" in warning and "`v0`" not in warning
