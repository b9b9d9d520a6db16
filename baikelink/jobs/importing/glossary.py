"""`import glossary`: the user's own English and Chinese terms."""

from collections.abc import Iterable, Iterator

from baikelink.home.folder import Home
from baikelink.jobs.importing.lists import store_list
from baikelink.jobs.importing.report import ImportReport
from indexer.dumps.glossaries import is_tbx, term_pairs
from indexer.files import InputFile


def import_glossary(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    store_list(home, glossary_pairs(files, report), home.own.glossary.add, report)


def glossary_pairs(files: Iterable[InputFile], report: ImportReport) -> Iterator[tuple[str, str]]:
    for file in files:
        with report.going_on():
            report.shape("TBX" if is_tbx(file) else "a table")
            yield from term_pairs(file, report.bad_row, report.notice)
