"""A sheet of titles: which column to link, and linking its rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from baikelink.home.linkers import Linkers
from baikelink.jobs.sheets.rows import Piece, SheetRow
from baikelink.jobs.sheets.title_tables import SHOWN_CANDIDATES, TITLE
from baikelink.jobs.sheets.whole import WholeSheet, link_whole, rows_within
from baikelink.jobs.titles import link_titles
from clal.linker import BLOCK_TITLES
from clal.results import Direction, LinkResult, Status, error_result
from indexer.files import InputFile
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables.columns import choose_key, read_for_linking, refuse_if_unusable, sample_rows


class TitleSheet:
    """With `for_table`, results hold only what a table shows, a small part of their size."""

    chunk_rows = BLOCK_TITLES
    context_rows = 0
    asks_services = True
    statuses: Sequence[str] = get_args(Status)

    def __init__(
        self,
        file: InputFile,
        column: str | None = None,
        direction: Direction | None = None,
        limit: int = 10,
        *,
        for_table: bool = True,
    ) -> None:
        tiers = (TITLE[:1], TITLE[1:])
        self.file, self.table = file, read_for_linking(file, tiers, column)
        self.asked_column = column
        if not column:
            choose_key(self.table, sample_rows(self.table), tiers, "titles", trusted=TITLE[:1])
        refuse_if_unusable(self.table, sample_rows(self.table))
        self.columns, self.title_column = self.table.columns, self.table.keys[0]
        if len(self.columns) > 1:
            self.table.notes.append(Message("title_column", column=self.title_column))
        limit = min(limit, SHOWN_CANDIDATES) if for_table else limit
        self.options: list[object] = ["titles", column, direction, limit, for_table]
        self.link: Callable[[Linkers, Piece[str]], list[LinkResult]] = partial(
            _link, direction, limit, for_table
        )

    def __iter__(self) -> Iterator[SheetRow[str]]:
        for row in self.table:
            reason = row.error
            if isinstance(row.cells.get(self.title_column), list | dict | bool):
                reason = Message("title_not_text")
            error = reason and Message("at_line", line=row.number, reason=reason)
            yield SheetRow(row.cells, row.text(self.title_column), error)

    def notices(self, linkers: Linkers) -> list[Message]:
        return linkers.title_notices()

    def status(self, answer: LinkResult) -> str:
        return answer["status"]

    def link_whole(self, get_linkers: Callable[[], Linkers]) -> WholeSheet[str, LinkResult]:
        if not (rows := rows_within(self, self.file.limits, "batch_titles")):
            raise InputError("no_titles")
        return link_whole(get_linkers, self, rows)


def _link(
    direction: Direction | None, limit: int, for_table: bool, linkers: Linkers, piece: Piece[str]
) -> list[LinkResult]:
    titles = (row.question for row in piece.rows if not row.error)
    results = map(_undegraded, link_titles(linkers, titles, limit=limit, direction=direction))
    results = map(_slim, results) if for_table else results
    return [error_result(r.question, r.error) if r.error else next(results) for r in piece.rows]


def _undegraded(result: LinkResult) -> LinkResult:
    """A sheet is kept and read later, so an answer that an online service failed is an error."""
    if "degraded" not in result:
        return result
    cause = result["degraded"]
    failed = error_result(result["title"], Message("sentence", text=cause), result["direction"])
    failed["degraded"] = cause
    return failed


def _slim(result: LinkResult) -> LinkResult:
    result["article"] = None
    for candidate in result["candidates"]:
        candidate["features"], candidate["summary"] = {}, ""
    return result
