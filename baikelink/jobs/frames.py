"""Python's own tables of titles: any iterable of rows, or a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

from baikelink.jobs.sheets.title_columns import usual_columns
from baikelink.jobs.sheets.title_tables import ADDED, result_cells
from baikelink.jobs.titles import with_context
from clal.linker import Title
from clal.results import LinkResult
from indexer.problems import InputError
from indexer.tables.table import cell_text, find_column, with_added

Given = str | Mapping[str, Any]
_ROLES = ("title", "translation", "context", "type")
_OURS = [name for name in ADDED if not name.startswith("confirmed")]


def titles_in(given: Iterable[Given]) -> Iterator[Title]:
    """A row is a title, or a mapping with `title` and maybe `translation`, `context` and `type`."""
    if isinstance(given, str):
        raise InputError("one_title_for_many")
    # Iterating a DataFrame would give its columns' names.
    if hasattr(given, "columns"):
        return frame_titles(given, {})
    return map(_title, given)


def frame_titles(frame: Any, named: Mapping[str, str | None]) -> Iterator[Title]:
    """`named` has columns by their roles. The others are found as a sheet's are."""
    own = _without_results(frame)
    cells = {str(name): list(map(_text, column)) for name, column in reversed(list(own.items()))}

    def column(name: str) -> str:
        if not (found := find_column(list(cells), [name])):
            raise InputError("frame_without_column", name=name, found=list(cells)[::-1])
        return found

    titles = column(named.get("title") or "title")
    roles = usual_columns(list(cells), titles, lambda name: list(filter(None, cells[name])))
    roles |= {role: name and column(name) for role, name in named.items() if name is not None}
    told = (cells.get(roles.get(role, ""), repeat("")) for role in _ROLES[1:])
    return map(with_context, cells[titles], *told)


def with_results(frame: Any, results: Iterable[LinkResult]) -> Any:
    """A copy, with the columns that a batch adds. Ids stay text."""
    import pandas as pd

    frame, rows = _without_results(frame), map(result_cells, results)
    names = with_added(list(map(str, frame.columns)), _OURS)[-len(_OURS) :]
    added = pd.DataFrame([list(map(row.get, _OURS)) for row in rows], frame.index, names)
    return pd.concat([frame, added], axis=1)


def _without_results(frame: Any) -> Any:
    """Less the columns that an earlier run added."""
    names = list(map(str, frame.columns))
    for start in range(len(names)):
        if with_added(names[:start], _OURS) == names[: start + len(_OURS)]:
            return frame.drop(columns=frame.columns[start : start + len(_OURS)])
    return frame


def _title(given: Given) -> Title:
    row = given if isinstance(given, Mapping) else {"title": given}
    return with_context(*(_text(row.get(role)) for role in _ROLES))


def _text(cell: object) -> str:
    """pandas has NaN, NA and NaT for an empty cell, and none of them equals itself."""
    return cell_text(cell) if str(cell == cell) == "True" else ""
