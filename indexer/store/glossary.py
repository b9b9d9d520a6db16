"""The user's own English and Chinese terms. For each English term, the last import counts."""

from collections.abc import Iterable, Iterator

from indexer.store.database import Database
from indexer.text import name_key, title_key

# Letter case matters only where it tells WHO from who.
_CURRENT = (
    "owner = (SELECT max(owner) FROM glossary WHERE english_key = own.english_key "
    "AND (english = upper(english)) = (own.english = upper(own.english)))"
)


class Glossary:
    name = "glossary"

    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return int(self._database.rows(f"SELECT count(*) FROM glossary own WHERE {_CURRENT}")[0][0])

    def __iter__(self) -> Iterator[tuple[str, str]]:
        select = f"SELECT english, chinese FROM glossary own WHERE {_CURRENT}"
        return self._database.stream(f"{select} ORDER BY rowid")

    @property
    def revision(self) -> int:
        return self._database.revision(self.name)

    def add(self, pairs: Iterable[tuple[str, str]], owner: int = 0) -> int:
        """A term's first translation is the preferred one. Returns how many pairs changed."""
        by_english: dict[str, dict[str, None]] = {}
        for english, chinese in pairs:
            by_english.setdefault(english, {})[chinese] = None
        with self._database.transaction() as sql:
            changed = 0
            for english, terms in by_english.items():
                old = [zh for en, zh in self.from_english(english) if en == english]
                changed += len(terms) * (old != list(terms))
                sql.executemany(
                    "INSERT INTO glossary VALUES (?, ?, ?, ?, ?)",
                    [(owner, title_key(english), english, each, name_key(each)) for each in terms],
                )
            self._database.mark_changed(self.name)
        return changed

    def take_out(self, owner: int) -> None:
        with self._database.transaction() as sql:
            if sql.execute("DELETE FROM glossary WHERE owner = ?", (owner,)).rowcount:
                self._database.mark_changed(self.name)

    def from_english(self, term: str) -> list[tuple[str, str]]:
        """The pairs of this term in any letter case."""
        return self._pairs("english_key", title_key(term))

    def from_chinese(self, term: str) -> list[tuple[str, str]]:
        return self._pairs("chinese_key", name_key(term))

    def _pairs(self, column: str, key: str) -> list[tuple[str, str]]:
        select = f"SELECT english, chinese FROM glossary own WHERE {column} = ? AND {_CURRENT}"
        return self._database.rows(f"{select} ORDER BY owner DESC, rowid", (key,))
