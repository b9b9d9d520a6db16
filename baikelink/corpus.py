"""One store with its builds and trained models. A home has the user's and the starter's."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from baikelink.builds import Build
from baikelink.models import Models
from baikelink.parts import is_whole
from indexer.errors import HomeError
from indexer.store import Store

TABLES = ("baike", "wikipedia", "links", "langlinks", "headlines", "aliases")


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.builds = folder / "builds"
        self.models = Models(folder / "models")

    @cached_property
    def store(self) -> Store:
        return Store(self.folder / "store.sqlite")

    def revisions(self) -> dict[str, int]:
        return {table: self.store.database.revision(table) for table in TABLES}

    def live_build(self) -> Build:
        """The live build with the trained models, all checked."""
        if (build := Build.read(self.builds)) is None:
            raise HomeError("The imported articles have not been built yet. Run `baikelink build`.")
        if build.inputs["store"] != self.store.database.note("identity"):
            raise HomeError("The build was made from another store. Run `baikelink build`.")
        build.check()
        models = self.models.current()
        for folder in models.values():
            if not is_whole(folder):
                raise HomeError(
                    f"The trained model in {folder} is damaged. "
                    "Restore that folder from a backup, or delete it and train again."
                )
        return replace(build, parts=build.parts | models)
