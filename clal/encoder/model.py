"""Running the encoder, in NumPy alone."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from zlib import crc32

import numpy as np

from clal.encoder.pieces import name_pieces
from clal.language.spelling import WEIGHTS
from indexer.embeddings.vectors import unit

PIECES_FILE = "encoder-pieces.npy"
SCALES_FILE = "encoder-scales.npy"
TABLE_FILE = "encoder-table.npy"


class TitleEncoder:
    """A name's vector has length 1, or is zeros if none of its pieces is known."""

    def __init__(self, folder: Path) -> None:
        self._pieces = np.load(folder / PIECES_FILE)
        self._scales = np.load(folder / SCALES_FILE)
        self._table = np.asarray(np.load(folder / TABLE_FILE, mmap_mode="r"))
        self.dimensions: int = self._table.shape[1]
        self.digest = f"{crc32(self._scales.data):08x}"

    def names(self, names: Iterable[str]) -> np.ndarray:
        return unit(self.sums(list(map(name_pieces, names))))

    def sums(self, bags: Sequence[Collection[int]]) -> np.ndarray:
        """For each bag of pieces, the sum of their vectors. Unknown pieces count for nothing."""
        sizes = np.fromiter(map(len, bags), int, len(bags))
        pieces = np.fromiter(chain.from_iterable(bags), np.uint32, sizes.sum())
        rows = self._pieces[:-1].searchsorted(pieces)
        scales = self._scales[rows] * (self._pieces[rows] == pieces)
        table, ends = self._table, sizes.cumsum().tolist()
        sums = np.empty((len(bags), self.dimensions), np.float32)
        # One small product a bag is quicker than adding up a whole block's rows.
        for line, start, end in zip(sums, [0, *ends], ends, strict=False):
            np.dot(scales[start:end], table.take(rows[start:end], axis=0).astype(np.float32), line)
        return sums


@cache
def shipped_encoder() -> TitleEncoder:
    return TitleEncoder(WEIGHTS)
