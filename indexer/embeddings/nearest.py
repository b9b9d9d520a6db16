"""Nearest names by cosine: a memory-mapped faiss index of 8-bit vectors."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import faiss
import numpy as np

from indexer.parallel import core_count

_FILE = "nearest.faiss"
_MOST_LISTS = 4096
_TRAINING_VECTORS_A_LIST = 40
_NAMES_A_ROW = 3
_CHUNK = 100_000


def write_nearest(
    folder: Path, dimensions: int, batches: Iterable[tuple[np.ndarray, np.ndarray]]
) -> None:
    """Takes batches of rows and their unit vectors. A row may have several."""
    rows = [np.empty(0, np.int64)]
    with tempfile.TemporaryFile(dir=folder) as spool:
        for batch_rows, vectors in batches:
            rows.append(batch_rows)
            spool.write(vectors.astype(np.float16).tobytes())
        ids = np.concatenate(rows).astype(np.int64)
        if not len(ids):
            return
        index = _index(spool, dimensions, ids)
    # Through Python's file, so that a full disk is an OSError.
    with (folder / _FILE).open("wb") as file:
        faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))  # type: ignore[attr-defined]


def _index(spool: IO[bytes], dimensions: int, ids: np.ndarray) -> faiss.Index:
    def chunks() -> Iterator[np.ndarray]:
        spool.seek(0)
        while chunk := spool.read(_CHUNK * dimensions * 2):
            yield np.frombuffer(chunk, np.float16).reshape(-1, dimensions)

    faiss.omp_set_num_threads(core_count())
    lists = min(_MOST_LISTS, int(len(ids) ** 0.5), 1 + len(ids) // 100)
    index: Any = faiss.index_factory(dimensions, f"IVF{lists},SQ8", faiss.METRIC_INNER_PRODUCT)
    index.by_residual = False
    index.cp.niter, index.cp.min_points_per_centroid = 8, 1
    step = max(1, len(ids) // (lists * _TRAINING_VECTORS_A_LIST))
    index.train(np.concatenate([chunk[::step].astype(np.float32) for chunk in chunks()]))
    for chunk in chunks():
        index.add_with_ids(chunk.astype(np.float32), ids[index.ntotal :][: len(chunk)])
    return index


class Nearest:
    """A search compares `effort` vectors in a small index, and more in a large one."""

    def __init__(self, folder: Path, effort: int) -> None:
        self._index: Any = None
        if (path := folder / _FILE).exists():
            self._index = faiss.read_index(os.fspath(path), faiss.IO_FLAG_MMAP_IFC)
            compared = effort * max(1.0, self._index.ntotal / 30_000) ** 0.7
            self._index.nprobe = max(1, round(self._index.nlist * compared / self._index.ntotal))

    def search(self, vector: np.ndarray, limit: int) -> dict[int, float]:
        """Rows with their best cosines, nearest first."""
        if self._index is None or not vector.any():
            return {}
        # Threads gain nothing on one query, and would hang in a forked worker.
        faiss.omp_set_num_threads(1)
        cosines, rows = self._index.search(vector[None], limit * _NAMES_A_ROW)
        found: dict[int, float] = {}
        for row, cosine in zip(rows[0].tolist(), cosines[0].tolist(), strict=True):
            if row > 0 and len(found) < limit:
                found.setdefault(row, cosine)
        return found
