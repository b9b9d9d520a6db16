"""Storing a long list whole or not at all."""

from collections.abc import Callable, Iterable
from typing import Any

from baikelink.home.folder import Home
from baikelink.jobs.importing.report import ImportReport
from baikelink.jobs.importing.spool import spooled
from indexer.parallel import batched

_PIECE_ROWS = 100_000


def store_list(
    home: Home, rows: Iterable[Any], add: Callable[[list[Any], int], int], report: ImportReport
) -> None:
    with (
        home.writing(),
        spooled(batched(rows, _PIECE_ROWS), home.folder) as pieces,
        report.recorded_in(home.own.history) as made,
    ):
        for piece in pieces:
            report.read += len(piece)
            report.changed += add(piece, made.id)
        report.require_usable_rows()
