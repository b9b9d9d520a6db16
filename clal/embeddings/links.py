"""Finding the articles that each article links to or mentions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from indexer.article import Article
from indexer.names import LONGEST_NAME, NameMatcher
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store.collection import Collection
from indexer.text import clean_title, has_chinese

# The opening of an article names what defines its subject, and reading no more bounds the time.
_CHARACTERS_READ = {"baike": 300, "wikipedia": 700}
_MOST_INFERRED = 24
_MOST_OWN = 200


def write_names(folder: Path, collection: Collection) -> np.ndarray:
    """Writes the names that links may use. Returns, by row, where a link to that row leads.

    That is the row itself, a redirect's target, or 0 for a disambiguation page.
    """
    destinations = np.arange(len(collection) + 1, dtype=np.int32)

    def named_rows() -> Iterator[tuple[str, int]]:
        lesser: list[tuple[str, int]] = []
        batches = collection.row_batches()
        found = parallel_map(partial(_read_names, collection), batches)
        for titles, others, forwards in track(found, f"Naming {collection.side}", len(batches)):
            destinations[list(forwards)] = list(forwards.values())
            lesser += others
            yield from titles
        # A name means its first row, so plain titles come before senses and aliases.
        yield from lesser

    NameMatcher.write(folder, named_rows())
    return destinations[destinations]  # follows double redirects


def read_links(
    collection: Collection, names: Path, rows: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """How many links each of these rows has, and the rows that they all name."""
    matcher = NameMatcher(names)
    counts, targets = np.zeros(len(rows), np.int32), []
    for index, (row, article) in enumerate(collection.at(rows).items()):
        if article.redirect or article.disambiguation:
            continue
        own = (_resolve(collection, matcher, link) for link in article.links)
        linked = _distinct(own, row, _MOST_OWN) or _distinct(
            _mentioned(matcher, article, _CHARACTERS_READ[collection.side]), row, _MOST_INFERRED
        )
        counts[index] = len(linked)
        targets += linked
    return counts, np.array(targets, np.int32)


def _read_names(
    collection: Collection, rows: Sequence[int]
) -> tuple[list[tuple[str, int]], list[tuple[str, int]], dict[int, int]]:
    titles, others, forwards = [], [], {}
    for row, article in collection.at(rows).items():
        if article.sense:
            titles.append((f"{article.title}（{article.sense}）", row))
        lesser = article.sense or article.disambiguation
        (others if lesser else titles).append((article.title, row))
        others += [(alias, row) for alias in article.aliases]
        if article.redirect:
            forwards[row] = _look_up(collection, article.redirect.partition("#")[0])
        elif article.disambiguation:
            forwards[row] = 0
    return titles, others, forwards


def _resolve(collection: Collection, matcher: NameMatcher, link: str) -> int:
    rows = matcher.rows(link) or matcher.rows(clean_title(link.partition("#")[0]))
    # The matcher holds no long names, and cannot tell `SEAT` from `Seat`.
    if len(link) > LONGEST_NAME or (len(rows) > 1 and collection.side == "wikipedia"):
        return _look_up(collection, link) or next(iter(rows), 0)
    return next(iter(rows), 0)


def _look_up(collection: Collection, title: str) -> int:
    exact = collection.row_of(title) if collection.side == "wikipedia" else None
    return exact or next(iter(collection.titled(title)), 0)


def _mentioned(matcher: NameMatcher, article: Article, characters: int) -> Iterator[int]:
    parts = chain([article.summary], article.infobox.values(), article.tags, [article.body])
    text = "\n".join(part[:characters] for part in parts)[:characters]
    for start, end, rows in matcher.find(text):
        name = text[start:end]
        if name != article.title and _is_telling(name):
            yield rows[0]


def _is_telling(name: str) -> bool:
    """Single characters and short words (的, `was`) are titles too, but seldom meant as such."""
    return len(name) >= 4 or (len(name) >= 2 and (has_chinese(name) or name.isupper()))


def _distinct(rows: Iterator[int], own_row: int, most: int) -> list[int]:
    return list(islice(dict.fromkeys(row for row in rows if row and row != own_row), most))
