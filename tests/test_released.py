"""What was saved in a released format must open for ever. Never remake an archive in `released`: add one.

`pickles.zip` holds pickles, and what they came to. The others hold records, with their game files inside,
and beside each record the view that it came to.
"""

import json
import pickle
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
    pytest.importorskip("pyspiel")
    state = loaded("openspiel")
    assert (state.history(), state.legal_actions()) == (expected["openspiel"], expected["legal"])
