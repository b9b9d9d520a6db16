"""A home: the one folder that holds a user's articles, corrections, builds and models."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from baikelink import starter
from baikelink.builds import MANIFEST, Build
from baikelink.corpus import Corpus
from baikelink.settings import Settings, variable
from clal.embeddings.settings import EmbeddingSettings
from clal.online.services import OnlineServices
from indexer.errors import BusyError, HomeError, InputError
from indexer.search.engines import choose_engine
from indexer.search.interface import SearchEngine
from indexer.store import Store

if TYPE_CHECKING:
    from baikelink.linkers import Linkers

_IMPORTED = "articles imported"


class Home:
    """Serves the starter until an import of articles has finished; the two never mix."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = settings.home
        if self.folder.is_file():
            raise InputError(f"The home must be a folder, and {self.folder} is a file.")
        self._own = Corpus(self.folder)
        self._starter = Corpus(self.folder / "starter")
        self._writer = FileLock(self.folder / "writer.lock")
        self._opening = threading.Lock()
        self._open: tuple[object, Linkers] | None = None

    @property
    def on_starter(self) -> bool:
        return not self._own.store.database.note(_IMPORTED)

    @property
    def corpus(self) -> Corpus:
        if not self.on_starter:
            return self._own
        starter.fill(self._starter.store)
        return self._starter

    @property
    def store(self) -> Store:
        return self.corpus.store

    @cached_property
    def engine(self) -> SearchEngine:
        return choose_engine(self.settings.search_url)

    def list_stores(self) -> list[Store]:
        """Lists imported beside the starter must still be there once articles replace it."""
        return [self.store, self._own.store] if self.on_starter else [self.store]

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            held = self._writer.acquire(blocking=False)
        except Timeout:
            raise BusyError(
                f"Another command is writing to {self.folder}. Try again when it ends."
            ) from None
        with held:
            yield

    @contextmanager
    def importing(self) -> Iterator[Store]:
        with self.writing():
            store = self._own.store
            yield store
            if len(store.baike) or len(store.wikipedia):
                store.database.set_note(_IMPORTED, 1)

    def build(self, embeddings: EmbeddingSettings | None = None) -> list[str]:
        """Returns the names of the parts that had to be written."""
        with self.writing():
            return self._build(self.corpus, embeddings)

    def current_build(self) -> Build:
        return self.linkers().build

    def install_model(self, name: str, write: Callable[[Path], None]) -> None:
        with self.writing():
            self.corpus.models.install(name, write)

    def linkers(self) -> "Linkers":
        """Follows new builds. While the newest cannot be opened, the last good one answers."""
        corpus = self.corpus
        with self._opening:
            state = _state_of(corpus)
            if self._open is None or self._open[0] != state:
                try:
                    self._open = state, self._open_linkers(corpus)
                except HomeError:
                    if self._open is None:
                        raise
            return self._open[1]

    def fingerprint(self) -> str:
        """Changes whenever an answer may."""
        parts = sorted(folder.name for folder in self.current_build().parts.values())
        state = (parts, self.corpus.revisions(), self.settings.online, self.settings.precision)
        return hashlib.sha256(repr(state).encode()).hexdigest()[:16]

    @cached_property
    def _online(self) -> OnlineServices | None:
        if not self.settings.online:
            return None
        return OnlineServices(
            self.folder / "translations.sqlite",
            wikipedia_api=variable("WIKIPEDIA_API"),
            contact=variable("CONTACT"),
        )

    def _open_linkers(self, corpus: Corpus) -> "Linkers":
        from baikelink.article_parts import open_linker
        from baikelink.linkers import Linkers

        def open_live() -> Linkers:
            build, store = corpus.live_build(), corpus.store
            articles = open_linker(build, store, self.engine, self.settings.precision, self._online)
            return Linkers(build, articles, len(store.baike) if corpus is self._starter else None)

        try:
            return open_live()
        except HomeError:
            if corpus is not self._starter:
                raise
        self._build(corpus, None)
        return open_live()

    def _build(self, corpus: Corpus, embeddings: EmbeddingSettings | None) -> list[str]:
        from baikelink.building import build_corpus

        # Readers build the starter too, and wait for each other rather than being refused.
        with FileLock(corpus.folder / "build.lock"):
            return build_corpus(corpus, self.engine, embeddings)


def _state_of(corpus: Corpus) -> object:
    """Cheap enough to ask on every request."""
    manifest = corpus.builds / MANIFEST
    return manifest.read_bytes() if manifest.exists() else None, corpus.models.current()
