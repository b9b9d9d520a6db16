"""One encyclopedia's articles in the store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import orjson

from indexer.addresses import parse_baike_address
from indexer.article import Article, Side
from indexer.store.database import Database
from indexer.text import name_key, split_qualifier

TITLE, ALIAS, OLD_ADDRESS = range(3)
_LAST_CHARACTER = "\U0010ffff"
_MOST_NAMESAKES = 200


class PackedArticle(NamedTuple):
    """An article ready to insert, so that worker processes can do the packing."""

    id: str
    record: bytes
    names: list[tuple[str, int]]


class Collection:
    """Articles by row, id and name. Rows count from 1 and never change, so indexes use them.

    A Wikipedia article's id is its title.
    """

    def __init__(self, database: Database, side: Side, key: Callable[[str], str]) -> None:
        self.side = side
        self._database = database
        self._key = key

    def __len__(self) -> int:
        return int(self._database.rows(f"SELECT max(row) FROM {self.side}")[0][0] or 0)

    @property
    def revision(self) -> int:
        return self._database.revision(self.side)

    def pack(self, article: Article) -> PackedArticle:
        identifier = article.id if self.side == "baike" else article.title
        return PackedArticle(identifier, orjson.dumps(article.to_record()), self._names(article))

    def add(self, articles: Iterable[Article]) -> int:
        return self.add_packed(map(self.pack, articles))

    def add_packed(self, articles: Iterable[PackedArticle]) -> int:
        """Inserts or replaces by id, in one transaction. Returns how many changed."""
        side, changed = self.side, 0
        with self._database.transaction() as sql:
            revision = self.revision + 1
            for identifier, record, names in articles:
                old = sql.execute(f"SELECT row, record FROM {side} WHERE id = ?", (identifier,))
                row, old_record = old.fetchone() or (None, None)
                if old_record == record:
                    continue
                if old_record:
                    sql.executemany(
                        f"DELETE FROM {side}_names WHERE key = ? AND kind = ? AND row = ?",
                        [(*name, row) for name in self._names(_unpack(old_record))],
                    )
                row = sql.execute(
                    f"INSERT OR REPLACE INTO {side} VALUES (?, ?, ?, ?)",
                    (row, identifier, revision, record),
                ).lastrowid
                sql.executemany(
                    f"INSERT OR IGNORE INTO {side}_names VALUES (?, ?, ?)",
                    [(*name, row) for name in names],
                )
                changed += 1
            if changed:
                self._database.mark_changed(side)
        return changed

    def at(self, rows: Sequence[int]) -> dict[int, Article]:
        """The articles in these rows, in the order asked."""
        found = dict(
            self._database.rows(
                f"SELECT row, record FROM {self.side} "
                "WHERE row IN (SELECT value FROM json_each(?))",
                (orjson.dumps(list(rows)).decode(),),
            )
        )
        return {row: _unpack(found[row]) for row in rows if row in found}

    def row_of(self, identifier: str) -> int | None:
        found = self._database.rows(f"SELECT row FROM {self.side} WHERE id = ?", (identifier,))
        return found[0][0] if found else None

    def get(self, identifier: str) -> Article | None:
        row = self.row_of(identifier)
        return None if row is None else self.at([row])[row]

    def titled(self, title: str) -> list[int]:
        """Rows whose title has the same key."""
        return self._named(self._key(title), TITLE)

    def aliased(self, alias: str) -> list[int]:
        """Rows that list this alias."""
        return self._named(self._key(alias), ALIAS)

    def starting_with(self, prefix: str, limit: int) -> list[int]:
        """Rows whose title starts with `prefix`, in the order of their keys."""
        key = self._key(prefix)
        found = self._database.rows(
            f"SELECT row FROM {self.side}_names WHERE key >= ? AND key < ? AND kind = ? LIMIT ?",
            (key, key + _LAST_CHARACTER, TITLE, limit),
        )
        return [row for (row,) in found]

    def rows_changed_since(self, revision: int) -> list[int]:
        found = self._database.rows(f"SELECT row FROM {self.side} WHERE revision > ?", (revision,))
        return sorted(row for (row,) in found)

    def row_batches(self, size: int = 2000) -> list[range]:
        """Every row, in pieces for `at`: the unit of work for a worker process."""
        end = len(self) + 1
        return [range(start, min(start + size, end)) for start in range(1, end, size)]

    def scan(self) -> Iterator[tuple[int, Article]]:
        for rows in self.row_batches():
            yield from self.at(rows).items()

    def _named(self, key: str, kind: int) -> list[int]:
        found = self._database.rows(
            f"SELECT row FROM {self.side}_names WHERE key = ? AND kind = ? LIMIT ?",
            (key, kind, _MOST_NAMESAKES),
        )
        return [row for (row,) in found]

    def _names(self, article: Article) -> list[tuple[str, int]]:
        aliases = [(self._key(alias), ALIAS) for alias in article.aliases]
        return [(self._key(article.title), TITLE), *aliases]


class BaikeCollection(Collection):
    """Baike entries, which users also refer to by URL or by title and sense."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, "baike", name_key)

    def referred_to(self, reference: str) -> list[int]:
        """The rows that an id, a Baike URL, a title or `title（sense）` may mean."""
        if address := parse_baike_address(reference):
            return self._at_address(*address)
        if row := self.row_of(reference):
            return [row]
        name, sense = split_qualifier(reference)
        return self.titled(reference) or [
            row
            for row, entry in self.at(self.titled(name) if sense else []).items()
            if name_key(entry.sense) == name_key(sense)
        ]

    def _at_address(self, title: str, lemma_id: str, old_path: str) -> list[int]:
        if old_path:
            return self._named(old_path, OLD_ADDRESS)
        if lemma_id and (row := self.row_of(lemma_id)):
            return [row]
        lemmas = {row: _lemma_id(entry) for row, entry in self.at(self.titled(title)).items()}
        exact = [row for row, lemma in lemmas.items() if lemma == lemma_id]
        # An entry stored with another lemma id is another sense; one stored without may be this.
        return exact or [row for row, lemma in lemmas.items() if not (lemma and lemma_id)]

    def _names(self, article: Article) -> list[tuple[str, int]]:
        address = parse_baike_address(article.url)
        old = [(address.old_path, OLD_ADDRESS)] if address and address.old_path else []
        return super()._names(article) + old


def _lemma_id(entry: Article) -> str:
    address = parse_baike_address(entry.url)
    return address.lemma_id if address else ""


def _unpack(record: bytes) -> Article:
    return Article(**orjson.loads(record))
