"""Writing tables that Excel opens correctly, and in which no cell runs."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from indexer.errors import InputError, LimitError
from indexer.tables.escapes import escape_xml, guard_formula
from indexer.tables.table import cell_text
from indexer.text import well_formed

TableFormat = Literal["csv", "tsv", "xlsx"]

_FORMATS: dict[str, TableFormat] = {".csv": "csv", ".tsv": "tsv", ".txt": "tsv", ".xlsx": "xlsx"}
_SHEET_ROWS = 1_048_576


def table_format(path: Path) -> TableFormat:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot write {path}: end its name with .csv, .tsv, .xlsx or .jsonl.")
    return _FORMATS[path.suffix.lower()]


def write_table(stream: IO[bytes], kind: TableFormat, rows: Iterable[Sequence[Any]]) -> None:
    """Streams the rows, of which the first is the header."""
    if kind == "xlsx":
        _write_workbook(stream, rows)
        return
    # Without the byte-order mark, Excel reads Chinese in the system's code page.
    text = codecs.getwriter("utf-8-sig")(stream)
    writer = csv.writer(text, delimiter="," if kind == "csv" else "\t")
    writer.writerows([guard_formula(_text(value)) for value in row] for row in rows)


def _write_workbook(stream: IO[bytes], rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("baikelink")
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if type(value) is float or (type(value) is int and abs(value) < 10**15):
            return value
        if not (text := escape_xml(_text(value))):
            return None
        written = WriteOnlyCell(sheet, text)
        written.data_type = "s"  # Else openpyxl stores `=1+1` as a formula.
        return written

    try:
        for number, row in enumerate(rows, 1):
            if number > _SHEET_ROWS:
                raise LimitError(f"A sheet holds at most {_SHEET_ROWS:,} rows. Write CSV instead.")
            sheet.append([cell(value) for value in row])
    finally:
        sheet.close()
    # `workbook.save` leaves its archive open when the disk is full, to complain at exit.
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(workbook, archive).write_data()


def _text(value: object) -> str:
    return well_formed(cell_text(value)).replace("\0", "")
