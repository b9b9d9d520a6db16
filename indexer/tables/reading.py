"""Opening any table. Its content decides how it is read."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath

from indexer.files import InputFile
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables.danmaku import danmaku_table, is_danmaku
from indexer.tables.delimited import text_grid
from indexer.tables.header import Grid, find_header, lay_out, sample_of
from indexer.tables.objects import json_table, looks_like_json
from indexer.tables.table import Names, Row, Table, with_added
from indexer.tables.workbook import is_workbook, workbook_grids
from indexer.text import name_key

_MARKUP = re.compile(
    r"\s*(?:<(?:!doctype|\?xml|html|head|meta|body|table)\b|<[\s\S]{0,9999}?<table\b|MIME-Version:)",
    re.IGNORECASE,
)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]")
_DOCUMENTS = {b"%PDF-": "PDF", b"{\\rtf": "RTF", b"PAR1": "Parquet"}


def read_table(file: InputFile, *required: Names, guess: bool = True) -> Table:
    """Reads a sheet, a list or JSON that has a column for each of `required`.

    With `guess`, a table of just that many columns may have other headers, or none. Several sheets
    of one shape follow one another, and an added column names each row's sheet.
    """
    tables = read_sheets(file, *required, guess=guess)
    return _joined(file.name, tables) if len(tables) > 1 else tables[0]


def read_sheets(file: InputFile, *required: Names, guess: bool = True) -> list[Table]:
    """Like `read_table`, but a workbook's sheets stay apart."""
    if is_workbook(file):
        return _workbook_tables(file, required, guess)
    table = _text_table(file, required, guess)
    table.notes[:0] = file.encoding_notes
    return [table]


def first_grid(file: InputFile) -> Grid:
    """The cells as they stand, for a table that has no header."""
    if is_workbook(file):
        return next(iter(workbook_grids(file)[0].values()), lambda: iter(()))
    return text_grid(file, (), is_list=False)


def _text_table(file: InputFile, required: Sequence[Names], guess: bool) -> Table:
    if file.is_empty:
        raise InputError("empty_file", file=file.name)
    if is_danmaku(file):
        return danmaku_table(file, required)
    kinds = (kind for start, kind in _DOCUMENTS.items() if file.head.startswith(start))
    if kind := next(kinds, _MARKUP.match(file.text_head) and "HTML/XML"):
        raise InputError("not_a_table", file=file.name, kind=kind)
    if 20 * len(_CONTROL.findall(start := file.text_head[:4096])) > len(start):
        raise InputError("binary_file", file=file.name)
    suffixes = PurePath(file.name.lower()).suffixes
    if looks_like_json(file, suffixes):
        return json_table(file, required, guess)
    # The name only settles what the content leaves open: is `Paris,Texas` one cell or two?
    is_list = {".csv", ".tsv", ".xls"}.isdisjoint(suffixes)
    return lay_out(file.name, text_grid(file, required, is_list), required, guess, is_list)


def _workbook_tables(file: InputFile, required: Sequence[Names], guess: bool) -> list[Table]:
    """The first visible sheet that has the required columns, and every other headed alike."""
    grids, hidden = workbook_grids(file)
    samples = {name: sample for name, grid in grids.items() if (sample := sample_of(grid))}
    if not samples:
        raise InputError("only_hidden_sheets" if hidden else "empty_file", file=file.name)
    headed = [name for name, sample in samples.items() if find_header(sample, required)]
    tables = {
        name: lay_out(file.name, grids[name], required, guess, is_list=False)
        for name in headed or [max(samples, key=lambda name: len(samples[name]))]
    }
    first = next(iter(tables.values()))
    alike = {name: table for name, table in tables.items() if _shape(table) == _shape(first)}
    for name, table in alike.items():
        table.sheet = name
        table.name += f" [{name}]" if len(alike) > 1 else ""
    left_out = [name for name in [*samples, *hidden] if name not in alike]
    if left_out:
        first.notes.insert(0, Message("sheets_left_out", names=left_out))
    if left_out or len(alike) > 1:
        first.notes.insert(0, Message("sheets_read", file=file.name, names=list(alike)))
    return list(alike.values())


def _shape(table: Table) -> list[str]:
    return [name_key(column) for column in table.keys or table.columns]


def _joined(file: str, tables: Sequence[Table]) -> Table:
    spelled = {name_key(key): key for key in tables[0].keys}

    def shared(table: Table, column: str) -> str:
        return spelled[name_key(column)] if column in table.keys else column

    renamed = [{column: shared(table, column) for column in table.columns} for table in tables]
    own = list(dict.fromkeys(column for names in renamed for column in names.values()))
    columns = with_added(own, ["sheet"])
    notes = list(dict.fromkeys(note for table in tables for note in table.notes))
    rows = partial(_joined_rows, tables, renamed, columns[-1])
    return Table(file, columns, tables[0].keys, rows, notes=notes)


def _joined_rows(
    tables: Sequence[Table], renamed: Sequence[dict[str, str]], sheet: str
) -> Iterator[Row]:
    for table, names in zip(tables, renamed, strict=True):
        for row in table.rows():
            cells = {names.get(column, column): cell for column, cell in row.cells.items()}
            yield row._replace(cells=cells | {sheet: table.sheet})
