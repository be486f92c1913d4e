"""Tables on disk. Each keeps its own rules and pictures, and every move with the chance that followed it."""

import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from functools import reduce
from pathlib import Path
from typing import Any

import platformdirs

from ...engine.game import State, position_of
from ...engine.stepping import Turn
from ...lab.playtests import Note
from . import limits
from .limits import Refusal
from .pictures import Picture
from .saved import HOST, SPECTATOR, Plan, Rules, Saved, Seating
from .schema import FIRST_TABLES, MIGRATIONS, VERSION

_SECONDS_TO_CLAIM = 1  # Windows takes a moment to free the lock of a killed server


class StoreError(Exception):
    pass


def database_path() -> Path:
    return Path(os.environ.get("RULESRUN_DATA") or platformdirs.user_data_dir("rulesrun", False)) / "tables.sqlite3"


def _new_key() -> str:
    return secrets.token_urlsafe(16)


class Store:
    """Any thread may call it. A write is on the disk when its call returns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._claim: sqlite3.Connection | None = None
        try:
            with ExitStack() as on_failure:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)  # it holds every seat's link
                self._database = on_failure.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
                self._prepare()
                on_failure.pop_all()
        except OSError as error:
            raise StoreError(f"{path} cannot be opened: {error.strerror}.") from None
        except sqlite3.Error as error:
            is_damaged = error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
            raise StoreError(f"{path} is damaged." if is_damaged else f"{path} cannot be opened: {error}.") from None

    def _prepare(self) -> None:
        """Writes nothing until the file is known to be sound, and this program's."""
        [version] = self._database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(
                f"{self.path} is in version {version}, from a later rulesrun. This one reads version {VERSION}."
            )
        found = {name for (name,) in self._database.execute("SELECT name FROM sqlite_master")}
        if (found or version) and not (version > 0 and found >= FIRST_TABLES):
            raise StoreError(f"{self.path} is not a database of rulesrun's tables.")
        if self._database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{self.path} is damaged.")
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if version < VERSION:  # all at once or not at all
            steps = "".join(MIGRATIONS[version:])
            self._database.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {VERSION}; COMMIT;")

    def claim(self) -> None:
        """Keeps other servers out until `close`, since each holds its games in memory. Closes the store if it fails.

        The lock is SQLite's, on an empty file. It works on every system, and ends with the process.
        """
        path = self.path.with_suffix(".lock")
        try:
            self._claim = sqlite3.connect(path, timeout=_SECONDS_TO_CLAIM, check_same_thread=False)
            self._claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self.path} is in use by another `rulesrun serve`.") from None
            raise StoreError(f"{path} cannot be opened: {error}.") from None

    def close(self) -> None:
        with self._lock:
            self._database.close()
            if self._claim:
                self._claim.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise Refusal(f"The server cannot use its database, so nothing has changed: {error}.", 503) from None

    def add_table(self, plan: Plan, rules: Rules, state: State, pictures: dict[str, Picture], after: int | None) -> int:
        roles = [HOST, SPECTATOR, *(seat for seat, player in enumerate(plan.players) if player == "human")]
        with self._transaction() as database:
            table = database.execute(
                "INSERT INTO tables (plan, rules, seed, touched, over) VALUES (?, ?, ?, ?, ?)",
                (json.dumps(asdict(plan)), rules.as_text(), state.seed, time.time(), state.over),
            ).lastrowid
            assert table
            database.executemany("INSERT INTO links VALUES (?, ?, ?)", [(_new_key(), table, role) for role in roles])
            deal = position_of(state).turn
            database.execute("INSERT INTO turns VALUES (?, 0, '', ?)", (table, json.dumps(deal.outcomes)))
            for name, picture in pictures.items():
                digest = picture.digest
                database.execute(
                    "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (digest, picture.media_type, picture.data)
                )
                database.execute("INSERT INTO pictured VALUES (?, ?, ?)", (table, name, digest))
            # A game that is not over when the next is set has been dealt again.
            database.execute(
                "UPDATE tables SET rematch = ?, ended = CASE WHEN over THEN ended ELSE 'dealt again' END, over = 1"
                " WHERE id = ?",
                (table, after),
            )
            return table

    def make_room(self, in_use: set[int]) -> None:
        """At the limit, drops the table left longest that is finished or abandoned."""
        with self._transaction() as database:
            if database.execute("SELECT count(*) FROM tables").fetchone()[0] < limits.TABLES:
                return
            spare = database.execute(
                "SELECT id FROM tables WHERE over OR touched < ? ORDER BY touched",
                (time.time() - limits.IDLE_DAYS * 86_400,),
            ).fetchall()
            oldest = next((table for (table,) in spare if table not in in_use), None)
            if oldest is None:
                raise Refusal(f"The server has its limit of {limits.TABLES:,} tables. Finish a game first.", 503)
            database.execute("DELETE FROM tables WHERE id = ?", (oldest,))
            database.execute("DELETE FROM pictures WHERE digest NOT IN (SELECT digest FROM pictured)")

    def add_turn(self, table: int, turn: Turn, over: bool) -> None:
        with self._transaction() as database:
            database.execute(
                "INSERT INTO turns VALUES (?, ?, ?, ?)", (table, turn.number, turn.text, json.dumps(turn.outcomes))
            )
            database.execute("UPDATE tables SET touched = ?, over = ? WHERE id = ?", (time.time(), over, table))

    def add_fault(self, table: int, fault: str, move: str | None) -> None:
        with self._transaction() as database:
            database.execute(
                "UPDATE tables SET over = 1, fault = ?, failing_move = ? WHERE id = ?", (fault, move, table)
            )

    def end(self, table: int) -> None:
        with self._transaction() as database:
            database.execute("UPDATE tables SET over = 1, ended = 'ended' WHERE id = ?", (table,))

    def add_seating(self, table: int, moves: int, change: Seating) -> None:
        with self._transaction() as database:
            database.execute(
                "INSERT INTO seatings VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (table, moves, change.role, change.player, change.name, change.has_a_new_link),
            )
            if change.has_a_new_link:
                database.execute("DELETE FROM links WHERE at = ? AND role = ?", (table, change.role))
                if change.role == SPECTATOR or change.player == "human":
                    database.execute("INSERT INTO links VALUES (?, ?, ?)", (_new_key(), table, change.role))

    def table(self, table: int) -> Saved:
        with self._transaction() as database:
            rules, seed, *stop = database.execute(
                "SELECT rules, seed, fault, failing_move, ended FROM tables WHERE id = ?", (table,)
            ).fetchone()
            rows = database.execute("SELECT move, chance FROM turns WHERE at = ? ORDER BY number", (table,)).fetchall()
            pictures = dict(database.execute("SELECT name, digest FROM pictured WHERE at = ?", (table,)))
            plan = _plan(database, table)
        turns = [(move, json.loads(chance)) for move, chance in rows]
        fault, failing_move, ended = stop
        return Saved(plan, Rules(**json.loads(rules)), seed, turns, pictures, fault, failing_move, ended)

    def summary(self, key: str) -> dict[str, Any] | None:
        """What a list of tables says of a link, without loading its game."""
        with self._transaction() as database:
            found = database.execute(
                "SELECT id, role, over, touched, (SELECT max(number) FROM turns WHERE turns.at = id)"
                " FROM links JOIN tables ON at = id WHERE key = ?",
                (key,),
            ).fetchone()
            if found is None:
                return None
            table, role, over, touched, moves = found
            names, series = _plan(database, table).names, _series(database, table)
        facts = {"table": table, "series": series, "names": names, "over": bool(over), "moves": moves}
        return facts | {"touched": touched, "next": self.next_key(table, role)}

    def next_key(self, table: int, role: int) -> str | None:
        """The same link's key at the table that follows, unless the host has given that link to someone else."""
        with self._transaction() as database:
            found = database.execute(
                "SELECT key FROM tables JOIN links ON links.at = rematch WHERE id = ? AND role = ? AND NOT EXISTS"
                " (SELECT 1 FROM seatings WHERE at = rematch AND seatings.role = links.role AND has_a_new_link)",
                (table, role),
            ).fetchone()
        return found[0] if found else None

    def tables_of(self, game: str) -> list[tuple[int, bool]]:
        """With whether each is over. `game` is its key in the catalogue."""
        with self._transaction() as database:
            rows = database.execute("SELECT id, plan, over FROM tables ORDER BY id").fetchall()
        return [(table, bool(over)) for table, plan, over in rows if json.loads(plan)["game"] == game]

    def add_note(self, table: int, note: Note) -> None:
        with self._transaction() as database:
            database.execute("REPLACE INTO notes VALUES (?, ?, ?, ?)", (table, note.seat, note.rating, note.text))

    def notes(self, table: int) -> list[Note]:
        with self._transaction() as database:
            rows = database.execute("SELECT seat, rating, text FROM notes WHERE at = ? ORDER BY seat", (table,))
            return [Note(*row) for row in rows]

    def host_key(self, is_renewed: bool = False) -> str:
        with self._transaction() as database:
            verb = "REPLACE" if is_renewed else "INSERT OR IGNORE"
            database.execute(f"{verb} INTO secrets VALUES ('host key', ?)", (_new_key(),))
            return str(database.execute("SELECT value FROM secrets WHERE name = 'host key'").fetchone()[0])

    def find(self, key: str) -> tuple[int, int]:
        """The table and the role that a link opens."""
        with self._transaction() as database:
            found = database.execute("SELECT at, role FROM links WHERE key = ?", (key,)).fetchone()
        if found is None:
            raise Refusal(
                "There is no table at this link. See that it was copied whole, or ask the host for a new one.", 404
            )
        return found[0], found[1]

    def keys(self, table: int) -> dict[int, str]:
        with self._transaction() as database:
            return dict(database.execute("SELECT role, key FROM links WHERE at = ? ORDER BY role", (table,)))

    def rematch_of(self, table: int) -> int | None:
        with self._transaction() as database:
            rematch: int | None = database.execute("SELECT rematch FROM tables WHERE id = ?", (table,)).fetchone()[0]
        return rematch

    def picture(self, digest: str) -> Picture:
        with self._transaction() as database:
            found = database.execute("SELECT media_type, data FROM pictures WHERE digest = ?", (digest,)).fetchone()
        if found is None:
            raise Refusal("There is no such picture.", 404)
        return Picture(*found)


def _plan(database: sqlite3.Connection, table: int) -> Plan:
    [first] = database.execute("SELECT plan FROM tables WHERE id = ?", (table,)).fetchone()
    rows = database.execute(
        "SELECT role, player, name, has_a_new_link FROM seatings WHERE at = ? ORDER BY id", (table,)
    )
    return reduce(Plan.after, (Seating(*row) for row in rows), Plan(**json.loads(first)))


def _series(database: sqlite3.Connection, table: int) -> int:
    """The first of the tables that have followed one another."""
    while earlier := database.execute("SELECT id FROM tables WHERE rematch = ? AND id < rematch", (table,)).fetchone():
        [table] = earlier
    return table
