"""No move is lost or played twice, and one table's trouble stays its own."""

import gc
import json
import os
import random
import signal
import socket
import sqlite3
import stat
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from rulesrun.table.web import room
from rulesrun.table.web.store import Store
from visiting import PATIENCE, SPECTATOR
from websockets.exceptions import ConnectionClosed

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file modes")


def points(frame):
    return [frame["counts"][f"points/{seat}/"] for seat in (0, 1)]


def change(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)


def test_a_move_is_stored_before_anyone_is_told(serve, counting, stored, monkeypatch):
    server = serve(counting)
    keys = server.set_table()
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    on_the_disk, send = [], room.Guest.send

    def look_at_the_disk_first(guest, message):
        if json.loads(message)["type"] == "turn":
            on_the_disk.append(stored())
        send(guest, message)

    monkeypatch.setattr(room.Guest, "send", look_at_the_disk_first)
    ann.play("tick", bob)
    bob.play("stop", ann)
    assert on_the_disk == [["tick"], ["tick"], ["tick", "stop"], ["tick", "stop"]]


def test_a_move_that_cannot_be_stored_is_not_played(serve, counting, database, stored):
    server = serve(counting)
    keys = server.set_table()
    ann = server.sit(keys[0])
    change(database, "CREATE TRIGGER fails BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, 'disk full'); END")
    ann.send_move("tick")
    assert ann.next("refused")["text"] == "The server cannot use its database, so nothing has changed: disk full."
    assert (stored(), server.sit(keys[1]).table["number"]) == ([], 0)
    change(database, "DROP TRIGGER fails")
    assert points(ann.play("tick")) == [1, 0]


def test_a_double_tap_is_one_move_even_when_the_seat_moves_again(serve, small_game, stored):
    server = serve(small_game("repeat 9:\n  ask player 1:\n    tick: points += 1\nend drawn"))
    keys = server.set_table()
    phone, laptop = server.sit(keys[0]), server.sit(keys[0])
    for each in (phone, phone, laptop):
        each.send_move("tick")
    answers = []
    for each in (phone, laptop):
        each.send(type="ping")
        while (kind := each.next("turn", "late", "pong")["type"]) != "pong":
            answers.append(kind)
    assert sorted(answers) == ["late", "late", "turn", "turn"]
    assert stored() == ["tick"]


def test_a_browser_that_comes_back_catches_up(serve, counting):
    server = serve(counting)
    keys = server.set_table()
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    hand = ann.table["piles"]["hand/0/"]
    ann.send_move("tick")
    ann.connection.close()
    bob.next("turn")
    bob.play("tick")
    ann = server.sit(keys[0])
    assert (ann.table["number"], points(ann.table), ann.table["piles"]["hand/0/"]) == (2, [1, 1], hand)
    told = ["".join(line["words"]) for beat in ann.table["beats"] for line in beat["told"] if line["kind"] == "choice"]
    assert told == ["You tick and score 1 point.", "Bob ticks and scores 1 point."]
    ann.send(type="move", number=0, offer=ann.offer("tick"))
    ann.next("late")
    assert points(ann.play("tick")) == [2, 1]


