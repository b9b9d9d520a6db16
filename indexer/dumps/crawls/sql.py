"""A mysqldump of a crawl. Tables of entries are read, and the tables that join them give links."""

import logging
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import orjson

from indexer.article import Article
from indexer.dumps.crawls.loose import field_key, loose_entry, loose_fields
from indexer.dumps.dump import Dump, Row
from indexer.dumps.field_map import FieldMap, decoded
from indexer.dumps.popularity import popularity_of, tells_popularity
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.messages import Message
from indexer.problems import InputError

_WANTED = re.compile(r"\s*(?:CREATE TABLE|INSERT|REPLACE)\b", re.IGNORECASE)
_FOREIGN_NAME = re.compile("(?:fore|foreign|en|english)name")
_LONGEST_STATEMENT = 64_000_000
_SAMPLE_ROWS = 50

Record = dict[str, Any]


class _Table(NamedTuple):
    """`key` is the column that numbers the rows. Others are named without the table's prefix."""

    name: str
    key: str
    field_map: dict[str, str]

    @property
    def has_entries(self) -> bool:
        return "title" in self.field_map and len(self.field_map) > 1


def sql_dump(file: InputFile, asked: FieldMap, on_bad_row: OnBadRow) -> Dump:
    return Dump("mysqldump", _entries(file, asked, on_bad_row), _convert, "baike")


def _entries(file: InputFile, asked: FieldMap, on_bad_row: OnBadRow) -> Iterator[Row]:
    """A joining table may come after its entries, so all wait in a nameless database."""
    with closing(sqlite3.connect("")) as spool:
        spool.executescript(
            """CREATE TABLE rows (name, key, line, record); CREATE INDEX keys ON rows (name, key);
            CREATE TABLE joins (name, key, other, other_key);
            CREATE INDEX own ON joins (name, key)"""
        )
        spool.executemany("INSERT INTO rows VALUES (?, ?, ?, ?)", _records(file, on_bad_row))
        names = spool.execute("SELECT name FROM rows GROUP BY name ORDER BY min(rowid)").fetchall()
        tables = {name: _table(spool, name, asked) for (name,) in names}
        if not any(table.has_entries for table in tables.values()):
            raise InputError("sql_without_entries", file=file.name, tables=list(tables))
        spool.executemany("INSERT INTO joins VALUES (?, ?, ?, ?)", _joins(spool, tables))
        for table in (each for each in tables.values() if each.has_entries):
            for key, line, record in _rows(spool, table.name):
                joined = list(_joined(spool, tables, table.name, key))
                yield Row(file.name, line, (table, key, record, joined))


def _records(file: InputFile, on_bad_row: OnBadRow) -> Iterator[tuple[str, str, int, bytes]]:
    from sqlglot import exp

    columns: dict[str, list[str]] = {}
    for line, statement in _statements(file, on_bad_row):
        if not (table := statement.find(exp.Table)):
            continue
        if isinstance(statement, exp.Create):
            columns[table.name] = [each.name for each in statement.find_all(exp.ColumnDef)]
        elif isinstance(values := statement.expression, exp.Values):
            names = [each.name for each in statement.this.expressions] or columns.get(table.name)
            if not names:
                raise InputError("sql_without_columns", file=file.name, table=table.name)
            for row in values.expressions:
                literals = (cell.find(exp.Literal) for cell in row.expressions)
                cells = dict(zip(names, (each and each.name for each in literals), strict=False))
                yield table.name, str(cells[names[0]]), line, orjson.dumps(cells)


def _statements(file: InputFile, on_bad_row: OnBadRow) -> Iterator[tuple[int, Any]]:
    import sqlglot

    # It warns of each option of a table that it has no use for.
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    start, text = 0, ""
    for number, line in file.lines(on_bad_row):
        if text or _WANTED.match(line):
            start, text = start if text else number, text + line
        if not (text and line.rstrip().endswith(";")):
            continue
        try:
            parsed = sqlglot.parse(re.sub(r"^\s*REPLACE", "INSERT", text), "mysql")
            yield from ((start, statement) for statement in parsed if statement)
        except sqlglot.errors.SqlglotError as error:
            # A text that is still open may hold a semicolon and a line break.
            if isinstance(error, sqlglot.errors.TokenError) and len(text) < _LONGEST_STATEMENT:
                continue
            on_bad_row(BadRow(file.name, start, Message("sql_not_parsed")))
        text = ""
    if text:
        on_bad_row(BadRow(file.name, start, Message("row_cut_short")))


def _rows(
    spool: sqlite3.Connection, name: str, most: int = -1
) -> Iterator[tuple[str, int, Record]]:
    select = "SELECT key, line, record FROM rows WHERE +name = ? ORDER BY rowid LIMIT ?"
    for key, line, record in spool.execute(select, (name, most)):
        yield key, line, _unprefixed(name, record)


def _unprefixed(table: str, record: bytes) -> Record:
    cells = orjson.loads(record).items()
    return {name.removeprefix(f"{table}_"): decoded(cell) for name, cell in cells}


def _table(spool: sqlite3.Connection, name: str, asked: FieldMap) -> _Table:
    sample = [record for *_, record in _rows(spool, name, _SAMPLE_ROWS)]
    own = {field: column.removeprefix(f"{name}_") for field, column in asked.items()}
    given = {field: column for field, column in own.items() if column in sample[0]}
    first = next(iter(sample[0]))
    return _Table(name, first * first.lower().endswith("id"), loose_fields(sample, given) | given)


def _joins(spool: sqlite3.Connection, tables: dict[str, _Table]) -> Iterator[tuple[str, ...]]:
    for table in (each for each in tables.values() if "title" not in each.field_map):
        for *_, record in _rows(spool, table.name):
            ends = [(name, record[f"{name}_id"]) for name in tables if record.get(f"{name}_id")]
            yield from ((*one, *other) for one in ends for other in ends if one != other)


def _joined(
    spool: sqlite3.Connection, tables: dict[str, _Table], name: str, key: str
) -> Iterator[tuple[bool, str]]:
    """Each row that this one is joined to: whether it is an entry, and its title."""
    select = """SELECT other, record FROM joins
        JOIN rows ON (rows.name, rows.key) = (other, other_key)
        WHERE (joins.name, joins.key) = (?, ?)"""
    for other, record in spool.execute(select, (name, key)):
        if title := _unprefixed(other, record).get(tables[other].field_map.get("title", "")):
            yield tables[other].has_entries, str(title)


def _convert(content: tuple[_Table, str, Record, list[tuple[bool, str]]]) -> list[Article]:
    table, key, record, joined = content
    [entry] = loose_entry(table.field_map, record)
    # Each table counts from 1.
    if table.key and not (entry.id or entry.lemma_id):
        entry.id = f"{table.name}-{key}"
    for name, cell in record.items():
        is_fact = name not in (table.key, *table.field_map.values()) and not tells_popularity(name)
        if is_fact and isinstance(cell, str) and cell.strip() not in ("", "None"):
            entry.infobox["外文名" if _FOREIGN_NAME.fullmatch(field_key(name)) else name] = (
                cell.strip()
            )
    entry.links += [title for is_entry, title in joined if is_entry]
    entry.tags += [title for is_entry, title in joined if not is_entry]
    entry.popularity = entry.popularity or popularity_of(record)
    return [entry]
