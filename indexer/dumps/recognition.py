"""Telling from a file's content which dump it is."""

from collections.abc import Iterator

from indexer.article import Side
from indexer.dumps.dump import Dump, Row
from indexer.dumps.field_map import FieldMap
from indexer.dumps.json_rows import is_json, json_rows
from indexer.dumps.parquet import is_parquet, parquet_rows
from indexer.dumps.records import record_dump
from indexer.dumps.triple_rows import are_triples
from indexer.dumps.wiki_sql import sql_table
from indexer.dumps.wiki_xml import is_wiki_xml, xml_dump
from indexer.dumps.wikiextractor import doc_dump, is_doc_output
from indexer.errors import InputError
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.tables import MissingColumnError, Table, read_table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def holds_triples(file: InputFile) -> bool:
    """Such files are read together, by `triples.triple_dump`."""
    return _is_plain_text(file) and are_triples(file)


def open_dump(file: InputFile, side: Side, field_map: FieldMap, on_bad_row: OnBadRow) -> Dump:
    """Raises `InputError` for a file that cannot be this side's articles."""
    dump = _recognise(file, side, field_map, on_bad_row)
    if dump.side not in (None, side):
        raise InputError(
            f"{file.name} is a {dump.shape} dump. Import it with `baikelink import {dump.side}`."
        )
    return dump


def _recognise(file: InputFile, side: Side, field_map: FieldMap, on_bad_row: OnBadRow) -> Dump:
    if not file.head.strip():
        raise InputError(f"{file.name} is empty.")
    if is_parquet(file):
        return record_dump(file.name, parquet_rows(file), side, field_map, is_json=False)
    if not file.head.startswith(_WORKBOOKS):
        if is_wiki_xml(file):
            return xml_dump(file, on_bad_row)
        if is_doc_output(file):
            return doc_dump(file, on_bad_row)
        if is_json(file):
            rows = json_rows(file, on_bad_row)
            return record_dump(file.name, rows, side, field_map, is_json=True)
        _refuse_other_downloads(file)
    rows = _table_rows(file.name, _table(file, field_map), on_bad_row)
    return record_dump(file.name, rows, side, field_map, is_json=False)


def _is_plain_text(file: InputFile) -> bool:
    if (
        not file.head.strip()
        or is_parquet(file)
        or file.head.startswith(_WORKBOOKS)
        or sql_table(file)
    ):
        return False
    return not (is_json(file) or file.text_head.lstrip().startswith("<"))


def _refuse_other_downloads(file: InputFile) -> None:
    if sql_table(file):
        raise InputError(f"{file.name} is an SQL dump, which `baikelink import langlinks` reads.")
    start = file.text_head.lstrip()[:100].lower()
    if start.startswith("version https://git-lfs"):
        raise InputError(f"{file.name} only points to the data. Fetch that with `git lfs pull`.")
    if start.startswith(("<!doctype", "<html", "<?xml")):
        raise InputError(f"{file.name} is a web page or other XML, not a dump. Download it again.")


def _table(file: InputFile, field_map: FieldMap) -> Table:
    """Without the title's column, the caller's message lists the columns that there are."""
    try:
        return read_table(file, [field_map.get("title", "title")], guess=False)
    except MissingColumnError:
        return read_table(file)


def _table_rows(name: str, table: Table, on_bad_row: OnBadRow) -> Iterator[Row]:
    for row in table:
        if row.error:
            on_bad_row(BadRow(name, row.number, row.error))
        else:
            yield Row(name, row.number, row.cells)
