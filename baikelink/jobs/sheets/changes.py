"""`link --compare`: how each row's answer differs from that of an earlier output."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from baikelink.jobs.corrections.cells import CellReader, Filled
from baikelink.jobs.corrections.references import plain_reference
from baikelink.jobs.sheets.filled import Layout
from baikelink.jobs.sheets.title_tables import LINKED_TITLE, TITLE, LinkedTitle
from clal.results import Change, LinkResult
from indexer.files import BadRow, InputFile
from indexer.problems import InputError
from indexer.store import Store
from indexer.tables import MissingColumnError, Row, Table, read_table
from indexer.tables.table import cell_text
from indexer.text import clean_title


class _Earlier(NamedTuple):
    """`answer` is the entry's id or, from Chinese, the article's title. Empty if none was sure."""

    cells: set[str]
    answer: str
    filled: Filled | None = None


class Comparison:
    """A row is found again by its title and, among rows of one title, by its other cells."""

    def __init__(self, file: InputFile) -> None:
        self._rows: defaultdict[str, list[_Earlier]] = defaultdict(list)
        try:
            table = read_table(file, (LINKED_TITLE, *TITLE), ["status"], guess=False)
        except MissingColumnError:
            raise InputError("not_an_output", file=file.name) from None
        for title, earlier in _from_json(table) if table.find("candidates") else _from_table(table):
            self._rows[clean_title(title)].append(earlier)

    def marked(self, store: Store, linked: Iterable[LinkedTitle]) -> Iterator[LinkedTitle]:
        """With `change` and `previous` filled in. A title that is new has no earlier answer."""
        seen = Counter[str]()
        for row, result in linked:
            title, cells = clean_title(row.question["title"]), set(row.question["context"].values())
            rows = self._rows.get(title) or [_Earlier(set(), "")]
            turn, seen[title] = seen[title] % len(rows), seen[title] + 1
            earlier = min(rows[turn:] + rows[:turn], key=lambda each: len(each.cells ^ cells))
            old = _final_answer(store, title, earlier)
            result["change"] = _change(store, old, result)
            result["previous"] = old if result["change"] else ""
            yield LinkedTitle(row, result)


def _final_answer(store: Store, title: str, earlier: _Earlier) -> str:
    """What a person wrote beside the row counts, whether or not it was imported."""
    if not earlier.filled or earlier.filled["is_copy"]:
        return earlier.answer
    try:
        decided = CellReader(store).read(title, earlier.filled)
    except InputError:
        return ""
    return decided.english if decided.from_chinese else next(iter(decided.ids), "")


def _change(store: Store, old: str, result: LinkResult) -> Change | None:
    new = result["candidates"][0]["id"] if result["status"] == "matched" else ""
    if not (old and new):
        return "gained" if new else "lost" if old else None
    # A twin's id leads to the entry that it was merged into.
    is_twin = result["direction"] == "en-zh" and store.baike.row_of(old) == store.baike.row_of(new)
    return None if old == new or is_twin else "changed"


def _from_json(table: Table) -> Iterator[tuple[str, _Earlier]]:
    for row in _whole_rows(table):
        given, candidates = row.cells.get("input"), row.cells.get("candidates")
        cells = set(map(cell_text, given.values())) - {""} if isinstance(given, dict) else set()
        best = candidates[0] if isinstance(candidates, list) and candidates else None
        is_sure = row.text("status") == "matched" and isinstance(best, dict)
        yield (
            row.text("title"),
            _Earlier(cells, cell_text(best.get("id")) if is_sure and best else ""),
        )


def _from_table(table: Table) -> Iterator[tuple[str, _Earlier]]:
    titles = table.find_added(LINKED_TITLE) or table.keys[0]
    status, first = table.find_added("status"), table.find_added("id_1")
    if not first:
        raise InputError("not_an_output", file=table.name)
    layout = Layout(table, titles)
    for row, _, cells in layout.placed(_whole_rows(table)):
        answer = row.text(first) if row.text(status) == "matched" else ""
        with suppress(InputError):
            answer = plain_reference(answer)
        yield row.text(titles), _Earlier(set(cells.values()), answer, layout.filled(row))


def _whole_rows(table: Table) -> Iterator[Row]:
    """A row that cannot be read would count as a change."""
    for row in table:
        if row.error:
            raise InputError(BadRow(table.name, row.number, row.error).message)
        yield row
