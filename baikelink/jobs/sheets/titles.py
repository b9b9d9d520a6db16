"""Sheets of titles: which column to link, and the columns that a result adds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from clal.results import REASONS, Direction, LinkResult, error_result
from indexer.files import InputFile
from indexer.tables import Row, Table
from indexer.tables.columns import choose_key, read_for_linking, refuse_if_unusable, sample_rows
from indexer.tables.table import find_column, with_added

if TYPE_CHECKING:
    from clal.linker import ArticleLinker

TITLE = (
    *("title", "titles", "english title", "en title", "wikipedia title"),
    *("英文标题", "英文词条", "英文名称", "英文名", "英文"),
    *("标题", "词条", "词条名", "词条名称", "条目", "条目名", "题目", "名称", "术语"),
)
LINKED_TITLE = "linked_title"
CONFIRMED = "confirmed"

SHOWN_CANDIDATES = 3
_CANDIDATE_FIELDS = ("id", "title", "sense", "score", "url")
_ADDED = (
    *("status", CONFIRMED, "resolved_title", "translation"),
    *(f"{name}_{rank + 1}" for rank in range(SHOWN_CANDIDATES) for name in _CANDIDATE_FIELDS),
    *("reasons", "source", "direction", "details"),
)

Cells = Mapping[str, Any]


def read_titles(file: InputFile, column: str | None = None) -> Table:
    """The titles are in the table's first key."""
    tiers = (TITLE[:1], TITLE[1:])
    table = read_for_linking(file, tiers, column)
    if not column:
        choose_key(table, sample_rows(table), tiers, "titles", trusted=TITLE[:1])
    refuse_if_unusable(table, sample_rows(table))
    if len(table.columns) > 1:
        table.notes.append(f"The titles are taken from the column {table.keys[0]!r}.")
    return table


def title_and_error(row: Row, column: str) -> tuple[str, str]:
    error = row.error
    if isinstance(row.cells.get(column), list | dict | bool):
        error = "the title must be text"
    return row.text(column), error and f"Line {row.number}: {error}."


def link_rows(
    linker: "ArticleLinker",
    rows: Sequence[tuple[str, str]],
    limit: int,
    direction: Direction | None = None,
) -> Iterator[LinkResult]:
    """A sheet is kept and read later, so an answer that an online service failed is an error."""
    titles = (title for title, error in rows if not error)
    results = linker.link_each(titles, limit=limit, direction=direction)
    for title, error in rows:
        result = error_result(title, error) if error else next(results)
        if "degraded" in result:
            cause = result["degraded"]
            result = error_result(title, f"{cause}.", result["direction"])
            result["degraded"] = cause
        yield result


def result_rows(
    columns: Sequence[str],
    title_column: str,
    linked: Iterable[tuple[Cells, LinkResult] | tuple[Cells, LinkResult, str]],
) -> Iterator[list[Any]]:
    """The header, then each row's cells with its result and, if given, what was confirmed."""
    # `import links` must find the titles again without being told the column.
    repeat_title = find_column(columns, (LINKED_TITLE, *TITLE)) != title_column
    added = [LINKED_TITLE, *_ADDED] if repeat_title else _ADDED
    yield with_added(columns, added)
    for cells, result, *confirmed in linked:
        ours = _result_cells(result) | {CONFIRMED: "".join(confirmed)}
        yield [*map(cells.get, columns), *map(ours.get, added)]


def _result_cells(result: LinkResult) -> dict[str, Any]:
    cells: dict[str, Any] = {**result, LINKED_TITLE: result["title"], "details": _details(result)}
    for rank, candidate in enumerate(result["candidates"][:SHOWN_CANDIDATES], 1):
        shown: dict[str, Any] = {**candidate, "score": round(candidate["score"], 3)}
        cells |= {f"{name}_{rank}": shown[name] for name in _CANDIDATE_FIELDS}
        cells.setdefault("reasons", "; ".join(REASONS[code] for code in candidate["reasons"]))
    return cells


def _details(result: LinkResult) -> str:
    lists = {"Senses": result["senses"], "Similar titles": result["suggestions"]}
    listed = [f"{label}: {' | '.join(titles)}." for label, titles in lists.items() if titles]
    return " ".join([result.get("error", ""), *listed, *result["notices"]]).strip()
