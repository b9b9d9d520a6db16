"""Opening a workbook of any kind, with the library that suits it."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from zipfile import BadZipFile, ZipFile

from indexer.files import InputFile
from indexer.limits import MEGABYTE
from indexer.problems import InputError, LimitError
from indexer.tables.header import Grid, Record
from indexer.tables.sheet import Sheet

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, SyntaxError, LookupError)


def is_workbook(file: InputFile) -> bool:
    return file.head.startswith((_ZIP, _OLD_OFFICE))


def workbook_grids(file: InputFile) -> tuple[dict[str, Grid], list[str]]:
    """The visible sheets by name, and the names of the hidden ones."""
    with _readable(file):
        sheets = _sheets(file)
    grids = {sheet.name: partial(_records, file, sheet) for sheet in sheets if sheet.is_visible}
    return {**grids}, [sheet.name for sheet in sheets if not sheet.is_visible]


def _sheets(file: InputFile) -> list[Sheet]:
    from indexer.tables.calamine import calamine_sheets
    from indexer.tables.xlsx import is_usual_xlsx, xlsx_sheets

    with file.binary() as stream:
        content = stream.read()
    if content.startswith(_ZIP):
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > file.most_unpacked:
                raise MemoryError
            if is_usual_xlsx(archive):
                return xlsx_sheets(archive)
    return calamine_sheets(content, file.most_unpacked)


def _records(file: InputFile, sheet: Sheet) -> Iterator[Record]:
    with _readable(file):
        yield from sheet.records()


@contextmanager
def _readable(file: InputFile) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise LimitError(
            "workbook_too_large", file=file.name, limit=file.most_unpacked // MEGABYTE
        ) from error
    except (*_DAMAGE, ValueError, TypeError) as error:
        raise InputError("damaged_workbook", file=file.name, cause=error) from error
