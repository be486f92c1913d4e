"""The sheet of players' notes, as a spreadsheet may save it again."""

import pytest
from rulesrun import GameError
from rulesrun.lab.playtests import Note, SignedNote, read_notes
from rulesrun.table.web.collecting import Collected


@pytest.mark.parametrize(
    "text",
    [
        'record,seat,name,rating,note\na.json,2,Zoë,4,"Fun, but long"\n',
        'Record, Seat, Name, Rating, Note\na.json, 2.0, Zoë, 4.0, "Fun, but long"\n',
        "record;seat;name;rating;note;mine\r\na.json;2;Zoë;4,00;Fun, but long;agreed\r\n;;;;;\r\n",
    ],
)
def test_notes_are_read_however_they_were_saved(tmp_path, text):
    (tmp_path / "notes.csv").write_bytes(text.encode())
    assert read_notes(tmp_path) == [SignedNote("a.json", "Zoë", Note(1, 4, "Fun, but long"))]


def test_collecting_again_never_drops_a_column_of_the_authors(tmp_path):
    (tmp_path / "notes.csv").write_bytes(b"record,seat,name,rating,note,mine\na.json,2,Ann,4,Fun,agreed\n")
    with pytest.raises(GameError, match="The column `mine` would be lost"):
        Collected().files(tmp_path)
