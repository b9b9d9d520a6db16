"""The baseline: a large multilingual encoder, and the nearest Baike title by its cosine."""

import numpy as np

_MODEL = "sentence-transformers/LaBSE"
_DEPTH = 10


class Labse:
    def __init__(self, titles: list[str]) -> None:
        from sentence_transformers import SentenceTransformer

        self._model = SentenceTransformer(_MODEL, device="cpu")
        self._vectors = self._encode(titles)

    def nearest(self, queries: list[str]) -> list[list[int]]:
        """For each query, where its nearest titles stand, best first."""
        cosines = self._encode(queries) @ self._vectors.T
        best = np.argpartition(-cosines, _DEPTH, axis=1)[:, :_DEPTH]
        order = np.argsort(-np.take_along_axis(cosines, best, axis=1), axis=1)
        return np.take_along_axis(best, order, axis=1).tolist()

    def _encode(self, texts: list[str]) -> np.ndarray:
        return np.asarray(self._model.encode(texts, batch_size=64, normalize_embeddings=True))
