"""Finding the articles that each article links to or mentions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, islice
from pathlib import Path

import numpy as np

from indexer.article import Article
from indexer.embeddings.names import HashedNames, NameTable, hash_names, hashes_of
from indexer.limits import LIMITS
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store.collection import Collection
from indexer.text import clean_title, fold, has_chinese

# The opening of an article names what defines its subject, and reading no more bounds the time.
_CHARACTERS_READ = {"baike": 400, "wikipedia": 1000}
_MOST_INFERRED = 24
_MOST_OWN = 200


def write_names(folder: Path, collection: Collection) -> np.ndarray:
    """Writes the names that links may use. Returns, by row, where a link to that row leads.

    That is the row itself, a redirect's target, or 0 for a disambiguation page.
    """
    destinations = np.arange(collection.last_row + 1, dtype=np.int32)
    batches = collection.row_batches()

    def names() -> Iterator[HashedNames]:
        found = parallel_map(partial(_read_names, collection), batches)
        for hashed, forwards in track(found, f"{collection.side}_link_names", len(batches)):
            destinations[list(forwards)] = list(forwards.values())
            yield hashed

    NameTable.write(folder, names(), collection.last_row)
    return destinations[destinations]  # follows double redirects


def read_links(
    collection: Collection, names: Path, rows: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """How many links each of these rows has, and the rows that they all name."""
    table = NameTable(names)
    articles = {
        row: article
        for row, article in collection.at(rows).items()
        if not (article.redirect or article.disambiguation)
    }
    links = _own_links(table, articles)
    unlinked = {row: article for row, article in articles.items() if not links[row]}
    links |= _mentions(table, unlinked, _CHARACTERS_READ[collection.side])
    counts = np.array([len(links.get(row, ())) for row in rows], np.int32)
    return counts, np.fromiter(chain.from_iterable(links.values()), np.int32)


def _read_names(collection: Collection, rows: Sequence[int]) -> tuple[HashedNames, dict[int, int]]:
    named, forwards = [], {}
    for row, article in collection.at(rows).items():
        # A bare name means a plain title (`Seat`) before `SEAT`, a sense or an alias.
        rank = 3 if article.disambiguation else int(bool(article.sense) or article.title.isupper())
        named.append((article.title, row, rank))
        named += [(alias, row, 2) for alias in article.aliases if _fits(alias)]
        if article.sense:
            named.append((f"{article.title}（{article.sense}）", row, 0))
        if article.redirect:
            forwards[row] = _redirect_target(collection, article.redirect)
        elif article.disambiguation:
            forwards[row] = 0
    return hash_names(named), forwards


def _redirect_target(collection: Collection, redirect: str) -> int:
    title = _page_title(redirect)
    exact = collection.row_of(title) if collection.side == "wikipedia" else None
    return exact or next(iter(collection.titled(title)), 0)


def _own_links(table: NameTable, articles: dict[int, Article]) -> dict[int, list[int]]:
    """A link names the title spelt as it is or, failing that, in any case or script."""
    titles = list({link for entry in articles.values() for link in entry.links if _fits(link)})
    rows = table.rows(hashes_of(titles))
    missed = np.flatnonzero(rows == 0)
    rows[missed] = table.rows(hashes_of([fold(_page_title(titles[at])) for at in missed]))
    row_of = dict(zip(titles, rows.tolist(), strict=True))
    links = {}
    for row, article in articles.items():
        named = dict.fromkeys(filter(None, map(row_of.get, article.links)))
        links[row] = list(islice(named, _MOST_OWN))
    return links


def _mentions(
    table: NameTable, articles: dict[int, Article], characters: int
) -> dict[int, list[int]]:
    openings = [_opening(article, characters) + "\n" for article in articles.values()]
    text = "".join(openings)
    hits = table.find(text)
    hit = next(hits, None)
    links = {}
    for (row, article), end in zip(articles.items(), accumulate(map(len, openings)), strict=True):
        named: dict[int, None] = {}
        while hit and hit[0] < end:
            if len(named) < _MOST_INFERRED and _is_telling(text[hit[0] : hit[1]], article):
                named[hit[2]] = None
            hit = next(hits, None)
        links[row] = list(named)
    return links


def _opening(article: Article, characters: int) -> str:
    parts = [article.summary, *article.infobox.values(), *article.tags, article.body[:characters]]
    return "\n".join(parts)[:characters]


def _is_telling(name: str, article: Article) -> bool:
    """Single characters and short words (的, `was`) are titles too, but seldom meant as such.

    An article's own title does not mean its namesake.
    """
    if len(name) < 2 or name == article.title:
        return False
    return len(name) > 3 or has_chinese(name) or name.isupper()


def _page_title(link: str) -> str:
    return clean_title(link.partition("#")[0])


def _fits(name: str) -> bool:
    return len(name) <= LIMITS.title_characters
