"""Running the encoder, in NumPy alone."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from clal.encoder.pieces import name_pieces, text_pieces, word_pieces
from clal.language.spelling import WEIGHTS

PIECES_FILE = "encoder-pieces.npy"
SCALES_FILE = "encoder-scales.npy"
TABLE_FILE = "encoder-table.npy"


class TitleEncoder:
    """Gives unit vectors, or zeros for a text with no piece that it knows."""

    def __init__(self, folder: Path) -> None:
        self._pieces = np.load(folder / PIECES_FILE)
        self._scales = np.load(folder / SCALES_FILE)
        self._table = np.asarray(np.load(folder / TABLE_FILE, mmap_mode="r"))
        self.dimensions: int = self._table.shape[1]
        self.digest = f"{crc32(self._scales.data):08x}"

    def name(self, name: str) -> np.ndarray:
        return self._encode(name_pieces(name))

    def english_text(self, words: Sequence[str]) -> np.ndarray:
        return self._encode([piece for word in words for piece in word_pieces(word)])

    def chinese_text(self, folded: str) -> np.ndarray:
        return self._encode(text_pieces(folded))

    def _encode(self, pieces: Collection[int]) -> np.ndarray:
        if not pieces:
            return np.zeros(self.dimensions, np.float32)
        rows = known_rows(self._pieces, np.fromiter(pieces, np.uint32))
        vector = self._scales.take(rows) @ self._table.take(rows, axis=0).astype(np.float32)
        return vector / (float(vector @ vector) ** 0.5 or 1.0)


def known_rows(vocabulary: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    """Where the pieces stand in the sorted vocabulary; unknown ones are dropped."""
    pieces.sort()
    rows = vocabulary[:-1].searchsorted(pieces)
    return rows[vocabulary.take(rows) == pieces]


@cache
def shipped_encoder() -> TitleEncoder:
    return TitleEncoder(WEIGHTS)
