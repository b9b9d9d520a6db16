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
        usual = _usual_columns(table, own, sample)
        columns = {}
        for role, name in self._asdict().items():
            columns[role] = usual.get(role) if name is None else name and named_column(table, name)
            if name is None and role in usual:
                table.notes.append(Message(f"{role}_column", column=usual[role]))
        return ContextColumns(**columns)

    def told(self, row: Row) -> list[str]:
        return [well_formed(row.text(name or None)) for name in self]


def _usual_columns(table: Table, own: Sequence[str], sample: Sequence[Row]) -> dict[str, str]:
    """By role, those that have a usual header and hold text."""
    titles = table.keys[0]
    others = [column for column in own if column != titles]
    named = {role: find_column(others, names) for role, names in _USUAL.items()}
    usual = {role: column for role, column in named.items() if column and texts_in(sample, column)}
    # A sheet may well hold the French.
    if (translations := usual.get("translation")) and not any(
        map(has_chinese, texts_in(sample, translations) + texts_in(sample, titles))
    ):
        del usual["translation"]
    return usual


def names_a_translation(header: str) -> bool:
    return bool(find_column([header], _USUAL["translation"]))
