"""Tables on disk. Each keeps its own rules and pictures, and every move with the chance that followed it."""

import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import platformdirs

from ...engine.game import State, position_of
from ...engine.stepping import Turn
from ...language.files.formulas import ParamValue
from ...language.files.sources import FIRST_READING
from . import limits
from .limits import Refusal
from .pictures import Picture

VERSION = 1
HOST, SPECTATOR = -2, -1  # the links that are not a seat's
_SECONDS_TO_CLAIM = 1  # Windows takes a moment to free the lock of a killed server

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, plan TEXT NOT NULL, rules TEXT NOT NULL, seed INTEGER NOT NULL,
    touched REAL NOT NULL, over INTEGER NOT NULL DEFAULT 0, fault TEXT, failing_move TEXT,
    rematch INTEGER REFERENCES tables ON DELETE SET NULL);
CREATE TABLE IF NOT EXISTS links (
    key TEXT PRIMARY KEY, at INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, role INTEGER NOT NULL,
    UNIQUE (at, role));
CREATE TABLE IF NOT EXISTS turns (
    at INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL, move TEXT NOT NULL,
    chance TEXT NOT NULL, PRIMARY KEY (at, number)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pictures (digest TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS pictured (
    at INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, name TEXT NOT NULL, digest TEXT NOT NULL,
    PRIMARY KEY (at, name));
PRAGMA user_version = {VERSION};
COMMIT;
"""
_TABLES = {"tables", "links", "turns", "pictures", "pictured"}


class StoreError(Exception):
    pass


@dataclass(frozen=True)
class Plan:
    """A table as the form asked for it. A rematch asks for the same."""

    game: str
    variant: str | None
    params: dict[str, ParamValue]  # only those changed in the form, so that the others follow the file
    players: list[str]  # `human` or a bot, for each seat
    names: list[str]


@dataclass(frozen=True)
class Rules:
    """All that makes a Game."""

    file: str
    source: str
    included: dict[str, str]
    variant: str | None
    params: dict[str, ParamValue]
    reading: int = FIRST_READING  # which a table of the first release does not give

    def as_text(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)


@dataclass(frozen=True)
class Saved:
    plan: Plan
    rules: Rules
    seed: int
    turns: list[tuple[str, list[int]]]  # the first is the deal, which has no move
    pictures: dict[str, str]  # digests, by the name of the file
    fault: str | None
    failing_move: str | None


def database_path() -> Path:
    return Path(os.environ.get("RULESRUN_DATA") or platformdirs.user_data_dir("rulesrun", False)) / "tables.sqlite3"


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
        if found and not (version == VERSION and found >= _TABLES):
            raise StoreError(f"{self.path} is not a database of rulesrun's tables.")
        if self._database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{self.path} is damaged.")
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if not found:
            self._database.executescript(_SCHEMA)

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
            database.executemany(
                "INSERT INTO links VALUES (?, ?, ?)", [(secrets.token_urlsafe(16), table, role) for role in roles]
            )
            deal = position_of(state).turn
            database.execute("INSERT INTO turns VALUES (?, 0, '', ?)", (table, json.dumps(deal.outcomes)))
            for name, picture in pictures.items():
                digest = picture.digest
                database.execute(
                    "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (digest, picture.media_type, picture.data)
                )
                database.execute("INSERT INTO pictured VALUES (?, ?, ?)", (table, name, digest))
            database.execute("UPDATE tables SET rematch = ? WHERE id = ?", (table, after))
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

    def table(self, table: int) -> Saved:
        with self._transaction() as database:
            plan, rules, seed, fault, failing_move = database.execute(
                "SELECT plan, rules, seed, fault, failing_move FROM tables WHERE id = ?", (table,)
            ).fetchone()
            rows = database.execute("SELECT move, chance FROM turns WHERE at = ? ORDER BY number", (table,)).fetchall()
            pictures = dict(database.execute("SELECT name, digest FROM pictured WHERE at = ?", (table,)))
        turns = [(move, json.loads(chance)) for move, chance in rows]
        return Saved(Plan(**json.loads(plan)), Rules(**json.loads(rules)), seed, turns, pictures, fault, failing_move)

    def find(self, key: str) -> tuple[int, int]:
        """The table and the role that a link opens."""
        with self._transaction() as database:
            found = database.execute("SELECT at, role FROM links WHERE key = ?", (key,)).fetchone()
        if found is None:
            raise Refusal("There is no table at this link. See that it was copied whole.", 404)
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
