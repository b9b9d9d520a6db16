"""`import headlines`: one headline a line, or a sheet's column of them."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from baikelink.home import Home
from baikelink.importing.report import ImportReport
from baikelink.importing.stores import store_everywhere
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.limits import LIMITS
from indexer.tables import read_table
from indexer.text import well_formed

_COLUMN = ("headline", "headlines", "title", "text", "新闻标题", "标题")
# A headline may hold any separator, so only a file's name can say that it is a table.
_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".json", ".jsonl"}


def import_headlines(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    headlines = (
        headline
        for file in files
        for headline in report.until_break(_headlines(file, report.bad_row))
    )
    store_everywhere(home, headlines, lambda store, batch: store.headlines.add(batch), report)


def _headlines(file: InputFile, on_bad_row: OnBadRow) -> Iterator[str]:
    is_table = _TABLES.intersection(PurePath(file.name.lower()).suffixes)
    for number, line in _cells(file, on_bad_row) if is_table else file.lines(on_bad_row):
        if len(line) > LIMITS.comment_characters:
            reason = f"a headline has at most {LIMITS.comment_characters:,} characters"
            on_bad_row(BadRow(file.name, number, reason))
        elif headline := line.replace("\0", "").strip():
            yield headline


def _cells(file: InputFile, on_bad_row: OnBadRow) -> Iterator[tuple[int, str]]:
    table = read_table(file, _COLUMN)
    for row in table:
        if row.error:
            on_bad_row(BadRow(file.name, row.number, row.error))
        else:
            yield row.number, well_formed(row.text(table.keys[0]))
