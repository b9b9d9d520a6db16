"""Makes the shipped topic vectors: a multilingual encoder's vector of each common word."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.homes import read_records
from clal.language.cedict import glosses
from clal.language.spelling import WEIGHTS
from clal.language.topics import Topics, topic_words
from indexer.embeddings.vectors import unit

_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_COMMONEST, _DIMENSIONS = 20_000, 128
# A word that makes up this share of all text counts half.
_COMMON = 3e-4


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
    Topics.save(WEIGHTS, vocabulary, kept * np.concatenate(weights)[:, None])
    return {"words": len(vocabulary)}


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
