"""The built English side: titles found by vector, or by a near spelling."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import marisa_trie
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from clal.encoder.model import shipped_encoder
from clal.language.spelling import letters
from clal.language.titles import split_title
from indexer.embeddings.nearest import Nearest, quantised, write_nearest
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store.collection import Collection
from indexer.text import split_qualifier
from indexer.text.tries import MappedTrie

_FORWARD, _BACKWARD = "titles.marisa", "reversed-titles.marisa"
_SEARCH_EFFORT = 1500
_MOST_COMPARED = 400
_MOST_SUGGESTIONS = 5


class TitleIndex:
    def __init__(self, folder: Path) -> None:
        self.nearest = Nearest(folder, _SEARCH_EFFORT)
        self._forward = MappedTrie.open(folder / _FORWARD)
        self._backward = MappedTrie.open(folder / _BACKWARD)

    def named(self, spelling: str) -> list[int]:
        """Rows whose titles have these `letters`, with or without a qualifier."""
        keys = (self._forward.iterkeys(spelling + end) for end in "\t(")
        found = islice(chain.from_iterable(keys), _MOST_SUGGESTIONS)
        return [int(key.rpartition("\t")[2]) for key in found]

    def spelled_like(self, title: str) -> list[int]:
        """Rows whose titles are a slip or two away, closest first."""
        key = _key(title)
        rows = {}
        # A slip leaves the start or the end of a title whole.
        for trie, step in ((self._forward, 1), (self._backward, -1)):
            for length in {max(1, (len(key) - 1) // 2), max(2, len(key) // 4)}:
                for found in islice(trie.iterkeys(key[::step][:length]), _MOST_COMPARED):
                    spelling, _, row = found.rpartition("\t")
                    rows[row] = spelling[::step]
        slips = min(len(key) // 4, 2 if len(key) < 20 else 3)
        close = process.extract(key, rows, scorer=OSA.distance, score_cutoff=slips, limit=None)
        ranked = sorted((distance, int(row)) for _, distance, row in close)
        return [row for _, row in ranked[:_MOST_SUGGESTIONS]]


def write_title_index(folder: Path, articles: Collection) -> None:
    jobs = articles.row_batches(5000)
    batches = parallel_map(partial(_encode_batch, articles), jobs)
    keys: list[tuple[int, str]] = []

    def vectors() -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for batch_keys, rows, batch_vectors in track(batches, "reading_titles", len(jobs)):
            keys.extend(batch_keys)
            yield rows, batch_vectors

    write_nearest(folder, shipped_encoder().dimensions, vectors())
    for name, step in ((_FORWARD, 1), (_BACKWARD, -1)):
        trie = marisa_trie.Trie(f"{key[::step]}\t{row}" for row, key in keys)
        (folder / name).write_bytes(trie.tobytes())


def _encode_batch(
    collection: Collection, rows: range
) -> tuple[list[tuple[int, str]], np.ndarray, np.ndarray]:
    articles = collection.at(rows)
    subjects = [row for row, a in articles.items() if not (a.redirect or a.disambiguation)]
    vectors = [shipped_encoder().name(split_title(articles[row].title)[0]) for row in subjects]
    keys = [(row, _key(article.title)) for row, article in articles.items()]
    return keys, np.array(subjects), quantised(np.array(vectors))


def _key(title: str) -> str:
    name, qualifier = split_qualifier(title)
    return f"{letters(name)}({letters(qualifier)}" if qualifier else letters(name)
