"""Vectors by propagation: an entity is described by the entities around it."""

import numpy as np
from scipy import sparse

from indexer.embeddings.matching import Neighbourhoods, Pairs
from indexer.embeddings.settings import EmbeddingSettings
from indexer.embeddings.vectors import unit

_UNPAIRED_LABEL_LENGTH = 0.15
_OWN_LABEL_WEIGHT = 0.45
_DIRECTED_WEIGHT = 0.3
_PULL = 2
_BATCH = 10_000


def propagate(
    english: Neighbourhoods, baike: Neighbourhoods, pairs: Pairs, settings: EmbeddingSettings
) -> tuple[np.ndarray, np.ndarray]:
    """Gives each entity a random label, shared within a pair, and averages over neighbours."""
    random = np.random.default_rng(settings.seed)
    places, shape = (pairs.english, pairs.baike), (english.size, baike.size)
    joined = sparse.csr_matrix((pairs.chances, places), shape)
    labels = unit(random.standard_normal((baike.size, settings.dimensions), np.float32))
    left = _spread(english, joined @ labels, joined.sum(axis=1).A, random)
    paired = joined.sum(axis=0).A.T
    labels *= paired
    right = _spread(baike, labels, paired, random)
    # Pairs draw together as far as their neighbourhoods agree. So plain cosine benefits from the
    # one-to-one matching, while a seed that the links do not support gains nothing.
    agreement = (_PULL * _cosines(left, right, pairs).clip(min=0) ** 2).clip(max=1)
    pull = sparse.csr_matrix((pairs.chances * agreement, places), shape)
    towards_baike = pull @ right
    right += pull.T @ left
    left += towards_baike
    return left, right


def _spread(
    side: Neighbourhoods, labels: np.ndarray, paired: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Unit vectors from the labels one and two links away. Overwrites `labels`."""
    # Labels that the other side lacks still tell this side's entities apart.
    unpaired = (1 - paired).clip(min=0)
    spare = unit(random.standard_normal(labels.shape, np.float32))
    labels += np.multiply(spare, _UNPAIRED_LABEL_LENGTH * unpaired, out=spare)
    del spare
    steps = side.both @ sparse.diags(side.weights**2)
    near = steps @ labels
    lengths = np.sqrt(np.einsum("ij,ij->i", near, near))[:, None]
    scales = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)
    near *= scales
    damping = (steps.sum(axis=1).A + 1e-6) ** -0.5
    vectors = steps @ near
    vectors *= damping
    vectors += near
    del near
    labels *= side.weights[:, None] ** 2
    # Two links lead back to the start, and a seed must not resemble its partner for that alone.
    # An unpaired entity keeps some of its label, so that it resembles those it is linked with.
    returned = damping * (steps @ scales)
    vectors += (_OWN_LABEL_WEIGHT * unpaired * scales - returned) * labels
    for shift, view in enumerate(side.directed, 1):
        # A shifted random label is a new one, so direction counts without more dimensions.
        directed = sparse.diags(_DIRECTED_WEIGHT * scales[:, 0]) @ view @ labels
        vectors[:, shift:] += directed[:, :-shift]
        del directed
    return unit(vectors)


def _cosines(left: np.ndarray, right: np.ndarray, pairs: Pairs) -> np.ndarray:
    cosines = np.zeros(len(pairs.chances), np.float32)
    for start in range(0, len(cosines), _BATCH):
        batch = slice(start, start + _BATCH)
        cosines[batch] = (left[pairs.english[batch]] * right[pairs.baike[batch]]).sum(axis=1)
    return cosines
