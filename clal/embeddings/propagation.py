"""Vectors by propagation: an entity is described by the entities around it."""

import numpy as np
from scipy import sparse

from clal.embeddings.matching import Neighbourhoods, Pairs
from clal.embeddings.settings import EmbeddingSettings
from clal.embeddings.vectors import unit

_UNPAIRED_LABEL = 0.15
_RARITY = 2
_DIRECTED_WEIGHT = 0.3
_SECOND_HOP_WEIGHT = 1.0
_PULL = 2.0
_OWN = 3.0
_BATCH = 10_000


def propagate(
    english: Neighbourhoods, baike: Neighbourhoods, pairs: Pairs, settings: EmbeddingSettings
) -> tuple[np.ndarray, np.ndarray]:
    """Gives each entity a random label, shared within a pair, and averages over neighbours."""
    random = np.random.default_rng(settings.seed)
    joined = sparse.csr_matrix(
        (pairs.chances, (pairs.english, pairs.baike)), shape=(english.size, baike.size)
    )
    labels = unit(random.standard_normal((baike.size, settings.dimensions), np.float32))
    left = _spread(english, joined @ labels, joined.sum(axis=1).A1, random)
    paired = joined.sum(axis=0).A1
    labels *= paired[:, None]
    right = _spread(baike, labels, paired, random)
    del labels
    # Pairs draw together as far as their neighbourhoods agree. So plain cosine benefits from the
    # one-to-one matching, while a seed that the links do not support gains nothing.
    pulls = pairs.chances * (_PULL * _cosines(left, right, pairs).clip(min=0) ** 2).clip(max=1)
    pull = sparse.csr_matrix((pulls, (pairs.english, pairs.baike)), shape=joined.shape)
    towards_baike = pull @ right
    right += pull.T @ left
    left += towards_baike
    return left, right


def _spread(
    side: Neighbourhoods, labels: np.ndarray, paired: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Unit vectors from the labels one and two links away. Overwrites `labels`."""
    # Labels that the other side lacks still tell this side's entities apart.
    private = _UNPAIRED_LABEL * (1 - paired).clip(min=0)[:, None]
    labels += private * unit(random.standard_normal(labels.shape, np.float32))
    labels *= side.weights[:, None] ** _RARITY
    near = side.both @ labels
    scales = 1 / (np.sqrt(np.einsum("ij,ij->i", near, near)) + 1e-6)
    near *= scales[:, None]
    steps = side.both @ sparse.diags(side.weights**_RARITY)
    vectors = steps @ near
    # Two links lead back to the start, and a seed must not resemble its partner for that alone.
    vectors -= (steps @ scales)[:, None] * labels
    vectors *= _SECOND_HOP_WEIGHT / (steps.sum(axis=1).A + 1e-6) ** 0.5
    vectors += near
    vectors += _OWN * private * labels * scales[:, None]
    del near
    for shift, view in enumerate(side.views[1:], 1):
        # Shifting a random label makes a new one, so direction counts without more dimensions.
        vectors += np.roll(sparse.diags(_DIRECTED_WEIGHT * scales) @ view @ labels, shift, axis=1)
    return unit(vectors)


def _cosines(left: np.ndarray, right: np.ndarray, pairs: Pairs) -> np.ndarray:
    cosines = np.zeros(len(pairs.chances), np.float32)
    for start in range(0, len(cosines), _BATCH):
        batch = slice(start, start + _BATCH)
        cosines[batch] = np.einsum("ij,ij->i", left[pairs.english[batch]], right[pairs.baike[batch]])
    return cosines
