"""Python's own tables of titles: any iterable of rows, or a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

from baikelink.home.linkers import Linkers
from baikelink.jobs.sheets.rows import Answered, Piece
from baikelink.jobs.sheets.title_columns import ContextColumns
from baikelink.jobs.sheets.title_rows import Linking, link_rows
from baikelink.jobs.sheets.title_tables import TitleAnswer, title_table
from baikelink.jobs.sheets.titles import TitleRows
from baikelink.jobs.titles import with_context
from clal.linker import BLOCK_TITLES, Title
from clal.results import TranslationSource
from indexer.parallel import batched
from indexer.problems import InputError
from indexer.tables import Row, Table
from indexer.tables.header import column_names
from indexer.tables.table import cell_text, find_column


def titles_in(given: Iterable[str | Mapping[str, Any]]) -> Iterator[Title]:
    """A row is a title, or a mapping with `title` and maybe `translation`, `context` and `type`."""
    if isinstance(given, str) or (isinstance(given, Mapping) and "title" in given):
        raise InputError("one_title_for_many")
    return map(_title, given)


class TitleFrame:
    """A DataFrame, which is read as a sheet is."""

    def __init__(self, frame: Any, column: object, told: ContextColumns) -> None:
        self._frame = frame
        self._names = list(column_names(dict(enumerate(map(str, frame.columns)))).values())
        for name in filter(None, (str(column), *told)):
            if not find_column(self._names, [name]):
                raise InputError("frame_without_column", name=name, found=self._names)
        titles = str(find_column(self._names, [str(column)]))
        self._sheet = TitleRows(Table("the DataFrame", self._names, [titles], self._rows), told)

    def answers(self, linkers: Linkers, how: Linking) -> Iterator[TitleAnswer]:
        for block in batched(self._sheet, BLOCK_TITLES):
            yield from link_rows(how, linkers, Piece({}, list(block)))

    def with_answers(self, answers: Iterable[TitleAnswer]) -> Any:
        """A copy, with the columns that a batch adds. Ids stay text."""
        import pandas as pd

        sheet, own = self._sheet, len(self._sheet.columns)
        header, *rows = title_table(
            sheet.columns, sheet.title_column, map(Answered, sheet, answers)
        )
        added = pd.DataFrame([row[own:] for row in rows], self._frame.index, header[own:])
        kept = self._frame.loc[:, [name in sheet.columns for name in self._names]]
        return pd.concat([kept, added], axis=1)

    def _rows(self) -> Iterator[Row]:
        for number, cells in enumerate(self._frame.itertuples(index=False, name=None), 1):
            yield Row(number, dict(zip(self._names, map(_text, cells), strict=True)))


def _title(given: Any) -> Title:
    """pandas gives a row as a named tuple or a Series."""
    row = given._asdict() if hasattr(given, "_asdict") else given
    if not hasattr(row, "keys"):
        return with_context(_text(row))
    title, translation, context, kind, source = (
        _text(row.get(name))
        for name in ("title", "translation", "context", "type", "translation_source")
    )
    # An earlier result's translation may be our own guess.
    is_ours = source != "given" and source in get_args(TranslationSource)
    return with_context(title, "" if is_ours else translation, context, kind)


def _text(cell: object) -> str:
    """pandas has NaN, NA and NaT for an empty cell, and none of them equals itself."""
    if cell is None or str(cell == cell) != "True":
        return ""
    return cell_text(cell) if isinstance(cell, float) else str(cell)
