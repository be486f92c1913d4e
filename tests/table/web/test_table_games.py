"""Setting a table from a game's file, and what follows a game."""

import io
import json
from types import SimpleNamespace

import pytest
import rulesrun
import segno
from rulesrun.engine.game import rules_of
from rulesrun.table.web.server import address_of
from visiting import SPECTATOR


def save(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_the_form_is_made_from_the_file(serve):
    form = serve().request("/api/games/attack_and_defense").json
    params = {param.pop("name"): param for param in form["params"]}
    assert list(form["variants"]) == ["basic", "brisk"]
    assert params["allow_reconcile"]["default"] is True
    assert params["cards_drawn"] == {
        "label": "cards drawn",
        "about": "cards drawn from each pile",
        "default": 2,
        "choices": [],
        "least": 1,
        "most": 12,
    }


def test_no_amount_of_play_makes_a_table_wait_for_the_compiler(serve):
    stepper = rules_of(serve().game("kuhn_poker")).stepper
    stepper.expect(10**6)
    assert stepper.engine_name == "python"


def test_a_table_follows_its_variant_and_params(serve):
    server = serve()
    keys = server.set_table("attack_and_defense", variant="basic", params={"starting_blood": "7"})
    seats = [server.sit(keys[0]), server.sit(keys[1])]
    attacker, defender = seats if seats[0].table["player"] == 0 else seats[::-1]
    assert attacker.play("attack", defender)["counts"] == {"blood/0/": 7, "blood/1/": 7}
    assert [offer["verb"] for offer in defender.table["offers"]] == ["fight"]


def test_each_person_gets_a_link_and_its_code(serve):
    server = serve()
    host = server.set_table("hearts", ["human", "random", "human", "easy"])["host"]
    links = server.request(f"/api/tables/{host}/links").json["links"]
    assert [link["name"] for link in links] == ["Spectators", "Ann", "Cyd"]
    for link in links:
        assert link["url"] == f"{server.url}/table/{link['key']}"
        code = io.BytesIO()
        segno.make_qr(link["url"], error="m").save(code, "svg", light="#fff", omitsize=True)
        assert server.request(f"/api/tables/{link['key']}/code").body == code.getvalue()


def test_a_server_on_every_network_gives_its_home_address(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20", "10.8.0.2"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=address, is_IPv6=False) for address in addresses])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert address_of("0.0.0.0", ("0.0.0.0", 8642)) == "192.168.1.20:8642"
    assert address_of("::1", ("::1", 8642)) == "[::1]:8642"


def test_links_made_on_the_servers_own_computer_work_on_a_phone(serve, counting):
    server = serve(counting)
    key = server.set_table()[SPECTATOR]
    assert server.request(f"/api/tables/{key}/links").json["local"]
    server.stop()
    server.start("0.0.0.0", "192.0.2.7:8642")
    answer = server.request(f"/api/tables/{key}/links").json
    assert (answer["links"][0]["url"], answer["local"]) == (f"http://192.0.2.7:8642/table/{key}", False)
    assert server.request("/", headers={"Host": "evil.example"}).status == 403


def test_a_save_applies_to_the_next_game_and_not_to_one_in_progress(serve, counting):
    server = serve(counting)
    before = server.set_table()
    save(counting, "+= 1", "+= 10")
    after = server.set_table()
    assert server.sit(after[0]).play("tick")["counts"]["points/0/"] == 10
    assert server.sit(before[0]).play("tick")["counts"]["points/0/"] == 1
    server.stop()
    counting.unlink()
    assert serve().sit(before[1]).play("tick")["counts"]["points/1/"] == 1


def test_a_saved_card_sheet_applies_to_the_next_game(serve, small_game, tmp_path):
    sheet = tmp_path / "cards.csv"
    sheet.write_text("name,quantity\nImp,4\n", "utf-8")
    server = serve(small_game("ask player 1:\n  stop: end drawn", deck="cards.csv"))
    before = server.set_table()
    save(sheet, "Imp", "Dragon")
    faces = [server.knock(keys[0]).next("welcome")["faces"] for keys in (before, server.set_table())]
    assert [[face["name"] for face in deck] for deck in faces] == [["Imp"], ["Dragon"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [("p.points", "p.pionts"), ("name: Small", "name: [Small"), ("deal 2", "deal 30"), ("standard", "absent.csv")],
)
def test_a_fault_in_the_file_shows_as_validate_shows_it(serve, counting, run, old, new):
    server = serve(counting)
    playing, form = server.set_table(), f"/api/games/{server.own_game()}"
    save(counting, old, new)
    validated = run("validate", counting)
    assert validated.exit_code == 1
    *messages, _ = validated.stdout.split("\n\n")
    assert server.request(form).json["problems"] == messages
    assert not server.request(form).json["playable"]
    assert server.ask_for_a_table().json["error"].split("\n\n") == messages
    assert server.sit(playing[0]).play("tick")["number"] == 1
    save(counting, new, old)
    assert server.ask_for_a_table().status == 201


def test_a_rematch_seats_everyone_again_under_the_saved_rules(serve, counting):
    server = serve(counting)
    keys = server.set_table()
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    ann.play("stop", bob)
    save(counting, "+= 1", "+= 10")

    def rematch(viewer):
        return server.request(f"/api/tables/{keys[viewer]}/rematch", {})

    assert rematch(SPECTATOR).status == 403
    following = {viewer: rematch(viewer).json["key"] for viewer in (0, 1, SPECTATOR)}
    bob.next("rematch")
    assert rematch(0).json["key"] == following[0]
    assert not set(following.values()) & set(keys.values())
    ann, bob, watcher = (server.sit(key) for key in following.values())
    assert [json.loads(socket.received[0])["seat"] for socket in (ann, bob, watcher)] == [0, 1, None]
    ann.play("tick", bob, watcher)
    assert bob.play("stop")["end"] == {"text": "Ann wins!", "winners": [0], "scores": [10, 0]}
    seeds = {server.request(f"/api/tables/{each[0]}/record").json["seed"] for each in (keys, following)}
    assert len(seeds) == 2


def test_the_record_opens_in_replay_and_agrees_with_the_table(serve, run, tmp_path):
    server = serve()
    key = server.deal("attack_and_defense", players=["random", "random"])[SPECTATOR]
    watcher = server.sit(key)
    while "end" not in watcher.table:
        watcher.next("turn")
    path = tmp_path / "game.json"
    path.write_bytes(server.request(f"/api/tables/{key}/record").body)
    replayed = run("replay", path)
    assert replayed.exit_code == 0
    assert watcher.table["end"]["text"] in replayed.stdout
    state = rulesrun.load_record(path)
    assert (state.over, state.moves_played) == (True, watcher.table["number"])

    for number in (state.moves_played, 0, 1, 3, 2):
        earlier = state.copy()
        earlier.undo(state.moves_played - number)
        watcher.send(type="replay", number=number)
        piles = watcher.next("replay")["piles"]
        assert [piles["hand/0/"], piles["hand/1/"]] == earlier.view("all")["zones"]["hand"]
    for number in (-1, state.moves_played + 1, "1", None):
        watcher.send(type="replay", number=number)
        assert watcher.next("refused")["text"] == "The game has no such move."
