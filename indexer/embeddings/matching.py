"""Self-training: entities whose neighbours are paired are likely to be a pair themselves."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from indexer.progress import track

_CANDIDATES = 15
_MOST_COMPARISONS_A_PAIR = 3000
_MOST_COMPARISONS = 5_000_000
_BATCH = 50_000
_UNPAIRED_WEIGHT = 0.1
# At this cosine a match is as likely as none.
_UNMATCHED_SCORE = 0.3
_TEMPERATURE = 0.05
_BALANCING_STEPS = 10
_LEAST_CHANCE = 0.03
_HOLD_BACK_EVERY = 5
_LEAST_PRECISION = 0.2
# A few seeds prove nothing either way, and they gain the most from self-training.
_BENEFIT_OF_DOUBT = 3


class Pairs(NamedTuple):
    """Entities by their place in each side's link matrix, and the chance that they are one."""

    english: np.ndarray
    baike: np.ndarray
    chances: np.ndarray


class Neighbourhoods:
    """One side's links, seen three ways: in either direction, outgoing and incoming."""

    def __init__(self, links: Any) -> None:
        self.size = links.shape[0]
        self.both = links.maximum(links.T).tocsr()
        self.directed = [links, links.T.tocsr()]
        self.degrees = np.diff(self.both.indptr).astype(np.float32)
        # Sharing a hub says less than sharing an obscure neighbour.
        self.weights = (self.degrees + 1) ** -0.1


def self_train(english: Neighbourhoods, baike: Neighbourhoods, seeds: Pairs, rounds: int) -> Pairs:
    """The seeds and the pairs that follow from them. Each round may undo the last one's."""
    if (
        not rounds
        or len(seeds.english) < _HOLD_BACK_EVERY
        or not _finds_held_back(english, baike, seeds)
    ):
        return seeds
    pairs = seeds
    for _ in track(range(rounds), "aligning_graphs", rounds):
        found = _match(english, baike, seeds, pairs)
        pairs = Pairs(*map(np.concatenate, zip(seeds, found, strict=True)))
    return pairs


def _finds_held_back(english: Neighbourhoods, baike: Neighbourhoods, seeds: Pairs) -> bool:
    """Whether matching works on these graphs. Where they share little, it only adds wrong pairs."""
    held = np.arange(len(seeds.english)) % _HOLD_BACK_EVERY == 0
    rest = Pairs(*(column[~held] for column in seeds))
    found = _match(english, baike, rest, rest)
    partners = np.full(english.size, -1)
    partners[seeds.english[held]] = seeds.baike[held]
    expected = partners[found.english]
    right, checked = found.chances[expected == found.baike], found.chances[expected >= 0]
    return bool(right.sum() + _BENEFIT_OF_DOUBT > _LEAST_PRECISION * checked.sum())


def _match(english: Neighbourhoods, baike: Neighbourhoods, seeds: Pairs, pairs: Pairs) -> Pairs:
    weights = np.sqrt(english.weights[pairs.english] * baike.weights[pairs.baike] * pairs.chances)
    left = _profiles(english, pairs.english, pairs.chances, weights, seeds.english)
    right = _profiles(baike, pairs.baike, pairs.chances, weights, seeds.baike)
    telling = _telling(english.degrees[pairs.english] * baike.degrees[pairs.baike] / pairs.chances)
    # The first columns are the view in either direction, which is enough to find candidates.
    shared = left[:, telling] @ right[:, telling].T
    rows, columns = (_best(shared) + _best(shared.T.tocsr()).T).nonzero()
    scores = np.zeros(len(rows))
    for start in range(0, len(rows), _BATCH):
        batch = slice(start, start + _BATCH)
        scores[batch] = left[rows[batch]].multiply(right[columns[batch]]).sum(axis=1).A1
    chances = _one_to_one(rows, columns, scores, shared.shape)
    likely = chances > _LEAST_CHANCE
    return Pairs(rows[likely], columns[likely], chances[likely].astype(np.float32))


def _profiles(
    side: Neighbourhoods,
    paired: np.ndarray,
    chances: np.ndarray,
    weights: np.ndarray,
    settled: np.ndarray,
) -> Any:
    """Each unsettled entity's paired neighbours, a column for each view and pair.

    The product of an English and a Baike row is the cosine of their neighbourhoods.
    """
    to_pairs = sparse.csr_matrix(
        (weights, (paired, np.arange(len(paired)))), shape=(side.size, len(paired))
    )
    # A neighbour with no known partner is only weak evidence against a match.
    counted = np.bincount(paired, chances, side.size).clip(min=_UNPAIRED_WEIGHT) * side.weights**2
    views = [side.both, *side.directed]
    scales = (sum(view @ counted for view in views) + 1e-9) ** -0.5
    scales[settled] = 0
    profiles = sparse.hstack([view @ to_pairs for view in views], format="csr")
    return sparse.diags(scales.astype(np.float32)) @ profiles


def _telling(comparisons: np.ndarray) -> np.ndarray:
    """The pairs whose neighbours are few enough to compare all with all. This bounds the time."""
    order = np.argsort(comparisons, kind="stable")
    ascending = comparisons[order]
    return order[
        (ascending <= _MOST_COMPARISONS_A_PAIR) & (ascending.cumsum() <= _MOST_COMPARISONS)
    ]


def _best(scores: Any) -> Any:
    """Keeps the highest few scores of each row."""
    rows = np.repeat(np.arange(scores.shape[0]), np.diff(scores.indptr))
    order = np.argsort(rows - scores.data / (scores.data.max(initial=0) + 1))
    kept = order[np.arange(len(order)) - scores.indptr[rows] < _CANDIDATES]
    return sparse.csr_matrix((scores.data[kept], (rows[kept], scores.indices[kept])), scores.shape)


def _one_to_one(
    rows: np.ndarray, columns: np.ndarray, scores: np.ndarray, shape: tuple[int, int]
) -> np.ndarray:
    """Sinkhorn's balancing: an entity's chances, with that of having no partner, sum to 1."""
    odds = np.exp((scores - _UNMATCHED_SCORE) / _TEMPERATURE)
    matrix = sparse.csr_matrix((odds, (rows, columns)), shape)
    right = np.ones(shape[1])
    for _ in range(_BALANCING_STEPS):
        left = 1 / (matrix @ right + 1)
        right = 1 / (matrix.T @ left + 1)
    return left[rows] * odds * right[columns]
