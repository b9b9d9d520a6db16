"""How well cosine alone finds each English entity's counterpart."""

from collections.abc import Sequence

import numpy as np

from indexer.embeddings.vectors import EntityVectors
from indexer.parallel import batched
from indexer.problems import InputError

# Equal vectors can give cosines that differ by rounding, and must still tie.
_ROUNDING = 1e-6
_BATCH = 512


def alignment_metrics(
    vectors: EntityVectors, gold: Sequence[tuple[int, Sequence[int]]]
) -> dict[str, float]:
    """Ranks all the gold's Baike rows for each (Wikipedia row, its Baike rows).

    Row 0 stands for an article that the store lacks. It misses, as does one with no vector,
    and a right answer ranks behind every wrong one that it ties with.
    """
    answered = [(row, answers) for row, answers in gold if answers]
    if not answered:
        raise InputError("no_gold_ids")
    pool = np.unique([row for _, answers in answered for row in answers])
    chinese = vectors.of("baike", pool)
    missing = ~chinese.any(axis=1)
    ranks = []
    for batch in batched(answered, _BATCH):
        english = vectors.of("wikipedia", [row for row, _ in batch])
        cosines = english @ chinese.T
        cosines[:, missing] = cosines[~english.any(axis=1)] = -np.inf
        for scores, (_, answers) in zip(cosines, batch, strict=True):
            ranks.append(_rank(scores, np.searchsorted(pool, answers)))
    found = np.array(ranks)
    return {
        "hits1": float(np.mean(found <= 1)),
        "hits10": float(np.mean(found <= 10)),
        "mrr": float(np.mean(1 / found)),
    }


def _rank(scores: np.ndarray, right: np.ndarray) -> float:
    best = scores[right].max()
    if best == -np.inf:
        return np.inf
    return 1 + int(np.count_nonzero(np.delete(scores, right) >= best - _ROUNDING))
