"""Joining the sources' rows into each query's candidates."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from clal.candidates.sources import Found, Source
from clal.indexes import Indexes
from clal.indexes.profile import Entry, describe_entries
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
        also, hidden = query.question.also, query.question.hidden
        by_source = dict(zip(sources, found, strict=True))
        rows = sorted(row for row in set().union(*found) if row not in hidden)
        fetched = _fetched(indexes, query, [row for row in rows if row > built])
        # No search finds them yet, and it would put a title that is the translation first.
        by_source["translation"] |= {entry.row: 1.0 for entry in fetched}
        entries = [*filter(None, (entry_at(row) for row in rows if row <= built)), *fetched]
        entries = [entry for entry in entries if entry.kind not in query.question.other_kinds]
        if also and all(entry.row != also.row for entry in entries):
            entries.append(also)
        gathered.append(Candidates(query, entries, by_source))
    return gathered


def _fetched(indexes: Indexes, query: Query, rows: list[int]) -> list[Entry]:
    """Of the rows that came after the build, only those from Baike's API do not wait for one."""
    if not rows:
        return []
    store, translation = indexes.store, query.question.translation
    names = [*translation.stated, *translation.guesses]
    urls = {entry.url for name in names for entry in store.fetched.get(name) or ()}
    return describe_entries({row: e for row, e in store.baike.at(rows).items() if e.url in urls})
