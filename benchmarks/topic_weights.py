"""Makes the shipped topic vectors: a multilingual encoder's vector of each common word."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans

from benchmarks.homes import read_records
from clal.language.cedict import glosses
from clal.language.spelling import WEIGHTS
from clal.language.topics import Topics, topic_words
from indexer.embeddings.vectors import unit

_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_COMMONEST, _DIMENSIONS = 20_000, 128
# A word that makes up this share of all text counts half.
_COMMON = 3e-4
# A byte for each book and word keeps the file under 2 MB.
_BOOKS, _ROUNDS = 12, 4


def run(data: Path, _work: Path) -> dict[str, Any]:
    from sentence_transformers import SentenceTransformer

    model, vocabulary, parts, weights = SentenceTransformer(_MODEL, device="cpu"), [], [], []
    for side in ("wikipedia", "baike"):
        records = read_records(data / "articles" / f"{side}.jsonl.gz")
        words, shares = _vocabulary((record.get("summary", "") for record in records), side)
        vectors = np.asarray(model.encode(words, batch_size=256, normalize_embeddings=True))
        weights.append(_COMMON / (_COMMON + shares))
        # What all of a language's texts have in common says nothing of their topics.
        parts.append(vectors - np.average(vectors, axis=0, weights=shares * weights[-1]))
        vocabulary += words
    centred = np.concatenate(parts)
    spreads, axes = np.linalg.eigh(centred.T @ centred)
    # Halfway to even, so that a few broad directions do not drown the rest.
    kept = unit(centred @ (axes[:, -_DIMENSIONS:] / spreads[-_DIMENSIONS:] ** 0.25))
    codes, books = _quantised(kept)
    Topics.save(WEIGHTS, vocabulary, np.concatenate(weights), codes, books)
    cosines = (Topics(WEIGHTS).of([word] for word in vocabulary) * kept).sum(axis=1)
    return {"words": len(vocabulary), "cosine_kept": round(float(np.median(cosines)), 3)}


def _quantised(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each codebook in turn is fitted to what the others leave over."""
    codes, books = np.zeros((len(vectors), _BOOKS), int), np.zeros((_BOOKS, 256, _DIMENSIONS))
    left = vectors.copy()
    for at in [*range(_BOOKS)] * _ROUNDS:
        left += books[at, codes[:, at]]
        start = books[at] if books[at].any() else "random"
        means = KMeans(256, init=start, n_init=1, max_iter=25, random_state=0).fit(left)
        codes[:, at], books[at] = means.labels_, means.cluster_centers_
        left -= books[at, codes[:, at]]
    return codes, books


def _vocabulary(texts: Iterable[str], side: str) -> tuple[list[str], np.ndarray]:
    """The commonest words, and the dictionary's short ones. Each has its share of the text."""
    counts = Counter(word for text in texts for word in set(topic_words(text)))
    if side == "baike":
        nouns = (gloss for gloss in glosses() if not gloss.is_verb)
        terms = (g.chinese for g in nouns if " " not in g.english or g.chinese in counts)
        rare = [term for term in terms if len(term) < 4 and topic_words(term) == [term]]
    else:
        phrases = (gloss.english for gloss in glosses() if gloss.english.islower())
        rare = [word for phrase in phrases for word in topic_words(phrase)]
    words = list(dict.fromkeys([*dict(counts.most_common(_COMMONEST)), *rare]))
    return words, np.array([counts[word] + 1 for word in words]) / counts.total()
