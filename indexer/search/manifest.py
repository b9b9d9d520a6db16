"""The note in an index's folder that says what the index holds."""

from dataclasses import dataclass
from pathlib import Path

import orjson

from indexer.problems import HomeError
from indexer.store.collection import Collection

FORMAT_VERSION = 1

_FILE = "index.json"


@dataclass(frozen=True)
class Manifest:
    """`engine` is its identity, `revision` the collection's, and `name` the index's on a server.

    `rows` counts its entries; earlier versions did not say.
    """

    engine: str
    revision: int
    name: str = ""
    format: int = FORMAT_VERSION
    rows: int | None = None

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _FILE).write_bytes(orjson.dumps(self))

    def rows_to_add(self, entries: Collection) -> list[int] | None:
        """The new and the changed ones; None if any has gone.

        BM25 goes on counting a replaced entry's words, so this is for few changes.
        """
        changed = entries.rows_changed_since(self.revision)
        indexed = [row for row in changed if row <= (self.rows or 0)]
        return None if self.rows is None or len(entries.ids_at(indexed)) < len(indexed) else changed

    @classmethod
    def find(cls, folder: Path | None, engine: str) -> "Manifest | None":
        """The folder's manifest, if it is readable and this engine and version wrote it."""
        if folder is None:
            return None
        try:
            manifest = cls(**orjson.loads((folder / _FILE).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return manifest if (manifest.engine, manifest.format) == (engine, FORMAT_VERSION) else None

    @classmethod
    def load(cls, folder: Path, engine: str) -> "Manifest":
        if manifest := cls.find(folder, engine):
            return manifest
        raise HomeError("other_engine", folder=folder)
