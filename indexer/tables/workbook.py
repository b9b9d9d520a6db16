"""XLSX workbooks as grids."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

import openpyxl
from openpyxl.utils import range_boundaries

from indexer.errors import InputError, LimitError
from indexer.files import InputFile
from indexer.limits import MEGABYTE
from indexer.tables.displayed import displayed
from indexer.tables.header import Grid, Record, find_header, sample_of
from indexer.tables.table import Names

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_COMPUTED = re.compile(rb'</f><v>[^<]|t="str"')
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError, LookupError)


def workbook_grid(file: InputFile, required: Sequence[Names]) -> tuple[Grid, list[str]]:
    """The first visible sheet that has the required columns, and a note if there was a choice."""
    with _readable(file):
        sheets = [sheet for sheet in _open(file).worksheets if sheet.sheet_state == "visible"]
    grids = {sheet.title: partial(_records, file, sheet) for sheet in sheets}
    samples = {name: sample for name, grid in grids.items() if (sample := sample_of(grid))}
    if not samples:
        raise InputError(f"{file.name} is empty.")
    headed = (name for name, sample in samples.items() if find_header(sample, required))
    name = next(headed, None) or max(samples, key=lambda name: len(samples[name]))
    return grids[name], [f"Only the sheet {name!r} is read."] if len(samples) > 1 else []


def _open(file: InputFile) -> Any:
    with file.binary() as stream:
        content = io.BytesIO(stream.read())
    with zipfile.ZipFile(content) as archive:
        limit = file.limits.unpacked_bytes
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise LimitError(
                f"{file.name} unpacks to more than {limit // MEGABYTE:,} MB. Save it as CSV."
            )
        # In a workbook that no spreadsheet has saved, `=Love` has no value but its own text.
        sheets = (name for name in archive.namelist() if "worksheets/" in name)
        computed = any(next(_search(_COMPUTED, archive.open(name)), None) for name in sheets)
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(content, read_only=True, data_only=computed, keep_links=False)


def _records(file: InputFile, sheet: Any) -> Iterator[Record]:
    """A cell that is merged down several rows, as an article often is, counts in each of them."""
    with _readable(file):
        sheet.reset_dimensions()  # Many exporters state the size wrongly.
        ranges = (range_boundaries(found.decode()) for found in _search(_MERGED, _xml(sheet)))
        merged = {(top, left): bottom for left, top, _right, bottom in ranges if bottom}
        carried: dict[int, tuple[str, int]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [displayed(cell.value, cell.number_format) for cell in row]
            if any(cells):
                cells += [""] * (max(carried, default=0) - len(cells))
                for column, cell in enumerate(cells, 1):
                    if (number, column) in merged:
                        carried[column] = cell, merged[number, column]
                    elif column in carried and number <= carried[column][1]:
                        cells[column - 1] = carried[column][0]
            yield Record(number, cells)


def _xml(sheet: Any) -> IO[bytes]:
    """openpyxl's streaming reader does not report merged cells."""
    source: IO[bytes] = sheet._get_source()
    return source


def _search(pattern: re.Pattern[bytes], stream: IO[bytes]) -> Iterator[bytes]:
    with stream:
        tail = b""
        while chunk := stream.read(MEGABYTE):
            yield from pattern.findall(tail + chunk)
            tail = chunk[-64:]


@contextmanager
def _readable(file: InputFile) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, ValueError, TypeError) as error:
        raise InputError(
            f"{file.name} is damaged, or not an XLSX workbook ({error}). "
            "Save it again as XLSX or CSV."
        ) from error
