"""Features that ask whether an entry belongs to some other English title."""

import numpy as np

from clal.features.pairs import Pairs, costly
from clal.features.vectors import title_cosine
from clal.language.spelling import letters
from clal.language.titles import split_title
from indexer.text import split_qualifier

_RIVALS = 3


def _rivals(pairs: Pairs) -> list[tuple[float, float, float]]:
    """The best other title's cosine, whether the entry quotes one, and how many share our name."""
    vectors = np.array([entry.name_vectors()[0] for entry in pairs.entries])
    nearest = pairs.indexes.titles.nearest.search(vectors, _RIVALS)
    titles = pairs.indexes.store.wikipedia.ids_at([row for found in nearest for row in found])
    lines: list[tuple[float, float, float]] = []
    for query, entry, found in zip(pairs.queries, pairs.entries, nearest, strict=True):
        rows = [row for row in found if titles.get(row, query.title) != query.title]
        names = {row: letters(split_title(titles[row])[0]) for row in rows}
        others = [row for row in rows if names[row] != query.reorderings[0]]
        is_quoted = any(names[row] in entry.own_names for row in others)
        lines.append(
            (max(map(found.__getitem__, others), default=0), is_quoted, len(rows) - len(others))
        )
    return lines


@costly
def rival_cosine(pairs: Pairs) -> np.ndarray:
    """Another English title fits the entry"""
    return pairs.of(_rivals)[:, 0]


@costly
def rival_lead(pairs: Pairs) -> np.ndarray:
    """It fits better than this one"""
    return (pairs.of(rival_cosine) - pairs.of(title_cosine)).clip(min=0)


@costly
def rival_quoted(pairs: Pairs) -> np.ndarray:
    """The entry gives that title as its name"""
    return pairs.of(_rivals)[:, 1]


@costly
def rival_namesakes(pairs: Pairs) -> np.ndarray:
    """Other English articles of this name"""
    return np.log1p(pairs.of(_rivals)[:, 2])


@costly
def rival_linked(pairs: Pairs) -> list[float]:
    """Another title's language link names the entry"""
    links = pairs.indexes.store.langlinks
    return [
        max(
            (
                0.5 if split_qualifier(chinese)[1] else 1.0
                for english, chinese in links.from_chinese(entry.names[0])
                if english.lower() != query.title.lower()
            ),
            default=0,
        )
        for query, entry in zip(pairs.queries, pairs.entries, strict=True)
    ]
