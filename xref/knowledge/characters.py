"""Character embeddings, which the mention finder and XREF share."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from xref.knowledge.base import Entity
from xref.knowledge.kinds import FEMALE, MALE, Kind

WIDTH = 64
ENTITY_WIDTH = 2 * WIDTH + len(Kind) + 2
PADDING, UNKNOWN = 0, 1


class Characters:
    """`vectors` has a line for padding, one for unknown characters, then the alphabet's."""

    def __init__(self, alphabet: str, vectors: np.ndarray) -> None:
        self.alphabet, self.vectors = alphabet, vectors
        self._numbers = {character: number for number, character in enumerate(alphabet, 2)}
        self.describe = lru_cache(12_000)(self._describe)

    def numbers(self, folded: str) -> list[int]:
        return [self._numbers.get(character, UNKNOWN) for character in folded]

    def _describe(self, entity: Entity) -> np.ndarray:
        """An entity in terms that no build changes: its name, its text, its kind and gender."""
        traits = [entity.kind is kind for kind in Kind]
        traits += [entity.gender == MALE, entity.gender == FEMALE]
        parts = self._mean(entity.name), self._mean(entity.lead[:32]), 2 * np.array(traits)
        return np.concatenate(parts, dtype=np.float32)

    def _mean(self, folded: str) -> np.ndarray:
        return self.vectors[self.numbers(folded) or [PADDING]].mean(axis=0)


def learn_characters(folded_texts: Sequence[str], seed: int) -> Characters:
    """Skip-gram word2vec over characters."""
    from gensim.models import Word2Vec

    lines = [list(text) for text in folded_texts]
    model = Word2Vec(
        lines, vector_size=WIDTH, sg=1, window=2, min_count=4, epochs=4, workers=1, seed=seed
    )
    vectors = model.wv.vectors - model.wv.vectors.mean(axis=0)
    vectors *= WIDTH**0.5 / 2 / np.linalg.norm(vectors, axis=1, keepdims=True)
    stored = np.pad(vectors, ((2, 0), (0, 0))).astype(np.float16).astype(np.float32)
    return Characters("".join(model.wv.index_to_key), stored)
