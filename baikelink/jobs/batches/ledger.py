"""A batch's rows and finished results, in one SQLite file beside its output.

Holding them on disk keeps memory flat, brings a thread's scattered rows together, and lets a
killed run go on. SQLite's own lock keeps a second run out, and ends with its process.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from baikelink.jobs.exports import encode
from indexer.problems import BaikelinkError, BusyError
from indexer.tables.cells import pack_types, with_types

_TABLES = {
    "run": "(identity TEXT)",
    "groups": "(number INTEGER PRIMARY KEY, key TEXT UNIQUE, head BLOB)",
    "items": "(number INTEGER PRIMARY KEY, group_number INTEGER, data BLOB)",
    "results": "(number INTEGER PRIMARY KEY, result BLOB)",
    "retries": "(number INTEGER PRIMARY KEY)",
}


class Item(NamedTuple):
    """A row to link, its own columns in `data["cells"]`.

    Rows of one `group` share a `head`, to which each may add fields.
    """

    data: dict[str, Any]
    group: str = ""
    head: dict[str, Any] | None = None


class Entry(NamedTuple):
    """A stored row. Its result is None until it has been linked, and True if not asked for."""

    number: int
    group: int
    data: dict[str, Any]
    result: Any


class Result(NamedTuple):
    """With `retry`, an outside service failed the row, and the next run links it again."""

    number: int
    encoded: bytes
    retry: bool


class Ledger:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    @property
    def identity(self) -> str | None:
        """What the rows and results are valid for."""
        return self._value("SELECT identity FROM run")

    @property
    def total(self) -> int:
        return int(self._value("SELECT count(*) FROM items"))

    @property
    def finished(self) -> int:
        return int(self._value("SELECT count(*) FROM results"))

    def restart(self, identity: str, items: Iterable[Item]) -> None:
        """Replaces everything, in one transaction."""
        with self._sql:
            for table in _TABLES:
                self._sql.execute(f"DELETE FROM {table}")
            for (key, head), rows in groupby(items, lambda item: (item.group, item.head)):
                group = self._group(key, head or {})
                self._sql.executemany(
                    "INSERT INTO items VALUES (NULL, ?, ?)",
                    ((group, encode(_packed(item.data))) for item in rows),
                )
            self._sql.execute("INSERT INTO run VALUES (?)", (identity,))

    @property
    def retries(self) -> int:
        return int(self._value("SELECT count(*) FROM retries"))

    def save(self, results: Sequence[Result]) -> None:
        with self._sql:
            self._sql.executemany("INSERT INTO results VALUES (?, ?)", (r[:2] for r in results))
            self._sql.executemany(
                "INSERT INTO retries VALUES (?)", (r[:1] for r in results if r.retry)
            )

    def forget_retries(self) -> None:
        with self._sql:
            self._sql.execute("DELETE FROM results WHERE number IN (SELECT number FROM retries)")
            self._sql.execute("DELETE FROM retries")

    def head(self, group: int) -> dict[str, Any]:
        return dict(json.loads(self._value("SELECT head FROM groups WHERE number = ?", group)))

    def entries(self, *, by_group: bool = False, with_results: bool = True) -> Iterator[Entry]:
        """In the file's order, or group after group in the order that they first appear."""
        wanted = "result" if with_results else "CAST('true' AS BLOB)"
        rows = self._sql.execute(
            "SELECT number, group_number, data, "
            f"(SELECT {wanted} FROM results WHERE results.number = items.number) "
            f"FROM items ORDER BY {'group_number, number' if by_group else 'number'}"
        )
        for number, group, data, found in rows:
            yield Entry(number, group, _unpacked(json.loads(data)), found and _decode(found))

    def _group(self, key: str, head: dict[str, Any]) -> int:
        number = self._value("SELECT number FROM groups WHERE key = ?", key)
        merged = head if number is None else head | self.head(number)
        saved = self._sql.execute(
            "INSERT OR REPLACE INTO groups VALUES (?, ?, ?)", (number, key, encode(merged))
        )
        return saved.lastrowid or 0

    def _value(self, query: str, *parameters: object) -> Any:
        rows = self._sql.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None


@contextmanager
def open_ledger(output: Path) -> Iterator[Ledger]:
    """The file is removed once no row is left to do, or after a failure with none done."""
    output.parent.mkdir(parents=True, exist_ok=True)
    path = output.with_name(f".{output.name}.progress")
    path.touch(0o600)  # SQLite would not say why it cannot create the file.
    try:
        sql = _connect(path)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise BusyError(
                f"Another command is writing {output}. Wait for it, or choose another output."
            ) from error
        if isinstance(error, sqlite3.OperationalError):
            raise
        path.unlink()  # It is damaged, and holds nothing that cannot be worked out again.
        sql = _connect(path)
    ledger, keep = Ledger(sql), True
    try:
        yield ledger
        keep = ledger.retries > 0
    except BaikelinkError:
        keep = ledger.finished > 0
        raise
    finally:
        sql.close()
        if not keep:
            path.unlink(missing_ok=True)


def _packed(data: dict[str, Any]) -> dict[str, Any]:
    return {**data, "types": pack_types(data["cells"])}


def _unpacked(data: dict[str, Any]) -> dict[str, Any]:
    data["cells"] = with_types(data["cells"], data.pop("types"))
    return data


def _decode(result: bytes) -> Any:
    """Results are large, and hold none of the long integers that orjson would round."""
    try:
        return orjson.loads(result)
    except orjson.JSONDecodeError:
        return json.loads(result)


def _connect(path: Path) -> sqlite3.Connection:
    sql = sqlite3.connect(path, timeout=0)
    tables = "".join(f"CREATE TABLE IF NOT EXISTS {name} {row};" for name, row in _TABLES.items())
    try:
        sql.executescript(
            f"PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; {tables}"
            "CREATE INDEX IF NOT EXISTS by_group ON items (group_number); COMMIT;"
        )
    except sqlite3.Error:
        sql.close()
        raise
    return sql
