"""The store's connections, schema and format version."""

import os
import sqlite3
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from indexer.problems import BaikelinkError, BusyError, HomeError, StorageError

FORMAT_VERSION = 4

_COLLECTION = (
    """CREATE TABLE {side} (row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
        revision INTEGER NOT NULL, record BLOB NOT NULL)""",
    "CREATE INDEX {side}_revision ON {side} (revision)",
    """CREATE TABLE {side}_names (key TEXT, kind INTEGER, row INTEGER,
        PRIMARY KEY (key, kind, row)) WITHOUT ROWID""",
)
# `step` made a row, `ended` replaced or removed it, and `changed` last touched it.
CORRECTIONS = (
    """CREATE TABLE corrections (number INTEGER PRIMARY KEY, kind TEXT, key TEXT, slot TEXT,
        words TEXT, record BLOB, step INTEGER, ended INTEGER, changed INTEGER)""",
    "CREATE UNIQUE INDEX corrections_live ON corrections (kind, key, slot) WHERE ended IS NULL",
    "CREATE INDEX corrections_past ON corrections (kind, key, slot) WHERE ended NOT NULL",
    "CREATE INDEX corrections_step ON corrections (step)",
    "CREATE INDEX corrections_ended ON corrections (ended) WHERE ended NOT NULL",
    "CREATE INDEX corrections_changed ON corrections (changed)",
    """CREATE TABLE correction_targets (baike_id TEXT, number INTEGER,
        PRIMARY KEY (baike_id, number)) WITHOUT ROWID""",
)
# `owners` lists the imports that gave a row, each between commas.
HISTORY = (
    "CREATE TABLE imports (number INTEGER PRIMARY KEY AUTOINCREMENT, record BLOB)",
    "CREATE TABLE merges (number INTEGER PRIMARY KEY AUTOINCREMENT, record BLOB)",
    """CREATE TABLE layers (number INTEGER PRIMARY KEY, side TEXT, row INTEGER, owner INTEGER,
        merge INTEGER, given BLOB, before BLOB)""",
    "CREATE INDEX layers_row ON layers (side, row)",
    "ALTER TABLE langlinks ADD COLUMN owners TEXT DEFAULT ',1,'",
    "ALTER TABLE headlines ADD COLUMN owners TEXT DEFAULT ',1,'",
    """CREATE TABLE glossary (owner INTEGER, english_key TEXT, english TEXT, chinese TEXT,
        chinese_key TEXT)""",
    "CREATE INDEX glossary_english_key ON glossary (english_key)",
    "CREATE INDEX glossary_chinese ON glossary (chinese_key)",
    "CREATE TABLE fetched (name TEXT PRIMARY KEY, records BLOB)",
)
_SCHEMA = (
    "CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID",
    *(line.format(side=side) for side in ("baike", "wikipedia") for line in _COLLECTION),
    *CORRECTIONS,
    """CREATE TABLE langlinks (english_key TEXT, english TEXT, chinese TEXT, chinese_key TEXT,
        PRIMARY KEY (english_key, english, chinese)) WITHOUT ROWID""",
    "CREATE INDEX langlinks_chinese ON langlinks (chinese_key)",
    "CREATE TABLE headlines (text TEXT PRIMARY KEY) WITHOUT ROWID",
    *HISTORY,
)
_BUSY_SECONDS = 30
_WRITER_CACHE_KIB = 256_000
_KEPT_LOG_BYTES = 64_000_000


class Database:
    """Gives each thread and process its own connection to one SQLite file."""

    def __init__(self, path: Path) -> None:
        self.__setstate__(path)
        if not path.exists():
            _create(path)
        # SQLite would take an empty file for a new database, and delete its log.
        if not path.stat().st_size or (version := self.version) == 0:
            raise HomeError("empty_store", path=path)
        if version > FORMAT_VERSION:
            raise HomeError("newer_store", path=path, version=version, known=FORMAT_VERSION)

    def __getstate__(self) -> Path:
        return self.path

    def __setstate__(self, path: Path) -> None:
        self.path = path
        self._connections = threading.local()
        places = (path, path.parent) if path.exists() else ()
        self.is_writable = all(os.access(place, os.W_OK) for place in places)

    @property
    def version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def rows(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return self._connection().execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    def stream(self, sql: str) -> Iterator[Any]:
        try:
            yield from self._connection().execute(sql)
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything in the block is stored, or nothing is. An inner block joins the outer."""
        if not self.is_writable:
            raise no_permission(self.path)
        try:
            if self._connection().in_transaction:
                yield self._connection()
                return
            with self._connection() as connection:
                connection.execute(f"PRAGMA cache_size = -{_WRITER_CACHE_KIB}")
                connection.execute(f"PRAGMA journal_size_limit = {_KEPT_LOG_BYTES}")
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    def note(self, name: str) -> Any:
        """A value kept beside the data, or None."""
        found = self.rows("SELECT value FROM meta WHERE name = ?", (name,))
        return found[0][0] if found else None

    def set_note(self, name: str, value: str | int) -> None:
        self.rows("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))

    def revision(self, table: str) -> int:
        """A number that grows whenever the table changes."""
        return int(self.note(f"revision:{table}") or 0)

    def mark_changed(self, table: str) -> None:
        self.set_note(f"revision:{table}", self.revision(table) + 1)

    def _connection(self) -> sqlite3.Connection:
        # Keyed by process, because a connection must not be used or closed across a fork.
        known: dict[Any, tuple[object, sqlite3.Connection]] = self._connections.__dict__
        state = None if self.is_writable else self._state()
        opened = known.get(os.getpid())
        if opened is None or opened[0] != state:
            # Without a log, SQLite would have to create one unless told that nothing changes.
            mode = "mode=rw" if state is None else "mode=ro" if state[0] else "immutable=1"
            uri = f"{self.path.absolute().as_uri()}?{mode}"
            connection = sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, uri=True)
            opened = known[os.getpid()] = state, connection
        return opened[1]

    def _state(self) -> tuple[bool, int]:
        """Changes when another user, who may write here, does."""
        return Path(f"{self.path}-wal").exists(), self.path.stat().st_mtime_ns

    def _explain(self, error: sqlite3.DatabaseError) -> BaikelinkError:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            return BusyError("home_busy", path=self.path)
        if name.startswith("SQLITE_READONLY"):
            return no_permission(self.path)
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
            return StorageError("unusable_store", path=self.path, cause=error)
        return HomeError("damaged_store", path=self.path, cause=error)


def no_permission(path: Path) -> StorageError:
    return StorageError("read_only", path=path)


def _create(path: Path) -> None:
    """The file appears whole, so an empty one can only be damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        for leftover in (draft, Path(f"{path}-wal"), Path(f"{path}-shm")):
            leftover.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection, connection:
            connection.executescript(
                f"PRAGMA journal_mode = OFF; {'; '.join(_SCHEMA)};"
                f"INSERT INTO meta VALUES ('identity', '{uuid.uuid4().hex}');"
                f"PRAGMA user_version = {FORMAT_VERSION}; PRAGMA journal_mode = WAL"
            )
        draft.rename(path)
