"""From two link graphs and the pairs that join them to stored vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from indexer.embeddings.graph import LinkGraph
from indexer.embeddings.matching import Neighbourhoods, Pairs, self_train
from indexer.embeddings.propagation import propagate
from indexer.embeddings.settings import EmbeddingSettings
from indexer.embeddings.vectors import save_aligned, save_side

_SURE = 0.7
# Under the cap seeds are favoured, but must leave room for the entities that need a vector.
_SEED_WORTH = 3


def write_vectors(
    folder: Path,
    english: LinkGraph,
    baike: LinkGraph,
    seeds: Sequence[tuple[int, int]],
    settings: EmbeddingSettings,
) -> None:
    """`seeds` are (Wikipedia row, Baike row), surest first: a row keeps its first partner."""
    known = _one_to_one(seeds)
    english_rows, english_links = _best_linked(english.matrix(), known[:, 0], settings)
    baike_rows, baike_links = _best_linked(baike.matrix(), known[:, 1], settings)
    usable = known[np.isin(known[:, 0], english_rows) & np.isin(known[:, 1], baike_rows)]
    if not len(usable):
        # Nothing joins the two spaces, so a cosine across them would be noise.
        english_rows, english_links = english_rows[:0], english_links[:0, :0]
    pairs = Pairs(
        np.searchsorted(english_rows, usable[:, 0]),
        np.searchsorted(baike_rows, usable[:, 1]),
        np.ones(len(usable), np.float32),
    )
    sides = Neighbourhoods(english_links), Neighbourhoods(baike_links)
    if settings.method == "skipgram":
        from indexer.embeddings.skipgram import train_skipgram

        english_vectors, baike_vectors = train_skipgram(*sides, pairs, settings)
    else:
        pairs = self_train(*sides, pairs, settings.rounds)
        english_vectors, baike_vectors = propagate(*sides, pairs, settings)
    folder.mkdir(parents=True, exist_ok=True)
    save_side(folder, "wikipedia", english_rows, english_vectors)
    save_side(folder, "baike", baike_rows, baike_vectors)
    sure = pairs.chances > _SURE
    found = np.column_stack([english_rows[pairs.english[sure]], baike_rows[pairs.baike[sure]]])
    save_aligned(folder, _one_to_one([*known.tolist(), *found.tolist()]))


def _one_to_one(seeds: Sequence[tuple[int, int]]) -> np.ndarray:
    partners: dict[int, int] = {}
    taken = set()
    for english, baike in seeds:
        if english not in partners and baike not in taken:
            partners[english] = baike
            taken.add(baike)
    return np.array(list(partners.items()), np.int64).reshape(-1, 2)


def _best_linked(
    links: Any, seeds: np.ndarray, settings: EmbeddingSettings
) -> tuple[np.ndarray, Any]:
    """The sorted rows that get a vector, and the links among them."""
    degrees = links.getnnz(axis=0) + links.getnnz(axis=1)
    rows = np.flatnonzero(degrees >= settings.min_links)
    worth = degrees[rows] * np.where(np.isin(rows, seeds), _SEED_WORTH, 1)
    best = np.argsort(-worth, kind="stable")[: settings.max_entities]
    rows = np.sort(rows[best])
    return rows, links[rows][:, rows].astype(np.float32)
