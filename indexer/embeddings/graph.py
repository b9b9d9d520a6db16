"""One encyclopedia's link graph, by store rows."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from indexer.embeddings.links import read_links, write_names
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store.collection import Collection

_MOST_BACKLINKS = 200
# Row 0 stands for no article; its links start and end at 0.
_NO_ROWS = np.zeros(2, np.int32)


class LinkGraph:
    """Memory-mapped. A row that was imported after the build has no links."""

    def __init__(self, folder: Path) -> None:
        self._links = _Lists(folder, "links")
        self._neighbours = _Lists(folder, "neighbours")

    def neighbours(self, row: int) -> np.ndarray:
        """The sorted rows that this one links to or, unless it is a hub, that link to it."""
        return self._neighbours[row]

    def matrix(self) -> Any:
        """A sparse matrix that is true where a row links to a column. Row 0 is empty."""
        return _matrix(self._links.starts, self._links.rows)


def write_graph(folder: Path, collection: Collection) -> None:
    """Writes the articles' own links and, for an article with none, the titles that it mentions."""
    folder.mkdir(parents=True, exist_ok=True)
    links = _read_matrix(folder, collection) if len(collection) else _matrix(_NO_ROWS, _NO_ROWS[:0])
    _Lists.write(folder, "links", links)
    backlinks = links.T.tocsr()
    counts = np.diff(backlinks.indptr)
    backlinks.data = np.repeat(counts <= _MOST_BACKLINKS, counts)
    backlinks.eliminate_zeros()
    _Lists.write(folder, "neighbours", links + backlinks)


def _read_matrix(folder: Path, collection: Collection) -> Any:
    counts, targets = [_NO_ROWS], []
    with tempfile.TemporaryDirectory(dir=folder) as names:
        destinations = write_names(Path(names), collection)
        batches = collection.row_batches()
        found = parallel_map(partial(read_links, collection, Path(names)), batches)
        described = track(found, f"{collection.side}_links", len(batches))
        for rows, (count, named) in zip(batches, described, strict=True):
            led_to = destinations[named]
            counts.append(count)
            targets.append(np.where(led_to == np.repeat(rows, count), 0, led_to))
    links = _matrix(np.concatenate(counts).cumsum(), np.concatenate(targets))
    links.data = links.indices > 0
    links.sum_duplicates()
    links.eliminate_zeros()
    return links


def _matrix(starts: np.ndarray, rows: np.ndarray) -> Any:
    from scipy import sparse

    size = len(starts) - 1
    return sparse.csr_matrix((np.ones(len(rows), bool), rows, starts), shape=(size, size))


class _Lists:
    """A list of rows for each row."""

    def __init__(self, folder: Path, name: str) -> None:
        self.starts = np.asarray(np.load(folder / f"{name}-starts.npy", mmap_mode="r"))
        self.rows = np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

    def __getitem__(self, row: int) -> np.ndarray:
        if row + 1 >= len(self.starts):
            return self.rows[:0]
        return self.rows[self.starts[row] : self.starts[row + 1]]

    @staticmethod
    def write(folder: Path, name: str, matrix: Any) -> None:
        np.save(folder / f"{name}-starts.npy", matrix.indptr)
        np.save(folder / f"{name}.npy", matrix.indices.astype(np.int32, copy=False))
