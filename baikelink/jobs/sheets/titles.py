"""A sheet of titles: which column to link, and linking its rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from baikelink.home.linkers import Linkers
from baikelink.jobs.sheets.filled import Layout
from baikelink.jobs.sheets.rows import Answered, Cells, Piece, SheetRow
from baikelink.jobs.sheets.title_columns import ContextColumns
from baikelink.jobs.sheets.title_rows import Linking, link_rows
from baikelink.jobs.sheets.title_tables import (
    SHOWN_CANDIDATES,
    TITLE_TIERS,
    TitleAnswer,
    TitleQuestion,
)
from baikelink.jobs.sheets.whole import WholeSheet, link_whole, rows_within
from clal.linker import BLOCK_TITLES
from clal.results import Direction, Status
from indexer.files import InputFile
from indexer.messages import Message
from indexer.problems import InputError
from indexer.store.correction import Correction
from indexer.tables import Table
from indexer.tables.columns import choose_key, read_for_linking, refuse_if_unusable, sample_rows
from indexer.text import title_key


class TitleRows:
    """Each row's question, from a table whose key is the title. `columns` are the user's own."""

    def __init__(self, table: Table, told: ContextColumns) -> None:
        self.table, self.title_column = table, table.keys[0]
        self.layout = Layout(table, self.title_column)
        self.columns = [name for name in table.columns if name not in self.layout.ours]
        if len(self.columns) > 1:
            table.notes.append(Message("title_column", column=self.title_column))
        self.told = told.found(table, self.columns, sample_rows(table))
        if self.layout.ours:
            table.notes.append(Message("earlier_output"))

    def __iter__(self) -> Iterator[SheetRow[TitleQuestion]]:
        for row, place, context in self.layout.placed(self.table):
            reason = row.error
            if isinstance(row.cells.get(self.title_column), list | dict | bool):
                reason = Message("title_not_text")
            question = TitleQuestion(
                title=row.text(self.title_column),
                told=self.told.told(row),
                row=row.number,
                place=place,
                context=context,
                filled=self.layout.filled(row),
            )
            cells = {name: cell for name, cell in row.cells.items() if name not in self.layout.ours}
            yield SheetRow(
                cells, question, reason and Message("at_line", line=row.number, reason=reason)
            )


class TitleSheet(TitleRows):
    """With `for_table`, results hold only what a table shows, a small part of their size.

    An earlier output gets its added columns anew. With `stored_first`, what its `confirmed` says
    gives way to the home's own decisions.
    """

    chunk_rows = BLOCK_TITLES
    context_rows = 0
    asks_services = True
    statuses: Sequence[str] = get_args(Status)

    def __init__(
        self,
        file: InputFile,
        column: str | None = None,
        direction: Direction | None = None,
        limit: int = 10,
        *,
        told: ContextColumns | None = None,
        for_table: bool = True,
        stored_first: bool = False,
    ) -> None:
        table = read_for_linking(file, TITLE_TIERS, column)
        self.files, self.notes, self.is_json = [file], table.notes, table.is_json
        if not column:
            choose_key(table, sample_rows(table), TITLE_TIERS, "titles", TITLE_TIERS[0])
        refuse_if_unusable(table, sample_rows(table))
        super().__init__(table, told or ContextColumns())
        limit = min(limit, SHOWN_CANDIDATES) if for_table else limit
        linking = Linking(direction, limit, for_table, stored_first)
        self.options: list[object] = ["titles", column, self.told, linking]
        self.link: Callable[[Linkers, Piece[TitleQuestion]], list[TitleAnswer]] = partial(
            link_rows, linking
        )

    def notices(self, linkers: Linkers) -> list[Message]:
        return linkers.title_notices()

    def status(self, answer: TitleAnswer) -> str:
        return answer["status"]

    def outdated_by(
        self, changed: Sequence[Correction]
    ) -> Callable[[Cells, Answered[TitleQuestion, TitleAnswer]], bool]:
        relevant = [each for each in changed if each.kind not in ("alias", "mention")]
        names = {title_key(name) for c in relevant for name in (c.text, c.english, *c.ids) if name}
        names |= {title_key(target.title) for each in relevant for target in each.targets}

        def is_outdated(_head: Cells, linked: Answered[TitleQuestion, TitleAnswer]) -> bool:
            answer = linked.answer
            own = [
                answer["title"],
                answer["resolved_title"],
                *(c["id"] for c in answer["candidates"]),
            ]
            return answer["source"] == "known" or not names.isdisjoint(map(title_key, own))

        return is_outdated if relevant else lambda _head, _linked: False

    def link_whole(
        self, get_linkers: Callable[[], Linkers]
    ) -> WholeSheet[TitleQuestion, TitleAnswer]:
        if not (rows := rows_within(self, self.files[0].limits, "batch_titles")):
            raise InputError("no_titles")
        return link_whole(get_linkers(), self, rows)
