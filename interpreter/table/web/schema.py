"""The layout of the database, as the steps that lead from each version to the next."""

# The first makes version 1 from nothing. A later one only adds, so that all that was stored stays as it was.
MIGRATIONS = (
    """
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
""",
    """
ALTER TABLE tables ADD COLUMN ended TEXT;
CREATE INDEX tables_by_rematch ON tables (rematch);
CREATE TABLE seatings (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
    role INTEGER NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, has_a_new_link INTEGER NOT NULL);
CREATE INDEX seatings_by_table ON seatings (at);
CREATE TABLE notes (
    at INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL, rating INTEGER,
    text TEXT NOT NULL, PRIMARY KEY (at, seat));
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
""",
)
VERSION = len(MIGRATIONS)
FIRST_TABLES = {"tables", "links", "turns", "pictures", "pictured"}
