"""Translations that were already fetched. The file may be deleted at any time."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from indexer.text import has_chinese

# Named by format version, so that a later format can share the file.
_TABLE = "translations_1"
_WORD = re.compile("[a-z]+")
_MOST_NEW_WORDS = 1


def is_translation(english: str, reply: str) -> bool:
    """Google may keep a name as it is, but a blank or new English words are its error page."""
    added = set(_WORD.findall(reply.lower())) - set(_WORD.findall(english.lower()))
    is_english = not has_chinese(reply) and len(added) > _MOST_NEW_WORDS
    return bool(reply.strip()) and not is_english and "error" not in added


class TranslationCache:
    """Shared by threads and processes. One that is damaged or read-only just remembers nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, english: str) -> str | None:
        found = self._run(f"SELECT chinese FROM {_TABLE} WHERE english = ?", [english])
        return found[0][0] if found and is_translation(english, found[0][0]) else None

    def put(self, english: str, chinese: str) -> None:
        self._run(f"INSERT OR REPLACE INTO {_TABLE} VALUES (?, ?)", [english, chinese])

    def _run(self, statement: str, values: Sequence[str]) -> list[tuple[str]]:
        try:
            with closing(sqlite3.connect(self._path, timeout=1, isolation_level=None)) as sql:
                sql.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (english PRIMARY KEY, chinese)")
                return sql.execute(statement, values).fetchall()
        except sqlite3.Error:
            return []
