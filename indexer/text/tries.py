"""Opening a stored trie without loading it."""

import mmap
from pathlib import Path
from typing import Any

import marisa_trie


class _Mapped:
    """marisa's own `mmap` cannot open a path with Chinese in it on Windows."""

    @classmethod
    def open(cls: Any, path: Path) -> Any:
        trie = cls()
        with path.open("rb") as file:
            # The trie points into the mapping, but does not hold on to it.
            trie.mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return trie.map(trie.mapping)


class MappedTrie(marisa_trie.Trie, _Mapped):
    pass


class MappedBytesTrie(marisa_trie.BytesTrie, _Mapped):
    pass
