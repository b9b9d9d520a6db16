"""Python's own tables of titles: any iterable of rows, or a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from baikelink.jobs.sheets.title_tables import ADDED, result_cells
from baikelink.jobs.titles import with_context
from clal.linker import Title
from clal.results import LinkResult
from indexer.problems import InputError
from indexer.tables.table import cell_text, find_column, with_added

Given = str | Mapping[str, Any]
_ROLES = ("title", "translation", "context", "type")


def titles_in(given: Iterable[Given]) -> Iterator[Title]:
    """A row is a title, or a mapping with `title` and maybe `translation`, `context` and `type`."""
    if isinstance(given, str):
        raise InputError("one_title_for_many")
    # Iterating a DataFrame would give its columns' names.
    if hasattr(given, "columns"):
        return frame_titles(given, {})
    return map(_title, given)


def frame_titles(frame: Any, named: Mapping[str, str | None]) -> Iterator[Title]:
    """`named` has the columns that are not called after their roles."""
    columns = {str(column): column for column in frame.columns}
    found = {}
    for role in _ROLES:
        name = named.get(role)
        if column := find_column(list(columns), [name or role]):
            found[role] = frame[columns[column]].astype(object)
        elif name or role == "title":
            raise InputError("frame_without_column", name=name or role, found=list(columns))
    cells = (each.where(each.notna(), None) for each in found.values())
    return (_title(dict(zip(found, row, strict=True))) for row in zip(*cells, strict=True))


def with_results(frame: Any, results: Iterable[LinkResult]) -> Any:
    """A copy, with the columns that a batch adds. Ids stay text."""
    import pandas as pd

    ours = [name for name in ADDED if not name.startswith("confirmed")]
    rows = [list(map(result_cells(result).get, ours)) for result in results]
    names = with_added(list(map(str, frame.columns)), ours)[-len(ours) :]
    return pd.concat([frame, pd.DataFrame(rows, frame.index, names)], axis=1)


def _title(given: Given) -> Title:
    if not isinstance(given, Mapping):
        return Title(given)
    # pandas has NaN for an empty cell, which is unlike itself.
    cells = (given.get(role) for role in _ROLES)
    return with_context(*(cell_text(cell) if cell == cell else "" for cell in cells))
