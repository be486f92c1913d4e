"""What was saved in a released format must open for ever. Never remake an archive in `released`: add one.

`pickles.zip` holds pickles, and what they came to. `tables_1.zip` holds a table database.
The others hold records, with their game files inside, and beside each record the view that it came to.
"""

import hashlib
import json
import pickle
import random
import zipfile
from pathlib import Path

import pytest
import rulesrun

RECORDS = [
    saved
    for archive in sorted(Path(__file__).with_name("released").glob("*.zip"))
    for saved in zipfile.Path(archive).iterdir()
    if saved.suffix == ".json"
]


@pytest.mark.parametrize("saved", RECORDS, ids=lambda saved: saved.stem)
def test_a_released_record_comes_to_the_same_table(saved, tmp_path):
    (tmp_path / "game.json").write_bytes(saved.read_bytes())
    expected = json.loads((saved.parent / f"{saved.stem}.view").read_bytes())
    view = rulesrun.load_record(tmp_path / "game.json").view("all")
    assert {key: view[key] for key in expected} == expected


@pytest.mark.parametrize("name", ["hearts", "hex_and_haggle"])
def test_released_pickles_load(name):
    archive = zipfile.Path(Path(__file__).with_name("released") / "pickles.zip")
    expected = json.loads((archive / f"{name}.expected").read_bytes())

    def loaded(kind):
        return pickle.loads((archive / f"{name}.{kind}.pickle").read_bytes())

    state, move = loaded("state"), loaded("move")
    assert (state.game.name, state.view("all")) == (loaded("game").name, expected["view"])
    assert move == state.moves()[0] and str(move) == expected["move"]
    state.play(move)
    pytest.importorskip("pettingzoo")
    table = loaded("pettingzoo")
    assert table.observe(expected["agent"])["observation"].tolist() == expected["observation"]
    pyspiel = pytest.importorskip("pyspiel")
    text = (archive / f"{name}.openspiel.txt").read_text(encoding="utf-8")
    for state in loaded("openspiel"), pyspiel.deserialize_game_and_state(text)[1]:
        assert (state.history(), state.legal_actions()) == (expected["openspiel"], expected["legal"])


@pytest.mark.parametrize("name", ["card_number", "data_as_header", "num_cards", "section_rows"])
def test_a_sheet_that_the_release_misread_keeps_its_cards_however_often_it_is_saved_again(name, tmp_path):
    archive = zipfile.Path(Path(__file__).with_name("released") / "sheets.zip")
    expected = json.loads((archive / f"{name}.view").read_bytes())["zones"]
    state = pickle.loads(pickle.dumps(pickle.loads((archive / f"{name}.pickle").read_bytes())))
    rulesrun.save_record(state, tmp_path / "again.json")
    assert state.view("all")["zones"] == rulesrun.load_record(tmp_path / "again.json").view("all")["zones"] == expected


def tensor_digest(name):
    """Of all that every agent is told in the first 120 random actions."""
    env = pytest.importorskip("rulesrun.adapters.pettingzoo").env
    table, rng, digest = env(rulesrun.load(name)), random.Random(1), hashlib.sha256()
    table.reset(seed=1)
    for agent in table.agent_iter(120):
        for seen in map(table.observe, table.possible_agents):
            digest.update(seen["observation"].tobytes() + seen["action_mask"].tobytes())
        legal = table.observe(agent)["action_mask"].nonzero()[0].tolist()
        table.step(rng.choice(legal) if legal else None)
    return digest.hexdigest()[:12]


# As the release gave them.
TENSORS = {
    "attack_and_defense": "6265364c1d68",
    "blackjack": "c3a7e30e426d",
    "euchre": "c641fa7d12d2",
    "hearts": "06d8446d3540",
    "hex_and_haggle": "f738e423b545",
    "mind_your_back": "e20a800a3b74",
    "rummy": "873308b70ad5",
}


@pytest.mark.parametrize("name", TENSORS)
def test_the_released_tensors_and_actions_are_unchanged(name):
    assert tensor_digest(name) == TENSORS[name]
