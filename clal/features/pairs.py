"""A block's pairs of a query and a candidate, and the features that can be asked of them."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np

from clal.candidates.gather import Candidates
from clal.indexes import Indexes
from clal.indexes.profile import Entry
from clal.query.describe import Query

Column = Callable[["Pairs"], Any]

# By name. A feature's docstring is what users are shown. Costly ones wait for a likely candidate.
CHEAP: dict[str, Column] = {}
COSTLY: dict[str, Column] = {}


class Pairs:
    """Pairs stand query after query. `owners` gives each one's place among the `lists`."""

    def __init__(self, indexes: Indexes, lists: Sequence[Candidates]) -> None:
        self.indexes, self.lists = indexes, lists
        self.queries = [each.query for each in lists for _ in each.entries]
        self.entries = [entry for each in lists for entry in each.entries]
        sizes = np.array([len(each.entries) for each in lists], int)
        self.owners = np.repeat(np.arange(len(lists)), sizes)
        self.starts = sizes.cumsum() - sizes
        self._filled = np.arange(max(2, sizes.max(initial=0))) < sizes[:, None]
        self._columns: dict[Column, np.ndarray] = {}

    def of(self, column: Column) -> np.ndarray:
        """Each is worked out once."""
        if column not in self._columns:
            self._columns[column] = np.asarray(column(self), np.float32)
        return self._columns[column]

    def only(self, chosen: np.ndarray) -> "Pairs":
        """The pairs under a mask, with what is known of them."""
        marks = iter(chosen.tolist())
        lists = [c._replace(entries=[e for e in c.entries if next(marks)]) for c in self.lists]
        some = Pairs(self.indexes, [each for each in lists if each.entries])
        some._columns = {column: values[chosen] for column, values in self._columns.items()}
        return some

    def by_query(self, values: np.ndarray, filler: float = -np.inf) -> np.ndarray:
        """A line for each query."""
        lines = np.full(self._filled.shape, filler)
        lines[self._filled] = values
        return lines

    def by_pair(self, lines: np.ndarray) -> np.ndarray:
        return np.broadcast_to(lines, self._filled.shape)[self._filled]


def feature(column: Column) -> Column:
    CHEAP[column.__name__] = column
    return column


def costly(column: Column) -> Column:
    COSTLY[column.__name__] = column
    return column


def each_pair(compare: Callable[[Query, Entry], Any]) -> Column:
    return wraps(compare)(lambda pairs: list(map(compare, pairs.queries, pairs.entries)))


def each_query(describe: Callable[[Query], float]) -> Column:
    @wraps(describe)
    def column(pairs: Pairs) -> np.ndarray:
        return np.array([describe(each.query) for each in pairs.lists], float)[pairs.owners]

    return column
