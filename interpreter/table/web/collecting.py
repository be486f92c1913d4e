"""Gathers a game's finished tables, as records and notes."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from ...engine.records import Record, is_free_for_a_record, record_text
from ...engine.stepping import ScriptDoesNotFit, ScriptEnded
from ...lab.playtests import NOTES_FILE, SignedNote, notes_as_csv, read_notes
from ...language.diagnostics import GameError, counted
from .catalogue import game_of, key_of
from .room import replayed
from .store import Store


@dataclass
class Collected:
    records: dict[str, str] = field(default_factory=dict)  # by the name of the file
    notes: list[SignedNote] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def files(self, folder: Path) -> dict[str, bytes]:
        """The folder's notes on other games are kept. Raises GameError."""
        kept = [each for each in read_notes(folder, to_write_again=True) if each.record not in self.records]
        return {name: text.encode() for name, text in self.records.items()} | {
            NOTES_FILE: notes_as_csv(kept + self.notes)
        }

    def in_the_way(self, folder: Path) -> list[Path]:
        return [folder / name for name in self.records if not is_free_for_a_record(folder / name)]


def collected(store: Store, game: str) -> Collected:
    found, tables = Collected(), store.tables_of(key_of(game))
    for table in (table for table, is_over in tables if is_over):
        try:
            saved = store.table(table)
            state = replayed(game_of(saved.rules), saved.seed, saved.turns)
        except (GameError, LookupError, TypeError, ValueError, ScriptEnded, ScriptDoesNotFit):
            found.remarks.append(f"Table {table} is damaged, and is left out.")
            continue
        if state.moves_played or store.notes(table):
            # Another server's tables have the same numbers.
            name = f"table-{table}-{hashlib.sha256(str(saved.seed).encode()).hexdigest()[:6]}.json"
            found.records[name] = record_text(Record(state, saved.plan.players, saved.plan.names, saved.failing_move))
            found.notes += [SignedNote(name, saved.plan.names[note.seat], note) for note in store.notes(table)]
    if playing := sum(not is_over for _, is_over in tables):
        found.remarks.append(f"Left out, since the cards are still in play: {counted(playing, 'table')}.")
    return found
