"""A table with an expert, which must first learn the game."""

import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import visiting
from classroom import Classroom, work
from rulesrun.table.web import learner
from visiting import PATIENCE, SPECTATOR

try:
    from playwright.sync_api import expect
except ImportError:  # the `chromium` fixture says so
    expect = None

pytest.importorskip("llvmlite")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
EXPERT_FIRST, EXPERT_SECOND = ["expert", "human"], ["human", "expert"]
EACH_PICKS = "for p in players:\n  ask p:\n    left: p.points += 1\n    right\nend with highest points"


@pytest.fixture(autouse=True)
def classroom(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(learner, "_work", partial(work, tmp_path))
    return Classroom(tmp_path)


def until(socket, kind, **wanted):
    while True:
        socket.received.append(socket.connection.recv(PATIENCE))
        message = json.loads(socket.received[-1])
        if message["type"] in ("table", "turn"):
            socket.table = message
        if message["type"] == kind and wanted.items() <= message.items():
            return message
        assert message.get("state") != "failed" and message["type"] != "refused", message


def halfway(socket):
    return until(socket, "learning", state="learning", text="Training", percent=50)


def states(socket):
    return [message["state"] for message in map(json.loads, socket.received) if message["type"] == "learning"]


def test_everyone_sees_it_learn_and_then_it_plays_what_it_learned(serve, small_game, classroom, stored):
    classroom.hold()
    server = serve(small_game(EACH_PICKS, players=3))
    keys = server.set_table(None, ["human", "expert", "expert"])
    ann = server.sit(keys[0])
    assert halfway(ann)["seats"] == [1, 2]
    spectator = server.sit(keys[SPECTATOR])
    halfway(spectator)
    ann.play("right", spectator)
    assert stored() == ["right"]
    classroom.release()
    for socket in ann, spectator:
        until(socket, "learning", state="ready")
        assert until(socket, "turn", number=3)["end"]["winners"] == [1, 2]
    assert server.request(f"/api/tables/{keys[0]}/record").json["players"] == ["human", "expert", "expert"]


def test_tables_share_a_lesson_other_games_queue_and_other_bots_go_on(serve, small_game, classroom):
    classroom.hold()
    server = serve(small_game(EACH_PICKS))
    first, second = (server.sit(server.set_table("kuhn_poker", EXPERT_FIRST)[1]) for _ in range(2))
    halfway(first), halfway(second)
    queued = server.sit(server.set_table(None, EXPERT_FIRST)[1])
    assert "another game" in until(queued, "learning")["text"]
    server.sit(server.set_table("kuhn_poker", ["easy", "human"])[1]).next("turn")
    assert len(classroom.processes()) == 1
    classroom.release()
    for socket in first, second, queued:
        until(socket, "turn", number=1)
    assert len(classroom.processes()) == 2


def test_a_lesson_outlasts_a_reload_but_one_that_nobody_waits_for_is_not_begun(serve, small_game, classroom):
    classroom.hold()
    server = serve(small_game(EACH_PICKS))
    key = server.set_table("kuhn_poker", EXPERT_FIRST)[1]
    halfway(ann := server.sit(key))
    until(queued := server.sit(server.set_table(None, EXPERT_FIRST)[1]), "learning")
    for socket in ann, queued:
        socket.connection.close()
    halfway(ann := server.sit(key))
    last = server.sit(server.set_table("leduc_poker", EXPERT_FIRST)[1])
    until(last, "learning")
    classroom.release()
    until(ann, "turn"), until(last, "turn")
    assert len(classroom.processes()) == 2


def test_without_a_cache_it_still_learns_only_once(serve, classroom, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    server = serve()
    for expected in ({"learning", "ready"}, {"ready"}):
        until(socket := server.sit(server.set_table("kuhn_poker", EXPERT_FIRST)[1]), "turn")
        assert set(states(socket)) == expected
    assert len(classroom.processes()) == 1


def test_a_table_carries_on_after_a_restart_with_the_cache_or_without(serve, classroom, tmp_path):
    classroom.hold()
    server = serve()
    keys = [server.set_table("kuhn_poker", EXPERT_SECOND)[0] for _ in range(3)]
    for key in keys:
        halfway(ann := server.sit(key))
        ann.play("bet")
    server.stop()
    assert not set(classroom.processes()) & {child.pid for child in multiprocessing.active_children()}
    classroom.release()
    for key, lessons in zip(keys, (2, 2, 3), strict=True):
        if lessons == 3:
            shutil.rmtree(tmp_path / "cache")
        server.start()
        assert "end" in until(server.sit(key), "turn", number=2)
        assert len(classroom.processes()) == lessons
        server.stop()


def test_a_fault_in_learning_stops_the_table_and_a_rematch_has_the_mended_rules(serve, small_game):
    game = small_game("ask player 1:\n  left\n  right: player 1.points = 1 // player 2.points\nend drawn")
    server = serve()
    server.catalogue.paths["faulty"] = game  # the author's own file would be refused for a fault that is so soon met
    key = server.set_table("faulty", EXPERT_SECOND)[0]
    fault = until(server.sit(key), "table")["end"]["fault"]
    assert "the expert learned from" in fault and "small.yaml:15" in fault and "Traceback" not in fault
    small_game(EACH_PICKS)
    until(server.sit(server.request(f"/api/tables/{key}/rematch", {}).json["key"]), "learning", state="ready")


def test_without_llvmlite_it_is_not_offered_and_a_stored_table_says_why(serve, small_game, tmp_path, monkeypatch):
    server = serve(small_game(EACH_PICKS, players=3))
    assert server.request("/api/games/war").json["kinds"] == ["human", "easy", "normal", "hard", "expert", "random"]
    key = server.set_table(None, ["human", "expert", "easy"])[0]
    (tmp_path / "no llvmlite").touch()
    monkeypatch.setattr("rulesrun.table.web.seats.has_native_engine_installed", lambda: False)
    assert "expert" not in server.request("/api/games/war").json["kinds"]
    assert server.ask_for_a_table("war", EXPERT_SECOND).status == 400
    assert "needs llvmlite" in until(server.sit(key), "learning", state="failed")["text"]


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_learning_ends_with_the_server(launch, classroom, monkeypatch, ending):
    """The signal goes to the whole group for Ctrl-C, as from a terminal. The output ends once no process holds it."""
    classroom.hold()
    program = (
        f"import functools, sys; sys.path[:0] = [{str(Path(visiting.__file__).parent)!r}]; import classroom\n"
        f"classroom.learner._work = functools.partial(classroom.work, {str(classroom.folder)!r})\n"
        "from rulesrun.__main__ import run; run()"
    )
    start = partial(subprocess.Popen, process_group=0)
    with monkeypatch.context() as patch:
        patch.setattr(
            subprocess, "Popen", lambda words, **how: start([sys.executable, "-c", program, *words[3:]], **how)
        )
        server = launch()
    halfway(server.sit(server.set_table("kuhn_poker", EXPERT_FIRST)[1]))
    (os.killpg if ending == "SIGINT" else os.kill)(server.process.pid, getattr(signal, ending))
    _, notices = server.process.communicate(timeout=PATIENCE)
    assert server.process.returncode == (130 if ending == "SIGINT" else -signal.SIGKILL)
    assert notices.endswith("Ctrl-C stops the server.\n")


def test_the_page_warns_shows_the_progress_and_tries_again_after_a_failure(serve, browse, classroom):
    classroom.hold()
    ann = browse(serve(), "/new/kuhn_poker", phone=True)
    page, warning = ann.page, ann.page.get_by_text("The expert must first learn the game")
    page.get_by_label("Who plays seat 2").wait_for()
    expect(warning).to_have_count(0)
    page.get_by_label("Who plays seat 2").select_option(label="Expert bot")
    expect(warning).to_be_visible()
    ann.press("Deal the cards")
    expect(page.get_by_role("progressbar", name="Training")).to_have_attribute("value", "50")
    expect(page.get_by_text("The expert is learning this game.")).to_be_visible()
    ann.press("Bet")
    expect(page.get_by_text("Owl will move once it has learned the game")).to_be_visible()
    assert not ann.is_too_wide() and not ann.unnamed()
    [process] = [child for child in multiprocessing.active_children() if child.pid in classroom.processes()]
    process.kill()
    expect(page.locator(".learning")).to_contain_text("could not learn this game. Its process was lost.")
    classroom.release()
    ann.press("Try again")
    expect(page.locator(".result")).to_be_visible()
    expect(page.locator(".learning")).to_be_hidden()
