"""A workbook's cell that is more than text."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from indexer.messages import Message
from indexer.tables.displayed import displayed

_MOMENTS: dict[str, Any] = {"datetime": datetime, "date": date, "time": time}


class Cell(str):
    """Text that remembers the number, date or truth value behind it, to be written back so."""

    value: Any
    number_format: str

    @classmethod
    def of(cls, value: Any, number_format: str = "", text: str | None = None) -> "Cell":
        cell = cls(displayed(value, number_format) if text is None else text)
        cell.value, cell.number_format = value, number_format
        return cell

    def exact(self) -> "Cell":
        """The same cell, its text neither rounded nor grouped. Leading zeros are kept: 007."""
        value = self.value
        if type(value) not in (int, float):
            return Cell.of(value, self.number_format, displayed(value, None))
        if self.isdigit() and int(self) == value:
            return self
        return Cell.of(value, self.number_format, str(int(value) if value % 1 == 0 else value))


class Unusable(str):
    """A cell that shows an error, such as #N/A, or holds a formula that was never computed."""

    @property
    def reason(self) -> str:
        if self.startswith("#"):
            return Message("error_cell", cell=self)
        return Message("uncomputed_formula", cell=self[:60])


def json_cell(cell: Any) -> Any:
    """A number or a truth value is one in JSON too. JSON has no dates, and no 007."""
    if not isinstance(cell, Cell) or not isinstance(cell.value, int | float):
        return cell
    return cell if cell.isdigit() and cell != str(int(cell)) else cell.value


def pack_value(value: Any) -> Any:
    """For JSON, in a form that `unpack_value` undoes."""
    if isinstance(value, timedelta):
        return ["timedelta", value.total_seconds()]
    return [type(value).__name__, value.isoformat()] if isinstance(value, date | time) else value


def unpack_value(packed: Any) -> Any:
    if not isinstance(packed, list):
        return packed
    kind, value = packed
    return timedelta(seconds=value) if kind == "timedelta" else _MOMENTS[kind].fromisoformat(value)


def pack_types(cells: Mapping[str, Any]) -> dict[str, Any]:
    """What saving a row as JSON would lose, for `with_types`."""
    return {
        name: [pack_value(cell.value), cell.number_format]
        for name, cell in cells.items()
        if isinstance(cell, Cell)
    }


def with_types(cells: Mapping[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    typed = {
        name: Cell.of(unpack_value(value), number_format, cells[name])
        for name, (value, number_format) in types.items()
    }
    return {**cells, **typed}
