"""One store with its builds and trained models. A home has the user's and the starter's."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from baikelink.home.builds import MANIFEST, Build
from baikelink.home.models import Models
from baikelink.home.sealing import is_whole
from baikelink.home.starter.store import StarterStore
from indexer.problems import HomeError
from indexer.store import Store

TABLES = ("baike", "wikipedia", "links", "langlinks", "headlines", "aliases", "glossary")


class Corpus:
    """The starter's has `own`, the user's, whose lists it shows."""

    def __init__(self, folder: Path, own: "Corpus | None" = None) -> None:
        self.folder = folder
        self.is_starter = own is not None
        self._own = own
        self.builds = folder / "builds"
        self.models = Models(folder / "models")

    @cached_property
    def store(self) -> Store:
        path = self.folder / "store.sqlite"
        if self._own:
            return StarterStore(path, self._own.store)
        if not path.exists() and (self.builds / MANIFEST).exists():
            raise HomeError("missing_store", path=path)
        return Store(path)

    def revisions(self, tables: Iterable[str] = TABLES) -> dict[str, int]:
        store = self.store
        return {
            table: store.baike.imported_revision
            if table == "baike"
            else getattr(store, table).revision
            for table in tables
        }

    def changed_since(self, build: Build, tables: Iterable[str]) -> list[str]:
        built = build.inputs["revisions"]
        return [table for table, now in self.revisions(tables).items() if built[table] != now]

    def live_build(self) -> Build:
        """The live build with the trained models, all checked."""
        if (build := Build.read(self.builds)) is None:
            raise HomeError("not_built")
        if build.inputs["store"] != self.store.database.note("identity"):
            raise HomeError("foreign_build")
        build.check()
        models = self.models.current()
        for folder in models.values():
            if not is_whole(folder):
                raise HomeError("damaged_model", folder=folder)
        return replace(build, parts=build.parts | models)
