"""Features from the title encoder's cosines, for all of a query's candidates at once."""

import numpy as np

from clal.indexes.profile import Entry, unpack_vectors
from clal.query.describe import Query


def encoder_features(query: Query, entries: list[Entry]) -> dict[str, np.ndarray]:
    size = len(query.name_vector)
    vectors = unpack_vectors(b"".join(entry.vectors for entry in entries), size)
    texts = np.cumsum([0] + [len(entry.vectors) // size for entry in entries[:-1]])
    probes = [query.name_vector, query.title_vector, query.qualifier_vector, query.lead_vector]
    cosines = np.vstack([*probes, query.word_vectors]) @ vectors.T
    name, _, qualifier, lead = cosines[:4, texts]
    names = cosines[:2].max(axis=0)
    names[texts] = -1
    words_to_title, words_to_text = cosines[4:, texts + 1], cosines[4:, texts]
    return {
        "title_cosine": names[texts + 1],
        "alias_cosine": np.maximum.reduceat(names, texts),
        "weakest_word_cosine": words_to_title.min(axis=0),
        "mean_word_cosine": words_to_title.mean(axis=0),
        "text_cosine": name,
        "weakest_word_text_cosine": words_to_text.min(axis=0),
        "qualifier_cosine": qualifier,
        "lead_cosine": lead,
    }
