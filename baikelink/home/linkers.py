"""The two linkers of one build, and what their answers must say of it."""

import threading
from typing import TYPE_CHECKING

from baikelink.home.builds import Build
from baikelink.home.corpus import Corpus
from clal.linker import ArticleLinker
from clal.results import FAILED_BUILD, FROM_STARTER, STALE_BUILD

if TYPE_CHECKING:
    from xref.linker import CommentLinker


class Linkers:
    """`sample_size` counts the starter's Baike entries, and is None for a user's own data.

    `failure` says why a newer build than this one is not answering.
    """

    def __init__(self, corpus: Corpus, build: Build, articles: ArticleLinker) -> None:
        self.build = build
        self.articles = articles
        self.sample_size = len(corpus.store.baike) if corpus.is_starter else None
        self.failure = ""
        self._corpus = corpus
        self._comments: CommentLinker | None = None
        self._opening = threading.Lock()
        articles.notices = self.title_notices

    def title_notices(self) -> list[str]:
        return self._notices("baike", "wikipedia")

    def comment_notices(self) -> list[str]:
        return self._notices("baike", "aliases", "headlines")

    @property
    def comments(self) -> "CommentLinker":
        """Opened on first use, because it is slow to load and titles do not need it."""
        with self._opening:
            if self._comments is None:
                from baikelink.comment_parts import open_linker

                articles = self.articles
                vectors = articles.forward.scorer.graphs.vectors
                self._comments = open_linker(
                    self.build, articles.store, vectors, articles.counterpart, self.comment_notices
                )
            return self._comments

    def _notices(self, *tables: str) -> list[str]:
        notices = {
            FROM_STARTER: self.sample_size is not None,
            FAILED_BUILD: bool(self.failure),
            STALE_BUILD: not self.failure and self._corpus.changed_since(self.build, tables),
        }
        return [notice for notice, applies in notices.items() if applies]
