"""Who may call the server, what they can make it read, and how much they may ask."""

import base64
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from rulesrun.table.web import limits
from rulesrun.table.web.room import Guest
from visiting import SPECTATOR
from websockets.exceptions import ConnectionClosed, InvalidStatus

TWO = [{"player": "human"}, {"player": "human"}]


@pytest.fixture
def clock(monkeypatch):
    """Stands still, so that no rate limit fills up again however slowly the test runs."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next()
    return closed.value.rcvd.code


def test_a_foreign_host_is_refused(serve, counting):
    server = serve(counting)
    key, port = server.set_table()[0], server.port
    for host in ("evil.example", f"evil.example:{port}", "localhost.evil.example", "evil.example@localhost", "[", ""):
        for path in ("/", "/static/main.js", "/api/games", f"/api/tables/{key}/links"):
            assert server.request(path, headers={"Host": host}).status in (400, 403), (host, path)
    for host in (f"localhost:{port}", f"127.0.0.1:{port}", f"LOCALHOST:{port}"):
        assert server.request("/", headers={"Host": host}).status == 200
    handshake = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
    handshake["Sec-WebSocket-Key"] = base64.b64encode(bytes(16)).decode()
    assert server.request(f"/socket/{key}", headers=handshake | {"Host": "evil.example"}).status == 403
    assert server.request(f"/socket/{key}", headers=handshake).status == 101


def test_a_foreign_origin_is_refused(serve, counting):
    server = serve(counting)
    key, form = server.set_table()[0], {"game": server.own_game(), "seats": TWO}
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{server.port - 1}", f"{server.url}.evil.example"):
        assert server.request("/api/tables", form, {"Origin": origin}).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            server.knock(key, origin=origin)
    assert server.request("/api/tables", form, {"Origin": server.url}).status == 201
    assert server.knock(key, origin=server.url).next("table")["number"] == 0


def test_the_page_may_load_nothing_from_elsewhere_and_may_not_be_framed(serve):
    policy = serve().request("/").headers["content-security-policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy)


def test_keys_are_long_and_unrelated(serve, counting):
    server = serve(counting)
    keys = [key for _ in range(20) for key in server.set_table().values()]
    numbers = [int.from_bytes(base64.urlsafe_b64decode(key + "==")) for key in keys]
    assert len(set(keys)) == 80
    assert all(0 < sum(number >> bit & 1 for number in numbers) < 80 for bit in range(128))


def test_a_wrong_key_opens_nothing(serve, counting):
    server = serve(counting)
    key = server.set_table()[0]
    for wrong in (key[:-1], key + "A", key.swapcase(), "1", quote("%"), quote("' OR '1'='1"), "%00", "%ED%A0%80"):
        for path, body in (("links", None), ("code", None), ("record", None), ("rematch", {})):
            assert server.request(f"/api/tables/{wrong}/{path}", body).status == 404
        socket = server.knock(wrong)
        assert socket.next("refused")["text"].startswith("There is no table at this link.")
        assert close_code(socket) == 4000


def test_only_the_seat_that_is_asked_can_move(serve, counting, stored):
    server = serve(counting)
    keys = server.set_table()
    for viewer in (1, SPECTATOR, "host"):
        socket = server.sit(keys[viewer])
        socket.send(type="move", number=0, offer=0, seat=0)
        assert socket.next("refused")["text"] == "It is not your turn."
    assert stored() == []


def test_a_browser_cannot_name_a_file(serve, counting, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    private = tmp_path / "private.yaml"
    private.write_text(counting.read_text("utf-8").replace("Small", "Private"), "utf-8")
    server = serve(counting)
    for name in (str(private), "private.yaml", "private", "./private.yaml", "../games/war.yaml", "war.yaml"):
        assert server.ask_for_a_table(name).status == 404
        assert server.request(f"/api/games/{quote(name, safe='')}").status == 404
    for name in ("../app.py", "..", "../../../../games/war.yaml", str(private), "main.js\0", "..\\app.py"):
        for written in (quote(name), quote(name, safe=""), quote(quote(name, safe=""))):
            for folder in ("static", "pictures"):
                assert server.request(f"/{folder}/{written}").status == 404, (folder, written)


def test_a_deck_shows_only_pictures_from_its_own_folder(serve, tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (tmp_path / "private.png").write_bytes(b"private")
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    (folder / "notes.txt").write_bytes(b"private")
    (folder / "huge.png").write_bytes(bytes(2_000_001))
    (folder / "own.svg").write_bytes(b"<svg/>")
    images = ["own.svg", "../private.png", str(tmp_path / "private.png"), "link.png", "notes.txt", "huge.png", "no.png"]
    deck = json.dumps([{"name": f"Card {number}", "image": image} for number, image in enumerate(images)])
    rules = "phases:\n  game: |\n    ask player 1:\n      stop: end drawn\n"
    (folder / "game.yaml").write_text(f"format: 1\nname: Art\nplayers: 2\ndeck: {deck}\n{rules}", "utf-8")
    server = serve(folder / "game.yaml")
    own, *others = (face["picture"] for face in server.knock(server.set_table()[0]).next("welcome")["faces"])
    assert others == [None] * 6
    picture = server.request(f"/pictures/{own}")
    assert picture.body == b"<svg/>"
    assert "sandbox" in picture.headers["content-security-policy"]
    problems = "\n".join(server.request(f"/api/games/{server.own_game()}").json["problems"])
    assert re.findall(r"The picture `(.*?)` is left out", problems) == images[1:]


def test_a_bad_form_is_told_why(serve):
    server = serve()
    good = {"game": "attack_and_defense", "seats": TWO}
    for form, why in (
        (b"{", "must be JSON"),
        (b"\xff\xfe\xfd", "must be JSON"),
        (b"[" * 10_000, "must be JSON"),
        ([], "needs a `game`"),
        (good | {"seats": []}, "players"),
        (good | {"seats": TWO * 2}, "players"),
        (good | {"seats": [{"player": "json:JSONDecoder"}] * 2}, "Seat 1 needs a `player`"),
        (good | {"seats": [{"player": "mcts:9999999"}] * 2}, "Seat 1 needs a `player`"),
        (good | {"seats": [{"player": "kuhn.policy"}] * 2}, "Seat 1 needs a `player`"),
        (good | {"seats": [{"player": []}, 3]}, "Seat 1 needs a `player`"),
        (good | {"seats": [{"player": "human", "name": "x" * 25}] * 2}, "24 letters at most"),
        (good | {"variant": "basics"}, "no variant `basics`"),
        (good | {"variant": "\ud800"}, "no variant"),
        (good | {"variant": 3}, "is a name"),
        (good | {"params": {"starting_blood": 0}}, "starting_blood"),
        (good | {"params": {"starting_blood": 10**30}}, "starting_blood"),
        (good | {"params": {"starting_blood": [1]}}, "whole number"),
        (good | {"params": {"blod": 1}}, "no param `blod`"),
    ):
        answer = server.request("/api/tables", form)
        assert (answer.status, why in answer.json["error"]) == (400, True), (form, answer.json)


def test_names_are_made_printable_and_distinct(serve):
    server = serve()
    seats = [{"player": "human", "name": name} for name in ("Ann", " Ann\n", "\x1b[2J\ud800", "")]
    key = server.request("/api/tables", {"game": "cuckoo", "seats": seats}).json["key"]
    names = [link["name"] for link in server.request(f"/api/tables/{key}/links").json["links"]]
    assert names == ["Spectators", "Ann", "Ann 2", "\ufffd[2J\ufffd", "Player 4"]


def test_a_bad_message_is_refused_and_changes_nothing(serve, small_game, stored):
    rules = "gather to deck; deal 3 to hand\nask player 1:\n  lay s in subsets(hand[player 1], 2): move s to table\n"
    server = serve(small_game(rules + "end drawn"))
    ann = server.sit(server.set_table()[0])
    move = {"type": "move", "number": 0, "offer": 0, "cards": [0, 2]}
    wrong = [{"type": "undo"}, {"number": "0"}, *({"offer": offer} for offer in (-1, 1, "0", None, 0.0, False))]
    wrong += [{"cards": cards} for cards in (None, [], [0], [0, 0], [0, 3], [0, -1], [0, 1, 2], [[0], [1]], "01")]
    for message in (b"\0", "", "{", "[" * 10_000, "null", *(json.dumps(move | change) for change in wrong)):
        ann.connection.send(message)
        assert ann.next("refused")["text"]
    assert stored() == []
    ann.send(**move)
    assert ann.next("turn")["piles"]["table//"]["count"] == 2


def test_the_size_of_a_message_is_limited(serve, counting):
    server = serve(counting)
    form = json.dumps({"game": server.own_game(), "seats": TWO}).encode()
    assert server.request("/api/tables", form.ljust(16_384)).status == 201
    assert server.request("/api/tables", form.ljust(16_385)).status == 413
    ann = server.sit(server.set_table()[0])
    ann.connection.send('{"type": "ping"}'.ljust(16_384))
    ann.next("pong")
    ann.connection.send('{"type": "ping"}'.ljust(16_385))
    assert close_code(ann) == 1009


def test_the_rate_of_messages_is_limited(serve, counting, clock):
    server = serve(counting)
    keys = server.set_table()
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    for allowed in (100, 20):
        for _ in range(allowed):
            bob.send(type="ping")
            bob.next("pong")
        clock.now += allowed == 100
    bob.send(type="ping")
    assert bob.next("refused")["text"] == "The limit is 20 messages a second."
    assert close_code(bob) == 1013
    assert ann.play("tick")["number"] == 1


def test_the_rate_of_requests_is_limited(serve, clock):
    server = serve()
    assert [server.request("/api/games/none").status for _ in range(501)] == [404] * 500 + [429]
    assert server.request("/").status == 200
    clock.now += 1
    assert [server.request("/api/games/none").status for _ in range(21)] == [404] * 20 + [429]


def test_at_the_limit_of_tables_only_a_finished_or_abandoned_one_makes_room(serve, counting, database, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 3)
    server = serve(counting)
    tables = [server.set_table() for _ in range(3)]

    def kept():
        return [server.request(f"/api/tables/{keys[0]}/code").status == 200 for keys in tables]

    refused = server.ask_for_a_table()
    assert (refused.status, refused.json["error"]) == (
        503,
        "The server has its limit of 3 tables. Finish a game first.",
    )
    server.sit(tables[1][0]).play("stop")
    assert server.ask_for_a_table().status == 503  # someone is still looking at it
    server.stop()
    server.start()
    server.set_table()
    assert kept() == [True, False, True]
    for days, status in ((29, 503), (2, 201)):
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("UPDATE tables SET touched = touched - ? WHERE id = 3", (days * 24 * 3600,))
        assert server.ask_for_a_table().status == status
    assert kept() == [True, False, False]


def test_the_number_of_browsers_is_limited(serve, counting, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 32)
    server = serve(counting)
    keys = server.set_table()
    for _ in range(30):
        server.sit(keys[SPECTATOR])
    extra = server.knock(keys[SPECTATOR])
    assert extra.next("refused")["text"] == "This link is open in its limit of 30 browsers."
    assert close_code(extra) == 1013
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    assert server.knock(keys[0]).next("refused")["text"] == "The server has its limit of 32 browsers."
    assert ann.play("tick", bob)["number"] == 1


def test_a_browser_that_falls_far_behind_is_dropped():
    guest = Guest(0)
    for _ in range(600):
        guest.send("news")
    assert [guest.outbox.get_nowait() for _ in range(guest.outbox.qsize())] == ["news"] * 500 + [None]


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[3] / "docs" / "browser.md").read_text("utf-8")
    stated = re.findall(r"\d[\d,]*\d", manual.partition("## Limits")[2].partition("\n## ")[0])
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} <= set(stated)
