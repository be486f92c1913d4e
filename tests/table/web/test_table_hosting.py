"""What a host may do, and what players leave behind."""

import csv
import json

import pytest
import rulesrun
from visiting import SPECTATOR
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def table(serve, counting):
    server = serve(counting)
    keys = server.set_table()

    def order(key=keys["host"], **body):
        return server.request(f"/api/tables/{key}/host", body)

    return server, keys, order


def test_a_bot_takes_over_from_someone_who_has_left(table, stored):
    server, keys, order = table
    ann = server.sit(keys[0])
    ann.play("tick")
    assert order(action="seat", seat=1, player="random").json == {"key": keys["host"]}
    news = ann.next("seating")
    assert (news["text"], news["bots"]) == ("Owl, a bot, takes over from Bob.", [False, True])
    assert ann.next("turn")["number"] == 2 and stored()[0] == "tick"
    assert server.request(f"/api/tables/{keys[1]}/links").status == 404
    server.stop()
    server.start()
    assert server.knock(keys[0]).next("welcome")["names"] == ["Ann", "Owl"]


def test_a_person_takes_a_bots_seat_with_its_cards(serve, counting):
    server = serve(counting)
    keys = server.set_table(players=("human", "random"))
    server.request(f"/api/tables/{keys['host']}/host", {"action": "seat", "seat": 1, "player": "human", "name": "Cyd"})
    ann, cyd = server.sit(keys[0]), server.sit(server.links(keys["host"])[1])
    ann.play("tick", cyd)
    assert len(cyd.table["piles"]["hand/1/"]["cards"]) == 2 and cyd.play("stop")["end"]["text"] == "Ann wins!"


def test_a_new_link_shuts_the_old_one_out_also_by_way_of_an_earlier_table(table):
    server, keys, order = table
    host = order(action="deal").json["key"]
    old = server.links(host)[1]
    assert server.request(f"/api/tables/{keys[1]}/rematch", {}).json["key"] == old
    bob = server.sit(old)
    order(host, action="link", seat=1)
    assert "closed this link" in bob.next("refused")["text"]
    with pytest.raises(ConnectionClosed) as closed:
        bob.next("turn")
    assert closed.value.rcvd.code == 4000
    assert server.links(host)[1] != old and server.request(f"/api/tables/{old}/links").status == 404
    assert server.request(f"/api/tables/{keys[1]}/rematch", {}).status == 403
    assert server.request("/api/summaries", [keys[1], old]).json[0]["next"] is None


@pytest.mark.parametrize(("action", "text"), [("end", "has ended the game"), ("deal", "has dealt again")])
def test_a_stopped_game_keeps_its_past_and_shows_nobody_a_hand(table, stored, action, text):
    server, keys, order = table
    ann, watcher = server.sit(keys[0]), server.sit(keys[SPECTATOR])
    cards = ann.play("tick", watcher)["piles"]["hand/0/"]["cards"]
    answer = order(action=action)
    assert text in ann.next("table")["end"]["text"] and watcher.next("table")["player"] is None
    watcher.send(type="replay", number=1)
    while watcher.next("replay", "rematch")["type"] != "replay":
        pass
    seen = [
        answer.body.decode(),
        server.request(f"/api/tables/{keys['host']}/links").body.decode(),
        *watcher.received[2:],
    ]
    assert not any(f'"{card}"' in message for card in cards for message in seen)
    assert server.request(f"/api/tables/{keys['host']}/record").status == 403
    assert stored() == ["tick"] and order(action="rename", seat=0, name="Zoe").status == 409


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ({"action": "rename", "seat": 0, "name": "Bob"}, "already called Bob"),
        ({"action": "rename", "seat": 0, "name": " "}, "Type a name"),
        ({"action": "rename", "seat": 2, "name": "Cyd"}, "with a `seat`"),
        ({"action": "seat", "seat": 0, "player": "os:system"}, "one of human"),
        ({"action": "peek"}, "`deal` or `end`"),
    ],
)
def test_a_wrong_order_is_refused(table, body, why):
    _, keys, order = table
    assert why in order(**body).json["error"]
    assert [order(keys[role], action="end").status for role in (0, SPECTATOR)] == [403, 403]


def test_a_long_log_comes_in_pages(table, monkeypatch):
    monkeypatch.setattr("rulesrun.table.web.frames._RECALLED_MOVES", 1)
    server, keys, _ = table
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    for mover, other in [(ann, bob), (bob, ann)] * 2:
        mover.play("tick", other)
    late = server.sit(keys[SPECTATOR])
    late.send(type="log", before=late.table["first"])
    page = late.next("log")
    assert (late.table["first"], page["first"]) == (3, 0)
    assert ["".join(line["words"]) for line in page["told"][-2:]] == [
        "Ann ticks and scores 1 point.",
        "Bob ticks and scores 1 point.",
    ]


def test_notes_and_records_go_from_the_table_to_the_report(table, counting, run, database, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESRUN_DATA", str(database.parent))
    server, keys, _ = table
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    note = {"rating": 4, "text": '=HYPERLINK("x") <script>\x1b[2J'}
    assert server.request(f"/api/tables/{keys[0]}/note", note).status == 403
    ann.play("tick", bob)
    bob.play("stop")
    for key, body, status in [(0, note, 200), (1, {"rating": 1}, 200), (1, {"rating": 6}, 400), (None, note, 403)]:
        assert server.request(f"/api/tables/{keys[key]}/note", body).status == status
    assert [len(server.request(f"/api/tables/{keys[key]}/links").json["notes"]) for key in ("host", 1, None)] == [
        2,
        1,
        0,
    ]
    server.set_table()

    folder = tmp_path / "playtests"
    saved = run("collect", counting, "-o", folder)
    assert "Saved 1 game and 2 notes" in saved.stdout and "still in play: 1 table" in saved.stderr
    [record] = folder.glob("*.json")
    assert rulesrun.load_record(record).scores == [1, 0]
    with (folder / "notes.csv").open(encoding="utf-8-sig", newline="") as sheet:
        assert [row["note"][:3] for row in csv.DictReader(sheet)] == ["'=H", ""]

    rulesrun.save_record(rulesrun.load("kuhn_poker").start(1), folder / "other.json")
    words = "report", counting, "--records", folder, "--quick", "--effort", 0.02, "--seed", 1, "--jobs", 1
    people = json.loads(run(*words, "--json", "-o", tmp_path / "report.html").stdout)["people"]
    measures = {row["name"]: row for row in people["measures"]}
    assert {name: row["people"]["value"] for name, row in measures.items()} == {
        "Moves in a game": 2,
        "Games drawn": 0,
        "Player 1 wins": 1,
        "Player 2 wins": 0,
        "`tick` is chosen": 0.5,
        "`stop` is chosen": 0.5,
        "Rating, from 1 to 5": 2.5,
    }
    assert measures["`tick` is chosen"]["random"]["low"] < 0.5 < measures["`tick` is chosen"]["random"]["high"]
    assert people["notes"][0]["text"].startswith("=HYPERLINK")
    assert [each["record"] for each in people["left_out"]] == ["other.json"]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "\x1b" not in page
