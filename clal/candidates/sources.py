"""Each source gives, for a block of queries, each one's rows with a score."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice

import numpy as np

from clal.indexes import Indexes
from clal.indexes.entries import INITIALS, STEM
from clal.query.describe import LEAD, NAME, QUALIFIED, QUALIFIER, TITLE, Query
from indexer.embeddings.nearest import SCALE, quantised
from indexer.embeddings.vectors import unit

Found = dict[int, float]
Source = Callable[[Indexes, Sequence[Query]], list[Found]]

_BY_TRANSLATION = 5
_BY_ENGLISH_NAME = 3
_BY_TEXT_ALONE = 10
_NEAREST_NAMES = 64
_BY_VECTOR = 10
_BY_NAME_ALONE = 6
_OPENING_WEIGHTS = np.array([0.5, 0.7, 1.5], np.float32)
_BY_LINKS = 3
_NAMESAKES = 30
_READ_ALIKE = 6


def by_translation(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    return [_search(indexes, query, query.search_text, _BY_TRANSLATION) for query in queries]


def by_english_name(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    return [_search(indexes, query, query.name, _BY_ENGLISH_NAME) for query in queries]


def by_text_alone(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    """The paper's. A dictionary lacks most names, so the title's own words are searched too."""
    texts = (" ".join([*q.question.translation.stated, q.search_text, q.name]) for q in queries)
    return [_search(indexes, *pair, _BY_TEXT_ALONE) for pair in zip(queries, texts, strict=True)]


def by_vector(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    """Of the entries with the nearest names, those whose openings fit too."""
    names = np.array([query.vectors[[NAME, TITLE, QUALIFIED]].sum(axis=0) for query in queries])
    found = []
    nearest = indexes.entries.nearest.search(quantised(unit(names)), _NEAREST_NAMES)
    for query, near in zip(queries, nearest, strict=True):
        rows = np.fromiter(near, int, len(near))
        about = _OPENING_WEIGHTS @ query.vectors[[NAME, QUALIFIER, LEAD]]
        scores = indexes.entries.openings[rows - 1] @ (about / SCALE) + list(near.values())
        # A restriction to some kinds will take most of them away.
        limit = None if query.question.other_kinds else _BY_VECTOR
        best = rows[np.argsort(-scores, kind="stable")[:limit]].tolist()
        found.append({row: near[row] for row in [*islice(near, _BY_NAME_ALONE), *best]})
    return found


def by_chinese_name(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    """Entries whose title is a translation, or a name that the English article quotes."""
    names = [[*query.translations, *query.chinese_names] for query in queries]
    titled = indexes.store.baike.titled_keys(chain.from_iterable(names))
    return [
        dict.fromkeys([*query.stated, *(row for name in its for row in titled.get(name, ()))], 1.0)
        for query, its in zip(queries, names, strict=True)
    ]


def by_latin_name(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    """Entries that give the title, or what it abbreviates, as their own name, or read so."""
    keys = [{*q.spellings, *q.reorderings, q.term, INITIALS + q.abbreviation} for q in queries]
    return _keyed(indexes, keys, _NAMESAKES)


def by_stem(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    """Places whose name, without its last character (县, 镇, 国), is the title's first word."""
    return _keyed(indexes, [[STEM + word for word in q.words[:1]] for q in queries], _READ_ALIKE)


def by_reading(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    return _keyed(indexes, [query.readings for query in queries], _READ_ALIKE)


def by_date(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    return _keyed(indexes, [query.dates[:1] for query in queries], _READ_ALIKE)


def by_links(indexes: Indexes, queries: Sequence[Query]) -> list[Found]:
    """Entries next to several of the article's own neighbours, as a film is to its cast."""
    found = []
    for query in queries:
        linked = indexes.english_graph.neighbours(query.row)
        counterparts = set(indexes.vectors.aligned(linked).tolist()) if len(linked) > 1 else set()
        near = (indexes.baike_graph.neighbours(row).tolist() for row in sorted(counterparts))
        counts = Counter(chain.from_iterable(near)).most_common(_BY_LINKS)
        found.append({row: float(count) for row, count in counts if count > 1})
    return found


def _keyed(indexes: Indexes, keys: Sequence[Iterable[str]], limit: int) -> list[Found]:
    listed = list(map(list, keys))
    rows = iter(indexes.entries.keyed(list(chain.from_iterable(listed)), limit))
    return [dict.fromkeys(chain.from_iterable(islice(rows, len(its))), 1.0) for its in listed]


def _search(indexes: Indexes, query: Query, text: str, limit: int) -> Found:
    """Scores are relative to the query's best, to suit any index."""
    hits = [hit for hit in indexes.text.search(text, limit) if hit.row not in query.question.hidden]
    return {row: score / hits[0].score for row, score in hits if score > 0}
