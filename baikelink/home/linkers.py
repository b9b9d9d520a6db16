"""The two linkers, opened on one build, with the store and the vectors that they share."""

import hashlib
import threading
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from baikelink.home import recipe, starter
from baikelink.home.builds import Build
from baikelink.home.corpus import Corpus
from baikelink.home.models import ARTICLE_MODEL, COMMENT_MODEL
from clal.indexes import Indexes
from clal.indexes.entries import EntryIndex
from clal.indexes.titles import TitleIndex
from clal.language.dictionary import Dictionary
from clal.linker import ArticleLinker
from clal.online.services import OnlineServices
from clal.ranking.ranker import Ranker, shipped_ranker
from indexer.embeddings.graph import LinkGraph
from indexer.embeddings.vectors import EntityVectors
from indexer.messages import Message
from indexer.problems import HomeError
from indexer.search.interface import SearchEngine
from indexer.store.history import Import

if TYPE_CHECKING:
    from xref.knowledge.base import KnowledgeBase
    from xref.knowledge.vectors import JoinedVectors
    from xref.linker import CommentLinker

FROM_STARTER = Message("from_starter")
STALE_BUILD = Message("stale_build")
FAILED_BUILD = Message("failed_build")


class Linkers:
    """`sample_size` counts the starter's Baike entries, and is None for a user's own data.

    `failure` says why a newer build than this one is not answering.
    """

    def __init__(
        self,
        corpus: Corpus,
        build: Build,
        engine: SearchEngine,
        precision: float,
        online: OnlineServices | None = None,
    ) -> None:
        if build.inputs["software"] != recipe.software():
            raise HomeError("other_version_built")
        self.build, self.store = build, corpus.store
        self.sample_size = starter.size() if corpus.is_starter else None
        self.failure, self.online = "", online
        self.vectors = EntityVectors(build.folder(recipe.VECTORS))
        self.indexes = Indexes(
            self.store,
            engine.open(build.folder(recipe.TEXT)),
            Dictionary(build.folder(recipe.DICTIONARY)),
            EntryIndex(build.folder(recipe.ENTRIES)),
            TitleIndex(build.folder(recipe.TITLES)),
            LinkGraph(build.folder(recipe.ENGLISH_GRAPH)),
            LinkGraph(build.folder(recipe.BAIKE_GRAPH)),
            self.vectors,
        )
        trained = build.has(ARTICLE_MODEL)
        self.ranker = Ranker.load(build.folder(ARTICLE_MODEL)) if trained else shipped_ranker()
        self.articles = ArticleLinker(self.indexes, self.ranker, precision, online)
        self._corpus, self._precision = corpus, precision
        self._comments: CommentLinker | None = None
        self._opening = threading.Lock()

    @cached_property
    def offline_articles(self) -> ArticleLinker:
        return ArticleLinker(self.indexes, self.ranker, self._precision)

    @property
    def comments(self) -> "CommentLinker":
        """Opened on first use, because titles do not need it."""
        with self._opening:
            self._comments = self._comments or self._open_comments()
            return self._comments

    def check(self) -> None:
        """Raises unless titles can be linked now."""
        self.indexes.text.check()

    def fingerprint(self) -> str:
        """Changes whenever an answer may, but for corrections."""
        parts = sorted(folder.name for folder in self.build.parts.values())
        revisions = self._corpus.revisions(("baike", "wikipedia", "langlinks", "glossary"))
        state = parts, revisions, self._precision, bool(self.online)
        return hashlib.sha256(repr((state, _installed())).encode()).hexdigest()[:16]

    def imports_behind(self, row: int) -> list[Import]:
        """Those that gave this Baike entry."""
        return [] if self._corpus.is_starter else self.store.history.behind("baike", row)

    def title_notices(self) -> list[Message]:
        return self._notices("baike", "wikipedia")

    def comment_notices(self) -> list[Message]:
        return self._notices("baike", "headlines")

    def _notices(self, *tables: str) -> list[Message]:
        notices = {
            FROM_STARTER: self.sample_size is not None,
            FAILED_BUILD: bool(self.failure),
            STALE_BUILD: not self.failure and self._corpus.changed_since(self.build, tables),
        }
        return [notice for notice, applies in notices.items() if applies]

    @cached_property
    def knowledge(self) -> "KnowledgeBase":
        from xref.knowledge.base import KnowledgeBase

        return KnowledgeBase(self.build.folder(recipe.COMMENT_NAMES), self.store)

    @cached_property
    def comment_vectors(self) -> "JoinedVectors":
        from xref.knowledge.vectors import JoinedVectors

        return JoinedVectors(self.build.folder(recipe.COMMENT_VECTORS), self.vectors)

    def _open_comments(self) -> "CommentLinker":
        from xref.linker import CommentLinker
        from xref.model.stored import SHIPPED, CommentModel

        folder = self.build.folder(COMMENT_MODEL) if self.build.has(COMMENT_MODEL) else SHIPPED
        return CommentLinker(self.knowledge, self.comment_vectors, CommentModel.load(folder))


@cache
def _installed() -> int:
    """A check of the linkers' code and shipped weights, which an upgrade changes."""
    packages = (Path(__file__).parents[2] / name for name in ("clal", "xref", "indexer"))
    check = 0
    for path in sorted(path for package in packages for path in package.rglob("*.*")):
        if path.is_file() and path.suffix != ".pyc":
            check = crc32(path.read_bytes(), check)
    return check
