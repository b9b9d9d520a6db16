"""The store's connections, schema and format version."""

import os
import sqlite3
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from indexer.errors import BaikelinkError, BusyError, HomeError

FORMAT_VERSION = 1

_COLLECTION = (
    """CREATE TABLE {side} (row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
        revision INTEGER NOT NULL, record BLOB NOT NULL)""",
    "CREATE INDEX {side}_revision ON {side} (revision)",
    """CREATE TABLE {side}_names (key TEXT, kind INTEGER, row INTEGER,
        PRIMARY KEY (key, kind, row)) WITHOUT ROWID""",
)
_SCHEMA = (
    "CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID",
    *(line.format(side=side) for side in ("baike", "wikipedia") for line in _COLLECTION),
    """CREATE TABLE links (title TEXT PRIMARY KEY, key TEXT NOT NULL, baike_ids TEXT NOT NULL)""",
    "CREATE INDEX links_key ON links (key)",
    """CREATE TABLE link_targets (baike_id TEXT, title TEXT,
        PRIMARY KEY (baike_id, title)) WITHOUT ROWID""",
    """CREATE TABLE langlinks (english_key TEXT, english TEXT, chinese TEXT, chinese_key TEXT,
        PRIMARY KEY (english_key, english, chinese)) WITHOUT ROWID""",
    "CREATE INDEX langlinks_chinese ON langlinks (chinese_key)",
    "CREATE TABLE headlines (text TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE aliases (alias TEXT, baike_id TEXT, PRIMARY KEY (alias, baike_id)) WITHOUT ROWID",
)
_BUSY_SECONDS = 30
_WRITER_CACHE_KIB = 256_000


class Database:
    """Gives each thread and process its own connection to one SQLite file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections = threading.local()
        path.parent.mkdir(parents=True, exist_ok=True)
        if self._version() == 0:
            self._create()
        if (version := self._version()) > FORMAT_VERSION:
            raise HomeError(
                f"{path} has format {version}, and this baikelink reads up to {FORMAT_VERSION}. "
                "Upgrade baikelink; the home has not been changed."
            )

    def __getstate__(self) -> Path:
        return self.path

    def __setstate__(self, path: Path) -> None:
        self.path = path
        self._connections = threading.local()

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
        if self._connection().in_transaction:
            yield self._connection()
            return
        try:
            with self._connection() as connection:
                connection.execute(f"PRAGMA cache_size = -{_WRITER_CACHE_KIB}")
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

    def _version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def _create(self) -> None:
        self.rows("PRAGMA journal_mode = WAL")
        with self.transaction() as connection:
            if self._version() == 0:
                for statement in _SCHEMA:
                    connection.execute(statement)
                self.set_note("identity", uuid.uuid4().hex)
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _connection(self) -> sqlite3.Connection:
        # Keyed by process, because a connection must not be used or closed across a fork.
        by_process: dict[Any, sqlite3.Connection] = self._connections.__dict__
        if (connection := by_process.get(os.getpid())) is None:
            connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
            by_process[os.getpid()] = connection
        return connection

    def _explain(self, error: sqlite3.DatabaseError) -> BaikelinkError:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            return BusyError(f"Another command is writing to {self.path}. Try again when it ends.")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            advice = "Restore it from a backup, or import into a new home."
        else:
            advice = "Check the disk's free space and permissions, then run the command again."
        return HomeError(f"Cannot use {self.path}: {error}. {advice}")
