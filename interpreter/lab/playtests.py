"""A folder of games that people played: their records, and a sheet of what the players thought."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from ..language import limits
from ..language.diagnostics import Mistake, Source, Span
from ..language.files.sheets.cells import unformatted
from ..language.files.sources import decode, read_bytes
from ..quoting import as_typed, never_a_formula

RATINGS = range(1, 6)
NOTES_FILE = "notes.csv"
_HEADINGS = ["record", "seat", "name", "rating", "note"]


@dataclass(frozen=True)
class Note:
    seat: int
    rating: int | None
    text: str


@dataclass(frozen=True)
class SignedNote:
    record: str  # the name of its file
    name: str
    note: Note


def notes_as_csv(notes: list[SignedNote]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_HEADINGS)
    for each in notes:
        cells = each.record, each.note.seat + 1, each.name, each.note.rating or "", each.note.text
        writer.writerow(never_a_formula(str(cell)) for cell in cells)
    return text.getvalue().encode("utf-8-sig")


def read_notes(folder: Path, to_write_again: bool = False) -> list[SignedNote]:
    """Raises GameError. The sheet may have been saved again by a spreadsheet."""
    path = folder / NOTES_FILE
    if not path.exists():
        return []
    source = Source(str(path), decode(read_bytes(path, limits.RECORD_BYTES), str(path)))
    separator = max(",;\t", key=source.text.partition("\n")[0].count)
    rows = csv.DictReader(io.StringIO(source.text, newline=""), delimiter=separator, restval="", skipinitialspace=True)
    notes = []
    try:
        rows.fieldnames = [heading.strip().lower() for heading in rows.fieldnames or ()]
        if to_write_again and (added := [each for each in rows.fieldnames if each not in ("", *_HEADINGS)]):
            hint = "Rename this file to keep it, or collect into another folder."
            raise Mistake(Span(source, 1, 1), f"The column `{added[0]}` would be lost.", hint)
        for row in rows:
            record, seat, name, rating, text = (as_typed(row[heading].strip()) for heading in _HEADINGS)
            if record:
                stars = RATINGS[RATINGS.index(int(unformatted(rating)))] if rating else None
                notes.append(SignedNote(record, name, Note(int(unformatted(seat)) - 1, stars, text)))
    except (KeyError, ValueError, csv.Error):
        hint = f"Its columns are {', '.join(_HEADINGS)}, and a rating is from 1 to 5. `rulesrun collect` writes it."
        raise Mistake(Span(source, rows.line_num, 1), "This row is not a player's note.", hint) from None
    return notes
