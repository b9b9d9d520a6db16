"""What Baike's API has answered, by the name that was asked for. Each call costs the user."""

from collections.abc import Iterator, Sequence

import orjson

from indexer.article import Article
from indexer.store.database import Database
from indexer.text import name_key


class Fetched:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __iter__(self) -> Iterator[Article]:
        for (records,) in self._database.rows("SELECT records FROM fetched"):
            yield from _unpacked(records)

    def get(self, name: str) -> list[Article] | None:
        """None if the API was never asked."""
        found = self._database.rows("SELECT records FROM fetched WHERE name = ?", (name_key(name),))
        return _unpacked(found[0][0]) if found else None

    def add(self, name: str, entries: Sequence[Article]) -> None:
        records = orjson.dumps([entry.to_record() for entry in entries])
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO fetched VALUES (?, ?)", (name_key(name), records))


def _unpacked(records: bytes) -> list[Article]:
    return [Article(**record) for record in orjson.loads(records)]
