"""The source of truth: one SQLite file, from which every index can be rebuilt."""

from pathlib import Path

from indexer.article import Side
from indexer.store.baike import BaikeCollection
from indexer.store.collection import Collection
from indexer.store.corrections import Corrections
from indexer.store.database import Database
from indexer.store.fetched import Fetched
from indexer.store.glossary import Glossary
from indexer.store.history import History
from indexer.store.lists import Headlines, LanguageLinks
from indexer.store.merges import Merges
from indexer.store.migrations import migrate
from indexer.store.views import Aliases, KnownLinks
from indexer.store.wikipedia import WikipediaCollection


class Store:
    """Safe to share between threads and to send to worker processes."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.baike = BaikeCollection(self.database)
        self.wikipedia = WikipediaCollection(self.database)
        self.corrections = Corrections(self.database, self.baike, self.wikipedia)
        self.langlinks = LanguageLinks(self.database)
        self.headlines = Headlines(self.database)
        self.glossary = Glossary(self.database)
        self.fetched = Fetched(self.database)
        self.history, self.merges = History(self), Merges(self)
        migrate(self)

    @property
    def links(self) -> KnownLinks:
        return KnownLinks(self.corrections)

    @property
    def aliases(self) -> Aliases:
        return Aliases(self.corrections)

    def collection(self, side: Side) -> Collection:
        return self.baike if side == "baike" else self.wikipedia
