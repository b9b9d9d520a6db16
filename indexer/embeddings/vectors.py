"""The stored entity vectors, read with NumPy alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from indexer.article import Side

MISSING = -1.0
_TINY = 1e-12

Rows = Sequence[int] | np.ndarray


class EntityVectors:
    """Memory-mapped vectors by store row. A row that was imported after the build has none."""

    def __init__(self, folder: Path) -> None:
        sides: tuple[Side, ...] = ("baike", "wikipedia")
        self._vectors = {side: _load(folder / f"{side}-vectors.npy") for side in sides}
        self._slots = {side: _load(folder / f"{side}-slots.npy") for side in sides}
        self._aligned = _load(folder / "aligned.npy")

    def of(self, side: Side, rows: Rows) -> np.ndarray:
        """A unit vector for each row, or zeros where it has none."""
        slots = _look_up(self._slots[side], rows)
        return unit(self._vectors[side][slots].astype(np.float32))

    def cosines(self, wikipedia_rows: Rows, baike_rows: Rows) -> np.ndarray:
        """The paper's CEEE feature, pair by pair: the cosine, or -1 where a vector is missing."""
        english = _look_up(self._slots["wikipedia"], wikipedia_rows)
        chinese = _look_up(self._slots["baike"], baike_rows)
        both, cosines = (english > 0) & (chinese > 0), np.full(len(english), MISSING)
        first = unit(self._vectors["wikipedia"][english[both]].astype(np.float32))
        second = unit(self._vectors["baike"][chinese[both]].astype(np.float32))
        found = np.einsum("ij,ij->i", first, second)
        cosines[both] = np.where(first.any(axis=1) & second.any(axis=1), found, MISSING)
        return cosines

    def aligned(self, wikipedia_rows: Rows) -> np.ndarray:
        """The Baike row that a seed or self-training paired with each row, or 0."""
        return _look_up(self._aligned, wikipedia_rows)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scales each vector to length 1, in place. Zeros stay zeros."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + _TINY
    return vectors


def save_side(folder: Path, side: Side, rows: np.ndarray, vectors: np.ndarray) -> None:
    """Stores each direction in bytes. Slot 0 holds the zeros that stand for no vector."""
    peaks = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
    stored = np.zeros((len(rows) + 1, vectors.shape[1]), np.int8)
    np.rint(vectors * (127 / (peaks[:, None] + _TINY)), out=stored[1:], casting="unsafe")
    np.save(folder / f"{side}-vectors.npy", stored)
    np.save(folder / f"{side}-slots.npy", _table(rows, np.arange(1, len(rows) + 1)))


def save_aligned(folder: Path, pairs: np.ndarray) -> None:
    np.save(folder / "aligned.npy", _table(pairs[:, 0], pairs[:, 1]))


def _table(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Ends with a 0, which answers for every later row."""
    table = np.zeros(rows.max(initial=0) + 2, np.int32)
    table[rows] = values
    return table


def _look_up(table: np.ndarray, rows: Rows) -> np.ndarray:
    return table.take(np.asarray(rows, np.intp), mode="clip")


def _load(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="r"))
