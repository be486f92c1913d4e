import json

import jsonschema
import pytest
import rulesrun
from hypothesis import given
from hypothesis import strategies as st
from playing import play_out
from rulesrun.engine.records import Record, parse_record, record_text
from rulesrun.language.files.schema import validator

FINISHED = record_text(Record(play_out(rulesrun.load("attack_and_defense"), ["random"] * 2, 1)))


def test_a_record_fits_its_schema():
    jsonschema.validate(json.loads(FINISHED), validator("record").schema)


def test_a_record_opens_after_its_game_has_gone(run, edited, tmp_path):
    game, record = edited("attack_and_defense", ("name: Attack and Defense", "name: Mine")), tmp_path / "game.json"
    played = run("play", game, "--set", "starting_blood=4", "--seed", 2, "--record", record)
    game.unlink()
    assert run("replay", record).stdout == played.stdout
    assert rulesrun.load_record(record).game.params["starting_blood"] == 4


def test_a_record_holds_its_card_sheet(small_game, tmp_path):
    (tmp_path / "cards.csv").write_text("name,quantity\nOwl,2\nFox,1\n")
    state = rulesrun.load(small_game("shuffle deck\ndeal 1 to hand\nend drawn", deck="cards.csv")).start(1)
    rulesrun.save_record(state, tmp_path / "game.json")
    (tmp_path / "cards.csv").unlink()
    assert rulesrun.load_record(tmp_path / "game.json").history("all") == state.history("all")


def test_a_resumed_game_is_the_game_that_was_never_left(run, tmp_path):
    whole, parted = tmp_path / "whole.json", tmp_path / "parted.json"
    start = "play", "hearts", "--variant", "openspiel", "--seed", 3, "--players", "human,random,random,random"
    run(*start, "--record", whole, typed="1\n" * 20)
    assert "Go on with" in run(*start, "--record", parted, typed="1\n" * 5).stdout
    assert not rulesrun.load_record(parted).over
    run("play", "--resume", parted, "--players", "human,random,random,random", typed="1\n" * 20)
    assert rulesrun.load_record(whole).over
    assert parted.read_text() == whole.read_text()


def test_a_person_keeps_the_seat_of_a_saved_game_without_a_terminal(run, tmp_path):
    record = tmp_path / "game.json"
    run("play", "life_and_death", "--players", "human,random", "--record", record, typed="\n")
    run("play", "--resume", record, typed="\n")
    assert rulesrun.load_record(record).moves_played == 4


def test_loading_and_saving_in_python_keeps_the_players_and_their_names(run, tmp_path):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    run("play", "life_and_death", "--players", "human", "--names", "Ann,Bob", "--record", first, typed="\n")
    rulesrun.save_record(rulesrun.load_record(first).copy(), second)
    assert second.read_text() == first.read_text()


def test_resuming_says_if_the_game_named_has_other_rules(run, edited, tmp_path):
    record, game = tmp_path / "game.json", edited("kuhn_poker")
    run("play", game, "--players", "human", "--record", record, typed="")
    assert not run("play", game, "--resume", record, typed="").stderr
    edited("kuhn_poker", ("name: Kuhn Poker", "name: Mine"))
    assert "its own rules" in run("play", game, "--resume", record, typed="").stderr


def test_a_record_and_a_game_file_are_not_mistaken_for_each_other(run, edited, tmp_path):
    game, record = edited("kuhn_poker"), tmp_path / "game.json"
    record.write_text(FINISHED)
    assert "--resume" in run("play", record).stderr
    assert "This is a game file" in run("replay", game).stderr
    with pytest.raises(FileExistsError):
        rulesrun.save_record(rulesrun.load(game).start(), game)
    assert rulesrun.load(game).name == "Kuhn Poker"


def test_a_seat_replays_only_what_it_saw(run, small_game, tmp_path):
    game = rulesrun.load(small_game("shuffle deck\ndeal 1 to hand\nend drawn", deck="{name: [Owl, Fox, Elk]}"))
    rulesrun.save_record(game.start(stack=["Owl", "Fox"]), tmp_path / "game.json")
    shown = run("replay", tmp_path / "game.json", "--seat", 2).stdout
    assert "Fox" in shown and "Owl" not in shown and "Elk" not in shown


def changed(change):
    saved = json.loads(FINISHED)
    change(saved)
    return json.dumps(saved)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FINISHED[:-40], "breaks off"),
        ("", "breaks off"),
        ("[1, 2]", "not a record"),
        ("[" * 100_000, "not a record"),
        (changed(lambda saved: saved.update(record=99)), "later rulesrun"),
        (changed(lambda saved: saved.pop("log")), "`log` is a required"),
        (changed(lambda saved: saved["log"][1].update(move="dance")), "Move 1 cannot be played"),
        (changed(lambda saved: saved["log"][1].update(seat=5)), "not that seat's turn"),
        (changed(lambda saved: saved["log"][0]["chance"].pop()), "first deal does not fit"),
        (changed(lambda saved: saved["log"][0]["chance"].append("A1")), "first deal does not fit"),
        (changed(lambda saved: saved["params"].update(starting_blood=0)), "does not load"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_record_is_named_and_left_alone(run, tmp_path, text, cause):
    path = tmp_path / "game.json"
    path.write_text(text)
    for command in ("replay",), ("play", "--resume"):
        result = run(*command, path)
        assert result.exit_code == 1
        assert cause in result.stderr and "game.json" in result.stderr
        assert path.read_text() == text


def test_recording_never_overwrites_another_kind_of_file(run, edited):
    game = edited("hearts")
    before = game.read_text()
    assert run("play", game, "--record", game).exit_code == 2
    assert game.read_text() == before


def test_a_failed_write_leaves_the_old_record(tmp_path, monkeypatch):
    path, game = tmp_path / "game.json", rulesrun.load("life_and_death")
    rulesrun.save_record(game.start(1), path)

    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_is_full)
    with pytest.raises(OSError, match="No space"):
        rulesrun.save_record(game.start(2), path)
    assert rulesrun.load_record(path).seed == 1
    assert [file.name for file in tmp_path.iterdir()] == ["game.json"]


def test_a_record_cannot_name_a_module_to_load(run, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(changed(lambda saved: saved.update(players=["no_such_module:Bot", "random"], log=saved["log"][:1])))
    assert run("play", "--resume", path).exit_code == 0


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["A1", "attack"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["seat", "move", "chance", "x"]), inner)
    ),
    max_leaves=6,
)


@given(st.data(), JSON)
def test_any_value_anywhere_opens_or_is_refused(data, value):
    saved = holder = json.loads(FINISHED)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = value
    try:
        record = parse_record(json.dumps(saved), "game.json")
    except rulesrun.GameError as error:
        assert error.diagnostics[0].file == "game.json"
    else:
        assert parse_record(record_text(record), "again.json").state.history("all") == record.state.history("all")
