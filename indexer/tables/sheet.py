"""One sheet of a workbook, whichever library read it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer.tables.header import Grid, Record


class Merge(NamedTuple):
    """`column` counts from 0, and the rows from 1."""

    column: int
    top: int
    bottom: int


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    grid: Grid
    merges: Sequence[Merge]

    def records(self) -> Iterator[Record]:
        """A cell that is merged down several rows, as an article often is, counts in each."""
        bottoms = {(top, column): bottom for column, top, bottom in self.merges}
        carried: dict[int, tuple[str, int]] = {}
        for number, given, _ in self.grid():
            if not any(given):
                continue
            cells = given + [""] * (max(carried, default=-1) + 1 - len(given))
            for column, cell in enumerate(cells if bottoms else ()):
                if (number, column) in bottoms:
                    carried[column] = cell, bottoms[number, column]
                elif column in carried and number <= carried[column][1]:
                    cells[column] = carried[column][0]
            yield Record(number, cells)
