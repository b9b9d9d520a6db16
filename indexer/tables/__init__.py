"""Tables as users save them, and as spreadsheets can open them."""

from indexer.tables.header import MissingColumnError
from indexer.tables.reading import read_sheets, read_table
from indexer.tables.table import Row, Table
from indexer.tables.writing import table_format, write_table

__all__ = [
    "MissingColumnError",
    "Row",
    "Table",
    "read_sheets",
    "read_table",
    "table_format",
    "write_table",
]
