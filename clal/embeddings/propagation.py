"""Vectors by propagation: an entity is described by the entities around it."""

from typing import Any

import numpy as np

from clal.embeddings.settings import EmbeddingSettings
from clal.embeddings.vectors import unit


def propagate(
    english: Any, baike: Any, pairs: np.ndarray, settings: EmbeddingSettings
) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(settings.seed)
    shared = random.standard_normal((len(pairs), settings.dimensions), np.float32)
    vectors = []
    for links, paired in zip((english, baike), pairs.T, strict=True):
        both = links.maximum(links.T)
        labels = 0.3 * random.standard_normal((links.shape[0], settings.dimensions), np.float32)
        labels[paired] = shared
        labels /= np.log(2 + np.diff(both.indptr))[:, None]
        near = unit(both @ labels)
        vectors.append(near + unit(both @ near))
    return vectors[0], vectors[1]
