"""Opening any table. Its content decides how it is read."""

from pathlib import PurePath

from indexer.errors import InputError
from indexer.files import InputFile
from indexer.tables.delimited import text_grid
from indexer.tables.header import MissingColumnError, lay_out
from indexer.tables.objects import json_table, looks_like_json
from indexer.tables.table import Names, Table

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_table(file: InputFile, *required: Names, guess: bool = True) -> Table:
    """Reads a sheet, a list or JSON that has a column for each of `required`.

    With `guess`, a table of just that many columns may have other headers, or none.
    """
    if file.head.startswith(_OLD_OFFICE):
        raise InputError(
            f"{file.name} is an old .xls workbook, or has a password. Save it as XLSX or CSV."
        )
    if file.head.startswith(_ZIP):
        from indexer.tables.workbook import workbook_grid

        grid, notes = workbook_grid(file, required)
        table = lay_out(file.name, grid, required, guess, is_list=False)
        table.notes[:0] = notes
        return table
    if not file.head.strip():
        raise InputError(f"{file.name} is empty.")
    suffixes = PurePath(file.name.lower()).suffixes
    if looks_like_json(file, suffixes):
        return json_table(file, required, guess)
    # The name only settles what the content leaves open: is `Paris,Texas` one cell or two?
    is_list = {".csv", ".tsv"}.isdisjoint(suffixes)
    return lay_out(file.name, text_grid(file, required, is_list), required, guess, is_list)


def read_main_column(file: InputFile, default: Names, column: str | None) -> Table:
    """Reads a table for the column that the user named or, without one, the default."""
    try:
        return read_table(file, [column] if column else default, guess=not column)
    except MissingColumnError as error:
        advice = "Name one of them with --column, or add a header row."
        raise InputError(f"{error} {advice}") from error
