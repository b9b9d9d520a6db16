"""One encyclopedia's articles in the store."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import orjson

from indexer.article import Article, Side
from indexer.parallel import batched
from indexer.store.database import Database

# An ADDRESS is what tells a page in a URL: a page id, a lemma id or a path.
TITLE, ALIAS, ADDRESS, OTHER_ID = range(4)
Name = tuple[str, int]
_LAST_CHARACTER = "\U0010ffff"
_MOST_NAMESAKES = 200
_BATCH = 2000


class PackedArticle(NamedTuple):
    """An article ready to insert, so that worker processes can do the packing."""

    id: str
    record: bytes
    names: list[Name]


class Collection:
    """Articles by row, id and name. Rows count from 1 and never change, so indexes use them.

    A Wikipedia article's id is its title. No other article takes a row that was emptied.
    """

    def __init__(self, database: Database, side: Side, key: Callable[[str], str]) -> None:
        self.side = side
        self._database = database
        self._key = key

    def __len__(self) -> int:
        return self.last_row - int(self._database.note(f"removed:{self.side}") or 0)

    @property
    def last_row(self) -> int:
        return int(self._database.rows(f"SELECT max(row) FROM {self.side}")[0][0] or 0)

    @property
    def revision(self) -> int:
        return self._database.revision(self.side)

    @property
    def imported_revision(self) -> int:
        """Counts only the changes that wait for a build."""
        return self.revision - self._database.revision(f"{self.side} ready")

    def pack(self, article: Article) -> PackedArticle:
        identifier = article.id if self.side == "baike" else article.title
        return PackedArticle(identifier, orjson.dumps(article.to_record()), self._names(article))

    def add(self, articles: Iterable[Article]) -> int:
        return self.add_packed(map(self.pack, articles))

    def add_packed(self, articles: Iterable[PackedArticle]) -> int:
        """Inserts or replaces by id, in one transaction. Returns how many changed."""
        with self._database.transaction():
            revision = self.revision + 1
            changed = sum(self._write(batch, revision) for batch in batched(articles, _BATCH))
            if changed:
                self._database.mark_changed(self.side)
        return changed

    def put(self, articles: Mapping[int, Article | None]) -> None:
        """Sets these rows, or empties them. Corrections that name one wait for its return."""
        side, database = self.side, self._database
        with database.transaction() as sql:
            stored, revision = self.at(list(articles)), self.revision + 1
            changed = {row: new for row, new in articles.items() if new != stored.get(row)}
            removed = self.last_row - len(self)
            for row, new in changed.items():
                # No id has a line break at its start.
                packed = self.pack(new) if new else PackedArticle(f"\n{row}", b"", [])
                old_names = self._names(stored[row]) if row in stored else []
                self._replace(sql, [(row, packed, old_names)], revision)
                removed += (row in stored) - bool(new)
            if changed:
                database.set_note(f"removed:{side}", removed)
                database.mark_changed(side)

    def add_ready(self, articles: Iterable[Article]) -> None:
        """For articles that are linked at once, and so leave the build as good as it was."""
        with self._database.transaction():
            if self.add(articles):
                self._database.mark_changed(f"{self.side} ready")

    def stored(self, identifiers: Iterable[str]) -> dict[str, tuple[int, bytes]]:
        """The row and packed record of each id that is stored."""
        found = self._database.rows(
            f"SELECT id, row, record FROM {self.side} WHERE id IN (SELECT value FROM json_each(?))",
            (orjson.dumps(list(identifiers)).decode(),),
        )
        return {identifier: (row, record) for identifier, row, record in found}

    def at(self, rows: Sequence[int]) -> dict[int, Article]:
        """The articles in these rows, in the order asked."""
        if not rows:
            return {}
        found = dict(
            self._database.rows(
                f"SELECT row, record FROM {self.side} "
                "WHERE row IN (SELECT value FROM json_each(?))",
                (orjson.dumps(list(rows)).decode(),),
            )
        )
        return {row: unpack(found[row]) for row in rows if found.get(row)}

    def id_at(self, row: int) -> str:
        return self.ids_at([row])[row]

    def ids_at(self, rows: Sequence[int]) -> dict[int, str]:
        found = self._database.rows(
            f"SELECT row, id FROM {self.side} WHERE row IN (SELECT value FROM json_each(?))",
            (orjson.dumps(list(rows)).decode(),),
        )
        return {row: identifier for row, identifier in found if not identifier.startswith("\n")}

    def row_of(self, identifier: str) -> int | None:
        found = self._database.rows(f"SELECT row FROM {self.side} WHERE id = ?", (identifier,))
        return found[0][0] if found else None

    def get(self, identifier: str) -> Article | None:
        row = self.row_of(identifier)
        return None if row is None else self.at([row])[row]

    def titled(self, title: str) -> list[int]:
        """Rows whose title has the same key."""
        return self._named(self._key(title), TITLE)

    def titled_keys(self, keys: Iterable[str]) -> dict[str, list[int]]:
        """`titled`, for many keys in one read."""
        found: dict[str, list[int]] = {}
        for key, row in self._database.rows(
            f"SELECT key, row FROM {self.side}_names "
            "WHERE key IN (SELECT value FROM json_each(?)) AND kind = ?",
            (orjson.dumps(list(keys)).decode(), TITLE),
        ):
            found.setdefault(key, []).append(row)
        return {key: rows[:_MOST_NAMESAKES] for key, rows in found.items()}

    def aliased(self, alias: str) -> list[int]:
        """Rows that list this alias."""
        return self._named(self._key(alias), ALIAS)

    def named(self, name: Name) -> list[int]:
        return self._named(*name)

    def known_names(self, names: Iterable[Name]) -> set[Name]:
        """Those of the names that some article has, and others with the same keys."""
        found = self._database.rows(
            f"SELECT DISTINCT key, kind FROM {self.side}_names "
            "WHERE key IN (SELECT value FROM json_each(?))",
            (orjson.dumps([key for key, _ in names]).decode(),),
        )
        return set(found)

    def index_names(self) -> None:
        """Adds the names that an earlier format did not keep."""
        with self._database.transaction() as sql:
            for rows in self.row_batches():
                names = [
                    (*name, row) for row, a in self.at(rows).items() for name in self._names(a)
                ]
                sql.executemany(f"INSERT OR IGNORE INTO {self.side}_names VALUES (?, ?, ?)", names)

    def starting_with(self, prefix: str, limit: int, kind: int = TITLE) -> list[int]:
        """Rows whose title starts with `prefix`, in the order of their keys."""
        # An English key keeps its spaces, and `new ` does not start `news`.
        key = self._key(prefix) + " " * (self.side == "wikipedia" and prefix.endswith(" "))
        found = self._database.rows(
            f"SELECT row FROM {self.side}_names WHERE key >= ? AND key < ? AND kind = ? LIMIT ?",
            (key, key + _LAST_CHARACTER, kind, limit),
        )
        return [row for (row,) in found]

    def rows_changed_since(self, revision: int) -> list[int]:
        found = self._database.rows(f"SELECT row FROM {self.side} WHERE revision > ?", (revision,))
        return sorted(row for (row,) in found)

    def rows_to_read(self, index: Path, previous: Path | None) -> Sequence[int]:
        """For an index's folder, in which it notes the revision: all, or those since `previous`."""
        (index / "revision").write_text(str(self.revision))
        if previous:
            return self.rows_changed_since(int((previous / "revision").read_text()))
        return range(1, self.last_row + 1)

    def row_batches(self, size: int = 2000) -> list[range]:
        """Every row, in pieces for `at`: the unit of work for a worker process."""
        end = self.last_row + 1
        return [range(start, min(start + size, end)) for start in range(1, end, size)]

    def scan(self) -> Iterator[tuple[int, Article]]:
        for rows in self.row_batches():
            yield from self.at(rows).items()

    def _write(self, batch: list[PackedArticle], revision: int) -> int:
        latest = {article.id: article for article in batch}
        stored, new_rows = self.stored(latest), count(self.last_row + 1)
        changes = []
        for article in latest.values():
            row, old = stored.get(article.id) or (next(new_rows), b"")
            if article.record != old:
                changes.append((row, article, self._names(unpack(old)) if old else []))
        with self._database.transaction() as sql:
            self._replace(sql, changes, revision)
        return len(changes)

    def _replace(
        self, sql: Connection, changes: list[tuple[int, PackedArticle, list[Name]]], revision: int
    ) -> None:
        """Each row with its new article and its old names."""
        side = self.side
        sql.executemany(
            f"INSERT OR REPLACE INTO {side} VALUES (?, ?, ?, ?)",
            [(row, article.id, revision, article.record) for row, article, _ in changes],
        )
        sql.executemany(
            f"DELETE FROM {side}_names WHERE key = ? AND kind = ? AND row = ?",
            [(*name, row) for row, _, old_names in changes for name in old_names],
        )
        sql.executemany(
            f"INSERT OR IGNORE INTO {side}_names VALUES (?, ?, ?)",
            [(*name, row) for row, article, _ in changes for name in article.names],
        )

    def _named(self, key: str, kind: int) -> list[int]:
        found = self._database.rows(
            f"SELECT row FROM {self.side}_names WHERE key = ? AND kind = ? LIMIT ?",
            (key, kind, _MOST_NAMESAKES),
        )
        return [row for (row,) in found]

    def _names(self, article: Article) -> list[Name]:
        aliases = [(self._key(alias), ALIAS) for alias in article.aliases]
        return [(self._key(article.title), TITLE), *aliases]


def unpack(record: bytes) -> Article:
    return Article(**orjson.loads(record))
