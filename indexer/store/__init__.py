"""The source of truth: one SQLite file, from which every index can be rebuilt."""

from pathlib import Path

from indexer.article import Side
from indexer.store.collection import BaikeCollection, Collection
from indexer.store.database import Database
from indexer.store.lists import Aliases, Headlines, KnownLinks, LanguageLinks
from indexer.text import title_key


class Store:
    """Safe to share between threads and to send to worker processes."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.baike = BaikeCollection(self.database)
        self.wikipedia = Collection(self.database, "wikipedia", title_key)
        self.links = KnownLinks(self.database)
        self.langlinks = LanguageLinks(self.database)
        self.headlines = Headlines(self.database)
        self.aliases = Aliases(self.database)

    def collection(self, side: Side) -> Collection:
        return self.baike if side == "baike" else self.wikipedia
