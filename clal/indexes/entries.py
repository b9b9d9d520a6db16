"""The built Baike side: every entry's profile, found by row, by vector or by Latin name."""

import mmap
import os
import sys
import weakref
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.indexes.profile import Entry, describe_entry
from indexer.embeddings.nearest import Nearest, write_nearest
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store.collection import Collection

_ENTRIES, _ENDS, _KEYS, _REVISION = "entries.bin", "ends.npy", "latin-keys.npy", "revision"
_SEARCH_EFFORT = 9000


class Entries:
    """Entries by row. Rows imported since the build lie beyond `count`."""

    def __init__(self, folder: Path) -> None:
        self._ends = np.asarray(np.load(folder / _ENDS, mmap_mode="r"))
        self.count = len(self._ends) - 1
        self._file = os.open(folder / _ENTRIES, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)

    def at(self, row: int) -> Entry | None:
        """None for a row that had been removed."""
        start, end = self._ends[row - 1 : row + 1].tolist()
        return Entry.unpack(row, self._read(start, end)) if end > start else None

    if sys.platform == "win32":

        def _read(self, start: int, end: int) -> bytes:
            with mmap.mmap(self._file, 0, access=mmap.ACCESS_READ) as packed:
                return packed[start:end]

    else:

        def _read(self, start: int, end: int) -> bytes:
            # Mapping the file would soon count its gigabytes against every worker.
            return os.pread(self._file, end - start, start)


class EntryIndex(Entries):
    def __init__(self, folder: Path, effort: int = _SEARCH_EFFORT) -> None:
        super().__init__(folder)
        self.nearest = Nearest(folder, effort)
        self._keys = np.asarray(np.load(folder / _KEYS, mmap_mode="r"))

    def spelled(self, letters: str, limit: int) -> list[int]:
        """Rows that quote this name as their own or read so in pinyin, and rarely a stray one."""
        lowest = _key(letters, 0)
        start = self._keys.searchsorted(np.uint64(lowest))
        keys = self._keys[start : start + limit].tolist()
        return [key - lowest for key in keys if key >> 32 == lowest >> 32]


class _Batch(NamedTuple):
    packed: list[bytes]
    keys: np.ndarray
    name_rows: np.ndarray
    name_vectors: np.ndarray


def write_entry_index(folder: Path, entries: Collection, previous: Path | None) -> None:
    """Describes every entry, or only those that changed since `previous` was written."""
    (folder / _REVISION).write_text(str(entries.revision))
    changed = (
        entries.rows_changed_since(int((previous / _REVISION).read_text())) if previous else []
    )
    stale = set(changed)
    jobs = [(rows, stale.intersection(rows)) for rows in entries.row_batches()]
    batches = parallel_map(partial(_describe_batch, entries, previous), jobs)
    sizes, keys = [np.zeros(1, np.int64)], [np.empty(0, np.uint64)]

    def name_vectors(file: BinaryIO) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for batch in track(batches, "reading_entries", len(jobs)):
            file.writelines(batch.packed)
            sizes.append(np.array([len(packed) for packed in batch.packed]))
            keys.append(batch.keys)
            yield batch.name_rows, batch.name_vectors

    with (folder / _ENTRIES).open("wb") as file:
        write_nearest(folder, shipped_encoder().dimensions, name_vectors(file))
    np.save(folder / _ENDS, np.concatenate(sizes).cumsum())
    np.save(folder / _KEYS, np.sort(np.concatenate(keys)))


def _describe_batch(
    collection: Collection, previous: Path | None, job: tuple[range, set[int]]
) -> _Batch:
    rows, changed = job
    encoder = shipped_encoder()
    old = Entries(previous) if previous else None
    kept = {row: old.at(row) for row in rows if old and row <= old.count and row not in changed}
    articles = collection.at([row for row in rows if row not in kept])
    kept |= {row: describe_entry(row, article, encoder) for row, article in articles.items()}
    entries = [entry for row in rows if (entry := kept.get(row))]
    name_vectors = b"".join(entry.vectors[encoder.dimensions :] for entry in entries)
    return _Batch(
        [entry.pack() if (entry := kept.get(row)) else b"" for row in rows],
        np.array([key for entry in entries for key in _latin_keys(entry)], np.uint64),
        np.repeat(
            [entry.row for entry in entries], [len(entry.profile.names) for entry in entries]
        ),
        np.frombuffer(name_vectors, np.int8),
    )


def _latin_keys(entry: Entry) -> set[int]:
    profile = entry.profile
    names = [*profile.spellings, *profile.own_names, profile.pinyin]
    return {_key(name, entry.row) for name in names if name}


def _key(letters: str, row: int) -> int:
    """A name's hash above its row, so that one sorted array is the whole index."""
    return crc32(letters.encode()) << 32 | row
