"""What every search engine offers."""

from pathlib import Path
from typing import NamedTuple, Protocol

from indexer.store.collection import Collection


class Hit(NamedTuple):
    row: int
    score: float


class TextIndex(Protocol):
    """One finished, unchanging index."""

    def search(self, text: str, limit: int) -> list[Hit]:
        """The best entries for `text`, which is never read as query syntax."""

    def check(self) -> None:
        """Raises SearchUnavailableError unless searches would be answered."""


class SearchEngine(Protocol):
    """Writes and opens indexes. An index's folder holds it, or says where it is."""

    @property
    def identity(self) -> str:
        """Differs between engines and between servers, and holds no secret."""

    def write(self, folder: Path, entries: Collection, previous: Path | None = None) -> None:
        """Indexes the entries, reusing what is unchanged in `previous`, which stays intact."""

    def open(self, folder: Path) -> TextIndex: ...

    def publish(self, folder: Path) -> None:
        """Marks the index as the live one, once the whole build has succeeded."""

    def discard(self, folder: Path) -> None:
        """Frees whatever the index holds outside its folder, even if it was never finished."""
