"""Linked titles as a table: the user's columns, and those that a result adds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NotRequired, TypedDict

from baikelink.jobs.corrections.cells import Filled
from baikelink.jobs.corrections.tables import CONFIRMED
from baikelink.jobs.sheets.rows import Answered
from clal.results import AGAINST, REASONS, LinkResult
from indexer.tables.cells import json_cell
from indexer.tables.table import find_column, with_added

# The first of these that a sheet has holds its titles.
TITLE_TIERS = (
    ("title",),
    (
        *("titles", "english title", "en title", "wikipedia title"),
        *("英文标题", "英文词条", "英文名称", "英文名", "英文"),
        *("标题", "词条", "词条名", "词条名称", "条目", "条目名", "题目", "名称", "术语"),
    ),
    ("english term", "source term", "term", "terms", "english"),
)
TITLE = tuple(name for tier in TITLE_TIERS for name in tier)
LINKED_TITLE = "linked_title"
CONFIRMED_AS, CONFIRMED_FOR, CONFIRMED_ON = "confirmed_as", "confirmed_for", "confirmed_on"
SHOWN_CANDIDATES = 3
_CANDIDATE_FIELDS = ("id", "title", "sense", "score", "url")
# Outputs of the first release lack these.
LATER = (
    *("baike_id", "baike_title", "baike_url", "wikipedia_url", "wikidata"),
    "translation_source",
    "lookup_url",
)
COMPARED = ("change", "previous")
ADDED = (
    *("status", CONFIRMED, "resolved_title", "translation"),
    *(f"{name}_{rank + 1}" for rank in range(SHOWN_CANDIDATES) for name in _CANDIDATE_FIELDS),
    *("reasons", "source", "direction", "details", "against"),
    *(CONFIRMED_AS, CONFIRMED_FOR, CONFIRMED_ON),
    *LATER,
)
_CONFIRMED = {"cell": CONFIRMED, "sense": CONFIRMED_AS, "scope": CONFIRMED_FOR, "day": CONFIRMED_ON}


class TitleQuestion(TypedDict):
    """`context` has the row's other cells, and `place` tells it from other rows of its title.

    `told` has its translation, context and type.
    """

    title: str
    told: list[str]
    row: int
    place: str
    context: dict[str, str]
    filled: Filled | None


class Confirmed(TypedDict, total=False):
    """What was decided for a row. Only a stored correction has a `day`."""

    cell: str
    sense: str
    scope: str
    day: str


class TitleAnswer(LinkResult):
    confirmed: NotRequired[Confirmed]
    previous: NotRequired[str]


LinkedTitle = Answered[TitleQuestion, TitleAnswer]


def title_table(
    columns: Sequence[str],
    title_column: str,
    linked: Iterable[LinkedTitle],
    *,
    compared: bool = False,
) -> Iterator[list[Any]]:
    """The header, then each row's cells with its result."""
    # `import links` must find the titles again without being told the column.
    repeat_title = find_column(columns, (LINKED_TITLE, *TITLE)) != title_column
    added = [*[LINKED_TITLE] * repeat_title, *ADDED, *COMPARED * compared]
    yield with_added(columns, added)
    for row, result in linked:
        confirmed = result.get("confirmed", {})
        ours = result_cells(result) | {
            to: confirmed.get(name, "") for name, to in _CONFIRMED.items()
        }
        yield [*map(row.cells.get, columns), *map(ours.get, added)]


def title_records(title_column: str, linked: Iterable[LinkedTitle]) -> Iterator[dict[str, Any]]:
    """Each whole result, with its row's other columns."""
    for row, result in linked:
        others = {name: json_cell(cell) for name, cell in row.cells.items() if name != title_column}
        yield {**result, "input": others}


def result_cells(result: LinkResult) -> dict[str, Any]:
    cells: dict[str, Any] = {**result, LINKED_TITLE: result["title"], "details": _details(result)}
    for rank, candidate in enumerate(result["candidates"][:SHOWN_CANDIDATES], 1):
        shown: dict[str, Any] = {**candidate, "score": round(candidate["score"], 3)}
        cells |= {f"{name}_{rank}": shown[name] for name in _CANDIDATE_FIELDS}
        cells.setdefault("reasons", "; ".join(REASONS[code] for code in candidate["reasons"]))
        cells.setdefault("against", "; ".join(AGAINST[code] for code in candidate["against"]))
    return cells


def _details(result: LinkResult) -> str:
    lists = {"Senses": result["senses"], "Similar titles": result["suggestions"]}
    listed = [f"{label}: {' | '.join(titles)}." for label, titles in lists.items() if titles]
    return " ".join([result.get("error", ""), *listed, *result["notices"]]).strip()
