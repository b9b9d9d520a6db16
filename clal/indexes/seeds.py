"""The pairs that join the two link graphs, surest first."""

from collections.abc import Container, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.indexes.entries import EntryIndex
from clal.language.spelling import letters
from clal.language.titles import is_disambiguation, split_title
from indexer.embeddings.nearest import SCALE, quantised
from indexer.parallel import parallel_map
from indexer.progress import track
from indexer.store import Store
from indexer.text import split_qualifier

Seed = tuple[int, int]

_MATCHES_FILE = "matches.npy"
_MOST_TITLES_MATCHED = 200_000
_MOST_QUOTING, _LEAST_QUOTED_COSINE = 6, 0.35
_LEAST_COSINE = 0.8
_LEAST_MARGIN = 0.12
# Only a very near title counts, and a brief search finds those.
_SEARCH_EFFORT = 600


def gather_seeds(
    store: Store, matches: Path, unknown: Container[str] = (), unlinked: Container[str] = ()
) -> list[Seed]:
    """Leaves out the known links of `unknown` titles and the language links of `unlinked` ones."""
    known = [link for link in store.links.usable() if link.title not in unknown]
    settled = {store.wikipedia.row_of(link.title) for link in known}
    confirmed = [
        (english, baike)
        for link in known
        for baike_id in link.baike_ids
        if (english := store.wikipedia.row_of(link.title))
        and (baike := store.baike.row_of(baike_id))
    ]
    guessed = [*_linked(store, unlinked), *map(tuple, np.load(matches / _MATCHES_FILE).tolist())]
    return confirmed + [seed for seed in guessed if seed[0] not in settled]


def _linked(store: Store, unlinked: Container[str]) -> Iterator[Seed]:
    for title, chinese in store.langlinks:
        english = None if title in unlinked else store.wikipedia.row_of(title)
        if english and len(rows := store.baike.titled(split_qualifier(chinese)[0])) == 1:
            yield english, rows[0]


def write_confident_matches(folder: Path, store: Store, entry_index: Path) -> None:
    """Pairs that titles alone make plain, so that a home with no known links has seeds too."""
    jobs = store.wikipedia.row_batches()
    jobs = jobs[:: 1 + len(store.wikipedia) // _MOST_TITLES_MATCHED]
    batches = parallel_map(partial(_match_batch, store, entry_index), jobs)
    found = [match for batch in track(batches, "matching_titles", len(jobs)) for match in batch]
    np.save(folder / _MATCHES_FILE, [(english, baike) for _, english, baike in sorted(found)[::-1]])


def _match_batch(store: Store, entry_index: Path, rows: range) -> list[tuple[float, int, int]]:
    index, encoder = EntryIndex(entry_index, _SEARCH_EFFORT, 0), shipped_encoder()
    names = {
        row: name
        for row, article in store.wikipedia.at(rows).items()
        for name, qualifier in [split_title(article.title)]
        if not (qualifier or article.redirect or is_disambiguation(article))
    }
    vectors = encoder.names(names.values())
    quoting = index.keyed(list(map(letters, names.values())), _MOST_QUOTING)
    nearest = index.nearest.search(quantised(vectors), 4)
    matches = []
    for row, vector, named, near in zip(names, vectors, quoting, nearest, strict=True):
        (best, cosine), (_, runner_up), *_ = [*near.items(), (0, 0.0), (0, 0.0)]
        # A crawler may have copied the English name into other entries, whose titles are unlike it.
        entries = filter(None, map(index.at, named))
        fits = {entry.row: float(entry.name_vectors()[0] @ vector) / SCALE for entry in entries}
        alike = [each for each, fit in fits.items() if fit >= _LEAST_QUOTED_COSINE]
        if len(alike) == 1:
            matches.append((1 + fits[alike[0]], row, alike[0]))
        elif cosine >= max(_LEAST_COSINE, runner_up + _LEAST_MARGIN):
            matches.append((cosine, row, best))
    return matches
