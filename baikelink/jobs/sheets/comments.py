"""Sheets of comments: which rows form a thread, and linking them so that none spoils another."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from baikelink.jobs.sheets.comment_columns import COMMENT_TIERS, Asked, choose_columns
from indexer.files import InputFile
from indexer.problems import InputError
from indexer.tables import Row
from indexer.tables.cells import json_cell
from indexer.tables.columns import read_for_linking, refuse_if_unusable, sample_rows
from indexer.tables.table import cell_text
from xref.threads import parse_thread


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

    def __init__(self, file: InputFile, asked: Asked, article: str = "") -> None:
        self.table = read_for_linking(file, COMMENT_TIERS, asked.comment)
        self.article = article
        sample = sample_rows(self.table)
        self._has_threads = any(isinstance(row.cells.get("comments"), list) for row in sample)
        self.columns = [] if self._has_threads else self.table.columns
        if self._has_threads:
            return
        self._text, self._thread, self._articles = choose_columns(self.table, sample, asked)
        refuse_if_unusable(self.table, sample := sample_rows(self.table))
        grouping = [self._thread] if self._thread else self._articles
        if grouping and not all(any(map(row.text, grouping)) for row in sample):
            self.table.notes.append(
                f"Rows with an empty {grouping[0]!r} do not join the row above. "
                "If they should, fill the column down."
            )

    def __iter__(self) -> Iterator[CommentRow]:
        first_articles: dict[str, str] = {}
        for row in self.table:
            rows = _thread_rows(row) if self._has_threads else [self._row(row, first_articles)]
            yield from (each._replace(error=_error(each)) for each in rows)

    def _row(self, row: Row, first_articles: dict[str, str]) -> CommentRow:
        identifier = unicodedata.normalize("NFKC", row.text(self._thread))
        article = "\n".join(dict.fromkeys(filter(None, map(row.text, self._articles))))
        digest = _digest(article) if article else ""
        # A thread's article is often given in one row only. Another article is another thread.
        if identifier and digest and first_articles.setdefault(identifier, digest) == digest:
            digest = ""
        head = {name: text for name, text in (("id", identifier), ("article", article)) if text}
        own = (self._text, self._thread, *self._articles)
        comment: dict[str, Any] = {
            "text": cell_text(row.cells.get(self._text)),
            "row": row.number,
            "input": {name: json_cell(cell) for name, cell in row.cells.items() if name not in own},
        }
        if isinstance(row.cells.get("mentions"), list):
            comment["mentions"] = comment["input"].pop("mentions")
        thread = _digest(f"{digest}:{identifier}")
        return CommentRow(row.number, thread, head, comment, row.cells, row.problem(own))


def grouped(rows: Iterable[CommentRow]) -> list[tuple[dict[str, Any], list[CommentRow]]]:
    """Each thread's head and rows, in the order that threads first appear."""
    heads: dict[str, dict[str, Any]] = {}
    members = defaultdict(list)
    for row in rows:
        heads[row.thread] = row.head | heads.get(row.thread, {})
        members[row.thread].append(row)
    return [(head, members[thread]) for thread, head in heads.items()]


def thread_of(article: Any, rows: Sequence[tuple[Mapping[str, Any] | None, str]]) -> dict[str, Any]:
    """From each row's comment and error. A bad comment counts as a blank one."""
    comments = [comment if comment and not error else "" for comment, error in rows]
    return {"article": article, "comments": comments}


def _error(row: CommentRow) -> str:
    if row.error:
        return f"Line {row.line}: {row.error}."
    try:
        parse_thread({"comments": ["" if row.comment is None else row.comment]})
    except InputError as error:
        reason = str(error).removeprefix("Comment 1: ").replace("Comment 1", "the comment")
        return f"Line {row.line}: {reason}"
    return ""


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
