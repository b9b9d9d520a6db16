"""Which columns of a sheet of titles say what each row means."""

from collections.abc import Sequence
from typing import NamedTuple

from indexer.messages import Message
from indexer.tables import Row, Table
from indexer.tables.columns import named_column, texts_in
from indexer.tables.table import find_column
from indexer.text import has_chinese, well_formed

_USUAL = {
    "translation": ("translation", "译文", "译名"),
    "context": (
        "context",
        "sentence",
        "description",
        "definition",
        "上下文",
        "例句",
        "描述",
        "释义",
    ),
    "type": ("type", "entity type", "类型"),
}


class ContextColumns(NamedTuple):
    """None leaves a column to be found by its header, and an empty name says that there is none."""

    translation: str | None = None
    context: str | None = None
    type: str | None = None

    def found(self, table: Table, own: Sequence[str], sample: Sequence[Row]) -> "ContextColumns":
        """Among the user's `own` columns. Notes in the table what was taken unasked."""
        title, columns = table.keys[0], {}
        for role, name in self._asdict().items():
            usual = find_column([column for column in own if column != title], _USUAL[role])
            if name is not None:
                columns[role] = name and named_column(table, name)
            elif (
                usual
                and texts_in(sample, usual)
                and (role != "translation" or _translates(sample, usual, title))
            ):
                columns[role] = usual
                table.notes.append(Message(f"{role}_column", column=usual))
        return ContextColumns(**columns)

    def told(self, row: Row) -> list[str]:
        return [well_formed(row.text(name or None)) for name in self]


def _translates(sample: Sequence[Row], column: str, titles: str) -> bool:
    """A sheet may well hold the French."""
    return any(has_chinese(row.text(column) + row.text(titles)) for row in sample)
