"""Telling from a file's content which dump it is."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby
from typing import Protocol

from indexer.article import Side
from indexer.dumps.crawls.entry_files import entry_dump, entry_shape
from indexer.dumps.crawls.headerless import is_by_number, numbered_rows, refuse_if_headerless
from indexer.dumps.crawls.sql import sql_dump
from indexer.dumps.dump import Dump, Row
from indexer.dumps.field_map import FieldMap
from indexer.dumps.json_rows import is_json, json_rows
from indexer.dumps.parquet import is_parquet, parquet_rows
from indexer.dumps.records import record_dump
from indexer.dumps.triple_rows import are_triples
from indexer.dumps.triples import triple_dump
from indexer.dumps.wiki_sql import sql_table
from indexer.dumps.wiki_xml import is_wiki_xml, xml_dump
from indexer.dumps.wikiextractor import doc_dump, is_doc_output
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.problems import InputError
from indexer.tables import MissingColumnError, Table, read_sheets
from indexer.tables.workbook import is_workbook


class Listener(Protocol):
    def bad_row(self, row: BadRow) -> None: ...

    def going_on(self) -> AbstractContextManager[None]:
        """Hears of a file that cannot be read, which does not stop the files after it."""


def dumps_in(
    files: Iterable[InputFile],
    side: Side,
    field_map: FieldMap,
    limit: int | None,
    listener: Listener,
) -> Iterator[Dump]:
    """Files of one entry each are one dump, and so are all triples. Read each before the next."""
    triples = []
    shape_of = entry_shape if side == "baike" and not field_map else lambda _file: None
    for shape, alike in groupby(_members(files, listener) if side == "baike" else files, shape_of):
        if shape:
            yield entry_dump(shape, alike)
            continue
        for file in alike:
            with listener.going_on():
                if field_map or not (_is_plain_text(file) and are_triples(file)):
                    yield from _open_dumps(file, side, field_map, listener.bad_row)
                elif side == "baike":
                    triples.append(file)
                else:
                    raise InputError("triples_for_baike", file=file.name)
    if triples:
        notes = [note for file in triples for note in file.encoding_notes]
        yield triple_dump(triples, limit, listener.bad_row)._replace(notices=notes)


def _members(files: Iterable[InputFile], listener: Listener) -> Iterator[InputFile]:
    """A packed crawl is read as its folder would be, as its files may differ in shape."""
    for file in files:
        with listener.going_on():
            yield from file.members()


def _open_dumps(
    file: InputFile, side: Side, field_map: FieldMap, on_bad_row: OnBadRow
) -> list[Dump]:
    """One, or one a sheet. Raises `InputError` for a file that cannot be this side's articles."""
    if file.is_empty:
        raise InputError("empty_file", file=file.name)
    if dump := _other_than_a_table(file, side, field_map, on_bad_row):
        dumps = [dump]
    else:
        dumps = [
            _table_dump(table, side, field_map, on_bad_row) for table in _tables(file, field_map)
        ]
    if (first := dumps[0]).side not in (None, side):
        raise InputError("dump_for_other_side", file=file.name, shape=first.shape, side=first.side)
    return dumps


def _other_than_a_table(
    file: InputFile, side: Side, field_map: FieldMap, on_bad_row: OnBadRow
) -> Dump | None:
    if is_parquet(file):
        return record_dump(file.name, parquet_rows(file), side, field_map, is_json=False)
    if is_by_number(field_map):
        rows = numbered_rows(file, field_map, on_bad_row)
        return record_dump(file.name, rows, side, field_map, is_json=False)
    if is_workbook(file):
        return None
    if (table := sql_table(file)) and side == "baike" and table.name not in ("langlinks", "page"):
        return sql_dump(file, field_map, on_bad_row)
    if is_wiki_xml(file):
        return xml_dump(file, on_bad_row)
    if is_doc_output(file):
        return doc_dump(file, on_bad_row)
    if is_json(file):
        dump = record_dump(file.name, json_rows(file, on_bad_row), side, field_map, is_json=True)
        return dump._replace(notices=[*file.encoding_notes, *dump.notices])
    _refuse_other_downloads(file)
    return None


def _is_plain_text(file: InputFile) -> bool:
    if file.is_empty or is_parquet(file) or is_workbook(file) or sql_table(file):
        return False
    return not (is_json(file) or file.text_head.lstrip().startswith("<"))


def _refuse_other_downloads(file: InputFile) -> None:
    if sql_table(file):
        raise InputError("sql_dump", file=file.name)
    start = file.text_head.lstrip()[:100].lower()
    if start.startswith("version https://git-lfs"):
        raise InputError("lfs_pointer", file=file.name)
    if start.startswith(("<!doctype", "<html", "<?xml")):
        raise InputError("web_page", file=file.name)


def _tables(file: InputFile, field_map: FieldMap) -> list[Table]:
    """Without the title's column, the caller's message lists the columns that there are."""
    try:
        return read_sheets(file, [field_map.get("title", "title")], guess=False)
    except MissingColumnError:
        refuse_if_headerless(file)
        return read_sheets(file)


def _table_dump(table: Table, side: Side, field_map: FieldMap, on_bad_row: OnBadRow) -> Dump:
    rows = (Row(table.name, row.number, row.cells) for row in table.usable_rows(on_bad_row))
    dump = record_dump(table.name, rows, side, field_map, is_json=False)
    return dump._replace(notices=[*table.notes, *dump.notices])
