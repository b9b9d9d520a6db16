"""`import langlinks`: English and Chinese titles, from a table or Wikipedia's SQL dump."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from baikelink.home.folder import Home
from baikelink.jobs.importing.lists import store_list
from baikelink.jobs.importing.report import ImportReport
from indexer.dumps.title_pairs import table_pairs
from indexer.dumps.wiki_sql import linked_titles, page_titles, sql_table
from indexer.dumps.wiki_titles import is_article_title
from indexer.files import InputFile
from indexer.problems import InputError


def import_langlinks(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    files = list(files)
    page_dumps = [file for file in files if (table := sql_table(file)) and table.name == "page"]
    if len(page_dumps) == len(files):
        raise InputError("only_page_dump")
    pairs = (
        pair
        for file in files
        if file not in page_dumps
        for pair in report.until_break(_pairs(home, file, page_dumps, report))
    )
    store_list(home, pairs, home.own.langlinks.add, report)


def _pairs(
    home: Home, file: InputFile, page_dumps: Sequence[InputFile], report: ImportReport
) -> Iterator[tuple[str, str]]:
    table = sql_table(file)
    report.shape("Wikipedia's SQL dump" if table else "a table")
    if table is None:
        yield from table_pairs(file, report.bad_row, report.notice)
        return
    if table.name != "langlinks":
        raise InputError("other_sql_table", file=file.name, table=table.name)
    english: dict[str, str] = {}
    chinese: dict[str, str] = {}
    for page_id, language, title in report.until_break(linked_titles(file)):
        (english if language == "en" else chinese)[page_id] = title
    # A wiki has no links to its own language; those titles are its pages'.
    pages = _pages(page_dumps or _page_dump_beside(file), table.database)
    if table.database == "zhwiki":
        pairs = ((english[page], title) for page, title in pages if page in english)
    elif table.database not in ("enwiki", "") or (english and not table.database):
        pairs = ((english[page], title) for page, title in chinese.items() if page in english)
    else:
        named = chain(pages, _imported_pages(home, chinese))
        pairs = ((title, chinese.pop(page)) for page, title in named if page in chinese)
    yield from _between_articles(file, pairs)


def _between_articles(
    file: InputFile, pairs: Iterator[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    """A link to a section names only a part of its page."""
    whole = (pair for pair in pairs if all(is_article_title(t) and "#" not in t for t in pair))
    if not (first := list(islice(whole, 1))):
        raise InputError("unnamed_page_ids", file=file.name)
    yield from chain(first, whole)


def _page_dump_beside(file: InputFile) -> list[InputFile]:
    path = Path(file.name)
    beside = path.with_name(path.name.replace("langlinks", "page"))
    return [replace(file, content=beside)] if beside != path and beside.is_file() else []


def _pages(page_dumps: Sequence[InputFile], database: str) -> Iterator[tuple[str, str]]:
    for file in page_dumps:
        table = sql_table(file)
        if table and table.database and database and table.database != database:
            raise InputError(
                "other_database", file=file.name, database=table.database, expected=database
            )
        yield from page_titles(file)


def _imported_pages(home: Home, wanted: dict[str, str]) -> Iterator[tuple[str, str]]:
    for _, article in home.own.wikipedia.scan():
        if article.id in wanted:
            yield article.id, article.title
