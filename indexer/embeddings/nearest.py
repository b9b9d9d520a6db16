"""Nearest vectors by cosine: memory-mapped 8-bit vectors, in lists around centroids.

Every product is of small whole numbers, which float32 holds exactly. So a vector's neighbours do
not depend on the others that are searched with it, nor on the machine.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np

# No part of a unit vector of a few hundred numbers comes near 127 / 300.
SCALE = 300

_PARTS = ("centroids", "starts", "rows", "vectors")
_MOST_LISTS = 4096
_TRAINING_VECTORS_A_LIST = 40
_ROUNDS = 8
# A row may be found through several of its vectors.
_SPARE = 8
_CACHED = 1024
_CHUNK = 8192
_LANES = 512
_MOST_SCORES = 4_000_000


def quantised(vectors: np.ndarray) -> np.ndarray:
    return np.rint(np.clip(vectors * SCALE, -127, 127)).astype(np.int8)


def begin_array(file: BinaryIO, *shape: int) -> None:
    """Starts a `.npy` file of `quantised` vectors, too large to hold, whose bytes follow."""
    header = {"descr": "|i1", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)


def write_nearest(
    folder: Path,
    dimensions: int,
    batches: Iterable[tuple[np.ndarray, np.ndarray]],
    previous: Path | None = None,
    stale: Sequence[int] | np.ndarray = (),
) -> None:
    """Takes batches of rows and their `quantised` vectors. A row may have several.

    They join those of `previous`, less its `stale` rows, around the centroids that it has.
    """
    listed, lists, centroids = [np.empty(0, np.int32)], np.empty(0, int), None
    with tempfile.TemporaryFile(dir=folder) as spool:
        if previous and (earlier := _read(previous)):
            centroids, starts, rows, vectors = earlier
            kept = np.flatnonzero(~np.isin(rows, stale))
            lists = np.searchsorted(starts, kept, "right") - 1
            parts = np.array_split(kept, len(kept) // _CHUNK + 1)
            batches = chain(((rows[part], vectors[part]) for part in parts), batches)
        for its_rows, its_vectors in batches:
            listed.append(its_rows.astype(np.int32))
            spool.write(its_vectors.tobytes())
        if not len(rows := np.concatenate(listed)):
            return
        spool.flush()
        vectors = np.memmap(spool, np.int8, "r", shape=(len(rows), dimensions))
        centroids = _centroids(vectors) if centroids is None else centroids
        lists = np.concatenate([lists, _closest(vectors[len(lists) :], centroids)])
        order = np.argsort(lists, kind="stable")
        with (folder / "nearest-vectors.npy").open("wb") as file:
            begin_array(file, *vectors.shape)
            for at in range(0, len(order), _CHUNK):
                file.write(vectors[order[at : at + _CHUNK]].tobytes())
    starts = np.searchsorted(lists[order], np.arange(len(centroids) + 1))
    for name, array in zip(_PARTS, (centroids, starts, rows[order]), strict=False):
        np.save(folder / f"nearest-{name}.npy", array)


def _read(folder: Path) -> list[np.ndarray]:
    """Nothing for an index of no vectors."""
    paths = [folder / f"nearest-{name}.npy" for name in _PARTS]
    return [np.asarray(np.load(path, mmap_mode="r")) for path in paths] if paths[0].exists() else []


def _centroids(vectors: np.ndarray) -> np.ndarray:
    """Spherical k-means, on an even sample."""
    count = min(_MOST_LISTS, int(len(vectors) ** 0.5), 1 + len(vectors) // 100)
    sample = np.array(vectors[:: max(1, len(vectors) // (count * _TRAINING_VECTORS_A_LIST))])
    centroids = sample[np.linspace(0, len(sample) - 1, count).astype(int)].astype(np.float32)
    for _ in range(_ROUNDS):
        np.add.at(centroids, _closest(sample, centroids), sample)
        centroids /= np.linalg.norm(centroids, axis=1, keepdims=True).clip(min=1)
        centroids = quantised(centroids).astype(np.float32)
    return centroids


def _closest(vectors: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    chunks = (vectors[at : at + _CHUNK].astype(np.float32) for at in range(0, len(vectors), _CHUNK))
    closest = ((chunk @ centroids.T).argmax(axis=1) for chunk in chunks)
    return np.concatenate([np.empty(0, int), *closest])


class Nearest:
    """A search compares about `effort` vectors, more in a large index, and at least `least`."""

    def __init__(self, folder: Path, effort: int, least: int = 0) -> None:
        self._probes = 0
        if arrays := _read(folder):
            self._centroids, self._starts, self._rows, self._vectors = arrays
            size, lists = len(self._rows), len(self._centroids)
            self._compared = min(size, max(least, effort * max(1.0, size / 30_000) ** 0.7))
            self._probes = max(1, round(lists * self._compared / size))

    def search(self, vectors: np.ndarray, limit: int) -> list[dict[int, float]]:
        """For each `quantised` vector, rows with their best cosines, nearest first."""
        if not self._probes:
            return [{} for _ in vectors]
        step = max(1, int(_MOST_SCORES / self._compared))
        blocks = (vectors[at : at + step].astype(np.float32) for at in range(0, len(vectors), step))
        return [found for block in blocks for found in self._search(block, limit)]

    def _search(self, block: np.ndarray, limit: int) -> Iterator[dict[int, float]]:
        if self._probes == len(self._centroids):
            scores = _blank_scores(len(block), len(self._rows))
            for at in range(0, len(self._rows), _CACHED):
                chunk = self._vectors[at : at + _CACHED].astype(np.float32)
                np.matmul(block, chunk.T, out=scores[:, at : at + len(chunk)])
            queries, places = _best(scores, limit)
            rows = self._rows[places]
        else:
            lists = np.argsort(-(block @ self._centroids.T), kind="stable")[:, : self._probes]
            ends = (self._starts[lists + 1] - self._starts[lists]).cumsum(axis=1)
            scores = self._scores(block, lists, ends)
            queries, places = _best(scores, limit)
            probes = (ends[queries] <= places[:, None]).sum(axis=1)
            rows = self._rows[
                self._starts[lists[queries, probes] + 1] - ends[queries, probes] + places
            ]
        cosines = scores[queries, places].astype(float) / SCALE**2
        order = np.lexsort((rows, -cosines, queries))
        bounds = np.searchsorted(queries, np.arange(len(block) + 1)).tolist()
        rows, cosines = rows[order].tolist(), cosines[order].tolist()
        for start, end in pairwise(bounds):
            # Worst first, so that a row's best cosine is the one that stays.
            best = dict(zip(rows[start:end][::-1], cosines[start:end][::-1], strict=True))
            yield {row: best[row] for row in islice(dict.fromkeys(rows[start:end]), limit)}

    def _scores(self, block: np.ndarray, lists: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Each query's lists side by side. A list is read once, for all that want it."""
        scores = _blank_scores(len(block), ends.max())
        order = np.argsort(lists, axis=None, kind="stable")
        wanted, firsts = np.unique(lists.flat[order], return_index=True)
        queries, stops = order // self._probes, ends.flat[order].tolist()
        bounds = zip(firsts.tolist(), [*firsts[1:].tolist(), len(order)], strict=True)
        ranges = zip(self._starts[wanted].tolist(), self._starts[wanted + 1].tolist(), strict=True)
        for (first, last), (start, end) in zip(bounds, ranges, strict=True):
            asking = queries[first:last]
            products = block[asking] @ self._vectors[start:end].astype(np.float32).T
            for query, stop, line in zip(asking.tolist(), stops[first:last], products, strict=True):
                scores[query, stop - len(line) : stop] = line
        return scores


def _blank_scores(lines: int, width: int) -> np.ndarray:
    return np.zeros((lines, (width // _LANES + 1) * _LANES), np.float32)


def _best(scores: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The lines and columns of each line's best scores above 0, and of a few more."""
    # The best of each lane are few, and set a floor that costs a tenth of a true selection.
    tops = scores.reshape(len(scores), -1, _LANES).max(axis=1)
    kept = min(limit + _SPARE, _LANES)
    least = np.partition(tops, -kept)[:, -kept, None].clip(min=1)
    return np.divmod(np.flatnonzero(scores >= least), scores.shape[1])
