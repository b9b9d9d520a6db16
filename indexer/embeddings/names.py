"""Finding millions of names in a whole collection's text.

`indexer.text.names` steps through one text in Python, which suits a query. Here NumPy advances
every position of a batch at once, comparing 64-bit hashes, which is ten times faster in bulk.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indexer.text import fold
from indexer.text.names import LONGEST_NAME

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_PREFIX, _WHOLE = 1, 2
_MARKS_PER_ARTICLE = 256
_MOST_MARKS = 2**27


class HashedNames(NamedTuple):
    """Where several rows bear a name, it means the first of those with the lowest rank."""

    hashes: np.ndarray
    rows: np.ndarray
    ranks: np.ndarray
    prefixes: np.ndarray


def hash_names(named: Sequence[tuple[str, int, int]]) -> HashedNames:
    """Hashes each (name, row, rank), both as written and folded."""
    names, rows, ranks = zip(*named, strict=True) if named else ((), (), ())
    folded, prefixes = _hash([fold(name) for name in names])
    written = hashes_of(names)
    kept = np.concatenate([np.ones(len(names), bool), written != folded])
    return HashedNames(
        np.concatenate([folded, written])[kept],
        np.array(rows * 2, np.int32)[kept],
        np.array(ranks * 2, np.int8)[kept],
        np.concatenate([written[:0], *prefixes]),
    )


def hashes_of(names: Sequence[str]) -> np.ndarray:
    return _hash(names)[0]


class NameTable:
    """Memory-mapped, so that worker processes share it."""

    def __init__(self, folder: Path) -> None:
        self._hashes, self._rows, self._marks = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("hashes", "rows", "marks")
        )

    @staticmethod
    def write(folder: Path, batches: Iterable[HashedNames], articles: int) -> None:
        # Like a Bloom filter, the marks rule out most text without a search.
        marks = np.zeros(min(articles * _MARKS_PER_ARTICLE, _MOST_MARKS), np.uint8)
        parts = []
        for batch in batches:
            marks[_slots(batch.prefixes, marks)] |= _PREFIX
            marks[_slots(batch.hashes, marks)] |= _WHOLE
            parts.append((batch.hashes, batch.rows, batch.ranks))
        hashes, rows, ranks = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((rows, ranks, hashes))
        np.save(folder / "hashes.npy", hashes[order])
        np.save(folder / "rows.npy", rows[order])
        np.save(folder / "marks.npy", marks)

    def rows(self, hashes: np.ndarray) -> np.ndarray:
        """The row that each hash names, or 0."""
        at = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        return np.where(self._hashes[at] == hashes, self._rows[at], 0)

    def find(self, text: str) -> Iterator[tuple[int, int, int]]:
        """(start, end, row) of the leftmost longest names. None splits a Latin word."""
        codes = _codes(fold(text) + "\0" * LONGEST_NAME)
        latin = (codes - ord("a") < 26) | (codes - ord("0") < 10)  # unsigned, so lower codes wrap
        boundary = ~(latin & np.roll(latin, 1))
        ends, rows = np.zeros((2, len(text)), np.int64)
        starts = np.flatnonzero(boundary[: len(text)])
        hashes = np.zeros(len(starts), np.uint64)
        for length in range(1, LONGEST_NAME + 1):
            hashes = (hashes + codes[starts + length - 1]) * _MULTIPLIER
            marks = self._marks[_slots(hashes, self._marks)]
            whole = np.flatnonzero((marks >= _WHOLE) & boundary[starts + length])
            named = self.rows(hashes[whole])
            found = starts[whole[named > 0]]
            ends[found], rows[found] = found + length, named[named > 0]
            going_on = np.flatnonzero(marks)
            starts, hashes = starts[going_on], hashes[going_on]
        starts, covered = np.flatnonzero(rows), 0
        for hit in zip(starts.tolist(), ends[starts].tolist(), rows[starts].tolist(), strict=True):
            if hit[0] >= covered:
                covered = hit[1]
                yield hit


def _hash(names: Sequence[str]) -> tuple[np.ndarray, list[np.ndarray]]:
    """Each name's hash, and the hashes of all their prefixes."""
    lengths = np.fromiter(map(len, names), np.int64, len(names))
    codes, starts = _codes("".join(names)), lengths.cumsum() - lengths
    hashes, prefixes = np.zeros(len(names), np.uint64), []
    longer = np.arange(len(names))
    for offset in range(lengths.max(initial=0)):
        longer = longer[lengths[longer] > offset]
        prefixes.append((hashes[longer] + codes[starts[longer] + offset]) * _MULTIPLIER)
        hashes[longer] = prefixes[-1]
    return hashes, prefixes


def _codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def _slots(hashes: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """Scales the high half of each hash, which is the well-mixed one, to an index."""
    return (((hashes >> 32) * len(marks)) >> 32).astype(np.intp)
