"""Joining the sources' rows into each query's candidates."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from clal.candidates.sources import Found, Source
from clal.indexes import Indexes
from clal.indexes.profile import Entry
from clal.query.describe import Query


class Candidates(NamedTuple):
    """`found` has what each source gave, by its name."""

    query: Query
    entries: list[Entry]
    found: dict[str, Found]


def gather(
    indexes: Indexes, queries: Sequence[Query], sources: Mapping[str, Source]
) -> list[Candidates]:
    entry_at, built = cache(indexes.entries.at), indexes.entries.count
    gathered = []
    for query, *found in zip(
        queries, *(s(indexes, queries) for s in sources.values()), strict=True
    ):
        _, _, _, also, hidden, other_kinds = query.question
        rows = sorted(row for row in set().union(*found) if row <= built and row not in hidden)
        entries = [e for e in map(entry_at, rows) if e and e.kind not in other_kinds]
        if also and also.row not in rows:
            entries.append(also)
        gathered.append(Candidates(query, entries, dict(zip(sources, found, strict=True))))
    return gathered
