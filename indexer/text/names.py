"""Finding known names in running text, over characters rather than tokens."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import numpy as np

from indexer.text import fold
from indexer.text.tries import MappedTrie

LONGEST_NAME = 60


class NameHit(NamedTuple):
    start: int
    end: int
    rows: list[int]


class NameMatcher:
    """A memory-mapped map from folded names to the rows that bear them."""

    def __init__(self, folder: Path) -> None:
        self._trie = MappedTrie.open(folder / "names.marisa")
        self._starts = np.asarray(np.load(folder / "name-starts.npy", mmap_mode="r"))
        self._rows = np.asarray(np.load(folder / "name-rows.npy", mmap_mode="r"))
        self._is_hidden: Callable[[int], bool] | None = None

    def without(self, is_hidden: Callable[[int], bool]) -> "NameMatcher":
        view = copy(self)
        view._is_hidden = is_hidden
        return view

    @staticmethod
    def write(folder: Path, named_rows: Iterable[tuple[str, int]]) -> None:
        """Writes a matcher into `folder`. A name's rows are sorted."""
        names, rows = [], array("i")
        for name, row in named_rows:
            if 0 < len(name) <= LONGEST_NAME:
                names.append(fold(name))
                rows.append(row)
        trie = marisa_trie.Trie(names)
        keys = np.fromiter(map(trie.key_id, names), dtype=np.int32, count=len(names))
        order = np.lexsort((np.array(rows), keys))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "names.marisa").write_bytes(trie.tobytes())
        np.save(folder / "name-starts.npy", np.searchsorted(keys[order], np.arange(len(trie) + 1)))
        np.save(folder / "name-rows.npy", np.array(rows, dtype=np.int32)[order])

    def rows(self, name: str) -> list[int]:
        """The rows with exactly this name."""
        key = self._trie.get(fold(name))
        return [] if key is None else self._rows_of(key)

    def starting_with(self, prefix: str) -> Iterator[tuple[str, list[int]]]:
        """Each folded name that starts with `prefix`, with its rows."""
        for name, key in self._trie.iteritems(fold(prefix)):
            yield name, self._rows_of(key)

    def __iter__(self) -> Iterator[tuple[str, int]]:
        """Each name with each of its rows."""
        starts, rows = self._starts.tolist(), self._rows.tolist()
        found = self._trie.iteritems("")
        return ((name, row) for name, key in found for row in rows[starts[key] : starts[key + 1]])

    def find(self, text: str, *, overlapping: bool = False) -> list[NameHit]:
        """The leftmost longest names in `text`, or all of them. None splits a Latin word."""
        folded = fold(text)
        hits = []
        covered = 0
        for start in range(len(folded)):
            if start < covered or splits_a_word(folded, start):
                continue
            for name in reversed(self._trie.prefixes(folded[start : start + LONGEST_NAME])):
                end = start + len(name)
                if not splits_a_word(folded, end) and (rows := self._rows_of(self._trie[name])):
                    hits.append(NameHit(start, end, rows))
                    if not overlapping:
                        covered = end
                        break
        return hits

    def _rows_of(self, key: int) -> list[int]:
        rows = dict.fromkeys(self._rows[self._starts[key] : self._starts[key + 1]].tolist())
        return list(filterfalse(self._is_hidden, rows) if self._is_hidden else rows)


_WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789")


def splits_a_word(text: str, offset: int) -> bool:
    return (
        0 < offset < len(text)
        and text[offset] in _WORD_CHARACTERS
        and text[offset - 1] in _WORD_CHARACTERS
    )