def test_a_killed_server_loses_no_move_and_repeats_none(launch, counting, stored):
    server = launch(counting)
    keys = server.set_table()
    chance, hands, acknowledged, unanswered = random.Random(1), set(), 0, None
    for life in range(4):
        seats = [server.sit(keys[0]), server.sit(keys[1])]
        hands.add(tuple(seats[0].table["piles"]["hand/0/"]["cards"]))
        if unanswered:
            # As the page does, it sends again the move that it heard nothing of.
            was_stored = seats[0].table["number"] == acknowledged + 1
            assert was_stored or seats[0].table["number"] == acknowledged
            seats[acknowledged % 2].send(**unanswered)
            for seat in [seats[acknowledged % 2]] if was_stored else seats:
                seat.next("late" if was_stored else "turn")
            acknowledged += 1
        for _ in range(chance.randint(2, 9)):
            seats[acknowledged % 2].play("tick", seats[1 - acknowledged % 2])
            acknowledged += 1
        assert points(seats[0].table) == [(acknowledged + 1) // 2, acknowledged // 2]
        if life < 3:
            unanswered = {"type": "move", "number": acknowledged, "offer": seats[acknowledged % 2].offer("tick")}
            seats[acknowledged % 2].send(**unanswered)
            if life == 1:  # this once, the move is sure to have been stored
                seats[0].next("turn")
            server.kill()
            server = launch(counting)
    server.kill()
    assert stored() == ["tick"] * acknowledged
    assert len(hands) == 1


def test_a_restart_changes_neither_the_cards_to_come_nor_the_bots(serve):
    server = serve()
    ends = []
    for restarts in (False, True):
        keys = server.deal("life_and_death", players=["human", "random"])
        ann = server.sit(keys[0])
        while "end" not in ann.table:
            ann.play("flip")
            if restarts and ann.table["number"] in (1, 15):
                server.stop()
                server.start()
                ann = server.sit(keys[0])
            if ann.table["player"] == 1:
                ann.next("turn")
        ends.append(server.request(f"/api/tables/{keys[0]}/record").json["log"])
    assert len(ends[0]) == 33
    assert ends[0] == ends[1]


def test_two_servers_on_one_database_never_fork_a_game(serve, counting, stored):
    first, second = serve(counting), serve(counting)
    key = first.set_table()[0]
    here, there = first.sit(key), second.sit(key)
    here.play("tick")
    there.send_move("stop")
    assert "nothing has changed" in there.next("refused")["text"]
    assert stored() == ["tick"]


def from_a_later_version(database):
    change(database, "PRAGMA user_version = 3")


def of_another_program(database):
    database.unlink()
    change(database, "CREATE TABLE recipes (name)")


def not_a_database(database):
    database.write_text("Dear diary, " * 100)


def cut_short(database):
    database.write_bytes(database.read_bytes()[:10_000])


def overwritten_in_the_middle(database):
    data = database.read_bytes()
    database.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (from_a_later_version, "is in version 3, from a later rulesrun. This one reads version 2."),
        (of_another_program, "is not a database of rulesrun's tables."),
        (not_a_database, "not a database"),
        (cut_short, "is damaged"),
        (overwritten_in_the_middle, "is damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_alone(run, database, monkeypatch, spoil, why):
    monkeypatch.setenv("RULESRUN_DATA", str(database.parent))
    monkeypatch.setattr("rulesrun.table.web.server.listen", lambda *_: pytest.fail("The server started."))
    Store(database).close()
    spoil(database)
    before = database.read_bytes()
    result = run("serve")
    assert result.exit_code == 1
    assert all(part in result.stderr for part in (str(database), why, "It was left as it is."))
    assert {path.name: path.read_bytes() for path in database.parent.iterdir()} == {database.name: before}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE turns SET move = 'dance' WHERE at = 1 AND number = 1",
        "UPDATE turns SET chance = '[' WHERE at = 1",
        "UPDATE turns SET chance = '[]' WHERE at = 1",
        "DELETE FROM turns WHERE at = 1",
        "UPDATE tables SET rules = '{}' WHERE id = 1",
    ],
)
def test_a_damaged_table_says_so_and_the_others_go_on(serve, counting, database, damage):
    server = serve(counting)
    damaged, sound = server.set_table(), server.set_table()
    server.sit(damaged[0]).play("tick")
    server.stop()
    change(database, damage)
    server.start()
    assert server.knock(damaged[0]).next("refused")["text"].startswith("This table is damaged")
    assert points(server.sit(sound[0]).play("tick")) == [1, 0]


def test_a_fault_in_play_stops_its_own_table_only(serve, small_game, run, tmp_path):
    rules = (
        "gather to deck\nrepeat 9:\n  ask player 1:\n    tick: points += 1\n"
        "    grab if points[player 1] == 8: deal 30 to hand\nend drawn"
    )
    game = small_game(rules)
    game.write_text(game.read_text("utf-8").replace("30 to", "size to") + "params: {size: 1}\n", "utf-8")
    server = serve(game)
    faulty, sound = (server.set_table(params={"size": 30}) for _ in range(2))
    ann, bob = server.sit(faulty[0]), server.sit(sound[0])
    for _ in range(8):
        ann.play("tick")
    ann.send_move("grab")
    fault = ann.next("table")["end"]["fault"]
    assert "error: `deck` has too few cards for this deal." in fault
    assert "deal size to hand" in fault
    assert points(bob.play("tick")) == [1, 1]
    server.stop()
    server.start()
    assert server.sit(faulty[SPECTATOR]).table["end"]["fault"] == fault
    (tmp_path / "record.json").write_bytes(server.request(f"/api/tables/{faulty[0]}/record").body)
    assert "too few cards" in run("replay", tmp_path / "record.json").output


