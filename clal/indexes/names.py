"""Names in sorted order, from both ends, to find them by a part or despite a slip."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

_MOST_COMPARED = 400
_WAYS = {"forward": 1, "backward": -1}

# Names with their rows, for each way.
Packed = list[tuple[np.ndarray, np.ndarray]]


def packed_names(names: list[tuple[str, int]], cell: str) -> Packed:
    """`cell` is a NumPy type of fixed width, to which longer names are cut."""
    rows = np.array([row for _, row in names], np.int32)
    return [(np.array([name[::step] for name, _ in names], cell), rows) for step in _WAYS.values()]


def write_sorted_names(folder: Path, batches: Iterable[Packed], cell: str) -> None:
    kept = [packed_names([], cell), *batches]
    for way, parts in zip(_WAYS, zip(*kept, strict=True), strict=True):
        keys, rows = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((rows, keys))
        np.save(folder / f"{way}-names.npy", keys[order])
        np.save(folder / f"{way}-rows.npy", rows[order])


class SortedNames:
    def __init__(self, folder: Path) -> None:
        self._ways = {
            step: [
                np.asarray(np.load(folder / f"{way}-{p}.npy", mmap_mode="r"))
                for p in ("names", "rows")
            ]
            for way, step in _WAYS.items()
        }
        cell = self._ways[1][0].dtype
        self._is_ascii = cell.kind == "S"
        self._last = "\x7f" if self._is_ascii else "\U0010ffff"
        self._width = cell.itemsize if self._is_ascii else cell.itemsize // 4

    def packed_without(self, unwanted: np.ndarray) -> Packed:
        ways = ((names, rows, ~np.isin(rows, unwanted)) for names, rows in self._ways.values())
        return [(names[kept], rows[kept]) for names, rows, kept in ways]

    def equal_to(self, name: str, limit: int) -> list[int]:
        return self._between(1, name, "")[1][:limit].tolist()

    def starting_with(self, start: str, limit: int) -> list[int]:
        """Shortest first."""
        return self._shortest(1, start, limit)

    def ending_with(self, end: str, limit: int) -> list[int]:
        return self._shortest(-1, end[::-1], limit)

    def spelled_like(self, name: str, slips: int, limit: int) -> list[int]:
        """Closest first. A slip leaves the start or the end of a name whole."""
        found: dict[int, float] = {}
        for step in self._ways:
            key = name[::step]
            for length in {max(1, (len(key) - 1) // 2), max(2, len(key) // 4)}:
                names, rows = self._between(step, key[:length], self._last)
                close = process.extract(
                    self._cell(key),
                    names.tolist(),
                    scorer=OSA.distance,
                    score_cutoff=slips,
                    limit=None,
                )
                found.update((int(rows[at]), distance) for _, distance, at in close)
        return sorted(found, key=lambda row: (found[row], row))[:limit]

    def _shortest(self, step: int, start: str, limit: int) -> list[int]:
        names, rows = self._between(step, start, self._last)
        order = np.argsort(np.strings.str_len(names), kind="stable")
        return list(dict.fromkeys(rows[order].tolist()))[:limit]

    def _between(self, step: int, start: str, beyond: str) -> tuple[np.ndarray, np.ndarray]:
        names, rows = self._ways[step]
        # A key of another width would have NumPy convert the whole array.
        low, high = np.array([start, start + beyond], names.dtype)[:, None]
        first = names.searchsorted(low).item()
        last = first + names[first : first + _MOST_COMPARED].searchsorted(high, "right").item()
        return names[first:last], rows[first:last]

    def _cell(self, name: str) -> str | bytes:
        return name[: self._width].encode() if self._is_ascii else name[: self._width]
