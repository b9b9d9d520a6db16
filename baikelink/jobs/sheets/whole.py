"""Linking a sheet in memory, for a front that answers while someone waits."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from baikelink.home.linkers import Linkers
from baikelink.jobs.sheets.rows import Answer, Answered, Cells, Piece, Question, Sheet, SheetRow
from indexer.limits import Limits
from indexer.tables.table import all_columns


@dataclass(frozen=True)
class WholeSheet(Generic[Question, Answer]):
    """`groups` has each head with the places of its rows. `notices` are for the whole sheet."""

    columns: list[str]
    rows: list[Answered[Question, Answer]]
    groups: list[tuple[Cells, list[int]]]
    notices: list[str]

    def in_order(self) -> list[Answered[Question, Answer]]:
        return self.rows

    def by_group(self) -> Iterator[tuple[Cells, list[Answered[Question, Answer]]]]:
        return ((head, [self.rows[at] for at in places]) for head, places in self.groups)


def link_whole(
    get_linkers: Callable[[], Linkers],
    sheet: Sheet[Question, Answer],
    rows: Sequence[SheetRow[Question]],
    check: Callable[[list[Piece[Question]]], None] = lambda _pieces: None,
) -> WholeSheet[Question, Answer]:
    """`check` may refuse the work before a linker is even opened."""
    heads: dict[str, Cells] = {}
    members = defaultdict(list)
    for at, row in enumerate(rows):
        heads[row.group] = {**(row.head or {}), **heads.get(row.group, {})}
        members[row.group].append(at)
    groups = [(head, members[group]) for group, head in heads.items()]
    check(pieces := [Piece(head, [rows[at] for at in places]) for head, places in groups])
    linkers, answers = get_linkers(), dict[int, Answer]()
    for (_, places), piece in zip(groups, pieces, strict=True):
        answers |= zip(places, sheet.link(linkers, piece), strict=True)
    return WholeSheet(
        all_columns(sheet.columns, (row.cells for row in rows)),
        [Answered(row, answers[at]) for at, row in enumerate(rows)],
        groups,
        [*sheet.notices(linkers), *sheet.table.notes],
    )


def rows_within(
    sheet: Sheet[Question, Answer], limits: Limits, most: str
) -> list[SheetRow[Question]]:
    """`most` names the limit on rows. A sheet past a limit is refused without reading the rest."""
    rows = []
    cells = characters = 0
    for row in sheet:
        rows.append(row)
        cells += len(row.cells)
        characters += sum(len(cell) for cell in row.cells.values() if isinstance(cell, str))
        limits.check(most, len(rows))
        limits.check("upload_cells", cells)
        limits.check("upload_bytes", characters)
    return rows
