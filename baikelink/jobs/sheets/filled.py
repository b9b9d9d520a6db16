"""A sheet of titles that may be an earlier output: whose each column is, and what was filled in."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from baikelink.jobs.corrections.cells import Filled, says_yes
from baikelink.jobs.corrections.references import NONE
from baikelink.jobs.corrections.tables import CONFIRMED
from baikelink.jobs.sheets.title_tables import (
    ADDED,
    COMPARED,
    CONFIRMED_AS,
    CONFIRMED_FOR,
    CONFIRMED_ON,
    LATER,
    LINKED_TITLE,
    SHOWN_CANDIDATES,
)
from indexer.store.correction import place_of
from indexer.tables import Row, Table
from indexer.text import well_formed

_CONTEXT_CELLS, _CELL_CHARACTERS = 20, 300


class Placed(NamedTuple):
    """`context` has the row's other cells, and `place` tells it from other rows of its title."""

    row: Row
    place: str
    context: dict[str, str]


class Layout:
    """`ours` are the columns that earlier runs added."""

    def __init__(self, table: Table, title_column: str) -> None:
        self._title = title_column
        # Any one column may have been deleted, and no user's sheet has two of these.
        marks = (CONFIRMED, "id_1", "resolved_title")
        runs = sorted(len(table.find_all_added(mark)) for mark in marks)[1]
        self._found = {name: table.find_all_added(name)[:runs] for name in (*ADDED, LINKED_TITLE)}
        for names, mark in ((LATER, "lookup_url"), (COMPARED, "previous")):
            marked = min(runs, len(table.find_all_added(mark)))
            self._found |= {name: table.find_all_added(name)[:marked] for name in names}
        self.ours = set(chain(*self._found.values())) - {title_column}
        self.confirmed = self._found[CONFIRMED]
        # Columns that were added to an output are remarks on it, and not part of the row.
        given = takewhile(lambda column: column not in self.ours, table.columns)
        self._others = [column for column in given if column != title_column]

    def placed(self, rows: Iterable[Row]) -> Iterator[Placed]:
        """A row with no other cells is told by the titles before and after it."""
        before, row = "", None
        for following in chain(rows, [None]):
            if row:
                cells = {name: text for name in self._others if (text := row.text(name))}
                after = following.text(self._title) if following else ""
                shown = list(cells.items())[:_CONTEXT_CELLS]
                context = {name: well_formed(text[:_CELL_CHARACTERS]) for name, text in shown}
                yield Placed(row, place_of(sorted(cells.values()) or [before, after]), context)
                before = row.text(self._title)
            row = following

    def change(self, row: Row) -> str:
        return row.text(next(iter(self._found["change"]), None))

    def filled(self, row: Row) -> Filled | None:
        """The newest `confirmed` that holds something."""
        if not (column := next((each for each in self.confirmed if row.text(each)), None)):
            return None

        def text(name: str) -> str:
            return row.text(next(iter(self._found[name]), None))

        ranks = range(1, SHOWN_CANDIDATES + 1)
        copied = NONE if text("status") == "no_match" else text("id_1")
        for_row = text(CONFIRMED_FOR).lower() == "row"
        # Whoever accepts the first candidate accepts the article that the context chose for it.
        accepts = says_yes(row.cells[column]) or row.text(column) == text("id_1")
        is_chosen = for_row and accepts and text("direction") == "en-zh" and not text(CONFIRMED_ON)
        return {
            "cell": row.cells[column],
            "first": text("id_1"),
            "offered": [row.text(each) for rank in ranks for each in self._found[f"title_{rank}"]],
            "from_chinese": text("direction") == "zh-en",
            "sense": text(CONFIRMED_AS) or text("resolved_title") * is_chosen,
            "for_row": for_row,
            "is_copy": bool(text(CONFIRMED_ON)) and row.text(column).split(" | ")[0] == copied,
        }


def as_text(context: dict[str, str]) -> str:
    return " · ".join(f"{name}: {text}" for name, text in context.items())
