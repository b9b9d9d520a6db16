"""The note in an index's folder that says what the index holds."""

from dataclasses import dataclass
from pathlib import Path

import orjson

from indexer.errors import HomeError

FORMAT_VERSION = 1

_FILE = "index.json"


@dataclass(frozen=True)
class Manifest:
    """`engine` is its identity, `revision` the collection's, and `name` the index's on a server."""

    engine: str
    revision: int
    name: str = ""
    format: int = FORMAT_VERSION

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _FILE).write_bytes(orjson.dumps(self))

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
        raise HomeError(
            f"The text index in {folder} is damaged, or was built for another search engine. "
            "Use the --search-url that it was built with, or run `baikelink build`."
        )
