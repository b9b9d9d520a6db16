"""`import headlines`: one headline a line, or a sheet's column of them."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from baikelink.home.folder import Home
from baikelink.jobs.importing.lists import store_list
from baikelink.jobs.importing.report import ImportReport
from indexer.files import BadRow, InputFile
from indexer.limits import LIMITS
from indexer.messages import Message
from indexer.tables import read_sheets
from indexer.tables.workbook import is_workbook
from indexer.text import well_formed

_COLUMN = ("headline", "headlines", "title", "text", "新闻标题", "标题")
# A headline may hold any separator, so only a file's name can say that it is a table.
_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl"}


def import_headlines(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    headlines = (
        headline for file in files for headline in report.until_break(_headlines(file, report))
    )
    store_list(home, headlines, home.own.headlines.add, report)


def _headlines(file: InputFile, report: ImportReport) -> Iterator[str]:
    is_table = _TABLES.intersection(PurePath(file.name.lower()).suffixes) or is_workbook(file)
    for name, number, line in (_cells if is_table else _lines)(file, report):
        if len(headline := line.replace("\0", "").strip()) > LIMITS.comment_characters:
            reason = Message("headline_too_long", limit=LIMITS.comment_characters)
            report.bad_row(BadRow(name, number, reason))
        elif headline:
            yield headline


def _lines(file: InputFile, report: ImportReport) -> Iterator[tuple[str, int, str]]:
    report.notice(*file.encoding_notes)
    return ((file.name, number, line) for number, line in file.lines(report.bad_row))


def _cells(file: InputFile, report: ImportReport) -> Iterator[tuple[str, int, str]]:
    for table in read_sheets(file, _COLUMN):
        report.notice(*table.notes)
        for row in table.usable_rows(report.bad_row):
            yield table.name, row.number, well_formed(row.text(table.keys[0]))
