"""The two linkers of one build."""

import threading
from typing import TYPE_CHECKING

from baikelink.builds import Build
from clal.linker import ArticleLinker

if TYPE_CHECKING:
    from xref.linker import CommentLinker


class Linkers:
    """`sample_size` counts the starter's Baike entries, and is None for a user's own data."""

    def __init__(self, build: Build, articles: ArticleLinker, sample_size: int | None) -> None:
        self.build = build
        self.articles = articles
        self.sample_size = sample_size
        self._comments: CommentLinker | None = None
        self._opening = threading.Lock()

    @property
    def comments(self) -> "CommentLinker":
        """Opened on first use, because it is slow to load and titles do not need it."""
        with self._opening:
            if self._comments is None:
                from baikelink.comment_parts import open_linker

                articles = self.articles
                vectors = articles.forward.scorer.graphs.vectors
                self._comments = open_linker(
                    self.build, articles.store, vectors, articles.counterpart
                )
            return self._comments
