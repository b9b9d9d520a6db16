"""The built English side: titles found by vector, or by a near spelling."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.indexes.names import Packed, SortedNames, packed_names, write_sorted_names
from clal.language.spelling import letters
from clal.language.titles import split_title
from indexer.embeddings.nearest import Nearest, quantised, write_nearest
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store.collection import Collection
from indexer.text import split_qualifier

_SEARCH_EFFORT = 1500
_MOST_FOUND = 5
_NAME_CELL = "S40"


class TitleIndex:
    def __init__(self, folder: Path) -> None:
        self.nearest = Nearest(folder, _SEARCH_EFFORT)
        self._names = SortedNames(folder)

    def named(self, spelling: str) -> list[int]:
        """Rows whose titles have these `letters`, with or without a qualifier."""
        plain = self._names.equal_to(spelling, _MOST_FOUND)
        return [*plain, *self._names.starting_with(f"{spelling}(", _MOST_FOUND)][:_MOST_FOUND]

    def spelled_like(self, title: str) -> list[int]:
        """Rows whose titles are a slip or two away, closest first."""
        key = _key(title)
        slips = min(len(key) // 4, 2 if len(key) < 20 else 3)
        return self._names.spelled_like(key, slips, _MOST_FOUND) if key else []


def write_title_index(folder: Path, articles: Collection) -> None:
    jobs = articles.row_batches(5000)
    batches = parallel_map(partial(_encode_batch, articles), jobs)
    keys: list[Packed] = []

    def vectors() -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for batch_keys, rows, batch_vectors in track(batches, "reading_titles", len(jobs)):
            keys.append(batch_keys)
            yield rows, batch_vectors

    write_nearest(folder, shipped_encoder().dimensions, vectors())
    write_sorted_names(folder, keys, _NAME_CELL)


def _encode_batch(collection: Collection, rows: range) -> tuple[Packed, np.ndarray, np.ndarray]:
    articles = collection.at(rows)
    subjects = [row for row, a in articles.items() if not (a.redirect or a.disambiguation)]
    vectors = shipped_encoder().names(split_title(articles[row].title)[0] for row in subjects)
    keys = [(_key(article.title), row) for row, article in articles.items()]
    return packed_names(keys, _NAME_CELL), np.array(subjects), quantised(vectors)


def _key(title: str) -> str:
    name, qualifier = split_qualifier(title)
    return f"{letters(name)}({letters(qualifier)}" if qualifier else letters(name)
