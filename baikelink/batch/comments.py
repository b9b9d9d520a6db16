"""A batch of comments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from baikelink.batch.ledger import Entry, Item, Ledger
from baikelink.batch.outputs import encode, is_json_lines, replacing, save_table
from baikelink.batch.pieces import Piece
from baikelink.batch.runner import Link, Notify
from baikelink.linkers import Linkers
from indexer import progress
from indexer.errors import InputError
from indexer.files import InputFile
from xref.reports import LinkedRow, comment_rows, count_rows
from xref.results import CONTEXT_COMMENTS
from xref.sheets import CommentRow, CommentSheet
from xref.threads import parse_thread


class CommentJob:
    chunk_rows = 500
    context_rows = CONTEXT_COMMENTS

    def __init__(
        self,
        source: Path,
        output: Path,
        *,
        counts: Path | None = None,
        column: str | None = None,
        encoding: str | None = None,
        article: str = "",
    ) -> None:
        self._sheet = CommentSheet(InputFile(source, encoding), column, article)
        self.table = self._sheet.table
        self.columns = self._sheet.columns
        self.source = source
        suffix = ".csv" if is_json_lines(output) else output.suffix
        self.outputs = [output, counts or output.with_suffix(f".counts{suffix}")]
        self.options: list[object] = ["comments", source.suffixes, column, encoding, article]
        self.link: Link = partial(_link, article)

    def items(self) -> Iterator[Item]:
        for row in self._sheet:
            data = {"comment": row.comment, "cells": row.cells, "error": _error(row)}
            yield Item(data, row.thread, row.head)

    def write(self, ledger: Ledger, columns: list[str], notify: Notify) -> Counter[str]:
        output, counts = self.outputs
        save_table(counts, count_rows(map(_linked_row, ledger.entries(by_group=True))))
        statuses: Counter[str] = Counter()

        def entries(by_group: bool) -> Iterator[Entry]:
            for entry in progress.track(ledger.entries(by_group=by_group), "Writing", ledger.total):
                statuses[_status(_linked_row(entry))] += 1
                yield entry

        if is_json_lines(output):
            with replacing(output) as stream:
                for group, members in groupby(entries(by_group=True), lambda entry: entry.group):
                    head = ledger.head(group)
                    article = head.get("article") or self._sheet.article
                    _write_thread(stream, head | {"article": article}, members)
        else:
            rows = map(_linked_row, entries(by_group=False))
            save_table(output, comment_rows(columns, rows))
        return statuses


def _error(row: CommentRow) -> str:
    if row.error:
        return f"Line {row.line}: {row.error}."
    try:
        parse_thread({"comments": ["" if row.comment is None else row.comment]})
    except InputError as error:
        reason = str(error).removeprefix("Comment 1: ").replace("Comment 1", "the comment")
        return f"Line {row.line}: {reason}"
    return ""


def _link(default_article: str, linkers: Linkers, piece: Piece) -> list[dict[str, Any]]:
    """Each wanted row's mentions. A bad comment counts as a blank one, and spoils no other."""
    rows = [entry.data for entry in piece.entries]
    thread = {
        "article": piece.head.get("article") or default_article,
        "comments": [row["comment"] if row["comment"] and not row["error"] else "" for row in rows],
    }
    try:
        linked = linkers.comments.link(thread, only=piece.wanted)
    except InputError as error:
        return [{"mentions": [], "cards": {}, "error": str(error)}] * len(rows[piece.wanted])
    return [
        {
            "mentions": comment["mentions"],
            "cards": {
                entity: linked["entities"][entity]
                for mention in comment["mentions"]
                for entity in mention["entities"]
            },
            "error": row["error"],
            "model": linked["model"],
        }
        for row, comment in zip(rows[piece.wanted], linked["comments"], strict=True)
    ]


def _linked_row(entry: Entry) -> LinkedRow:
    result = entry.result
    cells = entry.data["cells"]
    return LinkedRow(entry.group, cells, result["mentions"], result["cards"], result["error"])


def _status(row: LinkedRow) -> str:
    if row.error:
        return "error"
    return "linked" if row.cards else "only_nil" if row.mentions else "no_mentions"


def _write_thread(stream: IO[bytes], head: dict[str, Any], entries: Iterable[Entry]) -> None:
    """Writes one line in parts, because one thread may be the whole file."""
    cards: dict[str, Any] = {}
    tail: dict[str, Any] = {"entities": cards, "model": ""}
    own = {name: value for name, value in head.items() if name not in (*tail, "error")}
    stream.write(encode(own)[:-1] + b',"comments":[')
    separator = b""
    for entry in entries:
        result = entry.result
        cards |= result["cards"]
        tail["model"] = result.get("model", "")
        error = {"error": result["error"]} if result["error"] else {}
        tail = error | tail  # The thread repeats its first error.
        if (comment := entry.data["comment"]) is not None:
            stream.write(separator + encode(comment | {"mentions": result["mentions"]} | error))
            separator = b","
    stream.write(b"]," + encode(tail)[1:] + b"\n")
