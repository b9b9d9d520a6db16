"""Learning entity vectors from headlines: node2vec over entities, and SVD over their words."""

import zlib
from array import array
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from indexer import progress
from indexer.embeddings.contexts import context_vectors, factors
from indexer.embeddings.vectors import unit
from indexer.parallel import batched, parallel_map
from indexer.store import Store
from indexer.text import words
from indexer.text.names import NameMatcher
from xref.knowledge.name_index import LEAD_CHARACTERS
from xref.knowledge.vectors import DIMENSIONS, save_vectors

_MOST_ENTITIES = 100_000
_MOST_HEADLINES = 1_500_000
_MOST_ENTRIES = 200_000
_HEADLINE_CHARACTERS = 200
_WORD_BUCKETS = 2**16
_WALK_LENGTH = 12
_WINDOW = 3
_WALKS_FROM_EACH = 10
_MOST_WALKS = 300_000
# node2vec's p and q: seldom step back, and rather stay among shared neighbours.
_RETURN, _IN_OUT = 2.0, 1.5
_REDRAWS = 3


def write_cooccurrence_vectors(folder: Path, names: Path, store: Store) -> None:
    """Learns from the headlines, or from the entries' own text where there are none."""
    jobs = parallel_map(
        partial(_count, names, store.baike.last_row), batched(_lines(store), 20_000)
    )
    counted = list(progress.track(jobs, "counting_entities"))
    rows, vectors = np.zeros(0, np.int32), np.zeros((0, 2 * DIMENSIONS), np.float32)
    if any(named.nnz for named, _ in counted):
        named, worded = (sparse.vstack(parts, "csr") for parts in zip(*counted, strict=True))
        counts = np.bincount(named.indices)
        rows = np.sort(
            np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)][:_MOST_ENTITIES]
        )
        named = named[:, rows]
        with progress.task("learning_vectors"):
            vectors = np.hstack([_node2vec(named.T @ named), _svd(named.T.tocsr() @ worded)])
    save_vectors(folder, rows, vectors)


def _lines(store: Store) -> Iterator[str]:
    if total := len(store.headlines):
        headlines = islice(store.headlines, 0, None, total // _MOST_HEADLINES + 1)
        yield from (headline[:_HEADLINE_CHARACTERS] for headline in headlines)
        return
    size = store.baike.last_row
    for rows in batched(range(1, size + 1, size // _MOST_ENTRIES + 1), 2000):
        for entry in store.baike.at(rows).values():
            yield f"{entry.title} {entry.lead[:LEAD_CHARACTERS]}"


def _count(names: Path, size: int, lines: list[str]) -> tuple[Any, Any]:
    """Which entities and which words each line holds. Ambiguous names are passed over."""
    matcher = NameMatcher(names / "names")
    named, worded = [], []
    for line in lines:
        hits = matcher.find(line)
        if rows := {hit.rows[0] for hit in hits if len(hit.rows) == 1 and hit.end > hit.start + 1}:
            named.append(rows)
            worded.append({zlib.crc32(word.encode()) % _WORD_BUCKETS for word in words(line)})
    return _incidence(named, size + 1), _incidence(worded, _WORD_BUCKETS)


def _incidence(members: list[set[int]], width: int) -> Any:
    columns = np.array(array("i", (column for line in members for column in sorted(line))))
    starts = np.cumsum([0, *map(len, members)])
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), shape=(len(members), width))


def _node2vec(together: Any) -> np.ndarray:
    graph = together.tocsr()
    graph.setdiag(0)
    graph.eliminate_zeros()
    graph.sort_indices()
    walks = _walks(graph) if graph.nnz else np.zeros((0, 0), int)
    parted = np.pad(walks, ((0, 0), (0, _WINDOW)), constant_values=-1).ravel()
    return unit(context_vectors(parted, graph.shape[0], _WINDOW, DIMENSIONS))


def _walks(graph: Any) -> np.ndarray:
    """Second-order random walks, all advanced at once, biased by rejection sampling."""
    random = np.random.default_rng(0)
    reach = np.concatenate([[0], np.cumsum(np.sqrt(graph.data), dtype=np.float64)])

    def step(nodes: np.ndarray) -> np.ndarray:
        first, last = graph.indptr[nodes], graph.indptr[nodes + 1]
        edges = np.searchsorted(reach, random.uniform(reach[first], reach[last]), "right") - 1
        return graph.indices[np.clip(edges, first, last - 1)]

    nodes = np.flatnonzero(np.diff(graph.indptr))
    starts = random.permutation(np.tile(nodes, min(_WALKS_FROM_EACH, _MOST_WALKS // len(nodes))))
    path = [starts, step(starts)]
    while len(path) < _WALK_LENGTH:
        before, following = path[-2], step(path[-1])
        waiting = np.arange(len(starts))
        for _ in range(_REDRAWS):
            shared = graph[before[waiting], following[waiting]] > 0
            chance = np.where(shared, 1, 1 / _IN_OUT)
            chance[before[waiting] == following[waiting]] = 1 / _RETURN
            if not len(waiting := waiting[random.random(len(waiting)) > chance]):
                break
            following[waiting] = step(path[-1][waiting])
        path.append(following)
    return np.stack(path, axis=1)


def _svd(counts: Any) -> np.ndarray:
    used = counts[:, np.unique(counts.indices)]
    if not used.nnz:
        return np.zeros((counts.shape[0], DIMENSIONS), np.float32)
    return unit(factors(TfidfTransformer(sublinear_tf=True).fit_transform(used), DIMENSIONS))
