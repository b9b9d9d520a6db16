"""The default engine: tantivy, inside the process, on memory-mapped files."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tantivy

from indexer.parallel import core_count
from indexer.problems import HomeError, StorageError
from indexer.search.fields import WEIGHTS, documents, query_terms
from indexer.search.interface import Hit
from indexer.search.manifest import Manifest
from indexer.store.collection import Collection

_IDENTITY = "tantivy"
_SEGMENTS = "segments"
_HEAP_BYTES_PER_THREAD = 256_000_000
# Tokenising takes several times as long as indexing, so it gets most of the cores.
_CORES_PER_THREAD = 4
_SPARE_HITS = 10
_MOST_TIED_HITS = 2000


class EmbeddedIndex:
    """Has no thread or lock of its own, so threads and forked workers can share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            with _lockable(folder / _SEGMENTS) as segments:
                index = tantivy.Index.open(str(segments))
                index.config_reader(reload_policy="manual")
                self._schema, self._searcher = index.schema, index.searcher()
        except ValueError as error:
            raise self._damaged(error) from error

    def search(self, text: str, limit: int) -> list[Hit]:
        clauses = [
            (tantivy.Occur.Should, self._term(field, term))
            for field, terms in query_terms(text).items()
            for term in terms
        ]
        if not clauses or limit < 1:
            return []
        query = tantivy.Query.boolean_query(clauses)
        hits = self._best(query, limit + _SPARE_HITS)
        # tantivy breaks ties by segment, which differs between builds: fetch the whole tie.
        if len(hits) == limit + _SPARE_HITS and hits[-1].score == hits[limit - 1].score:
            hits = self._best(query, limit + _MOST_TIED_HITS)
        return hits[:limit]

    def check(self) -> None:
        """An index that opened has nothing left to fail."""

    def _term(self, field: str, term: str) -> tantivy.Query:
        query = tantivy.Query.term_query(self._schema, field, term, "freq")
        return tantivy.Query.boost_query(query, WEIGHTS[field])

    def _best(self, query: tantivy.Query, limit: int) -> list[Hit]:
        try:
            found = self._searcher.search(query, limit, count=False).hits
            rows = self._searcher.fast_field_values("row", [address for _, address in found])
        except ValueError as error:
            raise self._damaged(error) from error
        # Rounding hides the order in which the terms' scores were added.
        scores = (round(score, 3) for score, _ in found)
        ranked = sorted((-score, row) for score, row in zip(scores, rows, strict=True))
        return [Hit(int(row or 0), -score) for score, row in ranked]

    def _damaged(self, error: Exception) -> HomeError:
        return HomeError("damaged_index", folder=self._folder, cause=error)


class EmbeddedEngine:
    """Keeps each index in its folder."""

    identity = _IDENTITY

    def write(self, folder: Path, entries: Collection, previous: Path | None = None) -> None:
        Manifest(_IDENTITY, entries.revision, rows=entries.last_row).save(folder)
        segments, earlier = folder / _SEGMENTS, Manifest.find(previous, _IDENTITY)
        added = earlier.rows_to_add(entries) if earlier else None
        if previous and added is not None and _is_sound(previous):
            locks = shutil.ignore_patterns("*.lock")
            shutil.copytree(previous / _SEGMENTS, segments, ignore=locks, copy_function=_share)
            _index(segments, entries, added, replacing=True)
        else:
            segments.mkdir()
            _index(segments, entries, range(1, entries.last_row + 1))

    def open(self, folder: Path) -> EmbeddedIndex:
        Manifest.load(folder, _IDENTITY)
        return EmbeddedIndex(folder)

    def publish(self, folder: Path) -> None:
        """The build that holds the folder is the only pointer to it."""

    def discard(self, folder: Path) -> None:
        """Nothing is kept outside the folder."""


@contextmanager
def _lockable(segments: Path) -> Iterator[Path]:
    """tantivy writes a lock file even to read, so a read-only index is opened through links."""
    lock = segments / ".tantivy-meta.lock"
    if not segments.is_dir() or os.access(lock if lock.exists() else segments, os.W_OK):
        yield segments
        return
    with tempfile.TemporaryDirectory(prefix="baikelink-", ignore_cleanup_errors=True) as links:
        for file in segments.iterdir():
            if file.suffix != ".lock":
                _share(file, Path(links, file.name), os.symlink)
        yield Path(links)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("row", indexed=True, fast=True)
    for field in WEIGHTS:
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    return builder.build()


def _index(
    segments: Path, entries: Collection, rows: Sequence[int], *, replacing: bool = False
) -> None:
    threads = min(max(core_count() // _CORES_PER_THREAD, 1), 8)
    try:
        index = tantivy.Index(_schema(), str(segments))
        writer = index.writer(threads * _HEAP_BYTES_PER_THREAD, threads)
        for row in rows if replacing else ():
            writer.delete_documents_by_term("row", row)
        for batch in documents(entries, rows):
            for _, json in batch:
                writer.add_json(json.decode())
        writer.commit()
        writer.wait_merging_threads()
    except ValueError as error:
        raise StorageError("index_not_written", segments=segments, cause=error) from error


def _is_sound(folder: Path) -> bool:
    try:
        EmbeddedIndex(folder)
    except HomeError:
        return False
    return True


def _share(source: str | Path, target: str | Path, link: Callable[..., None] = os.link) -> None:
    """tantivy replaces files and never edits them, so two indexes can hold the same one."""
    try:
        link(source, target)
    except OSError:
        shutil.copy(source, target)
