"""XLSX workbooks through openpyxl, which alone gives each cell's number format."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from openpyxl.utils import range_boundaries

from indexer.limits import LIMITS, MEGABYTE
from indexer.problems import LimitError
from indexer.tables.cells import Cell, Unusable
from indexer.tables.escapes import unescape_xml
from indexer.tables.header import Record
from indexer.tables.sheet import Merge, Sheet

_WORKBOOK = "xl/workbook.xml"
_LAST_ROW = 2**22
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_EMPTY_CELLS = re.compile(rb'<c r="[^>]*+(?:(?<=/)>|></c>)')
_EMPTY_ROWS = re.compile(rb"(?:<row\b[^>]*+(?:(?<=/)>|>(?:<c ?/>)*+</row>))++")
_FORMULA = rb'<c (r="\w+")%b[^>]*><f\b[^>]*?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>%b</v>)?</c>'
# A formula whose value is empty text has the type `str`.
_UNCOMPUTED = re.compile(_FORMULA % (rb'(?![^>]*t="str")', b""))
# A library that cannot compute writes 0, and asks the spreadsheet to work everything out.
_UNCOMPUTED_OR_ZERO = re.compile(_FORMULA % (b"", b"0?"))


def is_usual_xlsx(archive: ZipFile) -> bool:
    """openpyxl finds no sheet in the Strict kind."""
    return _WORKBOOK in archive.namelist() and b"purl.oclc.org" not in archive.read(_WORKBOOK)


def xlsx_sheets(archive: ZipFile) -> list[Sheet]:
    stream, merges = _tidied(archive)
    with warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    sheets: list[Any] = workbook.worksheets
    return [
        Sheet(
            sheet.title,
            sheet.sheet_state == "visible",
            partial(_records, sheet),
            merges.get(sheet._worksheet_path, []),
        )
        for sheet in sheets
    ]


def _tidied(archive: ZipFile) -> tuple[io.BytesIO, dict[str, list[Merge]]]:
    """A copy without empty cells, of which formatting leaves millions, and each sheet's merges.

    A formula with no value becomes an error cell that holds it, so as not to read as blank.
    """
    recomputed = b'fullCalcOnLoad="1"' in archive.read(_WORKBOOK)
    uncomputed = _UNCOMPUTED_OR_ZERO if recomputed else _UNCOMPUTED
    stream, merges = io.BytesIO(), dict[str, list[Merge]]()
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(archive.namelist()):
            if "worksheets/" not in name or not name.endswith(".xml"):
                copy.writestr(name, archive.read(name))
                continue
            with archive.open(name) as source, copy.open(name, "w") as target:
                for rows in _whole_rows(source):
                    kept = _EMPTY_ROWS.sub(b"", _EMPTY_CELLS.sub(b"", rows))
                    merges.setdefault(name, []).extend(map(_merge, _MERGED.findall(kept)))
                    target.write(uncomputed.sub(rb'<c \1 t="e"><v>=\2</v></c>', kept))
    return stream, merges


def _whole_rows(source: IO[bytes]) -> Iterator[bytes]:
    rest: list[bytes] = []
    while chunk := source.read(MEGABYTE):
        if (cut := chunk.rfind(b"<row")) >= 0:
            yield b"".join([*rest, chunk[:cut]])
            rest = []
        rest.append(chunk[max(cut, 0) :])
    yield b"".join(rest)


def _merge(reference: bytes) -> Merge:
    left, top, _right, bottom = range_boundaries(reference.decode())
    return Merge((left or 1) - 1, top or 0, bottom or 0)


def _records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # Many exporters state the size wrongly.
    for number, row in enumerate(sheet.iter_rows(), 1):
        if len(row) > LIMITS.columns or number > _LAST_ROW:
            raise LimitError(
                "stray_cells", title=sheet.title, limit=LIMITS.columns, last_row=_LAST_ROW
            )
        if row:
            yield Record(number, list(map(_cell, row)))


def _cell(cell: Any) -> str:
    if cell.value is None or isinstance(cell.value, str):
        text = unescape_xml(cell.value or "")
        return Unusable(text) if cell.data_type == "e" and text else text
    return Cell.of(cell.value, cell.number_format)
