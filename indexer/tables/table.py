"""A table's rows and column names, whatever kind of file they came from."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from indexer.files import BadRow, OnBadRow
from indexer.limits import LIMITS
from indexer.problems import LimitError
from indexer.tables.cells import Cell, Unusable
from indexer.text import name_key

# The headers that one column may have, the preferred one first.
Names = Sequence[str]

_ADDED_PREFIX = "baikelink_"


class Row(NamedTuple):
    """`number` is the line or sheet row. Cells hold text or, in JSON, any value."""

    number: int
    cells: dict[str, Any]
    error: str = ""

    def text(self, column: str | None) -> str:
        return "" if column is None else cell_text(self.cells.get(column)).strip()

    def problem(self, columns: Iterable[str | None]) -> str:
        """Why the row, or one of these cells, cannot be used."""
        cells = (self.cells.get(column) for column in columns if column is not None)
        return self.error or next((cell.reason for cell in cells if isinstance(cell, Unusable)), "")


@dataclass
class Table:
    """Streams its rows, as often as asked. `keys` are the columns that the reader required.

    A row may have more cells than `columns` names. `notes` say what was assumed about the file.
    """

    name: str
    columns: list[str]
    keys: list[str]
    rows: Callable[[], Iterator[Row]]
    is_json: bool = False
    notes: list[str] = field(default_factory=list)
    sheet: str = ""

    def __iter__(self) -> Iterator[Row]:
        """A key reads as the user saw it, as 9/11 or 50% must; any other cell reads exactly."""
        for row in self.rows():
            for column, cell in row.cells.items():
                if isinstance(cell, Cell) and column not in self.keys:
                    row.cells[column] = cell.exact()
            yield row._replace(error=error) if (error := row.problem(self.keys)) else row

    def usable_rows(self, on_bad_row: OnBadRow) -> Iterator[Row]:
        for row in self:
            if row.error:
                on_bad_row(BadRow(self.name, row.number, row.error))
            else:
                yield row

    def find(self, *names: str) -> str | None:
        return find_column(self.columns, names)

    def find_added(self, name: str) -> str | None:
        """The column that `with_added` last added under this name."""
        return next(iter(self.find_all_added(name)), None)

    def find_all_added(self, name: str) -> list[str]:
        """An output that was linked again has such a column from each run; the newest leads."""
        found: list[str] = []
        while column := self.find(name):
            found, name = [column, *found], _ADDED_PREFIX + name
        return found


def find_column(columns: Sequence[str], names: Names) -> str | None:
    """The column with the first of these names, whatever its case, spacing or script."""
    keys = {name_key(column): column for column in reversed(columns)}
    for name in names:
        if column := name if name in columns else keys.get(name_key(name)):
            return column
    return None


def all_columns(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> list[str]:
    """The header's columns, then those that only some rows have."""
    found = list(dict.fromkeys(chain(columns, chain.from_iterable(rows))))
    check_width(len(found))
    return found


def check_width(columns: int) -> None:
    if columns > LIMITS.columns:
        raise LimitError("too_many_columns", limit=LIMITS.columns, columns=columns)


def with_added(columns: Sequence[str], added: Iterable[str]) -> list[str]:
    """The user's columns and then ours, which give way when a name is taken."""
    header = list(columns)
    for name in added:
        while find_column(header, [name]):
            name = _ADDED_PREFIX + name
        header.append(name)
    return header


def cell_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return json.dumps(value, ensure_ascii=False)
