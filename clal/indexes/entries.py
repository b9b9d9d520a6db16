"""The built Baike side: every entry's profile, found by row, by vector, by name or by key."""

import mmap
import os
import shutil
import sys
import weakref
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.indexes.names import Packed, SortedNames, packed_names, write_sorted_names
from clal.indexes.profile import Entry, describe_entries, pack_entry, unpack_entry
from indexer.embeddings.nearest import Nearest, begin_array, write_nearest
from indexer.kinds import Kind
from indexer.parallel import batched, parallel_map
from indexer.progress import track
from indexer.store.collection import Collection
from indexer.text import name_key

_ENTRIES, _SPANS, _KEYS = "entries.bin", "spans.npy", "latin-keys.npy"
_BATCH = 2000
_SEARCH_EFFORT = 9000
_SEARCHED_WHOLE = 50_000
_OPENINGS = "openings.npy"
_NAME_CELL = "U10"
_ROWS = 2**32 - 1
INITIALS, STEM = "initials ", "stem "


class EntryIndex:
    """Rows imported since the build lie beyond `count`.

    `openings` has the vector of each entry's opening words, from row 1.
    """

    def __init__(
        self, folder: Path, effort: int = _SEARCH_EFFORT, least: int = _SEARCHED_WHOLE
    ) -> None:
        self._spans = np.asarray(np.load(folder / _SPANS, mmap_mode="r"))
        self.count = len(self._spans) - 1
        self._file = os.open(folder / _ENTRIES, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        self.nearest = Nearest(folder, effort, least)
        self.openings = np.asarray(np.load(folder / _OPENINGS, mmap_mode="r"))
        self.names = SortedNames(folder)
        self._keys = np.asarray(np.load(folder / _KEYS, mmap_mode="r"))

    def at(self, row: int) -> Entry | None:
        """None for a row that had been removed, or that only lists senses."""
        start, end = self._spans[row].tolist()
        return unpack_entry(self._read(start, end)) if end > start else None

    if sys.platform == "win32":

        def _read(self, start: int, end: int) -> bytes:
            with mmap.mmap(self._file, 0, access=mmap.ACCESS_READ) as packed:
                return packed[start:end]

    else:

        def _read(self, start: int, end: int) -> bytes:
            # Mapping the file would soon count its gigabytes against every worker.
            return os.pread(self._file, end - start, start)

    def keyed(self, keys: Sequence[str], limit: int) -> list[list[int]]:
        """For each key, the first rows that have it, and rarely a stray one."""
        lowest = np.array([_key(key, 0) for key in keys], np.uint64)
        starts, ends = (
            self._keys.searchsorted(lowest | np.uint64(row)).tolist() for row in (0, _ROWS)
        )
        return [
            (self._keys[start : min(end, start + limit)] & _ROWS).tolist() if end > start else []
            for start, end in zip(starts, ends, strict=True)
        ]


class _Batch(NamedTuple):
    rows: list[int]
    packed: list[bytes]
    keys: np.ndarray
    names: Packed
    openings: bytes
    name_rows: np.ndarray
    name_vectors: np.ndarray


def write_entry_index(folder: Path, entries: Collection, previous: Path | None) -> None:
    """Describes every entry, or only those that changed since `previous` was written."""
    rows, size = entries.rows_to_read(folder, previous), shipped_encoder().dimensions
    count = max(entries.last_row, rows[-1] if rows else 0)
    jobs = list(batched(rows, _BATCH))
    batches = parallel_map(partial(_describe_batch, entries), jobs)
    spans, stale = np.zeros((count + 1, 2), np.int64), np.asarray(rows if previous else [], int)
    keys, names = [np.empty(0, np.uint64)], list[Packed]()
    if previous:
        shutil.copyfile(previous / _ENTRIES, folder / _ENTRIES)
        old = np.load(previous / _SPANS)
        spans[: len(old)], spans[stale] = old, 0
        old = np.load(previous / _KEYS)
        keys.append(old[~np.isin(old & _ROWS, stale)])
        names.append(SortedNames(previous).packed_without(stale))

    def name_vectors(file: BinaryIO, openings: BinaryIO) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        start = openings.tell()
        if previous:
            openings.write(np.load(previous / _OPENINGS, mmap_mode="r"))
        openings.truncate(start + count * size)
        for batch in track(batches, "reading_entries", len(jobs)):
            for at, (row, packed) in enumerate(zip(batch.rows, batch.packed, strict=True)):
                spans[row] = file.tell(), file.tell() + file.write(packed)
                openings.seek(start + (row - 1) * size)
                openings.write(batch.openings[at * size : (at + 1) * size])
            keys.append(batch.keys)
            names.append(batch.names)
            yield batch.name_rows, batch.name_vectors

    with (folder / _ENTRIES).open("ab") as file, (folder / _OPENINGS).open("wb") as openings:
        begin_array(openings, count, size)
        write_nearest(folder, size, name_vectors(file, openings), previous, stale)
    write_sorted_names(folder, names, _NAME_CELL)
    np.save(folder / _SPANS, spans)
    np.save(folder / _KEYS, np.sort(np.concatenate(keys)))


def _describe_batch(collection: Collection, rows: list[int]) -> _Batch:
    size, articles = shipped_encoder().dimensions, collection.at(rows).items()
    entries = describe_entries({row: each for row, each in articles if not each.disambiguation})
    return _Batch(
        [entry.row for entry in entries],
        list(map(pack_entry, entries)),
        np.array([key for entry in entries for key in _keys(entry)], np.uint64),
        packed_names([(name, e.row) for e in entries for name in _names_and_parts(e)], _NAME_CELL),
        b"".join(entry.vectors[:size] for entry in entries),
        np.array([entry.row for entry in entries for _ in entry.names], np.int32),
        np.frombuffer(b"".join(entry.vectors[size:] for entry in entries), np.int8),
    )


def _names_and_parts(entry: Entry) -> set[str]:
    parts = (name_key(part) for name in entry.written for part in name.split("·") if len(part) > 1)
    return {*entry.names, *parts}


def _keys(entry: Entry) -> set[int]:
    """All that a title may give exactly: a name in Latin letters, its initials, a birthday."""
    names = [*entry.spellings, *entry.own_names, *entry.own_terms, entry.pinyin, *entry.readings]
    if entry.kind == Kind.ORGANISATION:
        # Its last word is often its legal form, which titles leave out.
        names += ["".join(name.split()[:-1]) for name in entry.own_words]
    marked = [f"{INITIALS}{letters}" for letters in entry.own_initials]
    marked += [STEM + entry.pinyin_stem] if entry.pinyin_stem else []
    return {_key(name, entry.row) for name in [*names, *marked, entry.date] if name}


def _key(letters: str, row: int) -> int:
    """A name's hash above its row, so that one sorted array is the whole index."""
    return crc32(letters.encode()) << 32 | row
