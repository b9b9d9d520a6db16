"""An entity's vector: node2vec and SVD, joined with the CEEE vector that links articles."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from indexer.embeddings.vectors import EntityVectors

DIMENSIONS = 32


class JoinedVectors:
    """Three unit vectors side by side for each store row, with zeros where one is missing."""

    def __init__(self, folder: Path, ceee: EntityVectors) -> None:
        self._slots = np.asarray(np.load(folder / "slots.npy", mmap_mode="r"))
        self._vectors = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        self.ceee = ceee

    @property
    def rows(self) -> list[int]:
        """The rows that the headlines gave a vector."""
        return np.flatnonzero(self._slots).tolist()

    def of(self, rows: Sequence[int]) -> np.ndarray:
        slots = self._slots.take(np.asarray(rows, np.intp), mode="clip")
        return np.hstack([self._vectors[slots], self.ceee.of("baike", rows)], dtype=np.float64)

    def cosines(self, rows: Sequence[int], others: Sequence[int]) -> np.ndarray:
        """For each row and each of the three parts, the mean cosine to the other entities."""
        vectors = self.of([*rows, *others])
        own, rest = vectors[: len(rows)], vectors[len(rows) :]
        apart = np.not_equal.outer(np.asarray(rows), np.asarray(others)).astype(np.float64)
        centres = apart @ rest / np.maximum(apart.sum(axis=1, keepdims=True), 1)
        return np.add.reduceat(own * centres, [0, DIMENSIONS, 2 * DIMENSIONS], axis=1)


def save_vectors(folder: Path, rows: np.ndarray, vectors: np.ndarray) -> None:
    """Slot 0 holds the zeros that stand for no vector, and answers for every later row."""
    slots = np.zeros(rows.max(initial=0) + 2, np.int32)
    slots[rows] = np.arange(1, len(rows) + 1)
    np.save(folder / "slots.npy", slots)
    np.save(folder / "vectors.npy", np.pad(vectors, ((1, 0), (0, 0))).astype(np.float16))