def test_a_thinking_bot_holds_up_no_other_table(serve, counting, monkeypatch):
    is_thinking, may_finish, make_bot = threading.Event(), threading.Event(), room.SeatedBot

    def ponder(state):
        is_thinking.set()
        assert may_finish.wait(PATIENCE)
        return state.moves()[0]

    monkeypatch.setattr(room, "SeatedBot", lambda name, game: ponder if name == "hard" else make_bot(name, game))
    server = serve(counting)
    slow = server.set_table(players=["hard", "human"])
    waiting = server.sit(slow[1])
    try:
        assert is_thinking.wait(PATIENCE)
        ann = server.sit(server.set_table(players=["human", "easy"])[0])
        ann.play("tick")
        assert ann.next("turn")["number"] == 2
        assert server.sit(slow[SPECTATOR]).table["number"] == 0
    finally:
        may_finish.set()
    assert points(waiting.next("turn")) == [1, 0]


def test_a_server_stops_quietly_while_a_bot_waits_to_move(serve, counting, stored, monkeypatch):
    server = serve(counting)
    is_thinking, has_stopped, stop = threading.Event(), threading.Event(), room.ThreadPools.stop

    def ponder(state):
        is_thinking.set()
        assert has_stopped.wait(PATIENCE)
        return state.moves()[0]

    def stop_the_moves_first(pools):
        pools.moving.shutdown()
        has_stopped.set()
        stop(pools)

    monkeypatch.setattr(room, "SeatedBot", lambda name, game: ponder)
    monkeypatch.setattr(room.ThreadPools, "stop", stop_the_moves_first)
    key = server.set_table(players=["hard", "human"])[1]
    server.sit(key)
    assert is_thinking.wait(PATIENCE)
    server.stop()
    gc.collect()  # a task's failure is logged when the task is freed
    assert stored() == []
    server.start()
    assert points(server.sit(key).next("turn")) == [1, 0]


def test_a_bot_that_fails_stops_its_own_table_only(serve, counting, monkeypatch):
    monkeypatch.setattr(room, "SeatedBot", lambda name, game: lambda state: 1 // 0)
    server = serve(counting)
    broken = server.sit(server.set_table(players=["hard", "human"])[1])
    assert "ZeroDivisionError" in broken.next("table")["end"]["fault"]
    assert points(server.sit(server.set_table()[0]).play("tick")) == [1, 0]


@posix_only
def test_the_command_listens_on_loopback_and_stops_quietly(launch, database):
    server = launch()
    assert server.first_line == f"The table is at http://127.0.0.1:{server.port}/\n"
    ann = server.sit(server.set_table("war")[0])
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    server.process.send_signal(signal.SIGINT)
    with pytest.raises(ConnectionClosed):
        ann.next()
    _, notices = server.process.communicate(timeout=PATIENCE)
    assert server.process.returncode == 130
    assert notices.splitlines() == [
        "Only this computer can reach it. For phones on your network, add --host 0.0.0.0.",
        f"Games are kept in {database}. Ctrl-C stops the server.",
    ]


def test_a_wrong_call_is_told_why(run, database, monkeypatch):
    monkeypatch.setenv("RULESRUN_DATA", str(database.parent))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for words, why in (
            (["--port", port], f"Cannot listen on 127.0.0.1, port {port}"),
            (["heart"], "hearts"),
            (["hearts", "--set", "nothing=1"], "no param `nothing`"),
            (["--variant", "basic"], "need a game"),
        ):
            result = run("serve", *words)
            assert (result.exit_code, why in result.stderr) == (2, True), result.stderr


def test_the_released_database_opens_whole(serve, database):
    """One of its games has a card sheet that the release misread, and must keep its 16 cards."""
    archive = zipfile.Path(Path(__file__).parents[2] / "released" / "tables_1.zip")
    database.parent.mkdir()
    database.write_bytes((archive / "tables.sqlite3").read_bytes())
    queries = [f"SELECT * FROM {name}" for name in ("links", "turns", "pictures", "pictured")]
    with closing(sqlite3.connect(database)) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (1,)
        released = {query: old.execute(query).fetchall() for query in (*queries, "SELECT id, plan, rules FROM tables")}
    server = serve()
    for saved in json.loads((archive / "tables.expected").read_bytes()).values():
        table = server.sit(saved["keys"]["0"]).table
        assert {key: table[key] for key in saved["table"]} == saved["table"]
        assert ({key: pile["count"] for key, pile in table["piles"].items()}, "end" in table) == (
            saved["piles"],
            saved["is_over"],
        )
        assert server.links(saved["keys"]["host"])[1] == saved["keys"]["1"]
        change = {"action": "deal"} if saved["is_over"] else {"action": "rename", "seat": 0, "name": "Zoe"}
        assert server.request(f"/api/tables/{saved['keys']['host']}/host", change).status == 200
    with closing(sqlite3.connect(database)) as migrated:
        assert migrated.execute("PRAGMA user_version").fetchone() == (2,)
        assert all(set(rows) <= set(migrated.execute(query)) for query, rows in released.items())
