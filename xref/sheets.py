"""Sheets of comments: which column to link, and which rows form a thread."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from indexer.errors import InputError
from indexer.files import InputFile
from indexer.tables import Row, read_main_column
from indexer.tables.table import cell_text

_COMMENT = (
    *("comment", "text", "comments", "comment text"),
    *("评论", "评论内容", "评论文本", "评论正文", "留言", "短评", "文本", "内容"),
)
_THREAD = (
    *("thread", "thread id", "article id", "post id"),
    *("帖子id", "帖子编号", "文章id", "文章编号", "新闻id", "微博id", "线程", "主题", "话题"),
)
_ARTICLE = (
    *("article", "article text", "article title", "post", "headline", "title"),
    *("文章", "文章内容", "文章标题", "新闻", "新闻内容", "新闻标题"),
    *("帖子", "微博正文", "微博内容", "正文", "原文", "标题"),
)
_SAMPLE_ROWS = 100


class CommentRow(NamedTuple):
    """One comment of a file. Rows with the same `thread` belong together, wherever they stand.

    `head` has the thread's own fields. `comment` is None for a thread that has no comments.
    """

    line: int
    thread: str
    head: dict[str, Any]
    comment: dict[str, Any] | None
    cells: dict[str, Any]
    error: str = ""


class CommentSheet:
    """A sheet, a plain list or JSON Lines of threads. `article` serves threads that have none."""

    def __init__(self, file: InputFile, column: str | None = None, article: str = "") -> None:
        self.table = read_main_column(file, _COMMENT, column)
        self.article = article
        self._name = file.name
        self._text = self.table.keys[0]
        self._thread = self._find(_THREAD)
        self._article = self._find(_ARTICLE)
        sample = list(islice(self.table, _SAMPLE_ROWS))
        self._has_threads = any(isinstance(row.cells.get("comments"), list) for row in sample)
        self.columns = [] if self._has_threads else self.table.columns
        grouping = self._thread or self._article
        if grouping and not self._has_threads and not all(row.text(grouping) for row in sample):
            self.table.notes.append(
                f"Rows with an empty {grouping!r} do not join the row above. "
                "If they should, fill the column down."
            )

    def __iter__(self) -> Iterator[CommentRow]:
        first_articles: dict[str, str] = {}
        for row in self.table:
            if self._has_threads:
                yield from _thread_rows(row)
            else:
                yield self._sheet_row(row, first_articles)

    def threads(self) -> list[dict[str, Any]]:
        """Every thread at once, for a small file."""
        heads: dict[str, dict[str, Any]] = {}
        comments = defaultdict(list)
        for row in self:
            if row.error:
                raise InputError(f"{self._name}, line {row.line}: {row.error}")
            if row.comment is not None:
                heads[row.thread] = row.head | heads.get(row.thread, {})
                comments[row.thread].append(row.comment)
        return [
            head | {"article": head.get("article") or self.article, "comments": comments[thread]}
            for thread, head in heads.items()
        ]

    def _find(self, names: Sequence[str]) -> str | None:
        found = map(self.table.find, names)
        return next((column for column in found if column not in (None, self._text)), None)

    def _sheet_row(self, row: Row, first_articles: dict[str, str]) -> CommentRow:
        identifier = unicodedata.normalize("NFKC", row.text(self._thread))
        article = row.text(self._article)
        digest = _digest(article) if article else ""
        # A thread's article is often given in one row only. Another article is another thread.
        if identifier and digest and first_articles.setdefault(identifier, digest) == digest:
            digest = ""
        head = {name: text for name, text in (("id", identifier), ("article", article)) if text}
        own = (self._text, self._thread, self._article)
        comment: dict[str, Any] = {
            "text": cell_text(row.cells.get(self._text)),
            "row": row.number,
            "input": {name: cell for name, cell in row.cells.items() if name not in own},
        }
        if isinstance(row.cells.get("mentions"), list):
            comment["mentions"] = comment["input"].pop("mentions")
        thread = _digest(f"{digest}:{identifier}")
        return CommentRow(row.number, thread, head, comment, row.cells, row.error)


def _thread_rows(row: Row) -> Iterator[CommentRow]:
    thread = str(row.number)
    head = {name: value for name, value in row.cells.items() if name != "comments"}
    comments = row.cells.get("comments")
    label = {"thread": head.get("id", row.number)}
    if row.error or not isinstance(comments, list) or not comments:
        error = row.error or ("" if comments == [] else "a thread needs a list of `comments`")
        yield CommentRow(row.number, thread, head, None, label, error)
        return
    for given in comments:
        comment = given if isinstance(given, dict) else {"text": given}
        cells = {name: value for name, value in comment.items() if name != "mentions"}
        yield CommentRow(row.number, thread, head, comment, label | cells)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:24]
