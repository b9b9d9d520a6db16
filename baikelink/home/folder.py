"""A home: the one folder that holds a user's articles, corrections, builds and models."""

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from filelock import FileLock, Timeout

from baikelink.home.builds import MANIFEST, Build
from baikelink.home.corpus import Corpus
from baikelink.home.settings import Settings, variable
from clal.online.services import OnlineServices
from indexer.problems import BusyError, HomeError, InputError
from indexer.search.engines import choose_engine
from indexer.search.interface import SearchEngine
from indexer.store import Store
from indexer.store.database import no_permission

if TYPE_CHECKING:
    from baikelink.home.linkers import Linkers

_RETRY_SECONDS = 30
_log = logging.getLogger("baikelink")


class Home:
    """Serves the starter until an import of articles has finished; the two never mix."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = settings.home
        if self.folder.is_file():
            raise InputError("home_is_a_file", folder=self.folder)
        self._own = Corpus(self.folder)
        self._starter = Corpus(self.folder / "starter", self._own)
        self._writer = FileLock(self.folder / "writer.lock")
        self._opening = threading.Lock()
        self._open: Linkers | None = None
        self._state: object = None
        self._retry_at = 0.0

    @property
    def own(self) -> Store:
        """Where all that the user imports or decides is kept, from the start."""
        return self._own.store

    @property
    def on_starter(self) -> bool:
        return not (len(self.own.baike) or len(self.own.wikipedia))

    @property
    def corpus(self) -> Corpus:
        return self._starter if self.on_starter else self._own

    @property
    def store(self) -> Store:
        return self.corpus.store

    @cached_property
    def engine(self) -> SearchEngine:
        return choose_engine(self.settings.search_url)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if not self.store.database.is_writable:
            raise no_permission(self.folder)
        try:
            held = self._writer.acquire(blocking=False)
        except Timeout:
            raise BusyError("home_busy", path=self.folder) from None
        with held:
            yield

    def build(self, *, full: bool = False, **embeddings: Any) -> list[str]:
        """Takes embedding settings to change. Returns the parts that had to be written."""
        with self.writing():
            return self._build(self.corpus, embeddings, full)

    def install_model(self, name: str, write: Callable[[Path], None]) -> None:
        with self.writing():
            self.corpus.models.install(name, write)

    def linkers(self) -> "Linkers":
        """Follows new builds. While the newest cannot be opened, the last good one answers."""
        corpus = self.corpus
        with self._opening:
            state = _state_of(corpus)
            if self._open is None:
                self._open = self._open_linkers(corpus)
                self._state = _state_of(corpus) if corpus.is_starter else state
            elif state != self._state or (self._open.failure and time.monotonic() > self._retry_at):
                self._follow(self._open, corpus, state)
            return self._open

    def _follow(self, last: "Linkers", corpus: Corpus, state: object) -> None:
        try:
            self._open = self._open_linkers(corpus)
        except Exception as error:  # Whatever is wrong with the new build, the last one works.
            if (state, str(error)) != (self._state, last.failure):
                _log.warning("An earlier build goes on answering. %s", error)
            last.failure = str(error) or type(error).__name__
            self._retry_at = time.monotonic() + _RETRY_SECONDS
        self._state = state

    def pin(self) -> "Pin":
        linkers = self.linkers()
        parts = tuple(linkers.build.parts.items())
        return Pin(
            self.settings, linkers.sample_size is not None, parts, json.dumps(linkers.build.inputs)
        )

    def open_build(self, build: Build, on_starter: bool) -> "Linkers":
        from baikelink.home.linkers import Linkers

        corpus = self._starter if on_starter else self._own
        return Linkers(corpus, build, self.engine, self.settings.precision, self._online)

    @cached_property
    def _online(self) -> OnlineServices | None:
        if not self.settings.online:
            return None
        return OnlineServices(
            self.folder / "translations.sqlite",
            wikipedia_api=variable("WIKIPEDIA_API"),
            contact=variable("CONTACT"),
            baike_api=variable("BAIKE_API"),
            baike_key=variable("BAIKE_KEY"),
            patient=self.settings.patient,
        )

    def _open_linkers(self, corpus: Corpus) -> "Linkers":
        try:
            return self.open_build(corpus.live_build(), corpus.is_starter)
        except HomeError:
            if not corpus.is_starter:
                raise
        self._build(corpus, {})
        return self.open_build(corpus.live_build(), corpus.is_starter)

    def _build(self, corpus: Corpus, embeddings: dict[str, Any], full: bool = False) -> list[str]:
        from baikelink.home.recipe import build_corpus

        # Readers build the starter too, and wait for each other rather than being refused.
        with FileLock(corpus.folder / "build.lock"):
            return build_corpus(corpus, self.engine, embeddings, full)


class Pin(NamedTuple):
    """One build with its models, which any process can open even after a newer one goes live."""

    settings: Settings
    on_starter: bool
    parts: tuple[tuple[str, Path], ...]
    inputs: str

    def open(self) -> "Linkers":
        build = Build(dict(self.parts), json.loads(self.inputs))
        return Home(self.settings).open_build(build, self.on_starter)


def _state_of(corpus: Corpus) -> object:
    """Cheap enough to ask on every request."""
    manifest = corpus.builds / MANIFEST
    return corpus, manifest.read_bytes() if manifest.exists() else None, corpus.models.current()
