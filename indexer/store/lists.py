"""The store's smaller tables: known links, language links, headlines and aliases."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from indexer.store.database import Database
from indexer.text import clean_title, name_key, split_qualifier, title_key


class KnownLink(NamedTuple):
    """An English title's entries. With none, the title is known to have no counterpart."""

    title: str
    baike_ids: list[str]


class _Table:
    name: str

    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return int(self._database.rows(f"SELECT count(*) FROM {self.name}")[0][0])

    @property
    def revision(self) -> int:
        return self._database.revision(self.name)

    def _insert(self, width: int, rows: Iterable[Sequence[str]]) -> int:
        """Adds the rows that are new, in one transaction, and returns their number."""
        statement = f"INSERT OR IGNORE INTO {self.name} VALUES ({', '.join('?' * width)})"
        with self._database.transaction() as sql:
            if added := sql.executemany(statement, rows).rowcount:
                self._database.mark_changed(self.name)
        return added


class KnownLinks(_Table):
    """Pairs that the user vouches for. They override the ranker and seed the embeddings."""

    name = "links"

    def __iter__(self) -> Iterator[KnownLink]:
        found = self._database.rows("SELECT title, baike_ids FROM links ORDER BY title")
        return (KnownLink(title, json.loads(ids)) for title, ids in found)

    def add(self, links: Iterable[KnownLink]) -> int:
        """Sets each title's entries, replacing earlier ones. Returns how many changed."""
        changed = 0
        with self._database.transaction() as sql:
            for given, baike_ids in links:
                title = clean_title(given)
                if KnownLink(title, baike_ids) in self.like(title):
                    continue
                self._delete(title)
                row = (title, title_key(title), json.dumps(baike_ids))
                sql.execute("INSERT INTO links VALUES (?, ?, ?)", row)
                targets = [(baike_id, title) for baike_id in baike_ids]
                sql.executemany("INSERT OR IGNORE INTO link_targets VALUES (?, ?)", targets)
                changed += 1
            if changed:
                self._database.mark_changed(self.name)
        return changed

    def remove(self, titles: Iterable[str]) -> int:
        """Forgets these exact titles and returns how many were known."""
        with self._database.transaction():
            if removed := sum(self._delete(clean_title(title)) for title in titles):
                self._database.mark_changed(self.name)
        return removed

    def get(self, title: str) -> list[str] | None:
        """The entries of exactly this title."""
        return dict(self.like(title)).get(title)

    def like(self, title: str) -> list[KnownLink]:
        """The links of this title in any letter case."""
        found = self._database.rows(
            "SELECT title, baike_ids FROM links WHERE key = ?", (title_key(title),)
        )
        return [KnownLink(stored, json.loads(ids)) for stored, ids in found]

    def titles_of(self, baike_id: str) -> list[str]:
        found = self._database.rows(
            "SELECT title FROM link_targets WHERE baike_id = ?", (baike_id,)
        )
        return [title for (title,) in found]

    def _delete(self, title: str) -> bool:
        old = self._database.rows("SELECT baike_ids FROM links WHERE title = ?", (title,))
        for baike_id in json.loads(old[0][0]) if old else []:
            self._database.rows(
                "DELETE FROM link_targets WHERE baike_id = ? AND title = ?", (baike_id, title)
            )
        self._database.rows("DELETE FROM links WHERE title = ?", (title,))
        return bool(old)


class LanguageLinks(_Table):
    """English Wikipedia titles with their Chinese Wikipedia titles."""

    name = "langlinks"

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return self._database.stream("SELECT english, chinese FROM langlinks")

    def add(self, pairs: Iterable[tuple[str, str]]) -> int:
        cleaned = ((clean_title(english), clean_title(chinese)) for english, chinese in pairs)
        return self._insert(
            4, ((title_key(en), en, zh, name_key(split_qualifier(zh)[0])) for en, zh in cleaned)
        )

    def from_english(self, title: str) -> list[tuple[str, str]]:
        """The pairs of this English title in any letter case."""
        return self._database.rows(
            "SELECT english, chinese FROM langlinks WHERE english_key = ?", (title_key(title),)
        )

    def from_chinese(self, name: str) -> list[tuple[str, str]]:
        """The pairs whose Chinese title is this name, with or without a qualifier."""
        return self._database.rows(
            "SELECT english, chinese FROM langlinks WHERE chinese_key = ?", (name_key(name),)
        )


class Headlines(_Table):
    """News headlines, from which comment linking learns which entities occur together."""

    name = "headlines"

    def __iter__(self) -> Iterator[str]:
        return (text for (text,) in self._database.stream("SELECT text FROM headlines"))

    def add(self, headlines: Iterable[str]) -> int:
        return self._insert(1, ((headline,) for headline in headlines))


class Aliases(_Table):
    """The user's own nicknames for Baike entries, as (alias, entry id)."""

    name = "aliases"

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return self._database.stream("SELECT alias, baike_id FROM aliases")

    def add(self, aliases: Iterable[tuple[str, str]]) -> int:
        return self._insert(2, aliases)

    def replace(self, old: tuple[str, str], new: tuple[str, str]) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM aliases WHERE alias = ? AND baike_id = ?", old)
            self.add([new])
            self._database.mark_changed(self.name)
