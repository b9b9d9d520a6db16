"""Gathering the entries that could be a title's counterpart."""

from collections.abc import Sequence
from dataclasses import dataclass

from clal.indexes.entries import EntryIndex
from clal.indexes.profile import Entry
from clal.query.describe import Query
from indexer.embeddings.nearest import quantised
from indexer.search.interface import TextIndex
from indexer.store.collection import Collection

_BY_TRANSLATION = 5
_BY_ENGLISH_NAME = 3
_BY_VECTOR = 12
_BY_TEXT_ALONE = 10
_NAMESAKES = 30
_TRANSLATIONS_SEARCHED = 3


@dataclass(slots=True)
class Candidates:
    """BM25 scores are by row, and relative to the query's best, to suit any index."""

    entries: list[Entry]
    bm25: dict[int, float]
    english_bm25: dict[int, float]


class Gatherer:
    def __init__(self, entries: Collection, index: EntryIndex, text: TextIndex) -> None:
        self._entries = entries
        self._index = index
        self._text = text

    def gather(self, query: Query, word_by_word: str, stated: Sequence[int]) -> Candidates:
        """To add a source of candidates, add its rows here."""
        translated = " ".join(query.translations[:_TRANSLATIONS_SEARCHED]) or word_by_word
        bm25 = self._search(translated, _BY_TRANSLATION)
        english_bm25 = self._search(query.name, _BY_ENGLISH_NAME)
        vector = query.name_vector + query.title_vector
        rows = [
            *bm25,
            *english_bm25,
            *self._index.nearest.search(quantised(vector[None] / 2), _BY_VECTOR)[0],
            *self.titled([*query.translations, *query.chinese_names]),
            *self._spelled([*query.spellings, *query.reorderings]),
            *stated,
        ]
        return Candidates(self._at(rows), bm25, english_bm25)

    def by_text(self, query: Query, word_by_word: str, stated: Sequence[int]) -> Candidates:
        """The paper's: the ten best hits for the title's translation and its English words."""
        translated = " ".join(query.translations[:_TRANSLATIONS_SEARCHED]) or word_by_word
        bm25 = self._search(f"{translated} {query.name}", _BY_TEXT_ALONE)
        return Candidates(self._at(list(bm25)), bm25, {})

    def _at(self, rows: Sequence[int]) -> list[Entry]:
        return list(filter(None, map(self._index.at, sorted(set(rows)))))

    def titled(self, names: Sequence[str]) -> list[int]:
        return self._built([row for name in set(names) for row in self._entries.titled(name)])

    def aliased(self, names: Sequence[str]) -> list[int]:
        return self._built([row for name in names for row in self._entries.aliased(name)])

    def _built(self, rows: list[int]) -> list[int]:
        return [row for row in rows if row <= self._index.count]

    def _spelled(self, spellings: Sequence[str]) -> list[int]:
        return [row for name in set(spellings) for row in self._index.spelled(name, _NAMESAKES)]

    def _search(self, text: str, limit: int) -> dict[int, float]:
        hits = self._text.search(text, limit)
        return {row: score / hits[0].score for row, score in hits if score > 0}
