"""Cutting a batch into chunks of work, the same way in every run."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from baikelink.jobs.batches.ledger import Entry, Ledger


class Piece(NamedTuple):
    """Neighbouring rows of one group. Those outside `wanted` are only context."""

    head: dict[str, Any]
    entries: list[Entry]
    wanted: slice


def split_work(ledger: Ledger, size: int, context: int) -> Iterator[list[Piece]]:
    """The chunks that have no results yet. A piece with context is saved whole."""
    chunk: list[Piece] = []
    rows = 0
    for piece in _pieces(ledger, size, context):
        if not piece.entries[piece.wanted][0].result:
            chunk.append(piece)
            rows += len(piece.entries[piece.wanted])
        if rows >= size:
            yield chunk
            chunk, rows = [], 0
    if chunk:
        yield chunk


def _pieces(ledger: Ledger, size: int, context: int) -> Iterator[Piece]:
    entries = ledger.entries(by_group=True, with_results=False)
    if not context:
        entries = (entry for entry in entries if not entry.result)
    for group, members in groupby(entries, lambda entry: entry.group):
        head = ledger.head(group)
        window: list[Entry] = []
        start = 0
        for entry in members:
            window.append(entry)
            if len(window) == start + size + context:
                end = start + size
                yield Piece(head, window, slice(start, end))
                start = min(context, end)
                window = window[end - start :]
        if len(window) > start:
            yield Piece(head, window, slice(start, len(window)))
