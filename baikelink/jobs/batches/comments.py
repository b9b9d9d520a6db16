"""A batch of comments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from baikelink.home.linkers import Linkers
from baikelink.jobs.batches.ledger import Entry, Item, Ledger
from baikelink.jobs.batches.pieces import Piece
from baikelink.jobs.batches.runner import Link
from baikelink.jobs.exports import Outputs, encode, is_json_lines
from baikelink.jobs.sheets.comment_columns import Asked
from baikelink.jobs.sheets.comment_tables import LinkedRow, comment_rows, count_rows
from baikelink.jobs.sheets.comments import CommentSheet, thread_of
from indexer import progress
from indexer.files import InputFile
from indexer.problems import InputError
from xref.results import CONTEXT_COMMENTS


class CommentJob:
    chunk_rows = 500
    context_rows = CONTEXT_COMMENTS
    asks_services = False

    def __init__(
        self,
        source: Path,
        output: Path,
        *,
        counts: Path | None = None,
        asked: Asked,
        encoding: str | None = None,
        article: str = "",
    ) -> None:
        self._sheet = CommentSheet(InputFile(source, encoding), asked, article)
        self.table = self._sheet.table
        self.columns = self._sheet.columns
        self.source = source
        # day.jsonl keeps its whole name, as day.counts.csv belongs to day.csv.
        suffix = (
            f"{output.suffix}.counts.csv" if is_json_lines(output) else f".counts{output.suffix}"
        )
        self.outputs = [output, counts or output.with_suffix(suffix)]
        self.options: list[object] = ["comments", source.suffixes, asked, encoding, article]
        self.link: Link = partial(_link, article)

    def items(self) -> Iterator[Item]:
        for row in self._sheet:
            data = {"comment": row.comment, "cells": row.cells, "error": row.error}
            yield Item(data, row.thread, row.head)

    def notices(self, linkers: Linkers) -> list[str]:
        return linkers.comment_notices()

    def write(self, ledger: Ledger, columns: list[str], outputs: Outputs) -> Counter[str]:
        output, counts = self.outputs
        outputs.table(counts, count_rows(map(_linked_row, ledger.entries(by_group=True))))
        statuses: Counter[str] = Counter()

        def entries(by_group: bool) -> Iterator[Entry]:
            for entry in progress.track(ledger.entries(by_group=by_group), "Writing", ledger.total):
                statuses[_status(_linked_row(entry))] += 1
                yield entry

        if is_json_lines(output):
            with outputs.stream(output) as stream:
                for group, members in groupby(entries(by_group=True), lambda entry: entry.group):
                    head = ledger.head(group)
                    article = head.get("article") or self._sheet.article
                    _write_thread(stream, head | {"article": article}, members)
        else:
            rows = map(_linked_row, entries(by_group=False))
            outputs.table(output, comment_rows(columns, rows))
        return statuses


def _link(default_article: str, linkers: Linkers, piece: Piece) -> list[dict[str, Any]]:
    """Each wanted row's mentions."""
    rows = [entry.data for entry in piece.entries]
    article = piece.head.get("article") or default_article
    thread = thread_of(article, [(row["comment"], row["error"]) for row in rows])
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
            "about": {"model": linked["model"], "notices": linked["notices"]},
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
    tail: dict[str, Any] = {"entities": cards, "model": "", "notices": []}
    own = {name: value for name, value in head.items() if name not in (*tail, "error")}
    stream.write(encode(own)[:-1] + b',"comments":[')
    separator = b""
    for entry in entries:
        result = entry.result
        cards |= result["cards"]
        tail |= result.get("about", {})
        error = {"error": result["error"]} if result["error"] else {}
        tail = error | tail  # The thread repeats its first error.
        if (comment := entry.data["comment"]) is not None:
            stream.write(separator + encode(comment | {"mentions": result["mentions"]} | error))
            separator = b","
    stream.write(b"]," + encode(tail)[1:] + b"\n")
