"""A table's rows and column names, whatever kind of file they came from."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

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


@dataclass
class Table:
    """Streams its rows, as often as asked. `keys` are the columns that the reader required.

    A row may have more cells than `columns` names. `notes` say what was assumed about the file.
    """

    columns: list[str]
    keys: list[str]
    rows: Callable[[], Iterator[Row]]
    is_json: bool = False
    notes: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return self.rows()

    def find(self, *names: str) -> str | None:
        return find_column(self.columns, names)

    def find_added(self, name: str) -> str | None:
        """The column that `with_added` last added under this name."""
        found = None
        while column := self.find(name):
            found, name = column, _ADDED_PREFIX + name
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
    return list(dict.fromkeys(chain(columns, chain.from_iterable(rows))))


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
